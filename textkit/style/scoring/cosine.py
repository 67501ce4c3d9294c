"""The sparse scorer: likeness over all features, once what is usual among other authors is whitened out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textkit.style.features.rows import Rows
from textkit.style.features.sample import Sample
from textkit.style.features.views import Floats, Ints, Level, locate, visible
from textkit.style.scoring.background import Background, Recipe, overlaps_of, plain_weights, unit_blocks

_RIDGE = 0.6


@dataclass(frozen=True, eq=False)
class Vector:
    """A sample at unit length. `shared` are its features that the background has too, at `rows`."""

    keys: Ints
    values: Floats
    shared: Ints
    rows: Ints


class Whitener:
    """Kernel ridge on the background's blocks."""

    def __init__(self, background: Background, recipe: Recipe, level: Level) -> None:
        self._background, self._recipe, self._level = background, recipe, level
        self.blocks = unit_blocks(
            background.counts[np.arange(visible(background.keys, level))], background.weights
        )
        overlaps = background.overlaps if level == Level.MARKS else overlaps_of(self.blocks)
        ridge = _RIDGE * np.eye(len(overlaps), dtype=np.float32)
        self.inverse: Floats = np.linalg.inv(overlaps + ridge)

    def vector(self, sample: Sample) -> Vector:
        background = self._background
        keys = sample.keys[: visible(sample.keys, self._level)]
        shared, rows = locate(keys, background.keys)
        weights = plain_weights(self._recipe, keys, 0, background.authors)
        weights[shared] = background.weights[rows]
        values = sample.strengths[: len(keys)] * weights
        return Vector(keys, values / np.linalg.norm(values), shared, rows)


@dataclass(frozen=True, eq=False)
class _PlacedPost:
    """A post's vector, with the rows of the writers (for its features `found`) and of the background."""

    vector: Vector
    found: Ints
    writers: Rows
    blocks: Rows
    likeness: Floats
    scale: Floats


class CosineScorer:
    """Scores are in units of how far the background's own blocks scatter around each writer."""

    def __init__(self, whitener: Whitener, writers: Sequence[Sample]) -> None:
        self._whitener = whitener
        vectors = [whitener.vector(sample) for sample in writers]
        likeness = [whitener.blocks[v.rows].column_sums(v.values[v.shared]) for v in vectors]
        self._usual = np.array(likeness) @ whitener.inverse
        # Divided by the diagonal, these are each block's score as if it had been left out of the background.
        self._scatter = (self._usual / np.diag(whitener.inverse)).std(axis=1)
        self._keys, rows = np.unique(np.concatenate([v.keys for v in vectors]), return_inverse=True)
        columns = np.repeat(np.arange(len(vectors), dtype=np.int32), [len(v.keys) for v in vectors])
        values = np.concatenate([vector.values for vector in vectors])
        self._writers = Rows.of(values, rows, columns, (len(self._keys), len(vectors)))
        self._last: tuple[Sample, _PlacedPost] | None = None

    def _place(self, post: Sample) -> _PlacedPost:
        """Remembered, since the evidence asks about one post several times."""
        if (last := self._last) and last[0] is post:
            return last[1]
        vector = self._whitener.vector(post)
        found, rows = locate(vector.keys, self._keys)
        blocks = self._whitener.blocks[vector.rows]
        likeness = blocks.column_sums(vector.values[vector.shared])
        length = np.sqrt(1 - likeness @ self._whitener.inverse @ likeness)
        placed = _PlacedPost(
            vector, found, self._writers[rows], blocks, likeness, 1 / (length * self._scatter)
        )
        self._last = post, placed
        return placed

    def scores(self, post: Sample) -> Floats:
        placed = self._place(post)
        plain = placed.writers.column_sums(placed.vector.values[placed.found])
        return np.asarray((plain - self._usual @ placed.likeness) * placed.scale)

    def parts(self, post: Sample, mixture: Floats) -> tuple[Ints, Floats]:
        placed = self._place(post)
        vector, mixture = placed.vector, mixture * placed.scale
        slopes = np.zeros(len(vector.keys), np.float32)
        slopes[placed.found] = placed.writers.row_sums(mixture)
        slopes[vector.shared] -= placed.blocks.row_sums(mixture @ self._usual)
        return vector.keys, slopes * vector.values
