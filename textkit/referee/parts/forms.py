"""A header laid out as a form, with the names of its fields on one line and their values on the next."""

import re
from itertools import pairwise

from textkit.referee.parts import vocabulary as words
from textkit.referee.parts.lines import Line

_FIELD_NAMES = (
    words.CODENAME_LABEL,
    words.SURE_KILL,
    words.LIKELY_KILL,
    words.SURE_RESCUE,
    words.pattern(words.label("轮次 轮数 杀手 刺客 指认 指认对象 被指认者")),
)
# Alone on a line these are better left to the search for the title and the writer.
_COLUMN_NAMES = (*_FIELD_NAMES, words.TITLE_LABEL, words.WRITER_LABEL, words.OTHER_LABEL)
_CELL = re.compile(r"[^\t|\s:：](?:[^\t|]*[^\t|\s:：])?")
_LONGEST_VALUE = 14


def filled_forms(lines: list[Line]) -> dict[Line, str]:
    """For both lines of each such pair, the same fields as one line."""
    forms: dict[Line, str] = {}
    worded = [line for line in lines if re.search(r"\w", line.folded)]
    for above, below in pairwise(worded):
        names, values = _CELL.findall(above.folded), _CELL.findall(below.text)
        if len(names) == 1:
            is_value = len(below.text) <= _LONGEST_VALUE and not re.search("[:。,]", below.folded)
            is_form = above.folded.endswith(":") and is_value and _is_name(names[0], _FIELD_NAMES)
        else:
            is_form = bool(names) and all(_is_name(name, _COLUMN_NAMES) for name in names)
        if is_form and len(names) == len(values):
            forms[above] = forms[below] = "  ".join(map("：".join, zip(names, values, strict=True)))
    return forms


def _is_name(cell: str, names: tuple[re.Pattern[str], ...]) -> bool:
    return any(name.fullmatch(f"{cell}:") for name in names)
