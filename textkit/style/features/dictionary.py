"""Cutting Han into words along the likeliest path through a dictionary, all clauses at once."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from textkit.style.features.stored import stored_arrays
from textkit.style.features.views import Ints, Mask, locate

DICTIONARY = "dictionary"
_CODE_BITS = 18
_LONGEST_RUN = 200


@dataclass(frozen=True, eq=False)
class Dictionary:
    """A trie. Node 0 is the root, and stands for any character that the dictionary lacks.

    `branches` has each other node's parent and character, sorted. A node that is no word has a count of 0.
    `tags` are places in `tag_names`.
    """

    branches: Ints
    counts: NDArray[np.uint32]
    tags: NDArray[np.uint8]
    is_function: Mask
    tag_names: list[str]
    log_total: float

    def cut(self, codes: Ints, is_han: Mask) -> tuple[Ints, Ints, Ints]:
        """The start, length and node of each word. The Han in a text's code points is cut, and no more."""
        places = np.flatnonzero(is_han)
        firsts = np.flatnonzero(np.diff(places, prepend=-2) > 1)
        in_run = np.arange(len(places)) - np.repeat(firsts, np.diff(firsts, append=len(places)))
        firsts = np.flatnonzero(in_run % _LONGEST_RUN == 0)
        sizes = np.diff(firsts, append=len(places))
        left = np.repeat(firsts + sizes, sizes) - np.arange(len(places))
        nodes = self._prefixes(codes[places].astype(np.int64), left)
        lengths, is_start = self._best_lengths(nodes, left), np.zeros(len(places), bool)
        while len(firsts):
            is_start[firsts] = True
            firsts = (firsts + lengths[firsts])[lengths[firsts] < left[firsts]]
        starts = np.flatnonzero(is_start)
        return places[starts], lengths[starts], nodes[starts, lengths[starts] - 1]

    def _prefixes(self, codes: Ints, left: Ints) -> Ints:
        """By place and length, the node of the characters from there on. `left` is how many the run has."""
        columns: list[Ints] = []
        places, parents = np.arange(len(codes)), np.zeros(len(codes), np.int64)
        while len(places) or not columns:
            found, rows = locate(parents << _CODE_BITS | codes[places + len(columns)], self.branches)
            places, parents = places[found], rows.astype(np.int64) + 1
            columns.append(np.zeros(len(codes), np.int64))
            columns[-1][places] = parents
            going = left[places] > len(columns)
            places, parents = places[going], parents[going]
        return np.stack(columns, axis=1)

    def _best_lengths(self, nodes: Ints, left: Ints) -> Ints:
        """Of the first word on the best path from each place to the end of its run. Ties go to the longer."""
        counts, widest = self.counts[nodes], nodes.shape[1]
        gains = np.where(counts > 0, np.log(np.maximum(counts, 1)) - self.log_total, -np.inf)
        gains[~counts.any(axis=1), 0] = -self.log_total
        scores, best = np.zeros(len(left) + widest), np.ones(len(left), np.intp)
        order, steps = np.argsort(left), np.arange(widest, 0, -1)
        bounds = np.cumsum(np.bincount(left)).tolist()
        for size, (start, end) in enumerate(pairwise(bounds), 1):
            places = order[start:end]
            paths = gains[places, ::-1] + scores[places[:, None] + steps] * (steps < size)
            scores[places], best[places] = paths.max(axis=1), steps[paths.argmax(axis=1)]
        return best


@cache
def dictionary() -> Dictionary:
    with stored_arrays(DICTIONARY) as arrays:
        children = arrays["children"].astype(np.intp)
        parents = np.repeat(np.arange(len(children), dtype=np.int64), children)
        return Dictionary(
            branches=parents << _CODE_BITS | arrays["codes"],
            counts=arrays["counts"],
            tags=arrays["tags"],
            is_function=arrays["is_function"].astype(bool),
            tag_names=arrays["tag_names"].tobytes().decode("ascii").split(),
            log_total=float(np.log(arrays["total"])),
        )
