"""The data folder: one library and the games. Nothing is made in it until something is stored."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from textkit.errors import TextkitError

if TYPE_CHECKING:
    from textkit.operations.game import Game
    from textkit.reuse.library.library import Library

GAME_SUFFIX = ".fy"


@dataclass(frozen=True)
class GameEntry:
    """`title` is None where the file cannot be read; asking for the game then says why."""

    id: str
    title: str | None
    keeper: str | None = None


@dataclass(frozen=True)
class GameList:
    games: tuple[GameEntry, ...]


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._games = self.path / "games"
        self._library: Library | None = None
        self._lock = threading.Lock()

    def has_library(self) -> bool:
        return any((self.path / "library").glob("*"))

    def library(self) -> "Library | None":
        """None until something has been put in it."""
        return self.library_to_fill() if self.has_library() else None

    def filled_library(self) -> "Library":
        if library := self.library():
            return library
        raise TextkitError("no_library", "文库还是空的。", "请先往文库里添加文本。")

    def library_to_fill(self) -> "Library":
        from textkit.reuse.library.library import Library

        with self._lock:
            self._library = self._library or Library(self._made(self.path) / "library")
            return self._library

    def game_paths(self) -> dict[str, Path]:
        """By id, the last changed first. An id is only ever looked up here, and never joined to a path."""
        paths = (path for path in self._games.glob(f"*{GAME_SUFFIX}") if path.is_file())
        return {path.stem: path for path in sorted(paths, key=lambda path: -path.stat().st_mtime)}

    def game(self, id: str) -> "Game":
        from textkit.operations.game import Game

        return Game(self._game_path(id), library=self.library())

    def games(self) -> GameList:
        return GameList(tuple(map(self.entry, self.game_paths())))

    def entry(self, id: str) -> GameEntry:
        from textkit.operations.game import Game

        try:
            status = Game(self._game_path(id)).status()
        except TextkitError:
            return GameEntry(id, None)
        return GameEntry(id, status.title, status.keeper)

    def add_game(self, create: Callable[[Path], object], id: str | None = None) -> str:
        """Let `create` write a game file elsewhere, and keep it only if that went well."""
        from textkit.game.store.file import save_new

        id = id or secrets.token_hex(6)
        with TemporaryDirectory() as scratch:
            draft = Path(scratch, f"游戏{GAME_SUFFIX}")
            create(draft)
            save_new(self._made(self._games) / f"{id}{GAME_SUFFIX}", draft.read_bytes())
        return id

    def put_away(self, id: str) -> None:
        """Take a game off the list. Its file is moved, never deleted."""
        path = self._game_path(id)
        try:
            path.rename(self._made(self._games / "removed") / f"{id}-{secrets.token_hex(3)}{GAME_SUFFIX}")
        except OSError as error:
            raise TextkitError(
                "cannot_write", "这一局的文件挪不动。", "请关掉正在用它的程序再试。"
            ) from error

    def close(self) -> None:
        if self._library:
            self._library.close()

    def _game_path(self, id: str) -> Path:
        if path := self.game_paths().get(id):
            return path
        raise TextkitError("no_game", "没有这一局。", "它可能已被收起；请重新选一局。")

    def _made(self, folder: Path) -> Path:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            hint = "请确认磁盘未满，或在启动时换一个数据文件夹。"
            raise TextkitError("cannot_write", f"无法建立文件夹 {folder}。", hint) from error
        return folder
