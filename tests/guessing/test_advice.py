import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.guessing.voices import BODIES, FOUR, posted
from textkit import TextkitError
from textkit.guessing.advice import Option, Turn, advise, turn_under, worth_waiting
from textkit.guessing.guess import UnsignedPost, guess
from textkit.referee.rules.load import load_rules

GRAND = load_rules("grand54")


def advice(chance, turn, rules=GRAND, allies_excluded=True):
    options = [Option(0, "春兰的刺帖", None, "乙", chance / 2), Option(1, "彩带的杀帖", "丙", "甲", chance)]
    return advise(options, turn, rules, allies_excluded=allies_excluded)


@pytest.mark.parametrize(
    ("chance", "turn", "action"),
    [
        (0.95, Turn(1), "accuse"),
        (0.15, Turn(1), "wait"),
        (0.15, Turn(2), "wait"),
        (0.05, Turn(3), "accuse"),
        (0.15, Turn(3, uses_left=1), "wait"),
        (0.05, Turn(4, uses_left=1), "accuse"),
        (0.95, Turn(5), "cannot"),
        (0.95, Turn(2, uses_left=0), "cannot"),
    ],
)
def test_a_weak_guess_waits_only_while_the_use_would_not_be_lost(chance, turn, action):
    assert advice(chance, turn).action == action


def test_the_advice_names_the_post_the_player_the_chance_and_the_rules():
    given = advice(0.9, Turn(2))
    assert given.summary == "建议指认：彩带的杀帖是甲写的，猜中的机会约 90%。"
    assert [option.accused for option in given.options] == ["甲", "乙"]
    reasons = "".join(given.reasons)
    assert "甲出局，丙复活" in reasons
    assert "次日 20:00" in reasons
    assert "借用" not in reasons
    assert "没有排除" not in reasons


def test_borrowed_rules_and_forgotten_allies_are_pointed_out():
    reasons = "".join(advice(0.9, Turn(2), load_rules("standard"), allies_excluded=False).reasons)
    assert "借用 54 人局" in reasons
    assert "没有排除" in reasons


@pytest.mark.slow
@given(st.floats(0, 1), st.integers(1, 4), st.integers(1, 3))
def test_a_use_is_worth_less_the_more_there_are(chance, later, uses):
    assert 0 <= worth_waiting(chance, later, uses + 1) <= worth_waiting(chance, later, uses) < 1


def test_a_very_long_game_is_advised_too():
    assert advice(0.02, Turn(1, uses_left=1, last_round=99)).action == "wait"


@pytest.mark.parametrize("values", [(0,), (1, -1), (1, 2, 0), (100,), ("1",)])
def test_an_impossible_turn_is_refused(values):
    with pytest.raises(TextkitError, match="整数"):
        Turn(*values)


def test_the_uses_and_rounds_come_from_the_rules(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text('extends = "grand54"\n[identify]\nuses = 3\nlast_round = 6\n', encoding="utf-8")
    assert turn_under(load_rules(path), 2) == Turn(2, 3, 6)
    assert turn_under(GRAND, 2, uses_left=0) == Turn(2, 0, 4)


@pytest.mark.slow
def test_only_this_rounds_kill_posts_can_be_answered():
    entries = [
        UnsignedPost(posted(BODIES["梅子黄"], "盛世", kind="剑帖")),
        UnsignedPost(posted(BODIES["惊堂木"], "春兰", kind="刺帖", target="冷杉")),
        UnsignedPost(posted(BODIES["冷杉"], "鲜花", round="一")),
        UnsignedPost(posted(BODIES["麦秸垛"], "彩带"), earlier=True),
    ]
    (option,) = guess(entries, FOUR, round=2).advice.options
    assert (option.hand, option.post, option.accused, option.target) == (1, "春兰的刺帖", "惊堂木", "冷杉")
    assert guess(entries[:1], FOUR, round=2).advice.action == "cannot"
