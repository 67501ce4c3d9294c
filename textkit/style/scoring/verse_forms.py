"""Which forms of 诗词 a poet writes in, by the lengths of their lines."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

import numpy as np

from textkit.style.scoring.odds import Doubles
from textkit.text.han import HAN_RUN

# The share of a poet's posts in a form that their known work does not show.
_UNSEEN = 0.03


def _runs(text: str) -> dict[tuple[int, ...], float]:
    """The share of each run of three line lengths."""
    lengths = [len(line) for line in HAN_RUN.findall(text)]
    counts = Counter(zip(lengths, lengths[1:], lengths[2:], strict=False))
    return {run: count / (len(lengths) - 2) for run, count in counts.items()}


class VerseFormScorer:
    def __init__(self, players: Sequence[str]) -> None:
        self._players = [_runs(text) for text in players]

    def scores(self, post: str) -> Doubles:
        runs = _runs(post).items()
        overlaps = [sum(sqrt(share * own.get(run, 0)) for run, share in runs) for own in self._players]
        return np.asarray(np.log1p(np.array(overlaps) ** 2 / _UNSEEN))
