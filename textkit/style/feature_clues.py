"""Clues from how often a post and a suspect use a word, a phrase, a mark or a length of sentence."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from textkit.style.choice_clues import LEAST_WEIGHT
from textkit.style.features import parse
from textkit.style.labels import NAMEABLE, describe, describe_string
from textkit.style.panel import Panel
from textkit.style.phrases import LITERAL, Phrases, places_of
from textkit.style.results import Clue, Track
from textkit.style.sample import Sample
from textkit.style.sides import Count, Sides
from textkit.style.views import VALUE_BITS, Floats, Ints, View, views_of
from textkit.text.spans import Span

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

    def __call__(self, sides: Sides, panel: Panel, keys: Ints, parts: Floats) -> Iterator[Clue]:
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
