"""How a text stands to the post: the writer's own, somebody else's, or not to be held against it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from textkit.errors import TextkitError
from textkit.reuse.dates import When, earlier, stamp
from textkit.reuse.index.collection import Head
from textkit.reuse.results import MAX_DETAIL_CHARACTERS, checked_text
from textkit.text.fold import fold_name
from textkit.text.han import INVISIBLE

Names = str | Iterable[str] | None


def name_key(name: str) -> str:
    return fold_name(INVISIBLE.sub("", name).strip())


def listed(names: Names, what: str) -> list[str]:
    """One name or several, checked, without blanks."""
    if names is None:
        return []
    several = names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    return [name for value in several if (name := checked_text(value, what, MAX_DETAIL_CHARACTERS).strip())]


@dataclass(frozen=True)
class Standing:
    names: frozenset[str]
    date: str | None
    excluded: frozenset[str]
    stored: bool

    @classmethod
    def of(cls, author: Names, date: When, exclude: Names, stored: bool) -> "Standing":
        if not isinstance(stored, bool):
            raise TextkitError("bad_type", "stored 只能是真或假。", "要排除指定的篇目，请用 exclude。")
        names = frozenset(map(name_key, listed(author, "作者")))
        return cls(names, stamp(date), frozenset(listed(exclude, "要排除的编号")), stored)

    def is_own(self, head: Head) -> bool:
        return head.author is not None and name_key(head.author) in self.names

    def barred(self, head: Head) -> Literal["excluded", "later"] | None:
        if head.id in self.excluded:
            return "excluded"
        return "later" if earlier(self.date, head.date) else None
