"""How much of a body is new, once what it has already said and its runs of marks are taken out."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

from textkit.text.counts import words
from textkit.text.fold import fold_name
from textkit.text.genre import CLASSICAL, Genre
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
# 哈哈哈 is a word the first few times. No name fills more than this share of a story.
_LAUGHS = 3
_TIC_SHARE = 0.08
_FEWEST_TICS = 24

# A refrain, or a long name, is short. Together they may make up this share of the length asked for.
_LONGEST_REFRAIN: dict[Genre, int] = {"prose": 36, "free_verse": 64, **dict.fromkeys(CLASSICAL, 14)}
_FEWEST_IN_REFRAIN = 2  # different characters, which it must exceed
_REFRAIN_SHARE: dict[Genre, float] = {
    **dict.fromkeys(CLASSICAL, 0.2),
    "prose": 0.1,
    "free_verse": 0.3,
    "shi": 0.15,
}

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
    filler = merged([*_stutters(han, genre), *_rare_stretches(han)])
    # Echoes are sought in what is left, or a text with every character tripled would be one long echo.
    dropped = {at for run in filler for at in range(run.start, run.end)}
    kept = [at for at in range(len(han)) if at not in dropped]
    rest = "".join(han[at] for at in kept)
    found = (
        Span(kept[run.start], kept[run.end - 1] + 1) for run in (*_echoes(rest), *_stale_stretches(rest))
    )
    echoes = merged([*found, *_repeated_clauses(folded)])
    repeats = merged([*filler, *echoes, *_tics(han)])
    fresh = len(han) - sum(run.end - run.start for run in repeats)
    refrain = sum(
        len(set(range(run.start, run.end)) - dropped)
        for run in echoes
        if run.end - run.start <= _LONGEST_REFRAIN[genre] and len(set(run.of(han))) > _FEWEST_IN_REFRAIN
    )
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


def _stutters(han: str, genre: Genre) -> Iterator[Span]:
    """A character held down, and stretches in which most are doubled. 叠字 is a form of 诗词, and counts."""
    for number, run in enumerate(re.finditer(r"(.)\1{2,}", han)):
        if (start := run.start() + (_LAUGHS if number < _LAUGHS else 1)) < run.end():
            yield Span(start, run.end())
    if genre not in CLASSICAL:
        seconds = {run.start() + 1 for run in re.finditer(r"(.)\1+", han) if len(run[0]) == 2}
        doubled = [at in seconds for at in range(len(han))]
        yield from (Span(at, at + 1) for at in _crowded(doubled, 0.4))


def _rare_stretches(han: str) -> Iterator[Span]:
    """Characters picked from the code chart, most of which are outside the 6,763 of everyday type."""
    rare = [not character.encode("gb2312", "ignore") for character in han]
    yield from (Span(at, at + 1) for at in _crowded(rare, 0.5))


def _tics(han: str) -> Iterator[Span]:
    """A pair of characters put into every clause."""
    allowed = max(_FEWEST_TICS, int(len(han) * _TIC_SHARE / 2))
    uses: Counter[str] = Counter()
    for at in range(len(han) - 1):
        uses[pair := han[at : at + 2]] += 1
        if uses[pair] > allowed:
            yield Span(at, at + 2)


def _crowded(flags: list[bool], share: float) -> Iterator[int]:
    """The flagged places that lie in a window of which at least `share` is flagged."""
    inside = sum(flags[: _WINDOW - 1])
    done = 0
    for start in range(len(flags) - _WINDOW + 1):
        end = start + _WINDOW
        inside += flags[end - 1]
        if inside >= share * _WINDOW:
            yield from (at for at in range(max(start, done), end) if flags[at])
            done = end
        inside -= flags[start]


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
    for at in _crowded(stale, _STALE):
        if any(stale[max(at - 1, 0) : at] + stale[at + 1 : at + 2]):
            yield Span(at, at + 2)
