"""Whether a source is the writer's own, somebody else's, or not to be held against the post at all."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from textkit.errors import TextkitError
from textkit.reuse.results import MAX_DETAIL_CHARACTERS, Head, checked_text
from textkit.text.names import name_key
from textkit.text.times import When, earlier, stamp

Names = str | Iterable[str] | None


@lru_cache(maxsize=4096)
def author_key(name: str, suffix: str | None = None) -> str:
    """Blind to the usual suffix as well as to this game's, since sources come from other games too."""
    return name_key(name_key(name, suffix))


def author_keys(names: Names, suffix: str | None) -> frozenset[str]:
    if suffix is not None:
        checked_text(suffix, "马甲后缀", MAX_DETAIL_CHARACTERS)
    return frozenset(author_key(name, suffix) for name in listed(names, "作者"))


def listed(names: Names, what: str) -> list[str]:
    """One name or several, checked, without blanks."""
    if names is None:
        return []
    several = names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    return [name for value in several if (name := checked_text(value, what, MAX_DETAIL_CHARACTERS).strip())]


@dataclass(frozen=True)
class Ownership:
    """What is known of the post: its writer's `author_key`s, its date, and whether a source is itself."""

    keys: frozenset[str]
    suffix: str | None
    date: str | None
    excluded: frozenset[str]
    stored: bool

    @classmethod
    def of(cls, author: Names, suffix: str | None, date: When, exclude: Names, stored: bool) -> "Ownership":
        if not isinstance(stored, bool):
            raise TextkitError("bad_type", "stored 只能是真或假。", "要排除指定的篇目，请给出它们的编号。")
        excluded = frozenset(listed(exclude, "要排除的编号"))
        return cls(author_keys(author, suffix), suffix, stamp(date), excluded, stored)

    def is_own(self, head: Head) -> bool:
        return head.author is not None and author_key(head.author, self.suffix) in self.keys

    def barred(self, head: Head) -> Literal["excluded", "later"] | None:
        if head.id in self.excluded:
            return "excluded"
        return "later" if earlier(self.date, head.date) else None
