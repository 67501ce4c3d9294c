"""A forum's archive in a folder: the texts in SQLite, and an index that can always be rebuilt from them."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from textkit.errors import TextkitError
from textkit.ingest.limits import within_memory
from textkit.reuse.index.collection import Shelf, as_shelf, checked_items
from textkit.reuse.index.files import Index, Progress
from textkit.reuse.index.segment import DamagedSegmentError
from textkit.reuse.library import catalogue, people
from textkit.reuse.library.backup import merge, packed, unpacked
from textkit.reuse.library.database import FILE_NAME, open_database
from textkit.reuse.matching.measure import measure
from textkit.reuse.ownership import Names, Ownership, author_keys, listed
from textkit.reuse.records import Added, Aliases, Listing, Person, Removed, Skipped, Stats
from textkit.reuse.results import MAX_DETAIL_CHARACTERS, Reuse, Source, TextKind, checked_text
from textkit.text.han import HAN, han_only
from textkit.text.times import When

INDEX_FOLDER = "index"
MOST_REPAIRS = 64  # in one search; each mends at least one segment


class Library:
    """Safe to use from several threads, and from several processes at once."""

    def __init__(self, path: str | os.PathLike[str], *, create: bool = True) -> None:
        if not isinstance(path, str | os.PathLike) or not str(path).strip() or "\0" in str(path):
            raise TextkitError("bad_type", "文库的位置应是一个文件夹的路径。", "例如 Library('文库')。")
        self.path = Path(path).absolute()
        self._database = open_database(self.path, create=create)
        self._index = Index(self.path / INDEX_FOLDER)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        with self._database.reading() as connection:
            return catalogue.size(connection)

    def __bool__(self) -> bool:
        """An empty library is still a library."""
        return True

    def close(self) -> None:
        """Let go of the index files, so that the folder can be moved or deleted on Windows."""
        self._index.close()

    def add(self, sources: Iterable[Source | Skipped] | Source, *, progress: Progress | None = None) -> Added:
        """Store one batch, all of it or none. `progress` is told how many texts are indexed, of how many.

        A text that is there already has its missing details filled in. One whose id is taken gets another.
        """
        return self._take(lambda connection: catalogue.store(connection, checked_items(sources)), progress)

    def backup(self) -> bytes:
        """The whole library as one file, with its aliases and notes. Others may be using it meanwhile."""
        with within_memory():
            return packed(self._database)

    def restore(self, content: bytes, *, overwrite: bool = False) -> Added:
        """Add what a backup holds, all of it or none. Nothing that is here is removed.

        An entry that both have, with different details, is listed under `skipped`, unless `overwrite` says
        that the backup's details hold.
        """
        if not isinstance(content, bytes):
            raise TextkitError(
                "bad_type", f"要的是备份文件的内容（bytes），收到的却是 {type(content).__name__}。"
            )
        with within_memory():
            backup = unpacked(content)
        return self._take(lambda connection: merge(connection, backup, overwrite=overwrite), None)

    def _take(self, store: Callable[[sqlite3.Connection], Added], progress: Progress | None) -> Added:
        with self._changing() as connection:
            (last_row,) = connection.execute("SELECT coalesce(max(row), 0) FROM texts").fetchone()
            result = store(connection)
            if result.added:
                self._index.extend(connection, last_row + 1, progress)
            return result

    def remove(self, ids: str | Iterable[str]) -> Removed:
        """Remove all of these texts, or none if one is not there."""
        wanted = tuple(dict.fromkeys(listed(ids, "编号")))
        with self._changing() as connection:
            rows = [catalogue.row_of(connection, identifier) for identifier in wanted]
            catalogue.delete(connection, rows)
            self._index.rebuild_rows(connection, rows)
            return Removed(wanted, catalogue.size(connection))

    def edit(
        self,
        id: str,
        *,
        author: str | None = None,
        title: str | None = None,
        date: When = None,
        link: str | None = None,
        text: str | None = None,
    ) -> Source:
        """Change a text or its details. What is not given stays, and an empty string clears a detail."""
        given = {"author": author, "title": title, "date": date, "link": link, "text": text}
        changes: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
        with self._changing() as connection:
            row = catalogue.row_of(connection, _checked_id(id))
            old = catalogue.source_at(connection, row)
            new = replace(old, **changes)
            if not HAN.search(new.text):
                raise TextkitError("no_han", "正文里没有汉字，没有改。", "不要这一篇的话，请删除它。")
            catalogue.update(connection, row, new)
            if han_only(new.text) != han_only(old.text):
                self._index.rebuild_rows(connection, [row])
            return new

    def find_reuse(
        self,
        text: str,
        author: Names = None,
        *,
        suffix: str | None = None,
        players: Names = (),
        date: When = None,
        exclude: Names = (),
        stored: bool = False,
        sources: Shelf | Iterable[Source] = (),
    ) -> Reuse:
        """How much of a text is others', and how much the author's own, here and in further `sources`.

        `author` is one name or several, with or without the game's `suffix`; declared aliases apply. Texts
        dated after `date` and those whose ids are in `exclude` are left out. So is the post's own entry: the
        same text, by this author or by nobody, if it has the post's date or if `stored` says that the post is
        in the library. `players` are those in this game, whose texts are surely not the author's.

        The built-in classics are left to `judge` and `compare`.
        """
        ownership = Ownership.of(author, suffix, players, date, exclude, stored)
        return self._measure(text, as_shelf(sources), ownership)

    def _measure(self, text: str, shelf: Shelf, ownership: Ownership) -> Reuse:
        for _ in range(MOST_REPAIRS):
            try:
                with self._database.reading() as connection:
                    groups = people.declared(connection, ownership.suffix).groups
                    collections = (self._index.snapshot(connection), shelf)
                    return measure(text, collections, ownership.with_aliases(groups))
            except DamagedSegmentError as error:
                damaged = error.name
            with self._changing() as connection:
                self._index.repair(connection, damaged)
        hint = "磁盘可能有故障。请把文库文件夹复制到别处再试。"
        raise TextkitError("library_damaged", f"文库 {self.path} 的索引重建之后仍读不出来。", hint)

    def get(self, id: str) -> Source:
        with self._database.reading() as connection:
            return catalogue.source_at(connection, catalogue.row_of(connection, _checked_id(id)))

    def entries(
        self,
        *,
        query: str | None = None,
        author: Names = None,
        suffix: str | None = None,
        offset: int = 0,
        limit: int = 50,
    ) -> Listing:
        """A page of the texts by an author or their aliases that have `query` in their details or text."""
        if not all(isinstance(number, int) and number >= 0 for number in (offset, limit)):
            raise TextkitError("bad_page", "起始位置和条数应是不小于 0 的整数。", "例如从 0 起取 50 条。")
        words = checked_text("" if query is None else query, "搜索词", MAX_DETAIL_CHARACTERS).strip()
        with self._database.reading() as connection:
            rows = catalogue.rows_matching(connection, words, author_keys(author, suffix), suffix)
            return catalogue.page(connection, rows, offset, limit)

    def people(self, *, suffix: str | None = None) -> tuple[Person, ...]:
        """Each writer once, however their name is spelt or linked. Those with the most texts come first."""
        with self._database.reading() as connection:
            return people.everyone(connection, suffix)

    def texts(
        self,
        author: Names,
        *,
        kind: TextKind | None = None,
        suffix: str | None = None,
        most_han: int | None = None,
    ) -> list[Source]:
        """A writer's texts under any of their names, latest first, until there are `most_han` characters."""
        with self._database.reading() as connection:
            spellings = people.spellings_of(connection, author_keys(author, suffix), suffix)
            return catalogue.written_by(connection, spellings, kind, most_han)

    def note(self, name: str) -> str | None:
        """What `keep_note` last kept under this name."""
        with self._database.reading() as connection:
            found = connection.execute("SELECT text FROM notes WHERE name = ?", (name,)).fetchone()
            return str(found[0]) if found else None

    def keep_note(self, name: str, text: str | None) -> None:
        """Keep a small record about the forum with its library. None deletes it."""
        with self._database.writing() as connection:
            connection.execute("DELETE FROM notes WHERE name = ?", (name,))
            if text is not None:
                connection.execute("INSERT INTO notes VALUES (?, ?)", (name, text))

    def stats(self) -> Stats:
        disk_bytes = 0
        for path in (self.path / FILE_NAME, *(self.path / INDEX_FOLDER).glob("*")):
            with suppress(OSError):
                disk_bytes += path.stat().st_size
        with self._database.reading() as connection:
            return catalogue.stats(connection, disk_bytes)

    def aliases(self) -> Aliases:
        with self._database.reading() as connection:
            return people.declared(connection)

    def link_aliases(self, names: Iterable[str]) -> Aliases:
        """Declare that these names, and any already linked to them, are one person's."""
        with self._database.writing() as connection:
            people.link(connection, listed(names, "名字"))
            return people.declared(connection)

    def unlink_aliases(self, names: str | Iterable[str]) -> Aliases:
        with self._database.writing() as connection:
            people.unlink(connection, listed(names, "名字"))
            return people.declared(connection)

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that may write index files. However it ends, those left unlisted are cleared."""
        try:
            with self._database.writing() as connection:
                yield connection
        finally:
            # If another writer is at work already, it will sweep when it has done.
            with suppress(TextkitError), self._database.writing(patience=0) as connection:
                self._index.sweep(connection)


def _checked_id(id: str) -> str:
    return checked_text(id, "编号", 2 * MAX_DETAIL_CHARACTERS).strip()
