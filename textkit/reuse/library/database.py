"""The SQLite file of a library: its schema, its transactions, and what its failures mean to a user."""

import errno
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from textkit.errors import TextkitError

FILE_NAME = "library.sqlite3"
APPLICATION_ID = 0x46594C42  # FYLB
VERSION = 1
PATIENCE_SECONDS = 600.0
_SCHEMA = (
    # AUTOINCREMENT: a row number is never used twice, so the index can cover ranges of rows.
    """CREATE TABLE texts (row INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, author TEXT,
    title TEXT, date TEXT, link TEXT, han INTEGER NOT NULL, digest BLOB NOT NULL)""",
    "CREATE INDEX texts_by_digest ON texts (digest)",
    "CREATE TABLE bodies (row INTEGER PRIMARY KEY, text TEXT NOT NULL)",
    "CREATE TABLE aliases (name TEXT PRIMARY KEY, person INTEGER NOT NULL)",
    """CREATE TABLE segments (file TEXT PRIMARY KEY, first_row INTEGER NOT NULL, last_row INTEGER NOT NULL,
    han INTEGER NOT NULL)""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)


class Database:
    """Each transaction has a connection of its own, so threads and processes are treated alike."""

    def __init__(self, folder: Path, *, create: bool) -> None:
        self.folder = folder
        self._file = folder / FILE_NAME
        with self._explained():
            if create and not self._file.exists():
                folder.mkdir(parents=True, exist_ok=True)
                self._file.touch()
            if not create and not (self._file.exists() and self._file.stat().st_size):
                hint = "请核对路径；新建文库用 fengyun library add。"
                raise TextkitError("no_library", f"{folder} 不是文库。", hint)
            with closing(self._connect()) as connection:
                if self._is_blank(connection):
                    self._set_up(connection)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One steady view of the library, whatever others write meanwhile."""
        with self._explained(), closing(self._connect()) as connection:
            connection.execute("BEGIN")
            self._is_blank(connection)
            yield connection

    @contextmanager
    def writing(self, patience: float | None = None) -> Iterator[sqlite3.Connection]:
        """All of it is stored, or none. There is one writer at a time."""
        with self._explained(), closing(self._connect()) as connection:
            _insist(connection, "BEGIN IMMEDIATE", PATIENCE_SECONDS if patience is None else patience)
            self._is_blank(connection)
            yield connection
            connection.execute("COMMIT")

    def _connect(self) -> sqlite3.Connection:
        # Connecting would make a new, empty file in place of one that has gone.
        self._file.stat()
        return sqlite3.connect(self._file, timeout=30, isolation_level=None)

    def _is_blank(self, connection: sqlite3.Connection) -> bool:
        """Also refuses a file that is not ours, or is newer than we are."""
        application, version, tables = connection.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and application != APPLICATION_ID:
            raise TextkitError("no_library", f"{self._file} 不是风云的文库。", "请换一个文件夹。")
        if version > VERSION:
            message = f"文库 {self.folder} 是更新版本的程序建的（格式 {version}，本程序只认到 {VERSION}）。"
            raise TextkitError("newer_format", message, "请升级 fengyun-textkit；文库没有被改动。")
        return not tables

    def _set_up(self, connection: sqlite3.Connection) -> None:
        _insist(connection, "PRAGMA journal_mode = WAL", PATIENCE_SECONDS)
        _insist(connection, "BEGIN IMMEDIATE", PATIENCE_SECONDS)
        if self._is_blank(connection):
            for statement in _SCHEMA:
                connection.execute(statement)
        connection.execute("COMMIT")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            raise _explanation(error, self.folder) from error


def _primary_code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _insist(connection: sqlite3.Connection, statement: str, patience: float) -> None:
    """Wait for the other writer here rather than inside SQLite, where Ctrl+C would not be heard."""
    deadline = time.monotonic() + patience
    connection.execute("PRAGMA busy_timeout = 0")
    while True:
        try:
            connection.execute(statement)
            break
        except sqlite3.OperationalError as error:
            if _primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                raise
            time.sleep(0.02)
    connection.execute("PRAGMA busy_timeout = 30000")


def _explanation(error: Exception, folder: Path) -> TextkitError:
    code, number = _primary_code(error), getattr(error, "errno", None)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return TextkitError("library_busy", f"文库 {folder} 正被另一个程序写入。", "请等它结束后再试。")
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) or number in (errno.ENOSPC, errno.EFBIG):
        hint = "文库保持原样，这一批没有存入。请腾出空间或检查磁盘后再试。"
        return TextkitError("disk_full", f"读写文库 {folder} 失败：磁盘已满或出了故障。", hint)
    if isinstance(error, OSError) or code in (
        sqlite3.SQLITE_CANTOPEN,
        sqlite3.SQLITE_READONLY,
        sqlite3.SQLITE_PERM,
    ):
        hint = "文库是一个文件夹：请确认路径没写错、不是文件，而且有权在里面写入。"
        return TextkitError("cannot_open_library", f"无法打开文库 {folder}。", hint)
    hint = f"请从备份恢复 {FILE_NAME}，或换一个文件夹重新导入。原文件没有被改动。"
    return TextkitError("library_damaged", f"文库 {folder} 的数据文件已损坏。", hint)
