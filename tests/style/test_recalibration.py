import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.style.texts import KNOWN, POST, WRITER, leader
from textkit import Lineup, TextkitError
from textkit.style.past_games import Outcome, PastGame, correction, recalibrate
from textkit.style.recalibration import Recalibration


def outcomes(boldness, games=4, posts=40):
    """The writer's score is 1.5 deviations up, so the true log-ratio is 1.5 times a score."""
    rng = np.random.default_rng(0)
    scores = rng.normal(size=(games * posts, 20)) + 1.5 * (np.arange(20) == 0)
    return [Outcome(n % games, boldness * 1.5 * row, 0) for n, row in enumerate(scores)]


@pytest.mark.slow
def test_bold_odds_are_tamed():
    found = correction(outcomes(2.5))
    assert found.recalibration.power == pytest.approx(1 / 2.5, abs=0.1)
    assert found.loss_after < found.loss_before


@pytest.mark.slow
def test_true_odds_are_left_alone():
    assert correction(outcomes(1)).recalibration is None


@pytest.mark.slow
@pytest.mark.parametrize(("games", "posts"), [(1, 100), (3, 4)])
def test_too_little_history_corrects_nothing(games, posts):
    found = correction(outcomes(2.5, games, posts))
    assert found.recalibration is None
    assert "至少要" in found.summary


@pytest.mark.slow
def test_only_posts_that_can_be_judged_are_counted():
    games = [PastGame(KNOWN, {WRITER: [POST, POST, "顶"], "路人": [POST]}), PastGame({}, {WRITER: [POST]})]
    found = recalibrate(games)
    assert (found.games, found.posts) == (1, 1)


@given(st.lists(st.floats(-30, 30), min_size=1, max_size=8), st.floats(0.05, 1.5), st.floats(-3, 3))
def test_the_order_is_kept(ratios, power, shift):
    corrected = Recalibration(power, shift).apply(np.sort(ratios))
    assert np.isfinite(corrected).all()
    assert (np.diff(corrected) > -1e-9).all()


@pytest.mark.slow
def test_a_lineup_applies_it(plain):
    tamed = Lineup(KNOWN, recalibration=Recalibration(0.3, -1)).attribute(POST)
    assert leader(tamed) == leader(plain)
    assert tamed.ranking[0].probability < plain.ranking[0].probability


@pytest.mark.parametrize("values", [(0, 0), (-1, 0), (math.nan, 0), (1, math.inf)])
def test_senseless_values_are_refused(values):
    with pytest.raises(TextkitError, match="校正"):
        Recalibration(*values)
