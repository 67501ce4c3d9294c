import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.votes.threads import PLAYERS, ballots, count, scored
from textkit.referee.rules.load import PRESETS, parse_rules

# 东篱 has the first vote and the last; 南浦 reaches two first.
LEVEL = ballots("西楼 东篱", "北窗 南浦", "扫雪 南浦", "煮茶 东篱")
BOTH = ("东篱", "南浦")


def steps(result):
    return [step.rule for step in result.tie_steps]


@pytest.mark.parametrize("rules", PRESETS)
def test_each_presets_tie_and_overtime(rules):
    main = count(*LEVEL, rules=rules)
    expected = {"basic36": (("南浦",), ()), "poetry": (("东篱",), ())}.get(rules, ((), BOTH))
    assert (main.out, main.overtime) == expected
    extra = count(*LEVEL, rules=rules, overtime_between=BOTH)
    assert extra.out == {"grand54": BOTH, "poetry": ("东篱",)}.get(rules, ("南浦",))
    assert (extra.overtime, extra.absent) == ((), ())


@pytest.mark.parametrize(("rules", "minutes"), [("standard", 10), ("grand54", 10), ("overtime28", 15)])
def test_overtime_is_announced_with_its_length(rules, minutes):
    assert f"加时 {minutes} 分钟" in count(*LEVEL, rules=rules).tie_steps[0].message


@pytest.mark.parametrize("rules", PRESETS)
def test_a_struck_players_vote_breaks_a_tie_and_nothing_else(rules):
    result = count(*LEVEL, *ballots("看云 东篱"), struck=["看云"], rules=rules)
    assert (scored(result), result.out) == ({"东篱": 2, "南浦": 2}, ("东篱",))
    assert steps(result) == ["struck_votes"]
    halves = ballots("看云 北窗", "和风 北窗", "听松 北窗")
    ahead = count(*LEVEL[:3], *ballots("东篱 北窗"), *halves, struck=["看云", "和风", "听松"], rules=rules)
    assert ahead.out == ("南浦",)


def test_four_level_for_two_seats_behind_a_leader():
    votes = ballots("东篱 看云 南浦", "南浦 看云 西楼", "西楼 北窗 扫雪", "和风 北窗")
    result = count(*votes, struck=["和风"], seats=3, votes_each=2)
    assert (result.out, result.overtime, result.open_seats) == (("看云", "北窗"), ("南浦", "西楼", "扫雪"), 1)
    assert [(len(step.between), step.seats) for step in result.tie_steps] == [(4, 2), (3, 1)]


def test_half_votes_can_clear_one_of_three():
    votes = ballots("东篱 南浦", "南浦 西楼", "西楼 北窗", "和风 南浦 西楼")
    result = count(*votes, struck=["和风"], votes_each=2)
    assert result.overtime == ("南浦", "西楼")
    assert "北窗留下" in result.tie_steps[0].message


def test_a_tie_within_the_seats_is_no_tie():
    result = count(*LEVEL, *ballots("看云 北窗"), seats=2)
    assert (result.out, result.tie_steps) == (BOTH, ())


def test_nobody_goes_out_without_a_vote():
    result = count(*ballots("东篱 南浦"), seats=3)
    assert (result.out, result.overtime) == (("南浦",), ())
    assert "不够 3 个名额" in result.doubts[0]


def test_basic36_looks_to_the_first_vote_then_puts_both_out():
    same_end = count(*ballots("西楼 南浦", "北窗 东篱", "扫雪 东篱 南浦"), rules="basic36", votes_each=2)
    assert (same_end.out, steps(same_end)) == (("南浦",), ["first_to_reach", "first_vote"])
    same = count(*ballots("西楼 南浦 东篱", "扫雪 东篱 南浦"), rules="basic36", votes_each=2)
    assert (same.out, steps(same)[-1]) == (BOTH, "all_out")


