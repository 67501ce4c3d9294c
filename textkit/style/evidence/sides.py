"""A post and one suspect side by side, with the other players as the crowd and a sentence for each habit."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from textkit.style.features.sample import Sample
from textkit.style.results import Clue, Example, Pattern
from textkit.text.spans import Span

_CONTEXT = 22
_LONGEST_HABIT = 48
_PLACES_TRIED = 4
_GOOD_LENGTH = 20
_CUT = "…"
_SENTENCE_START = re.compile(r".*(?:[。！？!?][”」]?|\n)", re.S)
_SENTENCE_REST = re.compile(r"[^。！？!?\n]*[。！？!?]*[”」]?")
_SENTENCE_END = re.compile(r"[。！？!?\n]\W*$")
_AFTER_A_PAUSE = re.compile(r"[，,；;：](.{4,})")
_UP_TO_A_PAUSE = re.compile(r"(.{4,})[，,；;：]")


def example(text: str, places: Sequence[Span]) -> Example | None:
    """Of the first few places, the one that reads best: a whole sentence, neither a scrap nor a page."""
    return min((_around(text, span) for span in places[:_PLACES_TRIED]), key=_awkwardness, default=None)


def _awkwardness(shown: Example) -> int:
    cuts = shown.before.startswith(_CUT) + shown.after.endswith(_CUT)
    return abs(len(shown.before + shown.habit + shown.after) - _GOOD_LENGTH) + 10 * cuts


def _around(text: str, span: Span) -> Example:
    habit = span.of(text)
    after = "" if _SENTENCE_END.search(habit) else _after(text, span.end)
    if len(habit) > _LONGEST_HABIT:
        habit = f"{habit[: _LONGEST_HABIT // 2]}……{habit[-_LONGEST_HABIT // 2 :]}"
    shown = "／".join(habit.split("\n")) if "\n" in habit.strip() else habit.strip("\n")
    return Example(_before(text, span.start), shown or "（换行）", after)


def _before(text: str, place: int) -> str:
    before = text[max(place - _CONTEXT, 0) : place]
    if start := _SENTENCE_START.match(before):
        return before[start.end() :].lstrip()
    if place <= _CONTEXT:
        return before.lstrip()
    clauses = _AFTER_A_PAUSE.search(before)
    return _CUT + (clauses[1] if clauses else before)


def _after(text: str, place: int) -> str:
    match = _SENTENCE_REST.match(text[place : place + _CONTEXT])
    after = match[0] if match else ""
    if len(after) < _CONTEXT or _SENTENCE_END.search(after) or place + _CONTEXT >= len(text):
        return after.rstrip()
    clauses = _UP_TO_A_PAUSE.match(after)
    return (clauses[1] if clauses else after) + _CUT


# In standard deviations of a count. Both texts must stand out from the crowd by this much.
_NOTABLE = 0.8
# To go without a habit tells less than to have one.
_NOTABLY_SELDOM = 1.5
_FEW = 0.35


class Count(NamedTuple):
    """`others` are how many of the other players have the habit; `usual_rate` is in 1,000 Han characters."""

    post: int
    known: int
    others: int
    usual_rate: float


@dataclass(frozen=True)
class Sides:
    post: Sample
    players: Sequence[Sample]
    who: int

    @property
    def suspect(self) -> Sample:
        return self.players[self.who]

    def count(self, in_post: int, in_known: Sequence[int], among_strangers: float = 0.0) -> Count:
        """`in_known` has a count for each player. A lone suspect has only strangers for a crowd."""
        own = in_known[self.who]
        rate = (sum(in_known) - own) / self._crowd_han if self._crowd_han else among_strangers
        return Count(in_post, own, len(in_known) - in_known.count(0) - bool(own), 1000 * rate)

    @cached_property
    def _crowd_han(self) -> int:
        return sum(sample.han for sample in self.players) - self.suspect.han

    def pattern(self, count: Count, weight: float) -> Pattern | None:
        """What the counts show, or None if a reader could not see the weight in them.

        A weight may come through correlated features, or from a difference no larger than chance.
        """
        ours = _surprise(count.post, self.post.han, count.usual_rate)
        theirs = _surprise(count.known, self.suspect.han, count.usual_rate)
        if min(abs(ours), abs(theirs)) < _NOTABLE or (ours * theirs > 0) != (weight > 0):
            return None
        if weight < 0:
            # Any post has words that a suspect happens not to have used.
            pattern: Pattern = "post_more" if ours > 0 else "known_more"
            return pattern if (count.post if ours > 0 else count.known) > 1 else None
        if ours < 0:
            return "both_seldom" if max(ours, theirs) <= -_NOTABLY_SELDOM else None
        return "shared" if count.others <= _FEW * (len(self.players) - 1) else "both_often"

    def clue(
        self,
        name: tuple[str, str],
        weight: float,
        pattern: Pattern,
        count: Count,
        places: tuple[Sequence[Span], Sequence[Span]],
    ) -> Clue:
        """`name` is the kind and label; `places` are all of the post's and some of the suspect's."""
        in_post, in_known = places
        return Clue(
            *name,
            weight=weight,
            pattern=pattern,
            post_count=count.post,
            known_count=count.known,
            post_rate=1000 * count.post / self.post.han,
            known_rate=1000 * count.known / self.suspect.han,
            others=count.others,
            compared=len(self.players) - 1,
            usual_rate=count.usual_rate,
            _places=tuple(in_post),
            _known_places=tuple(in_known),
        )

    def illustrated(self, clue: Clue) -> Clue:
        """Kept apart from `clue`, since most clues are never shown."""
        ours, theirs = example(self.post.typed, clue._places), example(self.suspect.typed, clue._known_places)
        return replace(clue, post_example=ours, known_example=theirs)


def _surprise(count: int, han: int, usual_rate: float) -> float:
    expected = usual_rate * han / 1000
    return (count - expected) / math.sqrt(expected + 0.5)
