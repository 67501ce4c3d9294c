from datetime import UTC, date, datetime

import pytest

from tests.referee.posts import (
    HEADER,
    ONE_FAULT,
    QILU,
    ROSTER,
    TWO_FAULTS,
    copying,
    finding,
    listing,
    prose,
    rules_found,
)
from textkit import TextkitError, judge, parse_post
from textkit.demo.data import load_demo
from textkit.referee.circumstances import Circumstances
from textkit.referee.judge import rule_on
from textkit.referee.rules.load import parse_rules, preset
from textkit.reuse.search import search

BODY = prose(800)


def status(text, rule, **more):
    return finding(judge(text, **more), rule).status


def test_a_bare_text_is_judged_as_a_kill_post_that_lacks_its_header():
    ruling = judge(BODY)
    assert (ruling.kind, ruling.post.kind, ruling.summary[:11]) == ("杀帖", None, "不通过：代号、被帖者；")
    assert judge(BODY, codename="彩带", target="温小满").status == "pass"


def test_one_victim_who_is_on_the_roster():
    assert status(HEADER + BODY, "target", roster=ROSTER) == "pass"
    assert status(HEADER.replace("温小满FY", "温小满FY、沈听橹FY") + BODY, "target", roster=ROSTER) == "fail"
    misspelt = finding(judge(HEADER.replace("温小满", "温小瞒") + BODY, roster=ROSTER), "target")
    assert misspelt.status == "fail"
    assert "温小满" in misspelt.message


def test_a_codename_off_the_games_list_fails_and_one_off_a_presets_list_is_queried():
    assert status(HEADER + BODY, "codename", codenames=["鲜花"]) == "fail"
    assert status(HEADER + BODY, "codename", rules="grand54") == "pass"
    assert status(HEADER.replace("彩带", "蓑衣") + BODY, "codename", rules="grand54") == "review"


def test_a_rescue_must_say_whom_it_saves():
    assert judge(f"仙草帖：生日快乐救温小满FY\n\n{BODY}", rules="grand54").status == "pass"
    assert status(f"仙草帖\n代号：生日快乐\n\n{BODY}", "target", rules="grand54") == "fail"


def test_an_identification_names_the_accused_within_four_rounds():
    header = "指认还魂帖　孤侠丰年\n指认：沈听橹FY\n还魂：温小满FY\n\n"
    assert judge(header + BODY, rules="grand54", round=4).status == "pass"
    assert status(header + BODY, "kind", rules="grand54", round=5) == "fail"
    assert status(f"指认还魂帖　孤侠丰年\n\n{BODY}", "accused", rules="grand54") == "fail"


def test_only_the_phoenix_may_post_without_a_body():
    iou = "凤凰花好，白条，帖杀温小满FY"
    assert judge(iou, rules="grand54").status == "pass"
    assert status("白条\n代号：彩带\n被杀者：温小满FY", "codename", rules="grand54") == "fail"
    assert status("白条\n代号：花好", "target", rules="grand54") == "fail"
    assert status(iou, "length", rules="standard") == "fail"


@pytest.mark.parametrize(
    ("rules", "kind", "wanted", "too_many"),
    [
        ("gusha40", "孤杀帖", 8, "fail"),
        ("doctor40", "杀头帖", 8, "review"),
        ("gusha36", "孤杀帖", 6, "review"),
    ],
)
def test_the_number_of_aliases_on_both_sides(rules, kind, wanted, too_many):
    posts = (listing(ROSTER[:n], kind) for n in (wanted - 1, wanted, wanted + 1))
    assert [status(post, "names", rules=rules, roster=ROSTER) for post in posts] == ["fail", "pass", too_many]


@pytest.mark.slow
def test_a_killer_must_be_among_the_aliases():
    post, game = listing(ROSTER[1:9] * 2).replace("温小满", "沈听橹"), {"rules": "gusha40", "roster": ROSTER}
    assert status(post, "names", **game) == "pass"
    assert status(post, "killer", **game) == "not_checked"
    assert status(post, "killer", killers=["岑雨眠FY"], **game) == "pass"
    assert status(post, "killer", killers=["岑雨"], **game) == "fail"


def test_only_the_first_lone_kill_lists_aliases():
    assert "names" not in rules_found(judge(listing([], round="三"), rules="gusha40", roster=ROSTER))
    assert status(listing([]), "names", rules="gusha40") == "not_checked"


