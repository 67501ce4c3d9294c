"""From likelihood ratios to probabilities, for one hand or for several that must be different players."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Doubles = NDArray[np.float64]

# Before reading the post: the chance that its writer was left out, or hides their style past recognition.
ABSENT_PRIOR = 0.03
SHORTLIST_COVERAGE = 0.9
_LARGEST_LOG_RATIO = 40.0
# Exact joint ranking doubles in cost with each hand.
_MOST_EXACT = 14


def chances(log_ratios: Mapping[str, float], aliases: Sequence[str], candidates: Collection[str]) -> Doubles:
    """One for each alias and last for none of them. A player without a ratio is as likely as a stranger."""
    logs = np.clip([log_ratios.get(alias, 0.0) for alias in aliases], -_LARGEST_LOG_RATIO, _LARGEST_LOG_RATIO)
    priors = np.array([alias in candidates for alias in aliases]) * (1 - ABSENT_PRIOR) / len(candidates)
    weights = np.append(priors * np.exp(logs), ABSENT_PRIOR)
    return np.asarray(weights / weights.sum())


def shortlist_size(ranked: Sequence[float]) -> int:
    return int(np.searchsorted(np.cumsum(ranked), SHORTLIST_COVERAGE * sum(ranked))) + 1


def jointly(rows: Doubles) -> Doubles:
    """Each hand's `chances`, given that no player is two of the hands.

    Exact for the most decided hands; any beyond those only yield to them.
    """
    order = np.argsort(-rows[:, :-1].max(axis=1), kind="stable")
    exact, rest = order[:_MOST_EXACT], order[_MOST_EXACT:]
    joint = rows.copy()
    joint[exact] = _matching_weights(rows[exact])
    joint[exact] /= joint[exact].sum(axis=1, keepdims=True)
    joint[rest, :-1] *= np.maximum(1 - joint[exact, :-1].sum(axis=0), 0)
    return np.asarray(joint / joint.sum(axis=1, keepdims=True))


def _matching_weights(rows: Doubles) -> Doubles:
    """Sums over all assignments, player by player, with the set of hands assigned so far as the state."""
    hands, players = rows.shape[0], rows.shape[1] - 1
    states = np.arange(1 << hands)
    free = [states[states >> hand & 1 == 0] for hand in range(hands)]
    unmatched = np.ones(len(states))
    for hand in range(hands):
        unmatched[free[hand]] *= rows[hand, -1]

    ahead = [unmatched]
    for player in reversed(range(players)):
        ahead.append(ahead[-1].copy())
        for hand in range(hands):
            ahead[-1][free[hand]] += rows[hand, player] * ahead[-2][free[hand] | 1 << hand]
    ahead.reverse()

    weights, reached = np.zeros_like(rows), (states == 0).astype(float)
    for player in range(players):
        before = reached.copy()
        for hand in range(hands):
            taking, after = before[free[hand]] * rows[hand, player], free[hand] | 1 << hand
            weights[hand, player] = taking @ ahead[player + 1][after]
            reached[after] += taking
    weights[:, -1] = [reached[own] @ unmatched[own] for own in free]
    return weights
