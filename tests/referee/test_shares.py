import re
from dataclasses import replace

import pytest

from tests.referee.posts import HEADER, copying, finding, prose, rules_found
from textkit import Library, Source, TextkitError, judge
from textkit.referee.checks.shares import percent
from textkit.referee.rules.load import PRESETS
from textkit.text.han import han_count

LIKE_STANDARD = [name for name in PRESETS if name not in ("poetry", "grand54")]


def rule_on(*passages, total=1000, edit=lambda body: body, author="阿檀", **more):
    body, sources = copying(*passages, total=total)
    return judge(HEADER + edit(body), against=sources, author=author, **more)


def reworded(body):
    """One character of the first copied passage, changed."""
    place = next(i for i in range(100, 120) if han_count(body[i - 2 : i + 3]) == 5)
    return f"{body[:place]}丙{body[place + 1 :]}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "kind", "rule", "source_author", "han", "beyond"),
    [
        *((name, "杀帖", "plagiarism", "别人", 200, "fail") for name in LIKE_STANDARD),
        *((name, "报到帖", "plagiarism", "别人", 200, "fail") for name in LIKE_STANDARD),
        *((name, "杀帖", "old_post", "阿檀", 300, "fail") for name in LIKE_STANDARD),
        ("poetry", "杀帖", "plagiarism", "别人", 100, "fail"),
        ("poetry", "杀帖", "old_post", "阿檀", 100, "review"),
        ("grand54", "杀帖", "plagiarism", "别人", 100, "review"),
    ],
)
def test_exactly_the_limit_passes_and_one_more_does_not(rules, kind, rule, source_author, han, beyond):
    at, over = (finding(rule_on((n, source_author), rules=rules, kind=kind), rule) for n in (han, han + 1))
    assert (at.status, at.measured) == ("pass", han / 1000)
    assert (over.status, over.measured) == (beyond, (han + 1) / 1000)


@pytest.mark.parametrize(
    ("rules", "genre", "rule", "source_author"),
    [
        ("grand54", "prose", "plagiarism", "别人"),
        ("poetry", "free_verse", "plagiarism", "别人"),
        ("poetry", "prose", "old_post", "阿檀"),
    ],
)
def test_where_no_percentage_is_stated_only_over_half_fails(rules, genre, rule, source_author):
    at, over = (finding(rule_on((n, source_author), rules=rules, genre=genre), rule) for n in (500, 501))
    assert (at.status, over.status, over.penalty) == ("review", "fail", "out")


@pytest.mark.slow
def test_quoting_too_much_has_no_penalty_of_its_own():
    assert finding(rule_on((500, "别人"), rules="poetry"), "plagiarism").penalty == "unstated"
    assert finding(rule_on((501, "别人"), rules="poetry"), "plagiarism").penalty == "out"


@pytest.mark.parametrize(("han", "status"), [(179, "pass"), (180, "review"), (220, "review"), (221, "fail")])
def test_an_inexact_match_near_the_limit_goes_to_the_referee(han, status):
    found = finding(rule_on((han, "别人"), edit=reworded), "plagiarism")
    assert (found.measured, found.status) == (han / 1000, status)


def test_the_two_shares_are_separate_sums():
    ruling = rule_on((190, "别人"), (290, "阿檀FY"))
    assert (ruling.status, ruling.reuse.others_han, ruling.reuse.own_han) == ("pass", 190, 290)


def test_spans_point_into_the_text_given():
    body, sources = copying((250, "别人"))
    text = f"{HEADER}[b]{body[:20]}[/b]\u200b{body[20:]}"
    (span,) = finding(judge(text, against=sources), "plagiarism").spans
    assert han_count(span.of(text)) == 250


def test_without_sources_nothing_is_claimed_and_the_post_passes():
    ruling = judge(HEADER + prose(800))
    assert ruling.status == "pass"
    assert finding(ruling, "plagiarism").status == finding(ruling, "old_post").status == "not_checked"
    assert "抄袭、旧帖未检查" in ruling.summary


def test_the_classics_alone_clear_no_couplet():
    ruling = judge(HEADER + "上联：半窗晴雪临新帖\n下联：一棹寒烟过旧桥")
    assert (ruling.post.genre, finding(ruling, "plagiarism").status) == ("couplet", "not_checked")


def test_an_empty_library_checks_nothing(tmp_path):
    with Library(tmp_path / "library") as library:
        assert finding(judge(HEADER + prose(800), library=library), "plagiarism").status == "not_checked"


def test_a_library_and_loose_sources_are_searched_together(tmp_path):
    body, (stored, loose) = copying((110, "别人"), (110, "旁人"))
    with Library(tmp_path / "library") as library:
        library.add([stored])
        ruling = judge(HEADER + body, library=library, against=[loose], author="阿檀")
    assert (ruling.status, ruling.reuse.others_han, ruling.reuse.searched) == ("fail", 220, 2)


