from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from textkit.style.scoring.odds import ABSENT_PRIOR, MOST_EXACT, _exact, _propagated, chances, jointly


def normalised(weights):
    return weights / weights.sum(axis=1, keepdims=True)


def random_rows(hands, players, seed, spread=2.0):
    return normalised(np.exp(np.random.default_rng(seed).normal(0, spread, (hands, players + 1))))


def rows_from(ratios, players):
    aliases = [str(number) for number in range(players)]
    return np.stack([chances({str(k): v for k, v in own.items()}, aliases, aliases) for own in ratios])


@given(st.integers(1, 4), st.integers(1, 4), st.integers(0, 1000))
def test_the_exact_sum_is_that_over_every_assignment(hands, players, seed):
    rows, expected = random_rows(hands, players, seed), np.zeros((hands, players + 1))
    for choice in product(range(players + 1), repeat=hands):
        taken = [player for player in choice if player < players]
        if len(set(taken)) == len(taken):
            expected[range(hands), choice] += rows[range(hands), choice].prod()
    assert normalised(_exact(rows)) == pytest.approx(normalised(expected))


@pytest.mark.slow
@given(st.integers(2, 20), st.integers(1, 25), st.integers(0, 1000))
def test_no_player_is_more_than_one_hand(hands, players, seed):
    joint = jointly(random_rows(hands if hands < 9 else hands + 6, players, seed))
    assert joint.sum(axis=1) == pytest.approx(1)
    assert joint[:, :-1].sum(axis=0).max() <= 1.001


def test_the_approximation_is_close_to_the_exact_sum():
    rows = random_rows(10, 30, seed=1)
    assert normalised(_propagated(rows)) == pytest.approx(normalised(_exact(rows)), abs=0.02)


def test_a_sure_hand_takes_its_player_from_a_doubtful_one():
    alone = rows_from([{0: 9.0}, {0: 3.0, 1: 2.5}], players=10)
    assert alone[1].argmax() == 0
    assert jointly(alone).argmax(axis=1).tolist() == [0, 1]


def test_without_evidence_the_joint_ranking_does_not_favour_an_outsider():
    assert jointly(rows_from([{}] * 6, players=8))[:, -1] == pytest.approx(ABSENT_PRIOR, abs=0.005)


@pytest.mark.parametrize("hands", [MOST_EXACT, 40])
def test_the_largest_odds_do_not_overflow(hands):
    joint = jointly(rows_from([{hand: 1e3, hand + 1: -1e3} for hand in range(hands)], players=41))
    assert joint.diagonal() == pytest.approx(1)


def test_two_hands_certain_of_one_player_split_them():
    assert jointly(np.array([[1.0, 0, 0], [1.0, 0, 0]])) == pytest.approx(np.array([[0.5, 0, 0.5]] * 2))


def test_an_excluded_player_stays_excluded():
    rows = random_rows(3, 4, seed=2)
    rows[0, 1] = 0
    assert jointly(normalised(rows))[0, 1] == 0
