"""Fitting how modest to be, on each half's games with odds fitted on the other half's."""

import random
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from textkit.style.features.views import Level
from textkit.style.scoring.caution import LARGEST_DISCOUNT, SHORTLIST_COVERAGE, SURE, Caution
from textkit.style.scoring.fusion import Fusion
from textkit.style.scoring.odds import Doubles
from textkit.style.scoring.panel import Scorers
from tools.style.calibration import Trials, read_posts
from tools.style.corpus import Writer, count
from tools.style.games import Table

FULL_GAME = 12
# Of absent writers' posts in the middle of a game, the share for which someone may be named as sure.
_MOST_ACCUSED = 0.04
# Sparing them may not make the odds of all the usual games less true than this.
_WORST_CALIBRATION = 0.04
_LARGEST_MARGIN, _STEPS = 3, 60
# With fewer posts, a condition's shortlists would fall short by chance alone.
_FEWEST_POSTS = 500


class Guess(NamedTuple):
    """`writer` is a place in `log_ratios`, or -1."""

    trials: Trials
    log_ratios: Doubles
    writer: int

    def odds(self, caution: Caution) -> Doubles:
        names = list(map(str, range(len(self.log_ratios))))
        return caution.chances(dict(zip(names, self.log_ratios, strict=True)), names, names)[:-1]

    def is_listed(self, caution: Caution) -> bool:
        odds = self.odds(caution)
        return bool((odds > odds[self.writer]).sum() < caution.shortlist_size(sorted(odds, reverse=True)))


def guesses_in(trials: Iterable[Trials], fusion: Fusion) -> Iterator[Guess]:
    for each in trials:
        for reading, writer in zip(each.readings(), each.writers.tolist(), strict=True):
            yield Guess(each, fusion.log_ratios(reading), writer)


def play_strangers(unseen: Sequence[Writer], scorers: Scorers, games: int, seed: int) -> Iterator[Trials]:
    table = Table(unseen, scorers.track, random.Random(f"strangers {seed}"))
    for game in map(table.mid_game, table.kinds(games)):
        known, posts = ([count(own, scorers.track) for own in side] for side in (game.known, game.posts))
        yield read_posts(game, scorers, Level.MARKS, known, posts, game.writers)


def calibration_error(guesses: Iterable[Guess], caution: Caution) -> float:
    """Of the first choices, in ten bands."""
    pairs = ((one.odds(caution), one.writer) for one in guesses)
    stated, right = np.array([(odds.max(), odds.argmax() == writer) for odds, writer in pairs]).T
    return float(
        np.abs(np.bincount(np.minimum(10 * stated, 9).astype(int), stated - right)).sum() / len(right)
    )


def _least(largest: float, suffices: Callable[[float], bool]) -> float:
    steps = np.linspace(0, largest, _STEPS + 1).round(3).tolist()
    return float(steps[bisect_left(steps, True, hi=_STEPS, key=suffices)])


def fit_caution(guesses: Iterable[Guess], strangers: Sequence[Guess]) -> Caution:
    """The least discount that spares look-alikes, unless a smaller one is all that calibration allows;
    and the least margin with which the shortlist holds in every condition.
    """
    present = [one for one in guesses if one.writer >= 0 and len(one.log_ratios) >= FULL_GAME]
    conditions = defaultdict(list)
    for one in present:
        for condition in (one.trials.kind, one.trials.amounts, (one.trials.kind, one.trials.amounts)):
            conditions[condition].append(one)

    def is_enough(discount: float) -> bool:
        accused = sum(one.odds(Caution(discount)).max() >= SURE for one in strangers)
        if accused <= _MOST_ACCUSED * len(strangers):
            return True
        larger = Caution(discount + LARGEST_DISCOUNT / _STEPS)
        return bool(present) and calibration_error(present, larger) > _WORST_CALIBRATION

    discount = _least(LARGEST_DISCOUNT, is_enough)

    def holds(margin: float) -> bool:
        return all(
            fmean(one.is_listed(Caution(discount, margin)) for one in own) >= SHORTLIST_COVERAGE
            for own in conditions.values()
            if len(own) >= _FEWEST_POSTS
        )

    return Caution(discount, _least(_LARGEST_MARGIN, holds))
