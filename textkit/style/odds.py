"""From likelihood ratios to probabilities."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Doubles = NDArray[np.float64]

# Before reading the post: the chance that its writer was left out, or hides their style past recognition.
ABSENT_PRIOR = 0.05
SHORTLIST_COVERAGE = 0.9
_LARGEST_LOG_RATIO = 40.0


def chances(log_ratios: Mapping[str, float], aliases: Sequence[str], candidates: Collection[str]) -> Doubles:
    """One for each alias and last for none of them. A player without a ratio is as likely as a stranger."""
    logs = np.array([log_ratios.get(alias, 0.0) if alias in candidates else 0.0 for alias in aliases])
    logs = np.maximum(logs - max(logs.max() - _LARGEST_LOG_RATIO, 0), -_LARGEST_LOG_RATIO)
    priors = np.array([alias in candidates for alias in aliases]) * (1 - ABSENT_PRIOR) / len(candidates)
    weights = np.append(priors * np.exp(logs), ABSENT_PRIOR)
    return np.asarray(weights / weights.sum())


def shortlist_size(ranked: Sequence[float]) -> int:
    return int(np.searchsorted(np.cumsum(ranked), SHORTLIST_COVERAGE * sum(ranked))) + 1
