"""What a search asks of the texts that it looks through, be they on disk or in memory."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from textkit.reuse.segment import Segment


@dataclass(frozen=True)
class Head:
    """A text's details. `han` is its length in Han characters."""

    id: str
    author: str | None
    title: str | None
    date: str | None
    link: str | None
    han: int


class Collection(Protocol):
    @property
    def segments(self) -> Sequence[Segment]: ...

    def heads(self, rows: Iterable[int]) -> Mapping[int, Head]: ...

    def text(self, row: int) -> str: ...
