"""How writers at large use each habit, and so how much it says that two texts share it.

A writer's own rate is drawn from a gamma distribution around the usual one, and a text's count is Poisson
at that rate, in bursts. A gamma has no room for one who says 俺 in every line, so a few are devotees.
"""

import csv
from collections.abc import Sequence
from functools import cache
from math import exp, lgamma, log
from pathlib import Path
from typing import NamedTuple, cast

from textkit.resources import MODELS
from textkit.style.evidence.habits import Form, Habit
from textkit.style.results import Track

# The devotees' share of all uses, and their rate: in 1,000 Han characters, or in multiples of the usual.
_DEVOTEES_USES, _DEVOTED_RATE, _DEVOTED_TIMES = 0.1, 4.0, 8


class Tally(NamedTuple):
    times: int
    han: int

    @property
    def rate(self) -> float:
        return 1000 * self.times / self.han if self.han else 0.0


class _Writers(NamedTuple):
    """A gamma distribution of rates, and the log of its share."""

    log_weight: float
    shape: float
    exposure: float

    def after(self, times: float, size: float) -> "_Writers":
        shape, exposure = self.shape + times, self.exposure + size
        fit = lgamma(shape) - lgamma(self.shape) + self.shape * log(self.exposure) - shape * log(exposure)
        return _Writers(self.log_weight + fit, shape, exposure)


class Norm(NamedTuple):
    """`rate` is in 1,000 Han characters.

    `evenness` is the gamma's shape: under 1, a few writers have the habit and most do not. `burst` is how
    many uses in one text tell as much as a single one would.
    """

    rate: float
    evenness: float
    burst: float

    def own_rate(self, *seen: Tally) -> float:
        """The rate to expect in the next text of whoever wrote these."""
        kinds = self._kinds(seen)
        total = _log_sum([kind.log_weight for kind in kinds])
        return sum(exp(kind.log_weight - total) * kind.shape / kind.exposure for kind in kinds)

    def weight(self, post: Tally, known: Tally) -> float:
        """The log of how much likelier the two counts are from one writer than from two."""
        return self._likelihood(post, known) - self._likelihood(post) - self._likelihood(known)

    def _likelihood(self, *seen: Tally) -> float:
        return _log_sum([kind.log_weight for kind in self._kinds(seen)])

    def _kinds(self, seen: Sequence[Tally]) -> list[_Writers]:
        """Ordinary writers and devotees, after seeing these texts."""
        devoted_rate = max(_DEVOTED_RATE, _DEVOTED_TIMES * self.rate)
        devotees = _DEVOTEES_USES * self.rate / devoted_rate
        kinds = (
            _Writers(log(1 - devotees), self.evenness, self.evenness / self.rate),
            _Writers(log(devotees), 1.0, 1 / devoted_rate),
        )
        times, size = sum(each.times for each in seen), sum(each.han for each in seen) / 1000
        return [kind.after(times / self.burst, size / self.burst) for kind in kinds]


def _log_sum(logs: Sequence[float]) -> float:
    return max(logs) + log(sum(exp(each - max(logs)) for each in logs))


# For a phrase of the writer's own, which no table has: about that of the rarer phrases in the tables.
PET_PHRASE = Norm(rate=0.01, evenness=0.3, burst=1.3)


def table_of(track: Track) -> Path:
    return MODELS / "habits" / f"{track}.tsv"


@cache
def norms(track: Track) -> dict[Habit, Norm]:
    lines = (line for line in table_of(track).read_text(encoding="utf-8").splitlines() if line[0] != "#")
    rows = csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return {Habit(cast(Form, form), text): Norm(*map(float, figures)) for form, text, *figures in rows}
