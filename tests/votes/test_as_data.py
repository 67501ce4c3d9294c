from datetime import UTC, datetime, timedelta

import pytest

from tests.ingest.samples import refusal
from tests.votes.threads import CLOSES, scored
from textkit import Floor, tally
from textkit.ingest.floors import require_thread
from textkit.referee.votes.ballots import Ballot

ALIVE = ("东篱", "南浦", "西楼")
EARLY = CLOSES - timedelta(hours=1)


def test_floors_need_only_an_author_and_a_text():
    floors = [Floor(author="东篱FY", text="[b]甲[/b]"), Floor(author="南浦", text="[quote]甲[/quote]乙")]
    thread = require_thread(floors)
    assert [(f.number, f.author, f.text, f.quotes) for f in thread.floors] == [
        (1, "东篱FY", "甲", ()),
        (2, "南浦", "乙", ("甲",)),
    ]
    assert [thread.text[f.start : f.end] for f in thread.floors] == ["甲", "乙"]


def test_floors_are_counted_like_a_page_whatever_their_time_zone():
    late = datetime(2024, 11, 9, 13, 0, 5, tzinfo=UTC)
    floors = [
        Floor(author="东篱FY", text="票：南浦FY", time=EARLY.replace(tzinfo=None)),
        Floor(author="南浦FY", text="票：东篱FY", time=late),
    ]
    result = tally(floors, alive=ALIVE, closes=CLOSES)
    assert (result.out, result.absent, result.status) == (("南浦",), ("南浦", "西楼"), "pass")


def test_ballots_need_no_wording_suffix_or_time_and_the_last_one_stands():
    ballots = [Ballot("东篱", ["西楼"]), Ballot("南浦FY", ["东篱FY"]), Ballot("西楼", ["南浦"])]
    result = tally([*ballots, Ballot("东篱", ["南浦"])], alive=ALIVE)
    assert (scored(result), result.status) == ({"南浦": 2, "东篱": 1}, "pass")
    assert result.floors[0].status == "replaced"


def test_ballots_are_held_to_the_rules():
    ballots = [
        Ballot("东篱", ["西楼"], CLOSES + timedelta(seconds=5)),
        Ballot("南浦", ["路人"], EARLY),
        Ballot("路人", ["东篱"], EARLY),
        Ballot("西楼", ["东篱", "南浦"], EARLY),
    ]
    result = tally(ballots, alive=ALIVE, closes=CLOSES)
    assert [floor.status for floor in result.floors] == ["void", "not_player", "void", "late"]


@pytest.mark.parametrize(
    "thread",
    [
        ["票：南浦FY"],
        [Floor(text=None)],
        [Floor(time="昨天")],
        [Ballot("东篱", ["南浦"]), Floor()],
        [Ballot(7, [])],
    ],
)
def test_what_is_no_floor_is_refused(thread):
    assert refusal(lambda: tally(thread, alive=ALIVE)).code in ("bad_type", "bad_time")
