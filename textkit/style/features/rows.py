"""A sparse table in numpy alone, since a browser has no SciPy."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textkit.style.features.views import Floats, Ints


@dataclass(frozen=True, eq=False)
class Rows:
    """Row n has the values `data[indptr[n] : indptr[n + 1]]`, in the columns that `indices` gives."""

    data: Floats
    indices: NDArray[np.int32]
    indptr: NDArray[np.int32]
    width: int

    @classmethod
    def of(cls, values: Floats, rows: NDArray[Any], columns: NDArray[Any], shape: tuple[int, int]) -> "Rows":
        """Values in one cell are summed."""
        cells, places = np.unique(rows.astype(np.int64) * shape[1] + columns, return_inverse=True)
        bounds = np.searchsorted(cells // shape[1], np.arange(shape[0] + 1)).astype(np.int32)
        sums = np.bincount(places, values).astype(np.float32)
        return cls(sums, (cells % shape[1]).astype(np.int32), bounds, shape[1])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.indptr) - 1, self.width

    def _row_numbers(self) -> Ints:
        return np.repeat(np.arange(self.shape[0]), np.diff(self.indptr))

    def __getitem__(self, rows: Ints) -> "Rows":
        starts, sizes = self.indptr[rows], self.indptr[rows + 1] - self.indptr[rows]
        bounds = np.append(0, np.cumsum(sizes)).astype(np.int32)
        places = np.repeat(starts - bounds[:-1], sizes) + np.arange(bounds[-1], dtype=np.int32)
        return Rows(self.data[places], self.indices[places], bounds, self.width)

    def toarray(self) -> Floats:
        dense = np.zeros(self.shape, np.float32)
        dense[self._row_numbers(), self.indices] = self.data
        return dense

    def row_sums(self, weights: Floats) -> Floats:
        """`table @ weights`."""
        sums = np.bincount(self._row_numbers(), self.data * weights[self.indices], self.shape[0])
        return sums.astype(np.float32)

    def column_sums(self, weights: Floats) -> Floats:
        """`weights @ table`."""
        sums = np.bincount(self.indices, self.data * np.repeat(weights, np.diff(self.indptr)), self.width)
        return sums.astype(np.float32)

    def column_products(self, most_paired: int) -> Floats:
        """`table.T @ table`. Rows with more than `most_paired` values are multiplied as dense ones."""
        sizes, upper = np.diff(self.indptr), np.zeros(self.width**2, np.float32)
        for size in range(1, most_paired + 1):
            starts, (firsts, seconds) = self.indptr[:-1][sizes == size, None], np.triu_indices(size)
            firsts, seconds = (starts + firsts).ravel(), (starts + seconds).ravel()
            cells = self.indices[firsts] * self.width + self.indices[seconds]
            np.add.at(upper, cells, self.data[firsts] * self.data[seconds])
        square = upper.reshape(self.width, -1)
        dense = self[np.flatnonzero(sizes > most_paired)].toarray()
        return np.asarray(square + square.T - np.diag(np.diag(square)) + dense.T @ dense)
