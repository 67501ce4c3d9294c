"""A post in ready-cut pieces, since JavaScript counts 𠮷 as two and so cannot be given offsets."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from textkit.ingest.document import Document
from textkit.ingest.reader import as_document
from textkit.text.spans import Span, Traced, merged


@dataclass(frozen=True)
class Piece:
    text: str
    counted: bool
    marked: bool


@dataclass(frozen=True)
class Line:
    """`number` is the one that `body_lines` goes by."""

    number: int
    pieces: tuple[Piece, ...]


def as_shown(text: Document | str) -> Document:
    """The page shows a text as it was read, so offsets must lead there and not to what was pasted."""
    document = as_document(text)
    return replace(document, _traced=Traced.of(document.text))


def cut_lines(text: str, body: Iterable[Span], marks: Iterable[Span] = ()) -> list[Line]:
    """The lines that are not blank."""
    counted, marked = _covered(body, len(text)), _covered(marks, len(text))
    lines, start = [], 0
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            runs = groupby(enumerate(line, start), lambda item: (counted[item[0]], marked[item[0]]))
            pieces = (Piece("".join(c for _, c in run), bool(a), bool(b)) for (a, b), run in runs)
            lines.append(Line(number, tuple(pieces)))
        start += len(line) + 1
    return lines


def _covered(spans: Iterable[Span], length: int) -> bytearray:
    flags = bytearray(length)
    for span in merged(spans):
        flags[span.start : span.end] = b"\1" * (span.end - span.start)
    return flags
