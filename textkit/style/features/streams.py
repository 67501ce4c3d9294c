"""Every occurrence of every feature in a text, with its place, so that it can be counted in blocks."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from textkit.resources import MODELS
from textkit.style.features import words
from textkit.style.features.choices import FORMS, WORDING
from textkit.style.features.views import Ints, Mask, View, keys_of

SOUNDS = MODELS / "style" / "sounds.npz"
# Where each band of lengths begins, in Han characters.
LENGTH_BANDS = {
    View.CLAUSE_LENGTH: (1, 2, 3, 4, 5, 7, 10, 14, 20, 28),
    View.SENTENCE_LENGTH: (1, 4, 7, 11, 16, 25, 40, 60, 100),
    View.PARAGRAPH_LENGTH: (1, 4, 7, 11, 16, 25, 45, 90, 180, 360),
}
_DISTANCE_BANDS = (1, 2, 3, 6, 12, 32, 80)
_MIXER = 0x5851F42D4C957F2D
_STRIDE = 1_000_003


@dataclass(frozen=True)
class Stream:
    """Values that each stand for a stretch of the text. `paused` ones touch a run of marks."""

    values: Ints
    starts: Ints
    ends: Ints
    paused: Mask

    def __getitem__(self, which: Mask | Ints | slice) -> "Stream":
        if not isinstance(which, slice) and which.dtype == bool:
            which = np.flatnonzero(which)  # Once, and not for each of the four.
        return Stream(self.values[which], self.starts[which], self.ends[which], self.paused[which])

    def of(self, *columns: Ints) -> "Stream":
        values = columns[0]
        for column in columns[1:]:
            values = _mixed(values, column)
        return Stream(values, self.starts, self.ends, self.paused)

    def then(self, other: "Stream", distance: int = 1) -> "Stream":
        """Each value joined to the value of `other` that stands `distance` further on."""
        right = other[distance:]
        left = self[: len(right.values)]
        return Stream(_mixed(left.values, right.values), left.starts, right.ends, left.paused | right.paused)

    def unbroken(self) -> "Stream":
        return self[~self.paused]

    def broken(self) -> "Stream":
        return self[self.paused]


def _mixed(first: Ints, second: Ints) -> Ints:
    mixed = (first.astype(np.int64, copy=False) + 1) * _MIXER
    return np.asarray(((mixed ^ (mixed >> 29)) + second) * _MIXER >> 24)


@cache
def _sounds() -> tuple[Ints, Ints]:
    with np.load(SOUNDS) as table:
        return table["tones"].astype(np.int64), table["rhymes"].astype(np.int64)


def _band(values: Ints, bands: tuple[int, ...]) -> Ints:
    return np.searchsorted(bands, values, side="right") - 1


def _repeats(stream: Stream, *columns: Ints) -> Stream:
    """How soon a value comes again."""
    order = np.argsort(stream.values, kind="stable")
    again = stream.values[order][1:] == stream.values[order][:-1]
    distance = np.full(len(order), _DISTANCE_BANDS[-1])
    distance[order[1:][again]] = np.diff(order)[again]
    return stream.of(_band(distance, _DISTANCE_BANDS), *columns)[distance < _DISTANCE_BANDS[-1]]


Found = Iterator[tuple[View, Stream]]


class TextStreams:
    """A folded text as streams of tokens and of characters."""

    def __init__(self, text: str) -> None:
        # Reposting changes the space around a text.
        self._text = text = text.strip()
        self.codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32).astype(np.intp)
        lengths, self.kinds, keys, roles, tags, self.rarities = words.tokens(text, self.codes)
        # In a browser, numpy refuses 64-bit counts and places.
        self.lengths = lengths.astype(np.intp)
        ends = np.cumsum(self.lengths)
        self.is_word, self.is_mark = self.kinds <= words.FUNCTION, self.kinds == words.MARK
        self.tokens = Stream(keys, ends - self.lengths, ends, self.is_mark)
        self.roles, self.tags = self.tokens.of(roles), self.tokens.of(tags)
        self.is_han = np.repeat(self.is_word, self.lengths)
        self.han_before = np.concatenate([[0], np.cumsum(self.is_han)])

    def occurrences(self) -> tuple[Ints, Ints]:
        """The key of each, and how many Han characters come before it."""
        found = [*self._characters(), *self._wording(), *self._diction(), *self._clauses(), *self._marks()]
        found += [*self._choices(), *self._typing()]
        keys, seen = [], set()
        for number, (view, stream) in enumerate(found):
            # Streams that share a view are told apart; the first keeps its values, so they can be read back.
            values = stream.values + number * _STRIDE if view in seen else stream.values
            keys.append(keys_of(view, values))
            seen.add(view)
        return np.concatenate(keys), self.han_before[np.concatenate([each.starts for _, each in found])]

    def _characters(self) -> Found:
        """A run of marks or of foreign letters counts as one character."""
        begins = self.is_han.copy()
        begins[self.tokens.starts] = True
        starts = np.flatnonzero(begins)
        han, roles = self.is_han[starts], np.repeat(self.roles.values, self.lengths)[starts]
        values = np.where(han, self.codes[starts], roles)
        single = Stream(values, starts, np.append(starts, len(begins))[1:], roles == words.PAUSE)
        pairs = single.then(single)
        triples = pairs.then(single, 2)
        yield View.CHARACTER, single[han]
        yield View.CHARACTER_PAIR, pairs.unbroken()
        yield View.CHARACTER_TRIPLE, triples.unbroken()
        yield View.CHARACTERS_AT_PAUSE, pairs.broken()
        yield View.CHARACTERS_AT_PAUSE, triples.broken()
        yield View.DICTION, _repeats(single[han])
        yield View.DICTION, _repeats(pairs.unbroken())
        tones = single.of(_sounds()[0][np.minimum(values, len(_sounds()[0]) - 1)])
        yield View.TONES, tones.then(tones).unbroken()

    def _wording(self) -> Found:
        tokens, roles = self.tokens, self.roles
        content = self.kinds == words.CONTENT
        yield View.CONTENT_WORD, tokens[content]
        yield View.FUNCTION_WORD, tokens[self.kinds == words.FUNCTION]
        yield View.WORD_PAIR, tokens.then(tokens).unbroken()
        yield View.WORD_AND_ROLE, roles.then(tokens)[content[:-1] & self.is_word[1:]]
        yield View.WORD_AND_ROLE, tokens.then(roles)[content[1:] & self.is_word[:-1]]
        pairs = roles.then(roles)
        for view, stream in (
            (View.ROLE_PAIR, pairs),
            (View.ROLE_TRIPLE, pairs.then(roles, 2)),
            (View.TAG_PAIR, self.tags.then(self.tags)),
        ):
            yield view, stream.unbroken()
            yield View.ROLES_AT_PAUSE, stream.broken()
        frame = roles[~content]
        yield View.FUNCTION_PAIR, frame.then(frame)

    def _diction(self) -> Found:
        tokens, lengths = self.tokens[self.is_word], np.minimum(self.lengths[self.is_word], 4)
        rarities = self.rarities[self.is_word]
        yield View.DICTION, self.tags[~self.is_mark]
        yield View.DICTION, tokens.of(rarities)
        yield View.DICTION, tokens.of(lengths, rarities // 2)
        yield View.DICTION, _repeats(tokens, self.kinds[self.is_word])
        beats = self.tokens.of(np.where(self.is_word, np.minimum(self.lengths, 4), 0))
        beats = beats.then(beats).then(beats, 2)
        yield View.TONES, beats.unbroken()
        yield View.CADENCE, beats.broken()

    def _stretches(self, closers: Mask) -> Stream:
        """What lies between two closing marks, valued by its Han characters."""
        marks = self.tokens[closers]
        starts, ends = marks.ends[:-1], marks.starts[1:]
        sizes = self.han_before[ends] - self.han_before[starts]
        return Stream(sizes, starts, ends, marks.paused[1:])

    def _banded(self, view: View, closers: Mask) -> tuple[View, Stream]:
        stretches = self._stretches(closers)
        return view, stretches.of(_band(stretches.values, LENGTH_BANDS[view]))[stretches.values > 0]

    def _clauses(self) -> Found:
        opening = np.flatnonzero(self.is_mark[:-1] & self.is_word[1:]) + 1
        closing = np.flatnonzero(self.is_word[:-1] & self.is_mark[1:])
        for view, places in ((View.OPENING_WORD, opening), (View.CLOSING_WORD, closing)):
            yield view, self.tokens[places]
            yield View.CADENCE, self.roles[places[self.kinds[places] == words.CONTENT]]
        view, bands = self._banded(View.CLAUSE_LENGTH, self.is_mark)
        yield view, bands
        clauses = self._stretches(self.is_mark)
        yield View.CLAUSE_PATTERN, clauses.of(np.minimum(clauses.values, 30))
        yield View.CLAUSE_PATTERN, bands.then(bands)
        yield View.CADENCE, bands[1:].of(np.abs(np.diff(bands.values)))
        last = self.tokens[closing]
        tones, rhymes = (last.of(table.take(self.codes[last.ends - 1], mode="clip")) for table in _sounds())
        yield from ((View.CADENCE, stream) for stream in (tones, tones.then(tones), rhymes))
        yield View.CADENCE, _repeats(rhymes)
        yield View.CADENCE, _repeats(self.tokens[opening])

    def _marks(self) -> Found:
        runs = self.tokens[self.is_mark]
        yield View.MARK, self._single_marks(runs)
        yield View.MARK_RUN, runs
        pairs = runs.then(runs)
        yield View.MARK_SEQUENCE, pairs
        yield View.MARK_SEQUENCE, pairs.then(runs, 2)
        clauses = self._stretches(self.is_mark)
        bands = _band(clauses.values, LENGTH_BANDS[View.CLAUSE_LENGTH])
        yield View.MARK_AND_LENGTH, clauses.of(bands, runs.values[1:])
        yield View.MARK_AND_LENGTH, clauses.of(bands, runs.values[:-1])
        frame = self.tokens.of(np.where(self.is_mark, self.tokens.values, self.roles.values))
        yield View.MARK_AND_WORD, frame.then(frame).broken()
        sentence_ends = self.is_mark & (self.rarities >= words.ENDS_SENTENCE)
        paragraph_ends = self.is_mark & (self.rarities == words.ENDS_PARAGRAPH)
        yield self._banded(View.SENTENCE_LENGTH, sentence_ends)
        yield self._banded(View.PARAGRAPH_LENGTH, paragraph_ends)
        for outer, inner in ((sentence_ends, self.is_mark), (paragraph_ends, sentence_ends)):
            parts = np.diff(np.cumsum(inner)[outer])
            yield View.NESTING, self._stretches(outer).of(np.minimum(parts, 8))

    def _choices(self) -> Found:
        for habits in (WORDING, FORMS):
            options, starts, ends = habits.occurrences(self._text)
            yield habits.view, Stream(options, starts, ends, np.zeros(len(options), bool))

    def _typing(self) -> Found:
        """Marks, letters and digits as they were typed: their widths, forms, case and spacing."""
        typed = self.tokens[~self.is_word]
        spans = zip(typed.starts.tolist(), typed.ends.tolist(), strict=True)
        table = np.array([words.typing(self._text[start:end]) for start, end in spans], np.int64)
        exact, shapes = table.reshape(-1, 2).T
        yield View.TYPING, typed.of(shapes)
        yield View.TYPING, typed.of(exact)[~typed.paused]
        everywhere = np.zeros(len(self.is_word), np.int64)
        everywhere[~self.is_word] = shapes
        frame = self.tokens.of(everywhere)
        yield View.TYPING, frame.then(frame)[(everywhere[:-1] != 0) & (everywhere[1:] != 0)]

    def _single_marks(self, runs: Stream) -> Stream:
        """Each distinct mark of each run, as its code point."""
        _, firsts, kinds = np.unique(runs.values, return_index=True, return_inverse=True)
        spans = zip(runs.starts[firsts].tolist(), runs.ends[firsts].tolist(), strict=True)
        marks = [set(map(ord, words.uniform_marks(self._text[start:end]))) for start, end in spans]
        table = np.zeros((len(marks), max(map(len, marks), default=0)), np.int64)
        for row, own in zip(table, marks, strict=True):
            row[: len(own)] = list(own)
        which, columns = np.nonzero(table[kinds])
        return runs[which].of(table[kinds[which], columns])
