"""Stretches of a text, and edits that remember where each character came from."""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, order=True)
class Span:
    """Code points into a text, end exclusive."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


def merged(spans: Iterable[Span]) -> list[Span]:
    """Sorted, with overlapping and touching spans joined and empty ones dropped."""
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.start <= result[-1].end:
            result[-1] = Span(result[-1].start, max(result[-1].end, span.end))
        elif span.start < span.end:
            result.append(span)
    return result


def segments(text: str, spans: Iterable[Span]) -> list[tuple[str, bool]]:
    """The whole text in pieces, each with whether a span covers it."""
    pieces, done = [], 0
    for span in merged(spans):
        pieces += [(text[done : span.start], False), (span.of(text), True)]
        done = span.end
    return [piece for piece in (*pieces, (text[done:], False)) if piece[0]]


@dataclass(frozen=True)
class Traced:
    """An edited text. `origins[i]` is where `text[i]` stood in the original."""

    text: str
    origins: Sequence[int] = field(repr=False, hash=False)

    @classmethod
    def of(cls, text: str) -> "Traced":
        return cls(text, range(len(text)))

    @classmethod
    def joined(cls, parts: Iterable["Traced"], separator: str = "") -> "Traced":
        """Parts of one original in a row. A separator is traced to the character before it."""
        texts: list[str] = []
        origins = array("l")
        for part in parts:
            if not part.text:
                continue
            if texts:
                origins.extend([origins[-1]] * len(separator))
            texts.append(part.text)
            origins.extend(part.origins)
        return cls(separator.join(texts), origins)

    def cut(self, start: int, end: int) -> "Traced":
        return Traced(self.text[start:end], self.origins[start:end])

    def strip(self, characters: str | None = None) -> "Traced":
        start = len(self.text) - len(self.text.lstrip(characters))
        return self.cut(start, len(self.text.rstrip(characters)))

    def without(self, spans: Iterable[Span]) -> "Traced":
        edges = [0, *(edge for span in merged(spans) for edge in (span.start, span.end)), len(self.text)]
        return Traced.joined(map(self.cut, edges[::2], edges[1::2]))

    def sub(self, pattern: re.Pattern[str], replacement: str | Callable[[re.Match[str]], str]) -> "Traced":
        """Like `pattern.sub`, but a string replacement is literal and empty matches are passed over."""
        parts, done = [], 0
        for match in pattern.finditer(self.text):
            start, end = match.span()
            if start < end:
                new = replacement if isinstance(replacement, str) else replacement(match)
                origins = [self.origins[min(start + i, end - 1)] for i in range(len(new))]
                parts += [self.cut(done, start), Traced(new, origins)]
                done = end
        return Traced.joined([*parts, self.cut(done, len(self.text))]) if parts else self

    def within(self, outer: "Traced") -> "Traced":
        """This edit of `outer.text`, traced on to the original of `outer`."""
        return Traced(self.text, array("l", (outer.origins[origin] for origin in self.origins)))

    def original(self, start: int, end: int) -> Span:
        """Where `text[start:end]` stood in the original."""
        if start < min(end, len(self.text)):
            return Span(self.origins[start], self.origins[min(end, len(self.text)) - 1] + 1)
        point = self.origins[start] if start < len(self.text) else self.origins[-1] + 1 if self.text else 0
        return Span(point, point)

    def covered(self, spans: Iterable[Span]) -> list[bool]:
        """For each character, whether it came from within one of these spans of the original."""
        inside = {offset for span in merged(spans) for offset in range(span.start, span.end)}
        return [origin in inside for origin in self.origins]
