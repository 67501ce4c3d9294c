"""The SQLite file that holds a game: making it, opening it, and transactions on it."""

import os
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from textkit.errors import TextkitError

APPLICATION_ID = int.from_bytes(b"FYGM")
FORMAT = 1
LOCK_WAIT_SECONDS = 30.0

PathLike = str | os.PathLike[str]


class DamagedError(Exception):
    """Something stored that this program cannot have written."""


class GameFile:
    """A game on disk. It holds no connection, so threads may share it and there is nothing to close."""

    def __init__(self, path: PathLike) -> None:
        self.path = _checked_path(path)
        with self.reading() as db:
            sound = db.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
            if not sound or db.execute("PRAGMA foreign_key_check").fetchone():
                raise DamagedError

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """All or nothing. The lock is taken first, so that what is read in it is still true at the end."""
        return self._transaction("BEGIN IMMEDIATE")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        if not os.path.isfile(self.path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            hint = "请检查路径，或新开一局（fengyun game new）。"
            raise TextkitError("no_game", f"找不到游戏文件 {self.path}。", hint)
        try:
            # Closing rolls back whatever was not committed.
            with closing(_connect(self.path)) as db:
                db.execute(begin)
                self._check_format(db)
                yield db
                db.execute("COMMIT")
        except (sqlite3.DatabaseError, DamagedError) as error:
            raise self._refusal(error) from error

    def _check_format(self, db: sqlite3.Connection) -> None:
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise self._foreign()
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            message = f"{self.path.name} 是第 {version} 版的游戏文件，本程序只认到第 {FORMAT} 版。"
            raise TextkitError("newer_format", message, "请升级 fengyun-textkit；文件没有被改动。")

    def _foreign(self) -> TextkitError:
        hint = "请选开局时建的那个文件；在命令行里，它写在名单或帖子的前面。"
        return TextkitError("not_a_game", f"{self.path.name} 不是游戏文件。", hint)

    def _refusal(self, error: Exception) -> TextkitError:
        name = self.path.name
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_NOTADB:
                return self._foreign()
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                hint = "请等它做完，或关掉它再试；这次什么也没有改。"
                return TextkitError("game_locked", f"{name} 正被别的程序占用。", hint)
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                hint = "请去掉只读属性，或复制到自己的文件夹里再用；QQ 和微信收到的文件常是只读的。"
                return TextkitError("read_only_game", f"{name} 是只读的，或没有权限使用。", hint)
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                hint = "请确认磁盘未满、U 盘没有拔出；这次什么也没有改。"
                return TextkitError("cannot_write", f"读写 {name} 时磁盘出错。", hint)
        hint = "请换用备份，或让对方重发一份；本程序没有改动它。"
        return TextkitError("damaged_game", f"游戏文件 {name} 已损坏。", hint)


@contextmanager
def blank_game() -> Iterator[sqlite3.Connection]:
    """Empty tables in memory; `serialize()` gives the bytes of a game file."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.row_factory = sqlite3.Row
        db.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))
        db.executescript(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT};")
        yield db


def save_new(path: PathLike, content: bytes) -> GameFile:
    """The file appears whole or not at all, and never takes the place of another."""
    target = _checked_path(path)
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        target.touch(exist_ok=False)
        draft.replace(target)
    except FileExistsError as error:
        raise TextkitError("game_exists", f"{target} 已经存在。", "不会覆盖它；请换一个文件名。") from error
    except (OSError, ValueError) as error:
        hint = "请确认文件夹存在、可以写入，且磁盘未满。"
        raise TextkitError("cannot_write", f"无法写入 {target}。", hint) from error
    finally:
        with suppress(OSError, ValueError):
            draft.unlink()
    return GameFile(target)


def insert(db: sqlite3.Connection, table: str, **values: object) -> int:
    """Add a row and return its id. The table and column names are the program's own, never a user's."""
    marks = ", ".join("?" * len(values))
    cursor = db.execute(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})", [*values.values()])
    return cursor.lastrowid or 0


def _connect(path: Path) -> sqlite3.Connection:
    # The default rollback journal, not WAL: between writes a game is one file, which people copy and send.
    db = sqlite3.connect(path.absolute(), timeout=LOCK_WAIT_SECONDS, isolation_level=None)
    db.row_factory = sqlite3.Row
    db.execute("PRAGMA foreign_keys = ON")
    return db


def _checked_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TextkitError("bad_type", "游戏文件应当用路径给出。", "请传入字符串或 Path。")
    return Path(path)
