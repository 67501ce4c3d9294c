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


def stated(log_ratios: Doubles, han: int, caution: Caution) -> Doubles:
    """A chance for each player, and last for none of them."""
    names = list(map(str, range(len(log_ratios))))
    return caution.for_post(han).chances(dict(zip(names, log_ratios, strict=True)), names, names)


class Guess(NamedTuple):
    """`writer` is a place in `log_ratios`, or -1."""

    trials: Trials
    log_ratios: Doubles
    writer: int
    han: int

    def odds(self, caution: Caution) -> Doubles:
        return stated(self.log_ratios, self.han, caution)[:-1]

    def is_listed(self, caution: Caution) -> bool:
        odds = self.odds(caution)
        return bool((odds > odds[self.writer]).sum() < caution.shortlist_size(sorted(odds, reverse=True)))


def guesses_in(trials: Iterable[Trials], fusion: Fusion) -> Iterator[Guess]:
    for each in trials:
        for reading, writer, han in zip(each.readings(), each.writers.tolist(), each.han, strict=True):
            yield Guess(each, fusion.log_ratios(reading), writer, han)


def play_strangers(unseen: Sequence[Writer], scorers: Scorers, games: int, seed: int) -> Iterator[Trials]:
    table = Table(unseen, scorers.track, random.Random(f"strangers {seed}"))
    for game in map(table.mid_game, table.kinds(games)):
        known, posts = ([count(own, scorers.track) for own in side] for side in (game.known, game.posts))
        yield read_posts(game, scorers, Level.MARKS, known, posts, game.writers)


def _first_choices(guesses: Sequence[Guess], caution: Caution) -> tuple[Doubles, Doubles]:
    """The chance of each, and by how much that overstates it."""
    odds = [one.odds(caution) for one in guesses]
    best = np.array([own.max() for own in odds])
    return best, best - [own.argmax() == one.writer for own, one in zip(odds, guesses, strict=True)]


def _least(largest: float, suffices: Callable[[float], bool]) -> float:
    steps = np.linspace(0, largest, _STEPS + 1).round(3).tolist()
    return float(steps[bisect_left(steps, True, hi=_STEPS, key=suffices)])


def _most(largest: float, is_allowed: Callable[[float], bool]) -> float:
    return round(largest - _least(largest, lambda less: is_allowed(largest - less)), 3)


def fit_caution(guesses: Iterable[Guess], strangers: Sequence[Guess], usual_han: int) -> Caution:
    """The least discount that spares look-alikes, cut back to what calibration allows; and the least
    margin with which the shortlist holds in every condition.
    """
    present = [one for one in guesses if one.writer >= 0 and len(one.log_ratios) >= FULL_GAME]
    pooled = [one for one in present if one.han > usual_han]
    conditions = defaultdict(list)
    for one in present:
        for condition in (one.trials.kind, one.trials.amounts, (one.trials.kind, one.trials.amounts)):
            conditions[condition].append(one)

    def spares(discount: float) -> bool:
        accused = sum(one.odds(Caution(discount, 0, discount)).max() >= SURE for one in strangers)
        return bool(accused <= _MOST_ACCUSED * len(strangers))

    def is_calibrated(discount: float) -> bool:
        best, gaps = _first_choices(present, Caution(discount, 0, discount))
        by_band = np.bincount(np.minimum(10 * best, 9).astype(int), gaps)
        return bool(np.abs(by_band).sum() <= _WORST_CALIBRATION * len(present))

    def is_fair_to_pooled(discount: float) -> bool:
        """They are too few for bands."""
        _, gaps = _first_choices(pooled, Caution(discount, 0, discount))
        return bool(-gaps.sum() <= _WORST_CALIBRATION * len(pooled))

    discount = _most(_least(LARGEST_DISCOUNT, spares), is_calibrated)
    caution = Caution(discount, 0, _most(discount, is_fair_to_pooled), usual_han)

    def holds(margin: float) -> bool:
        return all(
            fmean(one.is_listed(caution._replace(margin=margin)) for one in own) >= SHORTLIST_COVERAGE
            for own in conditions.values()
            if len(own) >= _FEWEST_POSTS
        )

    return caution._replace(margin=_least(_LARGEST_MARGIN, holds))
