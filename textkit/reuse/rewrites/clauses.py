"""Aligning the clauses of a post with those of a source, by the single characters that they share.

Rewording changes words and keeps their order of ideas: 灯火 becomes 火苗, in the clause that comes next.
Two texts on one subject share as many characters, but in no order, so an alignment stands only if it is far
better than those with the source's clauses shuffled.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from textkit.reuse.index.syllables import HanText
from textkit.reuse.matching.character_model import frequencies

Scores = NDArray[np.float32]

SHORTEST_CLAUSE, LONGEST_CLAUSE, USUAL_CLAUSE = 4, 24, 10
# A character is as rare as it is within so many clauses either way, and in the language, which weighs as
# much as so many more. So the names and the subject of a text prove little.
NEIGHBOURS, LANGUAGE_WEIGHT = 25, 50
KEPT_BY_REWORDING = 0.6
# In points. No one clause decides, and every step that is not from one clause to the next has its price.
MOST_A_PAIR, PAIR_COST = 5.0, 2.0
JOIN_COST, SKIP_COST = 0.5, 1.5
FEWEST_CLAUSES = 8
# The more clauses the sources have, the more points the best alignment gets by chance.
FEWEST_POINTS_AT = {100: 17.0, 1000: 24.0}
SHUFFLES, FEWEST_DEVIATIONS = 100, 9.0
MOST_TRIED = 8
MOST_CELLS = 1_500_000  # pairs of clauses held at once, so that a phone has the memory


class Clauses:
    """Part of a text. Clause n runs from `edges[n]` to `edges[n + 1]`, counted in Han characters."""

    def __init__(self, text: HanText, start: int, end: int) -> None:
        self.text = text
        self.edges = list(_edges(text, start, end))
        self.lengths = np.diff(self.edges)
        self.codes = text.codes[start:end]

    def __len__(self) -> int:
        return len(self.lengths)


def _edges(text: HanText, start: int, end: int) -> Iterator[int]:
    """A very short clause joins the next, and text without punctuation is cut evenly."""
    while start < end:
        yield start
        stop = text.clause_end(min(end, start + SHORTEST_CLAUSE))
        start = stop if stop - start <= LONGEST_CLAUSE else start + USUAL_CLAUSE
    yield end


@dataclass(frozen=True)
class Alignment:
    """`pairs` are (clause of the post, clause of the source), in the order of both."""

    pairs: tuple[tuple[int, int], ...]
    points: float


def alignments(
    post: Clauses, sources: Sequence[Clauses], copied: NDArray[np.bool_]
) -> Iterator[tuple[int, Alignment]]:
    """Each with the number of its source. `copied` marks the post's clauses that prove nothing more."""
    # Many sources are scored as one, which is many times quicker, and few deserve a second look.
    clauses = sum(map(len, sources))
    batches = min(len(sources), 1 + len(post) * clauses // MOST_CELLS)
    needed = float(np.interp(np.log(clauses), np.log([*FEWEST_POINTS_AT]), [*FEWEST_POINTS_AT.values()]))
    for batch in range(batches):
        together = sources[batch::batches]
        scores = _pair_scores(post, together)
        scores[copied] = scores[copied].clip(max=0)
        best = _totals(scores).max(axis=0)
        for place, (first, last) in enumerate(pairwise(accumulate(map(len, together), initial=0))):
            if best[first:last].max() >= needed:
                found = _standing(scores[:, first:last], needed)
                yield from ((batch + place * batches, alignment) for alignment in found)


def _standing(scores: Scores, needed: float) -> Iterator[Alignment]:
    """The best alignment, then the best among the post's other clauses, and so on."""
    for _ in range(MOST_TRIED):
        totals = _totals(scores)
        if (points := float(totals.max())) < needed:
            return
        pairs = _path(scores, totals)
        (top, left), (bottom, right) = pairs[0], pairs[-1]
        around = scores[top : bottom + 1, max(0, left - NEIGHBOURS // 2) : right + 1 + NEIGHBOURS // 2]
        telling = {row for row, column in pairs if scores[row, column] > 0}
        if len(telling) >= FEWEST_CLAUSES and _deviations(around, points) >= FEWEST_DEVIATIONS:
            yield Alignment(pairs, points)
        scores[top : bottom + 1] = -MOST_A_PAIR


def _pair_scores(post: Clauses, sources: Sequence[Clauses]) -> Scores:
    """What each pair of clauses says for rewording rather than chance."""
    alphabet = np.unique(post.codes)
    ours, theirs = _holdings([post], alphabet), _holdings(sources, alphabet)
    columns = theirs.shape[1]
    characters, clauses = np.nonzero(theirs)
    first, last = (clauses - NEIGHBOURS).clip(min=0), (clauses + NEIGHBOURS + 1).clip(max=columns)
    rows = characters * columns
    nearby = (rows + clauses).searchsorted(rows + last) - (rows + clauses).searchsorted(rows + first)
    expected = LANGUAGE_WEIGHT * USUAL_CLAUSE * frequencies(alphabet)[characters]
    chance = (nearby + expected) / (last - first + LANGUAGE_WEIGHT)
    weights = np.zeros(theirs.shape, np.float32)
    weights[characters, clauses] = np.log2(KEPT_BY_REWORDING / chance).clip(min=0)
    shared = np.stack([weights[held].sum(axis=0) for held in ours.T])
    # Long clauses, and those of common words, share something with everything.
    usual = np.outer(shared.mean(axis=1), shared.mean(axis=0)) / max(shared.mean(), 1e-3)
    return np.asarray(((shared - usual) / np.sqrt(usual + 1) - PAIR_COST).clip(max=MOST_A_PAIR), np.float32)


def _holdings(texts: Sequence[Clauses], alphabet: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """By character of the alphabet and by clause, whether the one is in the other."""
    codes, lengths = np.concatenate([t.codes for t in texts]), np.concatenate([t.lengths for t in texts])
    letters = alphabet.searchsorted(codes).clip(max=len(alphabet) - 1)
    known = alphabet[letters] == codes
    held = np.zeros((len(alphabet), len(lengths)), bool)
    held[letters[known], np.repeat(np.arange(len(lengths)), lengths)[known]] = True
    return held


# How a pair may follow the one before it: so many clauses on in the post and in the source, at a cost.
# Two clauses of the source joined into one are the step (0, 1).
# Longer steps would let an alignment wander on through unrelated text, from one lucky pair to the next.
_STEPS = ((1, 1, 0.0), (1, 0, JOIN_COST), (1, 2, SKIP_COST), (2, 1, SKIP_COST), (1, 3, 2 * SKIP_COST))
_MARGIN = 3


def _totals(scores: Scores) -> Scores:
    """The best alignment that ends in each pair. Further axes are further sources, aligned all at once."""
    rows, columns, *sources = scores.shape
    totals = np.zeros((rows + _MARGIN, columns + _MARGIN, *sources), np.float32)
    for row, gains in enumerate(scores, _MARGIN):
        here = totals[row, _MARGIN:]
        for down, across, cost in _STEPS:
            np.maximum(here, totals[row - down, _MARGIN - across :][:columns] - cost, out=here)
        here += gains
        np.maximum(here[1:], here[:-1] + gains[1:] - JOIN_COST, out=here[1:])
    return totals[_MARGIN:, _MARGIN:]


def _path(scores: Scores, totals: Scores) -> tuple[tuple[int, int], ...]:
    row, column = map(int, np.unravel_index(totals.argmax(), totals.shape))
    pairs = [(row, column)]
    while (before := totals[row, column] - scores[row, column]) > 0.01:
        _, row, column = min(
            (abs(totals[row - down, column - across] - cost - before), row - down, column - across)
            for down, across, cost in (*_STEPS, (0, 1, JOIN_COST))
            if down <= row and across <= column
        )
        pairs.append((row, column))
    return tuple(reversed(pairs))


def _deviations(scores: Scores, points: float) -> float:
    """By how many standard deviations an alignment beats those with the source's clauses shuffled."""
    columns = scores.shape[1]
    # A fixed sequence, where numpy's generators may change from one release to the next.
    lots = np.arange(columns * SHUFFLES, dtype=np.uint64) + np.uint64(1)
    for _ in range(2):
        lots *= np.uint64(0x9E3779B97F4A7C15)
        lots ^= lots >> np.uint64(29)
    orders = lots.reshape(columns, SHUFFLES).argsort(axis=0)
    batches = np.array_split(orders, min(SHUFFLES, 1 + scores.size * SHUFFLES // MOST_CELLS), axis=1)
    best = np.concatenate([_totals(scores[:, batch]).max(axis=(0, 1)) for batch in batches])
    return float((points - best.mean()) / max(1.0, best.std()))
