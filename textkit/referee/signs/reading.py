"""A measurement with its evidence."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from textkit.text.spans import Span

_EXAMPLES = 4


@dataclass(frozen=True)
class Sign:
    """`kind` is stable. `label` is for people and holds the figure; `spans` lie in the text measured."""

    kind: str
    label: str
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Reading:
    """`score` runs from 0, for no sign at all, to 1."""

    score: float
    signs: tuple[Sign, ...] = ()


def spans_of(matches: Iterable[re.Match[str]]) -> tuple[Span, ...]:
    return tuple(Span(*match.span()) for match in matches)


def word_sign(kind: str, what: str, text: str, spans: tuple[Span, ...]) -> Sign:
    examples = list(dict.fromkeys(span.of(text) for span in spans))[:_EXAMPLES]
    return Sign(kind, f"{what} {len(spans)} 处（{'、'.join(examples)}）", spans)


def ramp(value: float, low: float, high: float) -> float:
    """0 up to `low`, 1 from `high`, and a straight line between."""
    return min(max((value - low) / (high - low), 0.0), 1.0)
