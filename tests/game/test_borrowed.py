"""The classics and rewrites in a game, where posts are compared with each other and ruled on again."""

import pytest

from tests.game.forum import finding, kill_post, prose, source
from tests.reuse.test_classics import AUTUMN, NIGHT
from tests.reuse.texts import CLOCK, COPIED, REWORDED


def submit(game, body, sender, codename, hour):
    text = kill_post(body, codename)
    return game.submit(text, sender=sender, received=f"2026-03-09 {hour}:00").post


@pytest.mark.slow
def test_two_who_quote_one_poem_copy_the_poet_and_not_each_other(play):
    game = play()
    submit(game, f"{prose(800, 1)}\n{NIGHT}", "松风", "彩带", 18)
    second = submit(game, f"{prose(800, 2)}\n{NIGHT}", "梅雪", "春兰", 19)
    poem = second.ruling.reuse.matches[-1]
    assert (poem.text in NIGHT, poem.classic, poem.author) == (True, True, "杜甫")
    assert finding(second, "plagiarism").status == "pass"


def test_a_stolen_poem_fails_with_no_library(play):
    assert finding(submit(play(), AUTUMN, "松风", "彩带", 18), "plagiarism").status == "fail"


@pytest.mark.slow
def test_a_rewrite_outlives_its_source_and_can_be_struck(play):
    game = play()
    number = submit(game, f"{prose(660, 1)}\n{REWORDED}\n{CLOCK[0]}", "松风", "彩带", 18).number
    for against in ([source(COPIED, "南窗客")], []):
        assert finding(game.recheck(number, against=against), "plagiarism").status == "review"
    assert finding(game.recheck(number, strike=[1]), "plagiarism").status == "pass"
