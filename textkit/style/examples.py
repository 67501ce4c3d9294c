"""The sentence around a habit."""

import re
from collections.abc import Sequence

from textkit.style.results import Example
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
