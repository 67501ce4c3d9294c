"""A sentence that shows a habit, as its writer typed it. Whatever is left out of it is marked."""

import re
from collections.abc import Sequence

from textkit.style.borrowing import GAP
from textkit.style.results import Example
from textkit.text.spans import Span

# For a name or a borrowed passage inside the sentence, and for its far ends. Neither is a writer's own mark.
OMITTED, CUT = "〔略〕", "〔…〕"
LINE_END = "〔换行〕"
_CONTEXT = 22
_PLACES_TRIED = 6
_GOOD_LENGTH = 20
_LONGEST_HABIT = 24
_CLOSERS = "”’」』）)"
_SENTENCE_START = re.compile(rf".*(?:[。！？!?][{_CLOSERS}]*|\n)", re.S)
_SENTENCE_REST = re.compile(rf"[^。！？!?\n]*[。！？!?]*[{_CLOSERS}]*")
_ENDS_SENTENCE = re.compile(rf"[。！？!?][{_CLOSERS}]*$")
_AFTER_A_PAUSE = re.compile(rf"[，,；;：][{_CLOSERS}]*(.{{4,}})")
_UP_TO_A_PAUSE = re.compile(r"(.{4,})[，,；;：]")
# A forum would take these for markup, so its text cannot show them as they are.
_UNQUOTABLE = re.compile(r"[\[\]<>【】]")


def shown(text: str) -> str:
    return re.sub(f"{GAP}+", OMITTED, text)


def quotation(text: str, places: Sequence[Span]) -> tuple[Span, Example] | None:
    """Of the first few places, the one that reads best: a whole sentence, neither a scrap nor a page."""
    found = ((span, _around(text, span)) for span in places[:_PLACES_TRIED])
    return min(found, key=lambda pair: _awkwardness(pair[1]), default=None)


def _awkwardness(example: Example) -> int:
    whole = example.before + example.habit + example.after
    flaws = whole.count(CUT) + 2 * whole.count(OMITTED) + 5 * bool(_UNQUOTABLE.search(whole))
    return abs(len(whole) - _GOOD_LENGTH) + 10 * flaws


def _around(text: str, span: Span) -> Example:
    habit = span.of(text)
    after = "" if "\n" in habit else _after(text, span.end, closed=bool(_ENDS_SENTENCE.search(habit)))
    if len(habit) > _LONGEST_HABIT:
        habit = habit[:_LONGEST_HABIT] + CUT
    return Example(shown(_before(text, span.start)), shown(habit).replace("\n", LINE_END), shown(after))


def _before(text: str, place: int) -> str:
    before = text[max(place - _CONTEXT, 0) : place]
    if start := _SENTENCE_START.match(before):
        return before[start.end() :].lstrip()
    if place <= _CONTEXT:
        return before.lstrip()
    clauses = _AFTER_A_PAUSE.search(before)
    return CUT + (clauses[1] if clauses else before.lstrip(_CLOSERS))


def _after(text: str, place: int, *, closed: bool) -> str:
    ahead = text[place : place + _CONTEXT]
    if closed:
        return ahead[: len(ahead) - len(ahead.lstrip(_CLOSERS))]
    match = _SENTENCE_REST.match(ahead)
    after = match[0] if match else ""
    if len(after) < _CONTEXT or _ENDS_SENTENCE.search(after) or place + _CONTEXT >= len(text):
        return after.rstrip()
    clauses = _UP_TO_A_PAUSE.match(after)
    return (clauses[1] if clauses else after) + CUT
