"""From likelihood ratios to probabilities, for one hand or for several that must be different players."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Doubles = NDArray[np.float64]

# Before reading the post: the chance that its writer was left out, or hides their style past recognition.
ABSENT_PRIOR = 0.05
_LARGEST_LOG_RATIO = 40.0


def log_mean_exp(values: Doubles) -> float:
    return float(np.logaddexp.reduce(values) - np.log(len(values)))


def chances(log_ratios: Mapping[str, float], aliases: Sequence[str], candidates: Collection[str]) -> Doubles:
    """One for each alias and last for none of them. A player without a ratio is as likely as a stranger."""
    logs = np.array([log_ratios.get(alias, 0.0) if alias in candidates else 0.0 for alias in aliases])
    logs = np.maximum(logs - max(logs.max() - _LARGEST_LOG_RATIO, 0), -_LARGEST_LOG_RATIO)
    priors = np.array([alias in candidates for alias in aliases]) * (1 - ABSENT_PRIOR) / len(candidates)
    weights = np.append(priors * np.exp(logs), ABSENT_PRIOR)
    return np.asarray(weights / weights.sum())


# The exact sum doubles in cost with each hand.
MOST_EXACT = 14
# Odds are taken against an outsider, and a product of `MOST_EXACT` of them must fit a float.
_LEAST_OUTSIDER = 1e-20
_MOST_SWEEPS = 200
_SETTLED = 1e-9


def jointly(rows: Doubles) -> Doubles:
    """Each hand's chances, given that no player is two of the hands.

    A row has a chance for each player, and last one for none of them, which any number of hands may take.
    """
    # The other hands take players away, which must not make an outsider any likelier.
    players = max(int(rows[:, :-1].any(axis=0).sum()), 1)
    outsider = rows[:, -1] * max(players - len(rows) + 1, 1) / players
    rows = np.column_stack([rows[:, :-1], np.maximum(outsider, _LEAST_OUTSIDER)])
    weights = _exact(rows) if len(rows) <= MOST_EXACT else _propagated(rows)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _exact(rows: Doubles) -> Doubles:
    """Sums over all assignments, player by player, with the set of hands assigned so far as the state."""
    ratios = rows[:, :-1] / rows[:, -1:]
    hands, players = ratios.shape
    states = np.arange(1 << hands)
    free = [states[states >> hand & 1 == 0] for hand in range(hands)]

    ahead = [np.ones(len(states))]
    for player in reversed(range(players)):
        ahead.append(ahead[-1].copy())
        for hand in range(hands):
            ahead[-1][free[hand]] += ratios[hand, player] * ahead[-2][free[hand] | 1 << hand]
    ahead.reverse()

    weights, reached = np.zeros_like(rows), (states == 0).astype(float)
    for player in range(players):
        before = reached.copy()
        for hand in range(hands):
            taking, after = before[free[hand]] * ratios[hand, player], free[hand] | 1 << hand
            weights[hand, player] = taking @ ahead[player + 1][after]
            reached[after] += taking
    weights[:, -1] = [reached[own].sum() for own in free]
    return weights


def _propagated(rows: Doubles) -> Doubles:
    return near_matching(rows[:, :-1] / rows[:, -1:])


def near_matching(ratios: Doubles) -> Doubles:
    """Belief propagation between hands and players: close to the exact sum, at a cost linear in both.

    `ratios` are each hand's odds of each player against nobody; the weights returned end with nobody's.
    """
    vacancy = np.ones_like(ratios)
    for _ in range(_MOST_SWEEPS):
        claims = ratios / (1 + _of_the_others(ratios * vacancy))
        before, vacancy = vacancy, 1 / (1 + _of_the_others(claims.T).T)
        if np.allclose(before, vacancy, rtol=_SETTLED, atol=0):
            break
    return np.column_stack([ratios * vacancy, np.ones(len(ratios))])


def _of_the_others(table: Doubles) -> Doubles:
    """Each row's sum without each cell. Subtracting the cell would lose the rest beside a huge one."""
    sums = np.zeros_like(table)
    sums[:, 1:] = np.cumsum(table[:, :-1], axis=1)
    sums[:, :-1] += np.cumsum(table[:, :0:-1], axis=1)[:, ::-1]
    return sums
