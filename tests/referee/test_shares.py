import pytest

from tests.referee.posts import HEADER, copying, finding, prose, rules_found
from textkit import Library, TextkitError, judge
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


def test_an_empty_library_checks_nothing(tmp_path):
    with Library(tmp_path / "library") as library:
        assert finding(judge(HEADER + prose(800), library=library), "plagiarism").status == "not_checked"


def test_a_library_and_loose_sources_are_searched_together(tmp_path):
    body, (stored, loose) = copying((110, "别人"), (110, "旁人"))
    with Library(tmp_path / "library") as library:
        library.add([stored])
        ruling = judge(HEADER + body, library=library, against=[loose])
    assert (ruling.status, ruling.reuse.others_han, ruling.reuse.searched) == ("fail", 220, 2)


@pytest.mark.parametrize(
    ("passages", "statuses"),
    [
        ([(150, None)], ("pass", "pass")),
        ([(250, None)], ("review", "pass")),
        ([(400, None)], ("fail", "review")),
        ([(180, None), (270, None)], ("review", "review")),
        ([(100, None), (250, "阿檀")], ("pass", "review")),
        ([(250, "别人"), (100, None)], ("fail", "pass")),
    ],
)
def test_an_unsigned_source_may_be_the_writers_own(passages, statuses):
    ruling = rule_on(*passages)
    assert (finding(ruling, "plagiarism").status, finding(ruling, "old_post").status) == statuses


def test_nobody_is_put_out_over_a_source_that_may_be_their_own():
    assert finding(rule_on((400, None)), "plagiarism").penalty == "redo"
    assert finding(rule_on((400, "别人")), "plagiarism").penalty == "out"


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
