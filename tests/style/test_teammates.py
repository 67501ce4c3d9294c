import pytest

from tests.style.texts import KNOWN, POST, RIVAL, WRITER
from textkit import TextkitError
from textkit.style.examiner import Examiner
from textkit.style.teammates import sender_or_teammate, verdict_of


@pytest.fixture(scope="module")
def examiner():
    return Examiner({**KNOWN, "潜水员": []})


def test_an_own_post_is_like_its_sender(examiner):
    sign = sender_or_teammate(examiner, [POST], WRITER, [RIVAL, WRITER])
    assert (sign.verdict, sign.teammate) == ("sender", RIVAL)
    assert sign.ratio < 1


def test_a_ghost_written_post_points_at_the_teammate(examiner):
    sign = sender_or_teammate(examiner, [POST], RIVAL, [WRITER])
    assert (sign.verdict, sign.teammate) == ("teammate", WRITER)
    assert WRITER in sign.summary


@pytest.mark.parametrize(("sender", "team"), [("潜水员", [WRITER]), (RIVAL, ["潜水员"]), (RIVAL, [])])
def test_without_text_on_one_side_nobody_is_suspected(examiner, sender, team):
    sign = sender_or_teammate(examiner, [POST], sender, team)
    assert (sign.verdict, sign.teammate) == ("unsure", None)


def test_a_post_unlike_them_all_points_at_nobody():
    assert verdict_of(-6, [-1, -2]) == "unsure"


def test_a_large_team_needs_a_closer_likeness():
    assert [verdict_of(0, [2.5] + [-2] * others) for others in (0, 5)] == ["teammate", "unsure"]


def test_a_stranger_is_refused(examiner):
    with pytest.raises(TextkitError, match="不在玩家之中"):
        sender_or_teammate(examiner, [POST], WRITER, ["路人"])
