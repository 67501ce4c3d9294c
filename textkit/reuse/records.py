"""What managing a library gives back."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Skipped:
    """A file or a row that was not taken. `code` is stable, and `message` says why in Chinese."""

    name: str
    code: str
    message: str


@dataclass(frozen=True)
class Renamed:
    """A text whose id was taken by a different text, and the id that it got."""

    wanted: str
    id: str


@dataclass(frozen=True)
class Added:
    """`duplicates` were there already. `ids` are the first 100 new ones, `total` the texts now held."""

    added: int
    duplicates: int
    total: int
    ids: tuple[str, ...]
    renamed: tuple[Renamed, ...]
    skipped: tuple[Skipped, ...]


@dataclass(frozen=True)
class Removed:
    ids: tuple[str, ...]
    total: int


@dataclass(frozen=True)
class ListedText:
    id: str
    author: str | None
    title: str | None
    date: str | None
    link: str | None
    han: int
    opening: str


@dataclass(frozen=True)
class Listing:
    """One page, newest first, of the `total` texts that were asked for."""

    total: int
    offset: int
    entries: tuple[ListedText, ...]


@dataclass(frozen=True)
class Aliases:
    """Each group holds the names of one person."""

    groups: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Person:
    """One writer under all their `names`, the most used first. `chats` of their `texts` are chat."""

    names: tuple[str, ...]
    texts: int
    chats: int
    han: int
    last_date: str | None


@dataclass(frozen=True)
class AuthorCount:
    author: str
    texts: int


@dataclass(frozen=True)
class Stats:
    texts: int
    han: int
    authors: int
    without_author: int
    without_date: int
    first_date: str | None
    last_date: str | None
    top_authors: tuple[AuthorCount, ...]
    disk_bytes: int
