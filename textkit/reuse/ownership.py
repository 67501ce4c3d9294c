"""Whether a source is the writer's own, somebody else's, or not to be held against the post at all."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from textkit.errors import TextkitError
from textkit.reuse.results import ARCHIVED_PREFIX, MAX_DETAIL_CHARACTERS, Head, checked_text
from textkit.text.names import bare_alias, name_key
from textkit.text.times import When, earlier, stamp

Names = str | Iterable[str] | None
OWN_ENTRY_COVERS = 0.95  # of a post, for a text to be that post itself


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
    """What is known of the post: its writer's `author_key`s, its date, and whether a source is itself.

    `players` are the keys of those in this game, and `linked` those of all whose other names are on record.
    """

    keys: frozenset[str]
    suffix: str | None
    players: frozenset[str]
    date: str | None
    excluded: frozenset[str]
    stored: bool
    linked: frozenset[str] = frozenset()

    @classmethod
    def of(
        cls, author: Names, suffix: str | None, players: Names, date: When, exclude: Names, stored: bool
    ) -> "Ownership":
        if not isinstance(stored, bool):
            raise TextkitError("bad_type", "stored 只能是真或假。", "要排除指定的篇目，请给出它们的编号。")
        excluded = frozenset(listed(exclude, "要排除的编号"))
        keys = author_keys(author, suffix)
        return cls(keys, suffix, author_keys(players, suffix), stamp(date), excluded, stored)

    def with_aliases(self, groups: Iterable[Iterable[str]]) -> "Ownership":
        """Each group holds the names of one person."""
        people = [frozenset(author_key(name, self.suffix) for name in group) for group in groups]
        keys, players = (
            known.union(*(person for person in people if person & known))
            for known in (self.keys, self.players)
        )
        linked = frozenset[str]().union(*(person for person in people if len(person) > 1))
        return replace(self, keys=keys, players=players, linked=linked)

    def is_own(self, head: Head) -> bool:
        return head.author is not None and author_key(head.author, self.suffix) in self.keys

    def is_unsure(self, head: Head) -> bool:
        """Whether a text that is not known to be the writer's may be theirs all the same.

        Everyone takes a new alias for each game, so one from an earlier game tells nothing, until both it
        and the writer have been tied to who they are.
        """
        if head.author is None or not self.keys:
            return True
        key = author_key(head.author, self.suffix)
        if key in self.keys or key in self.players:
            return False
        is_alias = any(bare_alias(head.author, suffix) != head.author for suffix in {None, self.suffix})
        from_a_game = is_alias or head.id.startswith(ARCHIVED_PREFIX)
        return from_a_game and not (key in self.linked and len(self.keys) > 1)

    def barred(self, head: Head) -> Literal["excluded", "later"] | None:
        if head.id in self.excluded:
            return "excluded"
        return "later" if earlier(self.date, head.date) else None
