import pytest

from tests.referee.posts import HEADER, OTHER_QILU, QILU, WULU, finding, free_verse, prose
from textkit import judge
from textkit.referee.rules.load import PRESETS, parse_rules

BORROWING = [name for name in PRESETS if name not in ("standard", "poetry", "grand54")]
LIMITS = [
    *((name, "杀帖", "prose", False, 800) for name in ("standard", "grand54", *BORROWING)),
    *((name, "杀帖", "prose", True, 1200) for name in ("standard", "grand54", *BORROWING)),
    *((name, "报到帖", "prose", False, 300) for name in ("standard", "poetry", *BORROWING)),
    *((name, "报到帖", "prose", True, 500) for name in ("standard", *BORROWING)),
    *(("grand54", kind, "prose", False, 800) for kind in ("指认还魂帖", "豪杰帖", "仙草帖", "孤杀帖")),
    ("doctor40", "医帖", "prose", False, 800),
    ("doctor40", "杀头帖", "prose", False, 800),
    ("standard", "杀帖", "free_verse", False, 800),
    ("poetry", "报到帖", "free_verse", False, 200),
    ("poetry", "剑帖", "free_verse", False, 300),
    ("poetry", "刺帖", "prose", False, 600),
    ("poetry", "杀帖", "prose", True, 600),
    *(("poetry", "报到帖", genre, False, 40) for genre in ("shi", "ci")),
    *(("poetry", "杀帖", genre, False, 55) for genre in ("shi", "ci")),
    *(("poetry", "杀帖", genre, True, 110) for genre in ("shi", "ci")),
]


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "kind", "genre", "make_up", "limit"), LIMITS)
def test_each_limit_on_both_sides(rules, kind, genre, make_up, limit):
    def length(han):
        text = free_verse(han) if genre == "free_verse" else prose(han)
        return finding(judge(text, rules=rules, kind=kind, genre=genre, make_up=make_up, title=""), "length")

    enough, short = length(limit), length(limit - 1)
    assert (enough.status, enough.measured, enough.limit) == ("pass", limit, limit)
    # Punctuation lifts prose over the limit Word-style, which the referee must decide.
    assert (short.status, short.measured) == ("review" if genre == "prose" else "fail", limit - 1)
    assert "还差 1 字" in short.message


@pytest.mark.parametrize(("basis", "status"), [("han", "fail"), ("word_style", "pass")])
def test_a_rule_set_can_fix_the_basis(basis, status):
    rules = parse_rules(f'extends = "standard"\ncount_basis = "{basis}"')
    assert judge(HEADER + prose(799), rules=rules).status == status


def test_short_on_both_counts_fails_and_says_that_no_penalty_is_stated():
    found = finding(judge(HEADER + prose(600)), "length")
    assert (found.status, found.penalty) == ("fail", "unstated")
    assert "还差 200 字" in found.message
    assert "没有规定处罚" in found.remedy


def test_a_short_make_up_risks_the_writer():
    assert "出局" in finding(judge(HEADER + prose(900), make_up=True), "length").remedy


def test_header_and_title_do_not_count():
    ruling = judge(f"{HEADER}《渡口的灯》\n{prose(800)}\n（全文完）")
    assert (ruling.status, ruling.counts.han, ruling.post.title) == ("pass", 800, "渡口的灯")


def test_poems_add_up():
    def status(text, **more):
        return finding(judge(text, rules="poetry", **more), "length").status

    assert status(WULU, kind="报到帖") == "pass"
    assert status(WULU, kind="杀帖") == "fail"
    assert status(QILU, kind="杀帖") == "pass"
    assert status(QILU, kind="杀帖", make_up=True) == "fail"
    assert status(f"其一\n{QILU}\n\n其二\n{OTHER_QILU}", kind="杀帖", make_up=True) == "pass"
    assert status(f"其一\n{QILU}\n\n其二\n{QILU}", kind="杀帖", make_up=True) == "review"


@pytest.mark.parametrize("rules", BORROWING)
def test_a_borrowed_rule_says_so(rules):
    assert finding(judge(HEADER + prose(500), rules=rules), "length").borrowed_from == "standard"


def test_a_rule_set_without_a_check_in_rule_does_not_invent_one():
    ruling = judge(prose(100), rules="grand54", kind="报到帖")
    assert (ruling.status, finding(ruling, "length").status) == ("pass", "not_checked")


@pytest.mark.parametrize(("parent", "lender"), [("standard", None), ("gusha40", "standard")])
def test_a_referees_file_borrows_only_what_its_preset_does(parent, lender):
    ruling = judge(HEADER + prose(500), rules=parse_rules(f'extends = "{parent}"'))
    assert finding(ruling, "length").borrowed_from == lender


def test_a_make_up_needs_no_less_than_a_raised_minimum():
    rules = parse_rules('extends = "standard"\n[kill.length]\nmin = 1500')
    assert finding(judge(HEADER + prose(1300), rules=rules, make_up=True), "length").limit == 1500
