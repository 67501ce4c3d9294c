"""Cutting a text into lines, sentences and clauses, as spans without the space around them."""

import re

from textkit.text.han import HAN_RUN
from textkit.text.spans import Span

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_SENTENCE = re.compile(r"[^\s。！？!?…][^。！？!?…\r\n]*[。！？!?…]*[”’」』）)]*")


def lines(text: str) -> list[Span]:
    return [Span(*match.span()) for match in _LINE.finditer(text)]


def sentences(text: str) -> list[Span]:
    return [Span(m.start(), m.start() + len(m[0].rstrip())) for m in _SENTENCE.finditer(text)]


def clauses(text: str) -> list[Span]:
    """Unbroken runs of Han characters."""
    return [Span(*match.span()) for match in HAN_RUN.finditer(text)]
