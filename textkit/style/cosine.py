"""The sparse scorer: likeness over all features, once what is usual among other authors is whitened out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.linalg import inv
from scipy.sparse import csr_array

from textkit.style.background import Background, plain_weights
from textkit.style.sample import Sample, block_strengths
from textkit.style.views import Floats, Ints, Level, locate, visible

_RIDGE = 1.0
# A feature in more than this share of the blocks is quicker to multiply as a dense row.
_DENSE_SHARE = 1 / 25


@dataclass(frozen=True, eq=False)
class Vector:
    """A sample at unit length. `shared` are its features that the background has too, at `rows`."""

    keys: Ints
    values: Floats
    shared: Ints
    rows: Ints
    likeness: Floats


class Whitener:
    """Kernel ridge on the background's blocks."""

    def __init__(self, background: Background, level: Level) -> None:
        self._background, self._level = background, level
        self.blocks = blocks = background.counts[: visible(background.keys, level)].copy()
        sizes = np.diff(blocks.indptr)
        blocks.data = block_strengths(blocks.data) * np.repeat(background.weights[: len(sizes)], sizes)
        blocks.data /= np.sqrt(np.bincount(blocks.indices, blocks.data**2), dtype=np.float32)[blocks.indices]
        frequent = sizes > _DENSE_SHARE * blocks.shape[1]
        dense, sparse = blocks[np.flatnonzero(frequent)].toarray(), blocks[np.flatnonzero(~frequent)]
        gram = dense.T @ dense + (sparse.T.tocsr() @ sparse).toarray()
        gram[np.diag_indices_from(gram)] += _RIDGE
        self.inverse: Floats = inv(gram, assume_a="pos", check_finite=False)

    def vector(self, sample: Sample) -> Vector:
        background = self._background
        keys = sample.keys[: visible(sample.keys, self._level)]
        shared, rows = locate(keys, background.keys)
        weights = plain_weights(keys, 0, background.authors)
        weights[shared] = background.weights[rows]
        values = sample.strengths[: len(keys)] * weights
        values /= np.linalg.norm(values)
        return Vector(keys, values, shared, rows, values[shared] @ self.blocks[rows])


class CosinePanel:
    """Scores are in units of how far the background's own blocks scatter around each writer."""

    def __init__(self, whitener: Whitener, writers: Sequence[Sample]) -> None:
        self._whitener = whitener
        vectors = [whitener.vector(sample) for sample in writers]
        self._usual = np.stack([vector.likeness for vector in vectors]) @ whitener.inverse
        # Divided by the diagonal, these are each block's score as if it had been left out of the background.
        self._scatter = (self._usual / np.diag(whitener.inverse)).std(axis=1)
        self._keys, rows = np.unique(np.concatenate([v.keys for v in vectors]), return_inverse=True)
        columns = np.repeat(np.arange(len(vectors), dtype=np.int32), [len(v.keys) for v in vectors])
        values = np.concatenate([vector.values for vector in vectors])
        self._writers = csr_array((values, (rows.astype(np.int32), columns)))
        # The evidence asks about one post several times.
        self._whitened = lru_cache(maxsize=1)(self._whiten)

    def _whiten(self, post: Sample) -> tuple[Vector, Floats]:
        vector = self._whitener.vector(post)
        length = np.sqrt(1 - vector.likeness @ self._whitener.inverse @ vector.likeness)
        return vector, 1 / (length * self._scatter)

    def scores(self, post: Sample) -> Floats:
        vector, scale = self._whitened(post)
        found, rows = locate(vector.keys, self._keys)
        return np.asarray(
            (vector.values[found] @ self._writers[rows] - self._usual @ vector.likeness) * scale
        )

    def parts(self, post: Sample, mixture: Floats) -> Floats:
        """`scores(post) @ mixture`, split among `post.keys`."""
        vector, scale = self._whitened(post)
        mixture = mixture * scale
        found, rows = locate(vector.keys, self._keys)
        parts = np.zeros(len(post.keys), np.float32)
        parts[found] = self._writers[rows] @ mixture
        parts[vector.shared] -= self._whitener.blocks[vector.rows] @ (mixture @ self._usual)
        parts[: len(vector.keys)] *= vector.values
        return parts
