"""Which alias may be which regular, and what the regulars' old texts then say of a post."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textkit.style.features.views import Floats
from textkit.style.scoring.odds import Doubles, near_matching

# How many of those who could be back are playing is unknown, so these shares are weighed by the texts.
_TURNOUTS = np.array([0.01, 0.1, 0.25, 0.45, 0.7, 0.9])
_TURNOUT_PRIORS = np.array([0.25, 0.15, 0.15, 0.15, 0.15, 0.15])
# Before any text is read, a hunch is right four times in five.
HUNCH_ODDS = 4
_LARGEST_LOG = 25


def likeness_terms(forward: Doubles, backward: Doubles, alias_han: Doubles) -> Doubles:
    """By alias, regular and term. The log-ratios are of each side's text as a post among the other side."""
    amount = np.log(np.clip(alias_han, 100, 5000) / 1000)[:, None] / 2
    both = [forward, backward, np.ones_like(forward)]
    return np.stack([*both, *(each * amount for each in both)], axis=-1)


def matches(likeness: Doubles, hunches: Sequence[tuple[int, int]] = ()) -> Doubles:
    """For each alias, the chance of being each regular and last a newcomer. No regular is two aliases."""
    ratios = np.exp(likeness.clip(-_LARGEST_LOG, _LARGEST_LOG))
    aliases, regulars = ratios.shape
    back = _TURNOUTS * min(aliases, regulars)
    # How well each turnout explains the likenesses, taking the aliases one by one.
    fits = np.log1p(np.outer(back / aliases, ratios.mean(axis=1) - 1)).sum(axis=1) + np.log(_TURNOUT_PRIORS)
    chances = np.zeros((aliases, regulars + 1))
    for playing, share in zip(back, np.exp(fits - np.logaddexp.reduce(fits)), strict=True):
        odds = playing / ((aliases - playing) * (regulars - playing + 0.5))
        priors = np.full(ratios.shape, odds)
        for alias, regular in hunches:
            # Against staying apart, which is the likelier the more others are free to match each of them.
            priors[alias, regular] = (
                HUNCH_ODDS * aliases / (aliases - playing) * regulars / (regulars - playing)
            )
        weights = near_matching(priors * ratios)
        chances += share * weights / weights.sum(axis=1, keepdims=True)
    return chances


@dataclass(frozen=True, eq=False)
class Matching:
    """`likeness` weighs `likeness_terms`. `pooling` weighs an alias's log-ratio and their regular's."""

    likeness: Floats
    pooling: Floats

    def log_ratios(self, chances: Doubles, of_aliases: Doubles, of_regulars: Doubles) -> Doubles:
        """Summed over who each alias may be, for one post or for a row of them."""
        own, theirs = self.pooling
        pooled = own * of_aliases[..., None] + theirs * of_regulars[..., None, :]
        either = np.concatenate([pooled, of_aliases[..., None]], axis=-1)
        return np.asarray(np.log((np.exp(either.clip(max=200)) * chances).sum(axis=-1)))
