"""The sentence around a habit."""

import re

from textkit.style.results import Example
from textkit.text.spans import Span

_CONTEXT = 18
_LONGEST_HABIT = 48
_SENTENCE_START = re.compile(r".*(?:[。！？!?][”」]?|\n)", re.S)
_SENTENCE_REST = re.compile(r"[^。！？!?\n]*[。！？!?]*[”」]?")


def example(text: str, span: Span) -> Example:
    before, after = text[max(span.start - _CONTEXT, 0) : span.start], text[span.end : span.end + _CONTEXT]
    habit = span.of(text)
    if start := _SENTENCE_START.match(before):
        before = before[start.end() :]
    elif span.start > _CONTEXT:
        before = f"…{before}"
    if re.search(r"[。！？!?\n]\W*$", habit):
        after = ""
    elif rest := _SENTENCE_REST.match(after):
        after = rest[0] + "…" * (rest.end() == _CONTEXT and after[-1] not in "。！？")
    if len(habit) > _LONGEST_HABIT:
        habit = f"{habit[: _LONGEST_HABIT // 2]}……{habit[-_LONGEST_HABIT // 2 :]}"
    return Example(before.lstrip(), " ".join(habit.split()) or " ", after.rstrip())
