"""The texts that a search looks through: what it asks of them, and a set of them held in memory."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from itertools import count
from typing import Protocol

from textkit.errors import TextkitError
from textkit.reuse.index.segment import Segment, build_segment, in_batches
from textkit.reuse.records import Skipped
from textkit.reuse.results import Head, Source, opening_of
from textkit.text.han import HAN, han_count


class Collection(Protocol):
    @property
    def segments(self) -> Sequence[Segment]: ...

    def heads(self, rows: Iterable[int]) -> Mapping[int, Head]: ...

    def text(self, row: int) -> str: ...


def checked_items(items: Iterable[Source | Skipped] | Source) -> Iterator[Source | Skipped]:
    several = items if isinstance(items, Iterable) and not isinstance(items, str | bytes) else [items]
    for item in several:
        if not isinstance(item, Source | Skipped):
            message = f"来源应是 Source，收到的却是 {type(item).__name__}。"
            raise TextkitError("bad_type", message, "请写成 Source(id=…, author=…, text=…)。")
        yield with_han(item)


def with_han(item: Source | Skipped) -> Source | Skipped:
    if isinstance(item, Skipped) or HAN.search(item.text):
        return item
    return Skipped(wanted_id(item), "no_han", "里面没有汉字，无从比对。")


def digest_of(text: str) -> bytes:
    """Blind to white space, which differs from one export of a text to the next."""
    return blake2b("".join(text.split()).encode(), digest_size=16).digest()


def wanted_id(source: Source) -> str:
    return source.id or source.title or opening_of(source.text) or "空白"


def free_id(source: Source, is_taken: Callable[[str], bool]) -> str:
    """Its own id, or else one marked by its text, which stays quick when thousands are called 无题."""
    wanted = wanted_id(source)
    if not is_taken(wanted):
        return wanted
    marked = f"{wanted}~{digest_of(source.text).hex()[:4]}"
    return next(name for n in count(1) if not is_taken(name := marked if n == 1 else f"{marked}-{n}"))


def head_of(source: Source, identifier: str) -> Head:
    date = None if source.date is None else str(source.date)
    return Head(identifier, source.author, source.title, date, source.link, han_count(source.text))


class Shelf:
    """Sources in memory. Indexed once and never changed, so it serves many posts, or several threads."""

    def __init__(self, sources: Iterable[Source | Skipped]) -> None:
        self._heads: list[Head] = []
        self._texts: list[str] = []
        taken: set[str] = set()
        for source in dict.fromkeys(checked_items(sources)):
            if isinstance(source, Source):
                self._heads.append(head_of(source, free_id(source, taken.__contains__)))
                self._texts.append(source.text)
                taken.add(self._heads[-1].id)
        self.segments = [
            Segment("shelf", build_segment(batch)) for batch in in_batches(enumerate(self._texts))
        ]

    def __len__(self) -> int:
        return len(self._texts)

    def heads(self, rows: Iterable[int]) -> dict[int, Head]:
        return {row: self._heads[row] for row in rows}

    def text(self, row: int) -> str:
        return self._texts[row]


def as_shelf(sources: Shelf | Iterable[Source]) -> Shelf:
    return sources if isinstance(sources, Shelf) else Shelf(sources)