def test_a_real_account_is_caught_unless_it_lies_inside_an_alias():
    post = listing(["岑雨眠"], "杀帖")
    assert status(post, "real_name", roster=ROSTER, real_names=["雨眠"]) == "pass"
    assert status(listing(["老猫"], "杀帖"), "real_name", roster=ROSTER, real_names=["老猫"]) == "fail"


def test_a_real_account_of_one_character_may_be_only_a_word():
    assert status(listing(["老猫"], "杀帖"), "real_name", roster=ROSTER, real_names=["猫"]) == "review"


@pytest.mark.slow
def test_foreign_and_figures_posts():
    english = "The ferry left before dawn, and nobody on the bank had thought to bring a lamp. " * 40
    foreign = finding(judge(HEADER + english), "language")
    assert (foreign.status, foreign.penalty) == ("fail", "redo")
    assert "1200" in foreign.remedy
    rows = "".join(
        f"第{n}季度营业收入{n * 37}.5万元，同比增长{n}.2%，净利润{n * 9}万元。\n" for n in range(1, 60)
    )
    assert status(HEADER + rows, "language") == "review"
    assert status(f"{HEADER}{BODY}墙上写着 For Rent，那是1998年。", "language") == "pass"


def test_one_fault_of_metre_is_allowed_and_two_are_not():
    found = [finding(judge(HEADER + poem, rules="poetry"), "metre") for poem in (QILU, ONE_FAULT, TWO_FAULTS)]
    assert [(f.status, f.measured) for f in found] == [("pass", 0), ("pass", 1), ("fail", 2)]
    assert [span.of(HEADER + TWO_FAULTS) for span in found[2].spans] == ["江", "海"]
    assert "3 小时内重发 110 字" in found[2].remedy
    assert status(TWO_FAULTS, "metre", rules="poetry", kind="报到帖") == "fail"
    assert status(ONE_FAULT, "metre", rules="poetry", kind="报到帖") == "pass"
    assert "metre" not in rules_found(judge(HEADER + TWO_FAULTS))


def test_the_allowance_is_per_post_unless_the_rules_say_per_poem():
    other = QILU.replace("十载江湖", "十载江海")
    post = f"{HEADER}其一\n{ONE_FAULT}\n\n其二\n{other}"
    assert status(post, "metre", rules="poetry") == "fail"
    assert (
        status(post, "metre", rules=parse_rules('extends = "poetry"\n[kill.metre]\nper = "poem"')) == "pass"
    )


def test_old_style_verse_is_for_the_referee_unless_it_claims_a_form():
    old_style = "山高云低江流长，日落月出夜色白。\n风来霜飞天茫茫，独坐不语对野客。\n" * 2
    assert status(HEADER + old_style, "metre", rules="poetry") == "review"
    assert status(f"{HEADER}《七律·夜坐》\n{old_style}", "metre", rules="poetry") == "fail"


@pytest.mark.parametrize(
    ("rules", "kind", "received", "limit", "deadline"),
    [
        ("standard", "杀帖", "2026-03-09 20:00:00", 800, "pass"),
        ("standard", "杀帖", "2026-03-09 20:00:01", 1200, "pass"),
        ("standard", "杀帖", "2026-03-10 10:00:00", 1200, "pass"),
        ("standard", "杀帖", "2026-03-10 10:00:01", 1200, "fail"),
        ("grand54", "杀帖", "2026-03-09 21:00:00", 800, "pass"),
        ("grand54", "杀帖", "2026-03-09 21:00:01", 1200, "pass"),
        ("grand54", "杀帖", "2026-03-10 10:00:00", 1200, "pass"),
        ("grand54", "杀帖", "2026-03-10 10:00:01", 1200, "fail"),
        *(
            ("grand54", kind, "2026-03-10 20:00:00", 800, "pass")
            for kind in ("仙草帖", "豪杰帖", "指认还魂帖")
        ),
        *(
            ("grand54", kind, "2026-03-10 20:00:01", 800, "fail")
            for kind in ("仙草帖", "豪杰帖", "指认还魂帖")
        ),
        ("doctor40", "杀头帖", "2026-03-09 12:00:00", 800, "pass"),
        ("doctor40", "杀头帖", "2026-03-09 12:00:01", 800, "fail"),
    ],
)
def test_each_deadline_on_both_sides(rules, kind, received, limit, deadline):
    ruling = judge(
        BODY, rules=rules, kind=kind, received=datetime.fromisoformat(received), night=date(2026, 3, 9)
    )
    assert (finding(ruling, "length").limit, finding(ruling, "deadline").status) == (limit, deadline)


