"""Saving a file for the user. It appears whole or not at all, and never takes the place of their own."""

import os
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from textkit.errors import TextkitError


def save_new(path: Path, content: bytes, *, code: str = "exists") -> None:
    """Refuse, with the error `code`, if anything is at `path`."""
    with _explained(path), _drafted(path, content) as draft:
        try:
            # Renaming alone would replace a file that appeared meanwhile.
            path.touch(exist_ok=False)
        except FileExistsError as error:
            raise TextkitError(code, f"{path} 已经存在。", "不会覆盖它；请换一个文件名。") from error
        try:
            draft.replace(path)
        except OSError:
            path.unlink()
            raise


def save_again(path: Path, content: bytes, is_ours: Callable[[Path], bool]) -> None:
    """Replace a file only if it is empty, or `is_ours` knows it for an earlier export."""
    with _explained(path):
        if path.is_char_device() or path.is_fifo():
            path.write_bytes(content)
            return
        target = Path(os.path.realpath(path))
        if not target.exists():
            save_new(target, content, code="cannot_write")
            return
        if not target.is_file() or (target.stat().st_size and not is_ours(target)):
            message = f"{path} 已经存在，而且不是以前存的这种报告或表格，或者存了以后改过。"
            raise TextkitError("cannot_write", message, "不会覆盖它；请换一个文件名。")
        # Renaming pays no heed to a file's being read-only.
        target.open("r+b").close()
        with _drafted(target, content) as draft:
            shutil.copymode(target, draft)
            draft.replace(target)


@contextmanager
def _drafted(path: Path, content: bytes) -> Iterator[Path]:
    """The content, safely on the disk beside `path`."""
    draft = path.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with suppress(OSError, ValueError):
            draft.unlink()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        hint = "请确认文件夹存在、可以写入、磁盘未满，且该文件没有在 Excel 或浏览器里开着。"
        raise TextkitError("cannot_write", f"无法写入 {path}。", hint) from error
