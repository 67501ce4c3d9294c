"""Clues from how often a post and a suspect use a word, a phrase, a mark or a length of clause."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from textkit.style.evidence.choice_clues import LEAST_WEIGHT
from textkit.style.evidence.labels import NAMEABLE, describe, describe_string
from textkit.style.evidence.sides import Count, Sides
from textkit.style.features.sample import Sample
from textkit.style.features.streams import parse
from textkit.style.features.views import VALUE_BITS, Floats, Ints, View, views_of
from textkit.style.results import Clue, Track
from textkit.style.scoring.scorers import PlayerScorers
from textkit.text.spans import Span

# Views whose features are plain strings, the one that best names a string first.
LITERAL = (
    *(View.FUNCTION_WORD, View.CONTENT_WORD, View.WORD_PAIR),
    *(View.CHARACTER, View.CHARACTER_PAIR, View.CHARACTER_TRIPLE),
)
_FRAGMENTS = (View.CHARACTER_PAIR, View.CHARACTER_TRIPLE)
# Only so many of the heaviest strings each way are looked at.
_STRINGS_FOR, _STRINGS_AGAINST = 24, 12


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
        heaviest = [
            self._texts[n] for n in np.union1d(order[:_STRINGS_AGAINST], order[-_STRINGS_FOR:]).tolist()
        ]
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


MOST_OF_A_KIND = 3
_MOST_FOR, _MOST_AGAINST = 16, 10
# By view: the features that have a name and are not plain strings.
_IS_NAMED_APART = np.isin(np.arange(max(View) + 1), list(set(NAMEABLE) - set(LITERAL)))


class _Candidate(NamedTuple):
    """`text` is given for a string of two characters or more."""

    weight: float
    key: int
    text: str | None = None


class FeatureClues:
    """For one post, and any number of suspects among the same players."""

    def __init__(self, post: Sample, track: Track) -> None:
        self._post, self._track, self._phrases = post, track, Phrases(post)
        self._in_known: dict[str, list[int]] = {}

    def __call__(self, sides: Sides, panel: PlayerScorers, keys: Ints, parts: Floats) -> Iterator[Clue]:
        """`keys` are the post's features, followed by frequent ones that it lacks."""
        found = (each for each in self._candidates(sides, keys, parts) if abs(each.weight) >= LEAST_WEIGHT)
        candidates = sorted(found, key=lambda each: -abs(each.weight))
        chosen = np.array([each.key for each in candidates], np.int64)
        table, usual = panel.counts(chosen).astype(int).tolist(), panel.usual_rates(chosen).tolist()
        taken: Counter[tuple[str, bool]] = Counter()
        for candidate, theirs, among_strangers in zip(candidates, table, usual, strict=True):
            column = _column(candidate.key, self._post)
            count = sides.count(
                0 if column is None else int(self._post.counts[column]), theirs, among_strangers
            )
            if not sides.pattern(count, candidate.weight) or not (name := self._name(sides, candidate)):
                continue
            slot = name[0], candidate.weight > 0
            if taken[slot] < MOST_OF_A_KIND and (clue := self._clue(sides, candidate, name, count)):
                taken[slot] += 1
                yield clue

    def _candidates(self, sides: Sides, keys: Ints, parts: Floats) -> Iterator[_Candidate]:
        for text, column, weight in self._phrases.weighed(parts, sides.suspect):
            yield _Candidate(weight, int(keys[column]), text if len(text) > 1 else None)
        views, lacking = views_of(keys), np.arange(len(keys)) >= len(self._post.keys)
        columns = np.flatnonzero(_IS_NAMED_APART[views] | (lacking & (views == View.FUNCTION_WORD)))
        order = columns[np.argsort(parts[columns], kind="stable")]
        for column in np.union1d(order[:_MOST_AGAINST], order[-_MOST_FOR:]).tolist():
            key = int(keys[column])
            word = _surface(key, sides) if views[column] == View.FUNCTION_WORD else ""
            yield _Candidate(float(parts[column]), key, word if len(word) > 1 else None)

    def _name(self, sides: Sides, candidate: _Candidate) -> tuple[str, str] | None:
        surface = _surface(candidate.key, sides)
        if candidate.text:
            view = View(candidate.key >> VALUE_BITS) if candidate.text == surface else View.WORD_PAIR
            return describe_string(view, candidate.text)
        return describe(candidate.key, surface, self._track) if surface else None

    def _clue(self, sides: Sides, candidate: _Candidate, name: tuple[str, str], count: Count) -> Clue | None:
        if text := candidate.text:
            # Counted again as a plain string, which is what a reader who checks will search for.
            if text not in self._in_known:
                self._in_known[text] = [sample.folded.count(text) for sample in sides.players]
            in_known = self._in_known[text]
            count = sides.count(self._post.folded.count(text), in_known, count.usual_rate / 1000)
            places = places_of(text, self._post), places_of(text, sides.suspect)
        else:
            places = self._places(candidate.key), _first_place(candidate.key, sides.suspect)
        pattern = sides.pattern(count, candidate.weight)
        return sides.clue(name, candidate.weight, pattern, count, places) if pattern else None

    @cached_property
    def _occurrences(self) -> tuple[Ints, Ints, Ints]:
        return parse(self._post.folded).occurrences

    def _places(self, key: int) -> list[Span]:
        keys, starts, ends = self._occurrences
        own = keys == key
        return [Span(*ends) for ends in sorted(zip(starts[own].tolist(), ends[own].tolist(), strict=True))]


def _column(key: int, sample: Sample) -> int | None:
    column = int(sample.keys.searchsorted(key))
    return column if column < len(sample.keys) and sample.keys[column] == key else None


def _first_place(key: int, sample: Sample) -> list[Span]:
    return [] if (column := _column(key, sample)) is None else [sample.first_place(column)]


def _surface(key: int, sides: Sides) -> str:
    """The text of one occurrence. A habit that both sides go without is looked for among the others."""
    samples = (sides.post, sides.suspect, *sides.players)
    return next((span.of(sample.folded) for sample in samples for span in _first_place(key, sample)), "")
