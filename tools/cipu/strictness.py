"""How likely a rule is to be one that poets keep, judged from few poems or many.

Each place has a rate at which poets depart from its rule. The well-attested places teach which rates are
usual in each context, and a place's own poems, and those that are lent to it, then correct that.
"""

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_RATES = (0.003, 0.012, 0.025, 0.045, 0.08, 0.14, 0.25, 0.4, 0.55, 0.75, 0.95)
RATES = np.array(_RATES)
_LOGS = np.log(np.stack([1 - RATES, RATES]))
# A context counts for as much as the wider one behind it once it has been seen this often.
_SMOOTHING = 8
_ROUNDS = 3

# From the widest to the narrowest.
Contexts = tuple[Hashable, ...]
Chances = NDArray[np.float64]


class Tally(NamedTuple):
    """In weighted poems."""

    kept: float
    broken: float


def _likelihood(tallies: NDArray[np.float64]) -> Chances:
    logs = tallies @ _LOGS
    scaled: Chances = np.exp(logs - logs.max(axis=-1, keepdims=True))
    return scaled


class Strictness:
    def __init__(self, lessons: Iterable[tuple[Contexts, Tally, float]]) -> None:
        """Each lesson has a weight. All have as many contexts."""
        contexts, tallies, weights = zip(*lessons, strict=True)
        likelihood = _likelihood(np.array(tallies))
        self._numbers: list[dict[Hashable, int]] = [{} for _ in contexts[0]]
        levels = [
            np.array([numbers.setdefault(context, len(numbers)) for context in level])
            for numbers, level in zip(self._numbers, zip(*contexts, strict=True), strict=True)
        ]
        self._priors: dict[Contexts, Chances] = {}
        priors = np.ones_like(likelihood)
        for _ in range(_ROUNDS):
            posterior = priors * likelihood
            posterior *= np.array(weights)[:, None] / posterior.sum(axis=1, keepdims=True)
            self._overall: Chances = (posterior.sum(axis=0) + 0.1) / (posterior.sum() + 0.1 * len(RATES))
            self._seen = [
                np.stack([np.bincount(n, column) for column in posterior.T], axis=1) for n in levels
            ]
            priors = self._overall
            for seen, numbers in zip(self._seen, levels, strict=True):
                priors = _backed_off(seen[numbers], priors)

    def _prior(self, contexts: Contexts) -> Chances:
        if contexts not in self._priors:
            prior = self._overall
            for context, numbers, seen in zip(contexts, self._numbers, self._seen, strict=True):
                if context in numbers:
                    prior = _backed_off(seen[numbers[context]], prior)
            self._priors[contexts] = prior
        return self._priors[contexts]

    def rates(self, contexts: Contexts, own: Tally, lent: Sequence[tuple[Tally, float]] = ()) -> Chances:
        """The chance of each of RATES. A lent tally comes with the chance that it is of the same rule."""
        prior = self._prior(contexts)
        likelihoods = _likelihood(np.array([own, *(tally for tally, _ in lent)]))
        chances = prior * likelihoods[0]
        for likelihood, (_, same) in zip(likelihoods[1:], lent, strict=True):
            chances = chances * (same * likelihood / (likelihood @ prior) + 1 - same)
        normalised: Chances = chances / chances.sum()
        return normalised


def _backed_off(seen: Chances, wider: Chances) -> Chances:
    smoothed: Chances = (seen + _SMOOTHING * wider) / (seen.sum(axis=-1, keepdims=True) + _SMOOTHING)
    return smoothed


def chance_below(rates: Chances, rate: float) -> float:
    return float(sum(rates.tolist()[: bisect_right(_RATES, rate)]))
