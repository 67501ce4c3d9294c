"""How much of a body is new, once what it has already said and its runs of marks are taken out."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

from textkit.text.counts import words
from textkit.text.fold import fold_name
from textkit.text.genre import Genre
from textkit.text.han import HAN_RUN, han_offsets, han_only
from textkit.text.spans import Span, merged

# All lengths are in Han characters.
_SHORTEST_REPEAT = 7
_SHORTEST_CLAUSE = 4
_PLACES_TRIED = 4
_MISMATCH = 1.25
_GIVE_UP = 4
# In a stretch this long, prose repeats about a third of its pairs of characters, and a shuffle nearly all.
_WINDOW = 40
_STALE = 0.72
# No honest text says this many characters for each different one that it has, until it runs to a book.
_MOST_PER_CHARACTER = 6
_ALPHABET = 300

# A refrain, or a long name, is short. Together they may make up this share of the length asked for.
_LONGEST_REFRAIN: dict[Genre, int] = {"prose": 36, "free_verse": 64, "shi": 14, "ci": 14}
_REFRAIN_SHARE: dict[Genre, float] = {"prose": 0.1, "free_verse": 0.3, "shi": 0.15, "ci": 0.2}

_USUAL_MARKS = re.compile(r"[^\w]?(?:……|——)?[^\w]{0,2}")
_MARKS_PER_HAN = 0.35
_USES_OF_A_WORD = 5


@dataclass(frozen=True)
class Padding:
    """`fresh` Han characters say something new, and `refrain` more repeat as a song or a speech does.

    `spans` are the repeats, in the text measured.
    """

    han: int
    fresh: int
    refrain: int
    genre: Genre
    spans: tuple[Span, ...]

    def counted(self, wanted: int) -> int:
        """The length that counts towards `wanted`."""
        return self.fresh + min(self.refrain, int(wanted * _REFRAIN_SHARE[self.genre]))


def find_padding(text: str, genre: Genre = "prose") -> Padding:
    folded = fold_name(text)
    han, offsets = han_only(folded), han_offsets(folded)
    repeats = merged([*_echoes(han), *_repeated_clauses(folded), *_stale_stretches(han)])
    sizes = [run.end - run.start for run in repeats]
    fresh, refrain = len(han) - sum(sizes), sum(size for size in sizes if size <= _LONGEST_REFRAIN[genre])
    if len(set(han)) < _ALPHABET and fresh + refrain > (most := _MOST_PER_CHARACTER * len(set(han))):
        fresh, refrain = min(fresh, most), 0
    spans = tuple(Span(offsets[run.start], offsets[run.end - 1] + 1) for run in repeats)
    return Padding(len(han), fresh, refrain, genre, spans)


def besides_han(text: str, han: int) -> int:
    """What a Word-style count adds to `han` counted characters: marks, figures and foreign words.

    A run of marks is one mark, unless it is one that any writer makes, such as ：“ or ……”.
    """
    marks = 0
    others: Counter[str] = Counter()
    for between in HAN_RUN.split(text):
        run = ""
        for word in (*words(between), "_"):
            if not re.search(r"\w", word):
                run += word[0]
                continue
            is_usual = _USUAL_MARKS.fullmatch(run) and not re.search(r"([^…—])\1", run)
            marks += len(run) if is_usual else 1
            others[word] += 1
            run = ""
    del others["_"]
    counted = sum(min(uses, _USES_OF_A_WORD + han // 100) for uses in others.values())
    return counted + min(marks, int((han + counted) * _MARKS_PER_HAN) + _SHORTEST_CLAUSE)


def _echoes(han: str) -> Iterator[Span]:
    """Stretches that follow an earlier one character by character, but for a few changes."""
    places: defaultdict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_PLACES_TRIED))
    done = 0
    for at in range(len(han) - 1):
        earlier = places[han[at : at + 2]]
        if at >= done and earlier:
            same, end, shift = max((*_follow(han, at, at - place, 1), at - place) for place in earlier)
            if same >= _SHORTEST_REPEAT:
                _, start = _follow(han, at, shift, -1, stop=done)
                done = end + 1
                yield Span(start, done)
        earlier.append(at)


def _follow(han: str, at: int, shift: int, step: int, stop: int = 0) -> tuple[int, int]:
    """How many characters agree with those `shift` places back, and the last that is worth taking."""
    score = best = 0.0
    same, found = 0, (0, at)
    while max(shift, stop) <= at < len(han) and score > best - _GIVE_UP:
        agrees = han[at] == han[at - shift]
        same += agrees
        score += 1 if agrees else -_MISMATCH
        if score > best:
            best, found = score, (same, at)
        at += step
    return found


def _repeated_clauses(folded: str) -> Iterator[Span]:
    """Whole clauses said before, in any order of their characters, or with one of them changed."""
    seen: set[str] = set()
    start = 0
    for clause in HAN_RUN.findall(folded):
        keys = {"".join(sorted(clause))}
        if _SHORTEST_CLAUSE < len(clause) <= _SHORTEST_REPEAT:
            keys |= {f"{clause[:at]}?{clause[at + 1 :]}" for at in range(len(clause))}
        if len(clause) >= _SHORTEST_CLAUSE and keys & seen:
            yield Span(start, start + len(clause))
        seen |= keys
        start += len(clause)


def _stale_stretches(han: str) -> Iterator[Span]:
    """Old words in a new order, or backwards."""
    seen: set[str] = set()
    stale = []
    for at in range(len(han) - 1):
        pair = han[at : at + 2]
        stale.append(pair in seen)
        seen.update((pair, pair[::-1]))
    old = sum(stale[: _WINDOW - 1])
    done = 0
    for start in range(len(stale) - _WINDOW + 1):
        end = start + _WINDOW
        old += stale[end - 1]
        if old >= _STALE * _WINDOW:
            yield from (
                Span(at, at + 2)
                for at in range(max(start, done), end)
                if stale[at] and any(stale[max(at - 1, 0) : at] + stale[at + 1 : at + 2])
            )
            done = end
        old -= stale[start]
