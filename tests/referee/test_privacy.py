"""No public text names the sender, and the referee is told when the post itself does."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.referee.posts import HEADER, ROSTER, TWO_FAULTS, copying, finding, listing, prose, rules_found
from textkit import forum_text, judge
from textkit.hosts.chat import ChatSettings, answer
from textkit.referee.circumstances import Circumstances
from textkit.referee.privacy import without_signatures
from textkit.text.fold import fold_name

BODY = prose(800)
COPIED, SOURCES = copying((120, "别人"), total=300)
FIGURES = "".join(f"第{n}季度营业收入{n * 37}.5万元，同比增长{n}.2%。\n" for n in range(1, 6))
# No post below holds any of these by chance.
ALIASES = ["砚溟", "糖炒栗子", "Momo", "86420"]
HEADERS = [
    "【第二轮杀帖】代号：彩带 杀：青禾FY\n《传呼》\n",
    "第二轮杀帖\n代号：彩带\n被杀者：青禾FY\n题目：传呼\n\n",
    "【杀帖】彩带杀青禾\n传呼\n",
    "我是彩带，我要杀青禾FY\n",
    "帖杀青禾FY\n",
    "彩带把青禾FY杀了\n",
    "杀帖\n彩带\n",
    "第二轮杀帖 代号彩带\n",
    "指认还魂帖 孤侠丰年\n指认：老榆FY\n还魂：青禾FY\n",
    "仙草帖 生日快乐救青禾FY\n",
    "",
]
BODIES = [prose(120), COPIED, FIGURES, TWO_FAULTS, f"《如梦令》\n{TWO_FAULTS}", f"某人写道：“{prose(60)}”"]
FORMS = [
    *(
        "{}",
        " {} ",
        "\n{}\n",
        "（{}）",
        "《{}》",
        "【{}】",
        "——{}",
        "\n——{}",
        "，{}，",
        "、{}",
        "　　作者：{}",
    ),
    *("\n{}把青禾FY杀了\n", "\n杀青禾——{}\n", "\n{}改的，麻烦代发\n", "\n彩带 {}\n", "{}，你死定了"),
    *("\n文/{}\n", "我是{}，", "另外我是{}。", "{}帖杀", "{}敬上", " 代号：{} ", "\n题目：{}\n", " 杀：{} "),
]


@st.composite
def planted(draw):
    alias = draw(st.sampled_from(ALIASES))
    header = draw(st.sampled_from(HEADERS))
    text = header + draw(st.sampled_from(BODIES))
    for _ in range(draw(st.integers(1, 2))):
        at = draw(st.integers(0, len(header) + 8) | st.integers(0, len(text)) | st.just(len(text)))
        written = draw(st.sampled_from(FORMS)).format(alias + draw(st.sampled_from(["", "FY", "fy", "ＦＹ"])))
        text = text[:at] + written + text[at:]
    return alias, text


def everything_public(ruling):
    fields = [ruling.heading, ruling.summary, repr(ruling.public), *ruling.post.doubts]
    for found in ruling.findings:
        fields += [found.label, found.public_message, found.basis, found.remedy, *found.evidence]
    return fold_name("\n".join([forum_text(ruling), forum_text(ruling, "ubb"), *fields]))


def assert_unnamed(post, rules, knows_author, knows_roster, has_sources):
    alias, text = post
    ruling = judge(
        text,
        rules=rules,
        author=alias if knows_author else None,
        roster=[alias, "青禾", "老榆"] if knows_roster else (),
        against=SOURCES if has_sources else (),
    )
    is_stated_target = ruling.post.target == alias and "target" not in ruling.post.guessed
    if knows_author or not is_stated_target:
        assert fold_name(alias) not in everything_public(ruling)


SETTINGS = (st.sampled_from(["standard", "poetry", "grand54", "gusha40"]), *[st.booleans()] * 3)


@pytest.mark.slow
@settings(max_examples=60, deadline=None)
@given(planted(), *SETTINGS)
@example(("松风", f"第二轮杀帖 松风FY 代号彩带\n{BODY}"), "standard", False, True, False)
@example(("松风", f"松风帖杀青禾FY\n{BODY}"), "standard", False, False, False)
@example(("松风", f"{HEADERS[0]}传呼　作者：松风\n{BODY}"), "standard", False, False, False)
def test_an_alias_planted_anywhere_is_in_no_public_text(post, rules, knows_author, knows_roster, has_sources):
    assert_unnamed(post, rules, knows_author, knows_roster, has_sources)


@pytest.mark.slow
@settings(max_examples=1000, deadline=None)
@given(planted(), *SETTINGS)
def test_the_same_at_length(post, rules, knows_author, knows_roster, has_sources):
    assert_unnamed(post, rules, knows_author, knows_roster, has_sources)


@pytest.mark.slow
@settings(max_examples=20, deadline=None)
@given(planted(), st.sampled_from(["", "规则=poetry "]))
def test_the_bot_never_repeats_it(post, option):
    alias, text = post
    reply = answer("check", option + text, ChatSettings())
    assert "【验帖】" in reply
    assert fold_name(alias) not in fold_name(reply)


def test_what_is_known_to_be_public_is_published():
    text = f"{HEADER}《渡口》\n{BODY}"
    unknown, listed = forum_text(judge(text)), forum_text(judge(text, roster=ROSTER))
    assert ("代号彩带" in unknown, "温小满" in unknown, "温小满" in listed) == (True, False, True)
    assert "渡口" not in listed
    confirmed = forum_text(judge(text, title="渡口", target="温小满", codename="蓑衣"))
    assert all(name in confirmed for name in ("《渡口》", "温小满", "代号蓑衣"))


@pytest.mark.parametrize("title", ["传呼 阿檀", "阿 檀的伞", "阿檀FY", "致沈听橹"])
def test_a_title_with_a_name_in_it_stays_out_though_the_referee_typed_it(title):
    assert judge(HEADER + BODY, title=title, author="阿檀", roster=ROSTER).public.title is None


def test_a_sender_read_as_the_target_is_queried_until_the_referee_confirms_it():
    text = HEADER + BODY
    assert finding(judge(text, author="温小满"), "target").status == "review"
    assert judge(text, author="温小满", target="温小满").public.target == "温小满"


@pytest.mark.parametrize(
    "ending",
    [
        "——阿檀FY",
        "——阿檀",
        "\n阿檀",
        "阿檀FY。",
        "对了，我是阿檀，别告诉别人。",
        "阿檀FY",
        "（阿檀fy）",
        "——阿檀FY敬上",
        "另外我是阿檀，别说出去。",
        "我是阿檀FY，请多关照我的马。",
        "我的马甲是阿檀。",
        "我的ID是阿檀。",
        "忘了说，我是阿檀。",
        "我叫阿檀，记住了。",
        "本帖由阿檀FY所写。",
        "阿檀FY到此一游。",
        "by阿檀",
    ],
)
@pytest.mark.parametrize("author", [None, "阿檀"])
def test_the_referee_is_told_of_a_signature_in_the_body(ending, author):
    text = f"{HEADER}{BODY}{ending}"
    ruling = judge(text, author=author)
    found = finding(ruling, "anonymity")
    assert (ruling.status, found.spans[0].of(text)[:2]) == ("review", "阿檀")
    assert "阿檀" in found.details[0]
    assert "阿檀" not in without_signatures(ruling.post.body, Circumstances(author="阿檀"))


@pytest.mark.parametrize(
    "written", ["松风", "松風", "松 风", "松\u200b风", "松·风", "松~风", "松🌲风", "松　　风"]
)
def test_a_mention_of_the_sender_is_for_the_referee_alone(written):
    text = f"{HEADER}{BODY[:300]}{written}{BODY[300:]}"
    told, untold = judge(text, author="松风", roster=ROSTER), judge(text, author="别人", roster=ROSTER)
    assert (told.status, untold.status) == ("review", "pass")
    assert forum_text(told) == forum_text(untold)


def test_a_teammate_counts_unless_the_rules_ask_for_a_list():
    game = {"roster": ROSTER, "killers": ["顾青砚", "岑雨"], "author": "岑雨"}
    assert "顾青砚" in finding(judge(listing(["顾青砚"], "杀帖"), **game), "anonymity").message
    assert "anonymity" not in rules_found(judge(listing(["岑雨眠"], "杀帖"), **game))
    assert judge(listing(ROSTER[:8]), rules="gusha40", **game).status == "pass"


@pytest.mark.parametrize(
    "words", ["“我是温小满FY。”她说。", "那天下着雨。", "另外我是个念旧的人。", "——温小满"]
)
def test_a_storys_own_words_are_no_signature(words):
    assert judge(f"{HEADER}{BODY[:300]}{words}{BODY[300:]}", author="雨", roster=ROSTER).status == "pass"


@pytest.mark.parametrize("line", ["传呼　作者：松风", "传呼——松风FY", "《传呼》松风FY", "传呼\n文/松风"])
def test_a_byline_is_neither_title_nor_body(line):
    ruling = judge(f"{HEADER}{line}\n{BODY}")
    assert (ruling.post.title, ruling.post.body, ruling.status) == ("传呼", BODY, "pass")
    assert any("代发时不要带上" in note for note in ruling.notes)


@pytest.mark.parametrize(
    "line", ["（松风FY交帖，麻烦了）", "松风写于三月九日夜", "来自松风的iPhone", "songfeng@example.com"]
)
def test_the_referee_is_reminded_of_a_name_outside_the_body(line):
    assert any("代发时不要带上" in note for note in judge(f"{HEADER}{BODY}\n{line}").notes)


@pytest.mark.parametrize("line", ["同伴沈听橹FY帮我改了错字", "沈听橹FY改的第二稿，麻烦代发", "改杀沈听橹FY"])
def test_a_name_in_a_later_remark_is_not_published_as_the_new_target(line):
    assert "沈听橹" not in forum_text(judge(f"{HEADER}{BODY}\n{line}", roster=ROSTER))


def test_a_header_that_could_not_be_read_is_not_held_against_the_writer():
    unread, absent = judge(f"彩带 vs 青禾FY\n{BODY}"), judge(f"杀帖\n《彩带》\n{BODY}")
    assert (unread.status, finding(absent, "target").status) == ("review", "fail")
    assert "代号：某某" in finding(unread, "target").message
    assert "青禾" not in forum_text(unread)


def test_a_check_in_is_signed_as_a_matter_of_course():
    assert judge(f"报到帖\n我是阿檀。{BODY}——阿檀FY", author="阿檀").status == "pass"
