"""A library as one file, which is its database. Restoring one adds to a library, so it loses nothing."""

import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from textkit.errors import TextkitError
from textkit.ingest.limits import MEGABYTE
from textkit.reuse.index.collection import digest_of
from textkit.reuse.library import catalogue, people
from textkit.reuse.library.database import FORMAT
from textkit.reuse.records import Added, Skipped
from textkit.reuse.results import Source
from textkit.storage import DamagedError, Database, Trouble

LARGEST_BACKUP = 2000 * MEGABYTE  # SQLite holds no more in memory
_DETAILS = {"author": "作者", "title": "标题", "date": "日期", "link": "链接"}


def _explain(trouble: Trouble, _: Path) -> TextkitError:
    if trouble == "newer":
        return TextkitError("newer_format", "这份备份是更新版本的程序存的。", "请升级后再恢复；文库没有变。")
    hint = "请选备份文库时存下的 .sqlite3 文件；传来的文件请再传一次。文库没有变。"
    return TextkitError("bad_backup", "这不是文库的备份，或者文件不完整。", hint)


_FILE = Database(Path(), replace(FORMAT, explain=_explain))


@dataclass(frozen=True)
class Backup:
    sources: list[Source]
    aliases: tuple[tuple[str, ...], ...]
    notes: list[tuple[str, str]]


def packed(database: Database) -> bytes:
    with database.reading() as connection:
        content = connection.serialize()
    with database.in_memory(content) as copy:
        # What was deleted may still lie in the free pages.
        copy.execute("VACUUM")
        return copy.serialize()


def unpacked(content: bytes) -> Backup:
    with _FILE.in_memory(content) as connection:
        # A view in a table's place could be made to run for ever.
        if connection.execute("SELECT 1 FROM sqlite_master WHERE type = 'view'").fetchone():
            raise DamagedError
        names = connection.execute("SELECT name FROM aliases").fetchall()
        notes = connection.execute("SELECT name, text FROM notes").fetchall()
        if not all(isinstance(value, str) for row in (*names, *notes) for value in row):
            raise DamagedError
        return Backup(catalogue.every_source(connection), people.declared(connection).groups, notes)


def merge(connection: sqlite3.Connection, backup: Backup, *, overwrite: bool) -> Added:
    people.link_groups(connection, backup.aliases)
    conflict = "REPLACE" if overwrite else "IGNORE"
    connection.executemany(f"INSERT OR {conflict} INTO notes VALUES (?, ?)", backup.notes)
    return catalogue.store(connection, _reconciled(connection, backup.sources, overwrite=overwrite))


def _reconciled(
    connection: sqlite3.Connection, sources: list[Source], *, overwrite: bool
) -> Iterator[Source | Skipped]:
    """An entry corrected on one side must not come back as a second one, under the wrong name or date."""
    query = "SELECT row FROM texts WHERE id = ? AND digest = ?"
    for source in sources:
        found = connection.execute(query, (source.id, digest_of(source.text))).fetchone()
        if found is None:
            yield source
            continue
        ours = catalogue.source_at(connection, found[0])
        differences = [
            f"{label}在文库里是“{getattr(ours, name)}”，在备份里是“{getattr(source, name)}”"
            for name, label in _DETAILS.items()
            if getattr(ours, name) and getattr(source, name) not in (None, getattr(ours, name))
        ]
        if overwrite:
            catalogue.update(connection, found[0], source)
        elif differences:
            advice = "没有改；要用备份里的，请选择以备份为准，再恢复一次。"
            yield Skipped(str(source.id), "differs", f"{'；'.join(differences)}。{advice}")
            continue
        yield source
