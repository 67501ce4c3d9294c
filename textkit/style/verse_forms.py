"""The scorer of verse forms: how much of a poet's work has the post's line lengths, as of one tune."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

import numpy as np

from textkit.style.sample import Sample
from textkit.style.views import Floats, Ints, View, views_of
from textkit.text.han import HAN_RUN

# The share of a poet's posts in a form that their known work does not show.
_UNSEEN = 0.03


def _runs(sample: Sample) -> dict[tuple[int, ...], float]:
    """The share of each run of three line lengths."""
    lengths = [len(line) for line in HAN_RUN.findall(sample.folded)]
    counts = Counter(zip(lengths, lengths[1:], lengths[2:], strict=False))
    return {run: count / (len(lengths) - 2) for run, count in counts.items()}


class VerseFormPanel:
    def __init__(self, writers: Sequence[Sample]) -> None:
        self._writers = [_runs(sample) for sample in writers]

    def scores(self, post: Sample) -> Floats:
        runs = _runs(post).items()
        overlaps = [sum(sqrt(share * own.get(run, 0)) for run, share in runs) for own in self._writers]
        return np.asarray(np.log1p(np.array(overlaps) ** 2 / _UNSEEN), np.float32)

    def parts(self, post: Sample, mixture: Floats) -> tuple[Ints, Floats]:
        """A form is not made of features, so its weight is spread over the post's line patterns."""
        keys = post.keys[views_of(post.keys) == View.CLAUSE_PATTERN]
        return keys, np.full(len(keys), self.scores(post) @ mixture / max(len(keys), 1), np.float32)