@pytest.mark.parametrize(
    ("passages", "statuses"),
    [
        ([(150, None)], ("pass", "pass")),
        ([(250, None)], ("review", "pass")),
        ([(400, None)], ("review", "review")),
        ([(180, None), (270, None)], ("review", "review")),
        ([(100, None), (250, "阿檀")], ("pass", "review")),
        ([(250, "别人"), (100, None)], ("fail", "pass")),
    ],
)
def test_an_unsigned_source_may_be_the_writers_own(passages, statuses):
    ruling = rule_on(*passages)
    assert (finding(ruling, "plagiarism").status, finding(ruling, "old_post").status) == statuses


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source_author", "known", "why"),
    [
        (None, {}, "作者不明"),
        ("别人", {"author": None}, "没有给出出帖者"),
        ("青衫FY", {}, "往届的马甲"),
        ("青衫FY", {"roster": ["阿檀", "温小满"]}, "往届的马甲"),
        ("青衫江湖", {"suffix": "江湖"}, "往届的马甲"),
    ],
)
@pytest.mark.parametrize("rules", ["standard", "grand54"])
def test_nobody_is_put_out_over_a_source_that_may_be_their_own(source_author, known, why, rules):
    found = finding(rule_on((600, source_author), rules=rules, **known), "plagiarism")
    assert (found.status, found.penalty, found.evidence) == ("review", None, ())
    assert why in found.message
    assert not any(word in found.public_message for word in ("青衫", "旧作0号", "他人"))


@pytest.mark.parametrize(
    ("source_author", "known"),
    [("别人", {}), ("Buffy", {}), ("青衫FY", {"roster": ["阿檀", "温小满", "青衫"]})],
)
def test_a_source_that_is_surely_anothers_puts_the_writer_out(source_author, known):
    found = finding(rule_on((400, source_author), **known), "plagiarism")
    assert (found.status, found.penalty, len(found.evidence)) == ("fail", "out", 1)


def test_it_does_not_matter_whose_it_is_where_both_are_out():
    found = finding(rule_on((900, None), rules="poetry", author=None), "plagiarism")
    assert (found.status, found.penalty, found.evidence) == ("fail", "out", ())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("links", "outcome"),
    [
        ([], ("review", None)),
        ([["青衫", "甲"]], ("review", None)),
        ([["青衫", "甲"], ["阿檀", "乙"]], ("fail", "out")),
        ([["青衫", "温小满"]], ("fail", "out")),
        ([["青衫", "阿檀"]], ("pass", None)),
    ],
)
@pytest.mark.parametrize("filed", [{"author": "青衫FY"}, {"author": "青衫", "id": "game-1a2b-3"}])
def test_an_old_alias_is_settled_by_saying_who_is_who(tmp_path, filed, links, outcome):
    body, (source,) = copying((400, None))
    with Library(tmp_path / "library") as library:
        library.add(replace(source, **filed))
        for names in links:
            library.link_aliases(names)
        ruling = judge(HEADER + body, library=library, author="阿檀", roster=["阿檀", "温小满"])
    assert (finding(ruling, "plagiarism").status, finding(ruling, "plagiarism").penalty) == outcome


def test_our_own_figures_are_not_published_as_the_rule():
    found = finding(rule_on((600, "别人"), rules="grand54"), "plagiarism")
    assert ("50%" in found.message, "50%" in found.public_message + found.basis) == (True, False)
    assert "上限 20%" in finding(rule_on((600, "别人")), "plagiarism").public_message


def test_in_public_a_small_match_looks_like_none():
    some, none = (finding(rule_on((250, author)), "old_post") for author in ("阿檀", "别人"))
    assert (some.measured, none.measured) == (0.25, 0)
    assert some.public_message == none.public_message


def test_struck_passages_are_not_reported_as_none_found():
    found = finding(rule_on((400, "别人"), strike=[1]), "plagiarism")
    assert (found.status, found.message) == ("pass", "裁判剔除了 1 段，共 400 字，不计入比例")
    assert "未发现" not in found.public_message


def test_a_source_without_a_name_is_called_by_its_opening():
    body, (source,) = copying((400, None))
    for id in (None, "1a6ebf66"):
        found = finding(judge(HEADER + body, against=[Source(id, text=source.text)]), "plagiarism")
        assert re.search("已有文字“[^0-9a-f]{12}…”相同", found.message)


def test_old_text_is_no_offence_where_the_rules_are_silent():
    ruling = rule_on((600, "阿檀"), rules="grand54")
    assert ruling.status == "pass"
    assert "old_post" not in rules_found(ruling)
    assert any("60.0%" in note for note in ruling.notes)


def test_striking_a_passage_changes_the_verdict():
    assert rule_on((150, "别人"), (100, "旁人")).status == "fail"
    assert rule_on((150, "别人"), (100, "旁人"), strike=[2]).status == "pass"
    with pytest.raises(TextkitError, match="剔除"):
        judge(HEADER + prose(800), strike=[1])


def test_a_share_never_reads_as_equal_to_a_limit_that_it_passes():
    assert (percent(200, 1000, 20), percent(1001, 5004, 20)) == ("20.0%", "20.004%")