def test_deadlines_are_in_china_time_and_remedies_give_the_date():
    ruling = judge(HEADER + BODY, received=datetime(2026, 3, 9, 12, 30, tzinfo=UTC))
    assert ruling.make_up
    assert "3 月 10 日 10:00 前" in finding(ruling, "length").remedy


@pytest.mark.parametrize(("failed_before", "penalty"), [(["old_post"], "out"), (["language"], "redo")])
def test_a_second_failure_of_one_rule_is_punished_harder(failed_before, penalty):
    body, sources = copying((500, "阿檀"), total=1200)
    post = parse_post(HEADER + body)
    facts = Circumstances(author="阿檀", make_up=True, failed_before=failed_before)
    ruling = rule_on(post, preset("standard"), facts, reuse=search(post.body, sources=sources, author="阿檀"))
    assert finding(ruling, "old_post").penalty == penalty


@pytest.mark.parametrize(
    "wrong",
    [
        {"kind": "杀贴子"},
        {"rules": "standrd"},
        {"rules": 3},
        {"roster": "温小满"},
        {"author": 7},
        {"received": "20:00"},
        {"genre": "小品"},
        {"library": "folder"},
        {"against": ["text"]},
    ],
)
def test_bad_arguments_get_a_message(wrong):
    with pytest.raises(TextkitError):
        judge(HEADER + BODY, **wrong)


@pytest.mark.parametrize("layout", ["{header}{body}\n{names}", "{header}{names}\n{body}"])
@pytest.mark.parametrize(
    ("form", "joiner"),
    [("{}", "、"), ("{}", "\n"), ("{}FY", "FY\n"), ("（{}）", "、"), ("注：名单为{}", "、")],
)
def test_aliases_listed_above_or_below_the_body_count(layout, form, joiner):
    def verdicts(count):
        names = form.format(joiner.join(ROSTER[:count]))
        post = layout.format(header="杀头帖 代号：彩带 杀：温小满FY\n", body=BODY, names=names)
        ruling = judge(post, rules="doctor40", roster=ROSTER, killers=["陆停云"])
        return finding(ruling, "names").status, finding(ruling, "killer").status

    assert (verdicts(7), verdicts(8)) == (("fail", "pass"), ("pass", "pass"))


def test_a_signature_does_not_make_up_the_aliases():
    post = f"{listing(ROSTER[:7])}\n\n程晚舟FY"
    assert status(post, "names", rules="gusha40", roster=ROSTER) == "fail"


@pytest.mark.parametrize("title", ["报到", "报道", "白条", "仙草"])
def test_a_kill_post_titled_like_another_kind_is_held_to_its_own_length(title):
    ruling = judge(f"代号：彩带 杀：温小满FY\n{title}\n{prose(400)}", rules="grand54")
    length = finding(ruling, "length")
    assert (ruling.kind, ruling.post.title, length.status, length.limit) == ("杀帖", title, "fail", 800)


def test_an_iou_under_its_header_is_still_one():
    assert judge("代号：花好 杀：温小满FY\n白条\n正文明天补。", rules="grand54").kind == "白条"


def test_a_sender_who_introduces_themselves_is_not_published_as_the_title():
    ruling = judge(f"我是沈听橹，代号彩带，今晚杀温小满FY\n{BODY}")
    assert (ruling.status, ruling.post.title) == ("pass", None)
    assert "沈听橹" not in ruling.heading


def test_a_poem_that_lacks_a_character_is_not_passed_as_a_shorter_one():
    ruling = judge(HEADER + QILU.strip()[1:], rules="poetry")
    assert ruling.post.genre == "shi"
    assert finding(ruling, "length").status == "pass"
    assert "七律，出律 1 处（字数）" in finding(ruling, "metre").message


def test_a_thread_of_many_writers_is_owned_up_to():
    assert any("一座楼" in note for note in judge(load_demo().check_in_thread).notes)
    assert not any("一座楼" in note for note in judge(load_demo().posts[0].text).notes)
