from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from tests.votes.threads import CLOSES, PLAYERS, ballots, count, scored, thread
from textkit import TextkitError, tally
from textkit.referee.votes.pages import join_pages


def statuses(result):
    return [floor.status for floor in result.floors[1:]]


def at(seconds, **fields):
    return {"time": CLOSES + timedelta(seconds=seconds), **fields}


def test_a_change_replaces_the_whole_vote():
    result = count(*ballots("东篱 南浦 西楼"), ("东篱FY", "改票：北窗FY"), votes_each=2)
    assert scored(result) == {"北窗": 1}
    assert statuses(result) == ["replaced", "counted"]


@pytest.mark.parametrize(
    "change",
    [
        ("改票：北窗",),
        ("改票：北床FY",),
        ("改票：北窗FY 西楼FY",),
        ("票：北窗FY",),
        ("改票：北窗FY", {"edited": True}),
        ("改票：北窗FY", at(1)),
    ],
)
def test_a_void_change_leaves_the_earlier_vote(change):
    result = count(*ballots("东篱 南浦"), ("东篱FY", *change))
    assert scored(result) == {"南浦": 1}
    assert "2 楼的票仍然有效" in result.floors[2].reason


def test_two_votes_may_come_on_two_floors():
    result = count(*ballots("东篱 南浦", "东篱 西楼", "东篱 北窗"), votes_each=2)
    assert scored(result) == {"南浦": 1, "西楼": 1}
    assert result.floors[2].flagged


def test_a_change_of_one_name_keeps_the_other():
    result = count(*ballots("东篱 南浦 西楼"), ("东篱FY", "改票：南浦FY改为北窗FY"), votes_each=2)
    assert scored(result) == {"西楼": 1, "北窗": 1}


@pytest.mark.parametrize(
    ("rules", "last"), [("standard", -1), ("poetry", -1), ("basic36", -1), ("grand54", 0)]
)
def test_the_last_second(rules, last):
    result = count(("东篱FY", "票：西楼FY", at(last)), ("南浦FY", "票：西楼FY", at(last + 1)), rules=rules)
    assert statuses(result) == ["counted", "late"]
    assert result.last_valid_second == CLOSES + timedelta(seconds=last)


@pytest.mark.parametrize("closes", [datetime(2024, 11, 9, 21), datetime(2024, 11, 9, 13, tzinfo=UTC), None])
def test_closing_is_in_china_time_and_may_be_presumed(closes):
    result = count(("东篱FY", "票：西楼FY", at(-1)), ("南浦FY", "票：西楼FY", at(0)), closes=closes)
    assert statuses(result) == ["counted", "late"]
    assert any("推定" in note for note in result.notes) == (closes is None)


def test_a_page_without_seconds_is_flagged_only_in_the_minute_that_matters():
    replies = [
        ("东篱FY", "票：西楼FY", at(-60, has_seconds=False)),
        ("南浦FY", "票：西楼FY", at(0, has_seconds=False)),
    ]
    floors = count(*replies, rules="grand54").floors[1:]
    assert [(floor.status, floor.flagged) for floor in floors] == [("counted", False), ("late", True)]


def test_a_floor_without_a_time_is_placed_by_its_neighbours():
    times = [{"time": None}, at(-5), {"time": None}, at(5), {"time": None}]
    result = count(*((alias, "票：看云FY", time) for alias, time in zip(PLAYERS, times, strict=False)))
    assert statuses(result) == ["counted", "counted", "counted", "late", "late"]
    assert [floor.number for floor in result.floors if floor.flagged] == [4]


def test_who_is_absent():
    result = count(
        ("东篱FY", "票：西楼"),
        ("南浦FY", "先看看"),
        ("西楼FY", "替南浦FY票：东篱FY"),
        ("北窗FY", "票：西楼FY", at(3)),
        alive=["东篱", "南浦", "西楼", "北窗", "扫雪", "煮茶"],
        struck=["扫雪"],
        proxies={"煮茶FY": ["东篱"]},
    )
    assert result.absent == ("南浦", "西楼", "北窗")
    assert result.void_only == ("东篱",)
    assert result.out == ("东篱",)
    assert result.status == "review"


def test_a_clean_count_needs_no_review():
    result = count(*ballots("东篱 南浦", "南浦 东篱", "西楼 南浦"), alive=PLAYERS[:3])
    assert (result.status, result.summary) == ("pass", "南浦被票出局。")


def test_a_players_own_vote_replaces_their_proxy():
    result = count(*ballots("东篱 南浦"), proxies={"东篱": ["西楼"], "北窗": ["西搂"]})
    assert scored(result) == {"南浦": 1}
    assert [proxy.status for proxy in result.proxies] == ["replaced", "void"]


def test_an_outsider_has_no_vote_and_a_look_alike_is_flagged():
    floors = count(*ballots("路人 南浦", "东蓠 南浦")).floors[1:]
    assert [(floor.status, floor.flagged) for floor in floors] == [
        ("not_player", False),
        ("not_player", True),
    ]


def test_pages_twice_or_backwards_give_the_same_count():
    whole = thread(*ballots("东篱 南浦"), ("东篱FY", "改票：西楼FY"), ("东篱FY", "改票：北窗FY"))
    first, second = replace(whole, floors=whole.floors[:3]), replace(whole, floors=whole.floors[2:])
    result = tally(join_pages([second, first, first]), alive=PLAYERS, closes=CLOSES)
    assert result.floors == tally(whole, alive=PLAYERS, closes=CLOSES).floors


def test_a_missing_page_or_a_wrong_day_is_doubted():
    assert "2-11 楼" in count(("东篱FY", "票：南浦FY", {"number": 12})).doubts[0]
    for days in (-1, 30):
        assert "日期" in count(*ballots("东篱 南浦"), closes=CLOSES + timedelta(days=days)).doubts[0]


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"alive": []}, "bad_vote"),
        ({"alive": "东篱"}, "bad_names"),
        ({"alive": ["东篱", "東籬"]}, "bad_vote"),
        ({"alive": [str(n) for n in range(1001)]}, "too_large"),
        ({"struck": ["东蓠"]}, "unknown_player"),
        ({"seats": 0}, "bad_vote"),
        ({"seats": 11}, "bad_vote"),
        ({"votes_each": "2"}, "bad_vote"),
        ({"suffix": 1}, "bad_vote"),
        ({"closes": "21:00"}, "bad_time"),
        ({"closes": datetime.max}, "bad_time"),
        ({"proxies": ["东篱"]}, "bad_vote"),
        ({"proxies": {"东篱": []}}, "bad_vote"),
        ({"proxies": {"东篱": "南浦"}}, "bad_names"),
        ({"proxies": {"路人": ["南浦"]}}, "unknown_player"),
        ({"overtime_between": ["东篱"]}, "bad_vote"),
        ({"rules": "standrad"}, "unknown_rules"),
    ],
)
def test_bad_settings_are_refused(settings, code):
    with pytest.raises(TextkitError) as refusal:
        count(**settings)
    assert refusal.value.code == code


def test_text_that_is_no_thread_is_refused():
    with pytest.raises(TextkitError) as refusal:
        tally("票：南浦FY", alive=PLAYERS)
    assert refusal.value.code == "layout_not_recognised"