def test_poetry_has_overtime_only_when_every_vote_came_together():
    same_end = count(*ballots("西楼 南浦", "北窗 东篱", "扫雪 东篱 南浦"), rules="poetry", votes_each=2)
    assert same_end.out == ("东篱",)
    same = count(*ballots("西楼 南浦 东篱", "扫雪 东篱 南浦"), rules="poetry", votes_each=2)
    assert (same.out, same.overtime) == ((), BOTH)
    assert "加时 15 分钟" in same.tie_steps[-1].message


def test_a_withdrawn_vote_does_not_reach_the_count():
    votes = [*ballots("西楼 东篱", "北窗 南浦"), ("西楼FY", "改票：看云FY"), *ballots("扫雪 东篱")]
    assert count(*votes, rules="basic36").out == ("南浦",)


def test_a_tie_that_turns_on_an_unwritten_reading_is_doubted():
    by_proxy = count(*ballots("西楼 东篱"), proxies={"北窗": ["南浦"]}, rules="basic36")
    assert by_proxy.out == ("南浦",)
    assert "托票算作最先到" in by_proxy.doubts[0]
    votes = [*ballots("西楼 东篱 看云", "北窗 南浦"), ("西楼FY", "改票：东篱FY")]
    kept = count(*votes, rules="basic36", votes_each=2)
    assert kept.out == ("东篱",)
    assert "原来的楼层" in kept.doubts[0]
    assert count(*LEVEL, rules="basic36").doubts == ()


def test_overtime_votes():
    votes = ballots("看云 东篱", "西楼 北窗", "扫雪 东篱 南浦")
    settings = {"struck": ["看云"], "overtime_between": BOTH, "votes_each": 2}
    assert count(*votes, **settings).votes == {"东篱": 1, "南浦": 0}
    assert count(*votes, **settings, rules="grand54").votes == {"东篱": 2, "南浦": 1}


def test_poetry_overtime_takes_the_first_change_only():
    votes = [*ballots("西楼 东篱"), ("西楼FY", "改票：南浦FY"), ("西楼FY", "改票：东篱FY")]
    assert count(*votes, rules="poetry", overtime_between=BOTH).out == ("南浦",)
    assert count(*votes, rules="poetry").out == ("东篱",)
    assert count(*votes, overtime_between=BOTH).out == ("东篱",)


def test_an_overtime_in_which_nobody_votes():
    assert count(rules="grand54", overtime_between=BOTH).out == BOTH
    for rules, words in (("standard", "请裁判决定"), ("poetry", "黑道胜")):
        result = count(rules=rules, overtime_between=BOTH)
        assert (result.out, result.undecided, result.status) == ((), BOTH, "review")
        assert words in result.tie_steps[-1].message


def test_a_referees_own_tie_rule():
    rules = parse_rules('extends = "standard"\n[votes]\ntie = ["first_vote"]')
    assert count(*LEVEL, rules=rules).out == ("东篱",)


NAMES = st.sampled_from(PLAYERS)


@pytest.mark.slow
@given(
    st.dictionaries(NAMES, st.lists(NAMES, min_size=1, max_size=2, unique=True)),
    st.sets(NAMES, max_size=3),
    st.integers(1, 4),
    st.sampled_from(PRESETS),
)
def test_seats_go_by_votes_and_are_all_accounted_for(votes, struck, seats, rules):
    replies = ballots(*(" ".join([voter, *names]) for voter, names in votes.items()))
    result = count(*replies, struck=sorted(struck), seats=seats, votes_each=2, rules=rules)
    for alias in PLAYERS:
        assert result.votes[alias] == sum(alias in votes[voter] for voter in votes.keys() - struck)
    assert set(result.absent) == set(PLAYERS) - votes.keys() - struck
    others = set(PLAYERS) - set(result.out)
    assert all(result.votes[gone] >= result.votes[other] for gone in result.out for other in others)
    filled, due = len(result.out) + result.open_seats, min(seats, len(scored(result)))
    assert filled > due if "all_out" in steps(result) else filled == due
    assert not result.overtime or len(result.overtime) > result.open_seats > 0
