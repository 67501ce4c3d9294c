"""SQLite files of a known format: transactions, format checks and migrations, for games and libraries."""

import errno
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from textkit.errors import TextkitError

Trouble = Literal["missing", "foreign", "newer", "busy", "read_only", "disk", "damaged"]

# How long SQLite itself waits for the short locks that a commit takes.
_BUSY_MILLISECONDS = 30_000
_TROUBLE_OF_CODE: dict[int, Trouble] = {
    sqlite3.SQLITE_NOTADB: "foreign",
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_LOCKED: "busy",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_CANTOPEN: "read_only",
    sqlite3.SQLITE_PERM: "read_only",
    sqlite3.SQLITE_FULL: "disk",
    sqlite3.SQLITE_IOERR: "disk",
}


class DamagedError(Exception):
    """Something stored that this program cannot have written. Raise it inside a transaction."""


@dataclass(frozen=True)
class Migration:
    """One step up. `apply` runs inside a transaction, so it uses `run_script`, never `executescript`."""

    name: str
    apply: Callable[[sqlite3.Connection], None]


@dataclass(frozen=True)
class Format:
    """A kind of file. `schema` makes the newest version; the first migration leads from version 1 to 2.

    `explain` words a failure for the user. `patience` is how many seconds to wait for another writer. With
    `wal`, readers go on during a long write, but the data is no longer one file that can be copied.
    """

    application_id: int
    schema: str
    explain: Callable[[Trouble, Path], TextkitError]
    migrations: tuple[Migration, ...] = ()
    patience: float = 30.0
    wal: bool = False

    @property
    def version(self) -> int:
        return len(self.migrations) + 1


class Database:
    """Each transaction has a connection of its own, so threads and processes are treated alike.

    An older file is migrated on first use, in one transaction. If it is read-only, a migrated copy is read.
    """

    def __init__(self, path: Path, format: Format) -> None:
        self.path = path
        self.format = format

    def create(self) -> None:
        """Make the file and its folder, unless it is there. Several programs may do so at once."""
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch()
            with closing(self._connect()) as db:
                if _is_blank(db):
                    if self.format.wal:
                        _insist(db, "PRAGMA journal_mode = WAL", self.format.patience)
                    _insist(db, "BEGIN IMMEDIATE", self.format.patience)
                    if _is_blank(db):
                        _set_up(db, self.format)
                    db.execute("COMMIT")

    def verify(self) -> None:
        """Read the whole file, and refuse it if it is damaged."""
        with self.reading() as db:
            _verify(db)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One steady view, whatever others write meanwhile."""
        with self._explained(), ExitStack() as stack:
            db = stack.enter_context(closing(self._connect()))
            try:
                self._migrate(db)
            except sqlite3.OperationalError as error:
                if _trouble(error) != "read_only":
                    raise
                db.rollback()
                db = stack.enter_context(self.in_memory(db.serialize()))
            db.execute("BEGIN")
            yield db

    @contextmanager
    def writing(self, patience: float | None = None) -> Iterator[sqlite3.Connection]:
        """All or nothing. The lock is taken first, so that what is read in it is still true at the end."""
        # Closing rolls back whatever was not committed.
        with self._explained(), closing(self._connect()) as db:
            self._migrate(db)
            _insist(db, "BEGIN IMMEDIATE", self.format.patience if patience is None else patience)
            yield db
            db.execute("COMMIT")

    @contextmanager
    def in_memory(self, content: bytes | None = None) -> Iterator[sqlite3.Connection]:
        """Empty tables, or a file's content brought up to date. `path` only names it in messages."""
        with self._explained(), closing(_connect(":memory:")) as db:
            if content is None:
                _set_up(db, self.format)
            else:
                # Bytes 18 and 19 choose the journal, and a database in memory has only the plain one.
                db.deserialize(content[:18] + b"\1\1" + content[20:])
                self._migrate(db)
                _verify(db)
            yield db

    def _connect(self) -> sqlite3.Connection:
        # Connecting would make a new, empty file in place of one that has gone.
        if not os.path.isfile(self.path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            raise self.format.explain("missing", self.path)
        return _connect(self.path.absolute())

    def _version(self, db: sqlite3.Connection) -> int:
        application, version = db.execute(
            "SELECT application_id, user_version FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if application != self.format.application_id or version < 1:
            raise self.format.explain("foreign", self.path)
        if version > self.format.version:
            raise self.format.explain("newer", self.path)
        return int(version)

    def _migrate(self, db: sqlite3.Connection) -> None:
        if self._version(db) == self.format.version:
            return
        # A step may rebuild a table that others refer to, so the references are checked at the end.
        db.execute("PRAGMA foreign_keys = OFF")
        _insist(db, "BEGIN IMMEDIATE", self.format.patience)
        _verify(db)
        # Another program may have done it while this one waited.
        for migration in self.format.migrations[self._version(db) - 1 :]:
            migration.apply(db)
        db.execute(f"PRAGMA user_version = {self.format.version}")
        _verify(db)
        db.execute("COMMIT")
        db.execute("PRAGMA foreign_keys = ON")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, DamagedError, OSError) as error:
            raise self.format.explain(_trouble(error), self.path) from error


def run_script(db: sqlite3.Connection, script: str) -> None:
    """`executescript` would commit first. Each statement ends its line."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""
    db.execute(statement)


def insert(db: sqlite3.Connection, table: str, /, **values: object) -> int:
    """Add a row and return its id. The table and column names are the program's own, never a user's."""
    marks = ", ".join("?" * len(values))
    cursor = db.execute(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})", [*values.values()])
    return cursor.lastrowid or 0


def _connect(path: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=_BUSY_MILLISECONDS / 1000, isolation_level=None)
    db.execute("PRAGMA foreign_keys = ON")
    return db


def _is_blank(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master").fetchone() is None


def _set_up(db: sqlite3.Connection, format: Format) -> None:
    run_script(db, format.schema)
    db.execute(f"PRAGMA application_id = {format.application_id}")
    db.execute(f"PRAGMA user_version = {format.version}")


def _verify(db: sqlite3.Connection) -> None:
    sound = db.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
    if not sound or db.execute("PRAGMA foreign_key_check").fetchone():
        raise DamagedError


def _insist(db: sqlite3.Connection, statement: str, patience: float) -> None:
    """Wait for the other writer here rather than inside SQLite, where Ctrl+C would not be heard."""
    deadline = time.monotonic() + patience
    db.execute("PRAGMA busy_timeout = 0")
    while True:
        try:
            db.execute(statement)
            break
        except sqlite3.OperationalError as error:
            if _trouble(error) != "busy" or time.monotonic() >= deadline:
                raise
            time.sleep(0.02)
    db.execute(f"PRAGMA busy_timeout = {_BUSY_MILLISECONDS}")


def _trouble(error: Exception) -> Trouble:
    if isinstance(error, OSError):
        return "disk" if error.errno in (errno.ENOSPC, errno.EFBIG) else "read_only"
    return _TROUBLE_OF_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "damaged")
