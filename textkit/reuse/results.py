"""A text that a post may have copied, and what a search finds."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal, TypeVar, get_args

from textkit.errors import TextkitError
from textkit.text.han import INVISIBLE
from textkit.text.spans import Traced
from textkit.text.times import When, stamp

TextKind = Literal["post", "chat"]

MAX_SOURCE_CHARACTERS = 5_000_000
MAX_DETAIL_CHARACTERS = 2_000
OPENING = 12
ARCHIVED_PREFIX = "game-"  # of the id under which a game files its posts in a library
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
    """Only `text` is needed. `date` may be a date, a datetime or a string, and is kept as a string.

    `kind` tells a piece of writing from chat. Both are searched alike; the study of style tells them apart.
    """

    id: str | None = None
    author: str | None = None
    text: str = field(default="", repr=False)
    title: str | None = None
    date: When = None
    link: str | None = None
    kind: TextKind = "post"

    def __post_init__(self) -> None:
        if self.kind not in get_args(TextKind):
            raise TextkitError("bad_value", "看不懂来源的种类。", "帖子写 post，聊天写 chat。")
        checked_text(self.text, "来源的正文", MAX_SOURCE_CHARACTERS)
        for name, label in (("id", "编号"), ("author", "作者"), ("title", "标题"), ("link", "链接")):
            if (value := getattr(self, name)) is not None:
                detail = checked_text(value, f"来源的{label}", MAX_DETAIL_CHARACTERS).strip()
                object.__setattr__(self, name, detail or None)
        object.__setattr__(self, "date", stamp(self.date))


@dataclass(frozen=True)
class Head:
    """A source's details, without its text. `han` is its length in Han characters."""

    id: str
    author: str | None
    title: str | None
    date: str | None
    link: str | None
    han: int


@dataclass(frozen=True)
class Match:
    """One passage of the post, and where it comes from. Passages never overlap.

    `han` is the number of Han characters in it. `verbatim` means that they are the source's one for one
    (script and punctuation aside), so that the count is certain; `similarity` runs from 0 to 1.
    `author`, `title`, `date` and `link` are the source's, and name the sender when the passage is `own`.
    An `unsure` passage counts as others', but nothing shows that its source is not the writer's own.
    A `classic` one is from a built-in classic. Those are known by their fingerprints, so `source_text` is
    empty, and the source's offsets count its Han characters, unless another source has the passage too.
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
    classic: bool = False
    unsure: bool = False


@dataclass(frozen=True)
class ClausePair:
    """Some clauses of the post beside those of the source that they follow."""

    text: str
    source_text: str


@dataclass(frozen=True)
class Rewrite:
    """A stretch of the post that follows a source clause by clause in other words. It counts in no share.

    The fields are those of a `Match`, and its `number` runs on from theirs. Matches may lie inside it;
    `han` leaves them out.
    """

    number: int
    start: int
    end: int
    source_id: str
    source_start: int
    source_end: int
    han: int
    own: bool
    text: str
    source_text: str
    pairs: tuple[ClausePair, ...]
    author: str | None = None
    title: str | None = None
    date: str | None = None
    link: str | None = None
    struck: bool = False
    unsure: bool = False

    @property
    def classic(self) -> bool:
        return False


Passage = Match | Rewrite


def source_name(passage: Passage) -> str:
    """What to call its source in a sentence."""
    if passage.title:
        return f"{passage.author if passage.classic else ''}《{passage.title}》"
    return f"“{opening_of(passage.source_text) if is_serial(passage.source_id) else passage.source_id}”"


def is_serial(id: str) -> bool:
    """Whether a program made it up, as a game does and the first release did. It tells a reader nothing."""
    return id.startswith(ARCHIVED_PREFIX) or bool(re.fullmatch(r"[0-9a-f]{8}(~.*|（.*)?", id))


def opening_of(text: str) -> str:
    words = " ".join(INVISIBLE.sub("", text).split())
    return words if len(words) <= OPENING else f"{words[:OPENING].rstrip()}…"


@dataclass(frozen=True)
class Echo:
    """A single line that a classic has too. It may be chance or a customary loan, so it is not counted."""

    text: str
    author: str
    title: str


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
    `classics` is the number of built-in classics looked through besides, and `echoes` are their lone lines.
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
    rewrites: tuple[Rewrite, ...] = ()
    classics: int = 0
    echoes: tuple[Echo, ...] = ()

    def __post_init__(self) -> None:
        for name, own in (("others", False), ("own", True)):
            han = sum(match.han for match in self.matches if match.own == own and not match.struck)
            object.__setattr__(self, f"{name}_han", han)
            object.__setattr__(self, name, han / self.han if self.han else 0.0)

    @property
    def passages(self) -> tuple[Passage, ...]:
        """In the order of their numbers."""
        return (*self.matches, *self.rewrites)

    def strike(self, numbers: Iterable[int]) -> "Reuse":
        """The result with these passages no longer counted. They stay in it, marked as struck."""
        wanted = list(numbers) if isinstance(numbers, Iterable) else [numbers]
        known = range(1, len(self.passages) + 1)
        if unknown := [number for number in wanted if number not in known]:
            hint = f"段号从 1 到 {len(known)}。" if known else "这篇帖子没有查到雷同的段落。"
            raise TextkitError("no_such_passage", f"没有第 {unknown[0]} 段，无法剔除。", hint)
        return replace(
            self,
            matches=tuple(replace(m, struck=m.struck or m.number in wanted) for m in self.matches),
            rewrites=tuple(replace(r, struck=r.struck or r.number in wanted) for r in self.rewrites),
        )


_Passage = TypeVar("_Passage", Match, Rewrite)


def renumbered(
    matches: Iterable[Match], rewrites: Iterable[Rewrite]
) -> tuple[tuple[Match, ...], tuple[Rewrite, ...]]:
    """The matches in the post's order from 1, and then the rewrites."""
    numbers = count(1)

    def in_order(passages: Iterable[_Passage]) -> tuple[_Passage, ...]:
        return tuple(replace(p, number=next(numbers)) for p in sorted(passages, key=lambda p: p.start))

    return in_order(matches), in_order(rewrites)


def traced_back(reuse: Reuse, searched: Traced) -> Reuse:
    """The result of searching `searched.text`, with the post's offsets moved to its original."""

    def moved(passage: _Passage) -> _Passage:
        span = searched.original(passage.start, passage.end)
        return replace(passage, start=span.start, end=span.end)

    return replace(
        reuse, matches=tuple(map(moved, reuse.matches)), rewrites=tuple(map(moved, reuse.rewrites))
    )
