"""A text that a post may have copied, and what a search finds."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from textkit.errors import TextkitError
from textkit.reuse.dates import When, stamp
from textkit.text.spans import Traced

MAX_SOURCE_CHARACTERS = 5_000_000
MAX_DETAIL_CHARACTERS = 2_000
_SURROGATE = re.compile("[\ud800-\udfff]")


def checked_text(value: object, what: str, longest: int) -> str:
    if not isinstance(value, str):
        raise TextkitError(
            "bad_type", f"{what}应是文字，收到的却是 {type(value).__name__}。", "请传入字符串。"
        )
    if len(value) > longest:
        raise TextkitError("too_large", f"{what}超过了 {longest:,} 个字符。", "请缩短，或分成几篇。")
    if _SURROGATE.search(value):
        raise TextkitError("bad_text", f"{what}里有残缺的字符。", "请重新复制，或另存为 UTF-8 后再试。")
    return value


@dataclass(frozen=True)
class Source:
    """Only `text` is needed. `date` may be a date, a datetime or a string, and is kept as a string."""

    id: str | None = None
    author: str | None = None
    text: str = field(default="", repr=False)
    title: str | None = None
    date: When = None
    link: str | None = None

    def __post_init__(self) -> None:
        checked_text(self.text, "来源的正文", MAX_SOURCE_CHARACTERS)
        for name, label in (("id", "编号"), ("author", "作者"), ("title", "标题"), ("link", "链接")):
            if (value := getattr(self, name)) is not None:
                detail = checked_text(value, f"来源的{label}", MAX_DETAIL_CHARACTERS).strip()
                object.__setattr__(self, name, detail or None)
        object.__setattr__(self, "date", stamp(self.date))


@dataclass(frozen=True)
class Match:
    """One passage of the post, and where it comes from. Passages never overlap.

    `han` is the number of Han characters in it. `verbatim` means that they are the source's one for one
    (script and punctuation aside), so that the count is certain; `similarity` runs from 0 to 1.
    `author`, `title`, `date` and `link` are the source's, and name the sender when the passage is `own`.
    """

    number: int
    start: int
    end: int
    source_id: str
    source_start: int
    source_end: int
    han: int
    own: bool
    verbatim: bool
    similarity: float
    text: str
    source_text: str
    author: str | None = None
    title: str | None = None
    date: str | None = None
    link: str | None = None
    struck: bool = False


@dataclass(frozen=True)
class LeftOut:
    """A text that resembles the post and was not held against it."""

    source_id: str
    reason: Literal["excluded", "own_entry", "later"]
    title: str | None = None
    date: str | None = None


@dataclass(frozen=True)
class Reuse:
    """`others` and `own` are `others_han` and `own_han` over `han`; struck passages count in neither.

    `searched` is the number of texts looked through, and `search_hints` are distinctive sentences found in
    none of them, to try on the web. `stock_phrases` were found, but taken for sayings and not counted.
    """

    han: int
    searched: int
    others: float = field(init=False)
    own: float = field(init=False)
    others_han: int = field(init=False)
    own_han: int = field(init=False)
    matches: tuple[Match, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    search_hints: tuple[str, ...] = ()
    stock_phrases: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name, own in (("others", False), ("own", True)):
            han = sum(match.han for match in self.matches if match.own == own and not match.struck)
            object.__setattr__(self, f"{name}_han", han)
            object.__setattr__(self, name, han / self.han if self.han else 0.0)

    def strike(self, numbers: Iterable[int]) -> "Reuse":
        """The result with these passages no longer counted. They stay in `matches`, marked as struck."""
        wanted = list(numbers) if isinstance(numbers, Iterable) else [numbers]
        known = [match.number for match in self.matches]
        if unknown := [number for number in wanted if number not in known]:
            hint = f"段号从 1 到 {len(known)}。" if known else "这篇帖子没有查到雷同的段落。"
            raise TextkitError("no_such_passage", f"没有第 {unknown[0]} 段，无法剔除。", hint)
        return replace(
            self, matches=tuple(replace(m, struck=m.struck or m.number in wanted) for m in self.matches)
        )


def traced_back(reuse: Reuse, searched: Traced) -> Reuse:
    """The result of searching `searched.text`, with the post's offsets moved to its original."""
    spans = [searched.original(match.start, match.end) for match in reuse.matches]
    moved = (replace(m, start=s.start, end=s.end) for m, s in zip(reuse.matches, spans, strict=True))
    return replace(reuse, matches=tuple(moved))
