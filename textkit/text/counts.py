"""The two lengths of a text."""

import re
from dataclasses import dataclass

from textkit.text.checked import require_text
from textkit.text.han import HAN_CLASS, INVISIBLE, han_count

# What Word takes for a word of its own: Han, kana, Hangul, and punctuation set at full width.
_WIDE = (
    f"{HAN_CLASS}\xb7\u2014\u2015\u2018\u2019\u201c\u201d\u2025\u2026\u2e80-\u2fdf\u3001-\u33ff"
    "\uac00-\ud7af\ufe10-\ufe1f\ufe30-\ufe6f\uff01-\uffe6"
)
_WORD = re.compile(rf"[{_WIDE}]|(?:[^\s{_WIDE}]|(?<=[A-Za-z])\u2019(?=[A-Za-z]))+")


@dataclass(frozen=True)
class Counts:
    """`han` decides rulings. `word_style` approximates Word's 字数, which has no published definition."""

    han: int
    word_style: int


def count(text: str) -> Counts:
    """Count Han characters, and Word-style: Han, full-width punctuation, each run of other text as one."""
    require_text(text)
    return Counts(han_count(text), len(words(text)))


def words(text: str) -> list[str]:
    """What the Word-style count counts."""
    return _WORD.findall(INVISIBLE.sub("", text))
