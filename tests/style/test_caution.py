import math
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.style.texts import KNOWN, POST
from textkit import Lineup
from textkit.style.examiner import Examiner
from textkit.style.scoring.caution import LARGEST_DISCOUNT, SURE, Caution
from textkit.style.scoring.odds import chances

MOST = Caution(LARGEST_DISCOUNT, 2)


def both(ratios, caution=MOST):
    names = list(map(str, range(len(ratios))))
    asked = dict(zip(names, ratios, strict=True)), names, names
    return chances(*asked), caution.chances(*asked)


@given(st.lists(st.floats(-12, 12), min_size=1, max_size=8))
def test_the_discount_keeps_the_order_and_never_favours_the_leader(ratios):
    plain, stated = both(ratios)
    assert stated.sum() == pytest.approx(1)
    assert (np.diff(stated[np.argsort(ratios)]) > -1e-9).all()
    assert stated[np.argmax(ratios)] <= plain[np.argmax(ratios)] + 1e-9


@pytest.mark.parametrize("rivals", [1, 29])
def test_better_evidence_always_gives_better_odds(rivals):
    stated = [both([lead, *[0] * rivals])[1][0] for lead in np.arange(-1, 9, 0.1)]
    assert (np.diff(stated) > 0).all()


def test_only_a_clear_leader_is_discounted():
    plain, stated = both([3, *[0] * 29])
    assert stated[0] == pytest.approx(plain[0], abs=0.005)
    plain, stated = both([12, *[0] * 29])
    assert (1 - stated[0]) / (1 - plain[0]) == pytest.approx(math.exp(LARGEST_DISCOUNT), rel=0.01)


def test_the_discount_fades_for_pooled_posts():
    caution = Caution(0.8, 0, 0.2, 800)
    assert [caution.for_post(han).discount for han in (50, 800, 1200, 4000)] == pytest.approx(
        [0.8, 0.8, 0.5, 0.2]
    )


def test_the_last_candidate_keeps_the_prior():
    assert MOST.chances({}, "ab", "a").tolist() == pytest.approx([0.95, 0, 0.05])


def test_a_line_up_states_the_discounted_odds():
    case, aliases = Examiner(KNOWN).examine([POST]), list(KNOWN)
    stated = Lineup(KNOWN).attribute(POST).ranking[0].probability
    assert stated == pytest.approx(case.chances(aliases, aliases).max())
    assert stated < chances(case.log_ratios, aliases, aliases).max()


def test_the_shortlist_is_the_fewest_that_reach_nine_in_ten():
    ranked = [0.95, 0.05], [0.6, 0.25, 0.1, 0.05], [0.3, 0.3]
    assert [Caution().shortlist_size(odds) for odds in ranked] == [1, 3, 2]


def test_the_margin_lengthens_only_a_long_shortlist():
    assert [Caution(0, margin).shortlist_size([1 / 48] * 48) for margin in (0, 1)] == [44, 47]
    assert MOST.shortlist_size([0.91, *[0.002] * 45]) == 1


@pytest.fixture
def fitting():
    pytest.importorskip("torch", reason="needs the models extra")
    from tools.style import caution

    return caution


@pytest.mark.slow
def test_the_fitted_discount_is_the_least_that_spares_look_alikes(fitting):
    strangers = [
        fitting.Guess(None, np.array([lead, *[0] * 29]), -1, 800) for lead in np.linspace(0, 5.5, 100)
    ]
    discount = fitting.fit_caution([], strangers, 800).discount
    accused = [
        sum(one.odds(Caution(d, 0, d)).max() >= SURE for one in strangers)
        for d in (discount - 0.02, discount)
    ]
    assert accused == [5, 4]


@pytest.mark.slow
@pytest.mark.parametrize(("too_low", "needs_margin"), [(0, False), (100, True)])
def test_a_margin_is_fitted_where_shortlists_miss(fitting, too_low, needs_margin):
    game, ratios = SimpleNamespace(kind="retold", amounts="check-in"), -np.arange(30) / 10
    writers = [22] * too_low + [0] * (500 - too_low)
    guesses = [fitting.Guess(game, ratios, writer, 800) for writer in writers]
    caution = fitting.fit_caution(guesses, [], 800)
    assert (caution.margin > 0) == needs_margin
    assert guesses[0].is_listed(caution)


@pytest.mark.slow
def test_the_discount_is_cut_back_where_it_would_make_the_odds_untrue(fitting):
    game, ratios = SimpleNamespace(kind="literary", amounts="even"), np.array([5.6, *[0] * 29])
    strangers = [fitting.Guess(game, ratios, -1, 800)]
    # Nine in ten, as the ratios say, for single posts; pooled ones are always right.
    guesses = [fitting.Guess(game, ratios, n % 10 // 9, 800) for n in range(100)]
    caution = fitting.fit_caution([*guesses, fitting.Guess(game, ratios, 0, 2400)], strangers, 800)
    assert strangers[0].odds(caution).max() == pytest.approx(0.86, abs=0.005)
    assert caution.pooled_discount == 0
