"""The SQLite file that holds a game: its format, opening it, and making a new one."""

import os
import sqlite3
from contextlib import AbstractContextManager
from pathlib import Path

from textkit import saving
from textkit.errors import TextkitError
from textkit.storage import Database, Format, Migration, Trouble

PathLike = str | os.PathLike[str]

_TROUBLES: dict[Trouble, tuple[str, str, str]] = {
    "missing": ("no_game", "找不到游戏文件 {path}。", "请检查路径，或新开一局。"),
    "foreign": ("not_a_game", "{name} 不是游戏文件。", "请选开局时建的那个文件，不是名单或帖子。"),
    "newer": ("newer_format", "{name} 是更新版本的程序存的。", "请升级 fengyun-textkit；文件没有被改动。"),
    "busy": ("game_locked", "{name} 正被别的程序占用。", "请等它做完，或关掉它再试；这次什么也没有改。"),
    "read_only": (
        "read_only_game",
        "{name} 是只读的，或没有权限使用。",
        "请去掉只读属性，或复制到自己的文件夹里再用；QQ 和微信收到的文件常是只读的。",
    ),
    "disk": ("cannot_write", "读写 {name} 时磁盘出错。", "请确认磁盘未满、U 盘没有拔出；这次什么也没有改。"),
    "damaged": (
        "damaged_game",
        "游戏文件 {name} 已损坏。",
        "请换用备份，或让对方重发一份；本程序没有改动它。",
    ),
}


def _explain(trouble: Trouble, path: Path) -> TextkitError:
    code, message, hint = _TROUBLES[trouble]
    return TextkitError(code, message.format(path=path, name=path.name), hint)


def _from_format_1(db: sqlite3.Connection) -> None:
    from textkit.game.store.format_1 import migrate

    migrate(db, FORMAT.schema)


# Not WAL: between writes a game is one file, which people copy and send.
FORMAT = Format(
    application_id=int.from_bytes(b"FYGM"),
    schema=Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"),
    explain=_explain,
    migrations=(Migration("store facts, and derive the rulings", _from_format_1),),
)


class GameFile(Database):
    """A game on disk. It holds no connection, so threads may share it and there is nothing to close."""

    def __init__(self, path: PathLike) -> None:
        super().__init__(_checked_path(path), FORMAT)
        self.verify()


def game_in_memory(content: bytes | None = None) -> AbstractContextManager[sqlite3.Connection]:
    """Empty tables, or those of a file that was sent; `serialize()` gives the bytes of a game file."""
    if not isinstance(content, bytes | None):
        raise TextkitError("bad_type", "游戏文件应当给出内容。", "请传入 bytes。")
    return Database(Path("收到的文件"), FORMAT).in_memory(content)


def save_new(path: PathLike, content: bytes) -> GameFile:
    """The file appears whole or not at all, and never takes the place of another."""
    saving.save_new(target := _checked_path(path), content, code="game_exists")
    return GameFile(target)


def _checked_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TextkitError("bad_type", "游戏文件应当用路径给出。", "请传入字符串或 Path。")
    return Path(path)
