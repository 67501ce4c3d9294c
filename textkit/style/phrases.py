"""A post's words and phrases, each of which several features count at once."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from textkit.style.sample import Sample
from textkit.style.views import Floats, View, views_of
from textkit.text.spans import Span

# Views whose features are plain strings, the one that best names a string first.
LITERAL = (
    *(View.FUNCTION_WORD, View.CONTENT_WORD, View.WORD_PAIR),
    *(View.CHARACTER, View.CHARACTER_PAIR, View.CHARACTER_TRIPLE),
)
_FRAGMENTS = (View.CHARACTER_PAIR, View.CHARACTER_TRIPLE)
# Only so many of the heaviest strings each way are looked at.
_MOST_FOR, _MOST_AGAINST = 24, 12


class Phrase(NamedTuple):
    """`column` is the post's feature that names it, or names its beginning if it has grown."""

    text: str
    column: int
    weight: float


def places_of(text: str, sample: Sample) -> list[Span]:
    return [Span(*match.span()) for match in re.finditer(re.escape(text), sample.folded)]


class Phrases:
    """The word 忽然 and the character pair 忽然 are one habit; so are 不晓得 and a 晓得 found only in it."""

    def __init__(self, post: Sample) -> None:
        self._post, self._views = post, views_of(post.keys)
        self._columns: dict[str, list[int]] = {}
        for view in LITERAL:
            columns = np.flatnonzero(self._views == view)
            for surface, column in zip(post.surfaces(columns), columns.tolist(), strict=True):
                self._columns.setdefault(surface, []).append(column)
        self._texts = list(self._columns)
        self._numbers = dict(zip(self._texts, count()))
        self._all = np.array([column for own in self._columns.values() for column in own])
        self._owners = np.repeat(np.arange(len(self._texts)), [len(own) for own in self._columns.values()])
        self._is_whole = ~np.isin(self._views[[own[0] for own in self._columns.values()]], _FRAGMENTS)

    def weighed(self, parts: Floats, suspect: Sample) -> Iterator[Phrase]:
        """The heaviest each way, given each feature's weight. No feature counts in two of them."""
        sums = np.bincount(self._owners, parts[self._all])
        numbers, unspent = self._numbers, np.ones(len(sums), bool)
        whole = np.flatnonzero(self._is_whole)
        order = whole[np.argsort(sums[whole], kind="stable")]
        heaviest = [self._texts[n] for n in np.union1d(order[:_MOST_AGAINST], order[-_MOST_FOR:]).tolist()]
        shared = {
            text: self._post.folded.count(text)
            for text in heaviest
            if sums[numbers[text]] > 0 and len(text) > 1 and text in suspect.folded
        }
        seeds = {self._grown(text, shared, suspect) if text in shared else text: text for text in heaviest}
        for text in sorted(seeds, key=len, reverse=True):
            # A string that only one side has is no phrase of theirs, and must not swallow a word they share.
            inside = self._only_inside(text) if text in suspect.folded else [text]
            if unspent[numbers[seeds[text]]]:
                pieces = sorted(numbers[piece] for piece in inside if piece in numbers)
                weight = float(sums[pieces] @ unspent[pieces])
                unspent[pieces] = False
                yield Phrase(text, self._naming_column(text, seeds[text], parts), weight)

    def _naming_column(self, text: str, seed: str, parts: Floats) -> int:
        """One character may weigh as a word of its own, or as a part of many words."""
        columns = self._columns[seed]
        if len(text) > 1 or len(set(self._post.counts[columns].tolist())) == 1:
            return columns[0]
        return max(columns, key=lambda column: abs(parts[column]))

    def _only_inside(self, text: str) -> set[str]:
        folded = self._post.folded
        pieces = {text[start:end] for end in range(len(text) + 1) for start in range(end)}
        times = folded.count(text)
        return {piece for piece in pieces if folded.count(piece) == times * text.count(piece)}

    def _grown(self, text: str, shared: dict[str, int], suspect: Sample) -> str:
        """Overlapping strings that always come together in the post, and do so in the suspect's text."""
        folded = self._post.folded
        times = folded.count(text)
        for other in [other for other, as_often in shared.items() if as_often == times] * 2:
            for union in _unions(text, other):
                if union in suspect.folded and folded.count(union) == times:
                    text = union
                    break
        return text


def _unions(first: str, second: str) -> Iterator[str]:
    if second[0] not in first and first[0] not in second:
        return
    for size in range(1, min(len(first), len(second))):
        if first.endswith(second[:size]):
            yield first + second[size:]
        if second.endswith(first[:size]):
            yield second + first[size:]
