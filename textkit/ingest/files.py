"""Files and folders on disk."""

import os
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from textkit.errors import TextkitError
from textkit.ingest.limits import MAX_FILE_BYTES, MAX_FOLDER_FILES, MEGABYTE, check_bytes, check_size

PathOrBytes = str | os.PathLike[str] | bytes | bytearray | memoryview
_SYSTEM_NAMES = {"thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "$recycle.bin"}


@dataclass(frozen=True)
class PassedOver:
    path: Path
    reason: str


@dataclass(frozen=True)
class FolderContents:
    files: tuple[Path, ...]
    skipped: tuple[PassedOver, ...]


def _shown(path: Path) -> str:
    return str(path).encode("utf-8", "replace").decode()


def _missing(path: Path) -> TextkitError:
    return TextkitError(
        "not_found", f"找不到 {_shown(path)}。", "请检查名字和所在的文件夹；带空格的名字要加引号。"
    )


def _pieces_on_disk(path: Path, limit: int) -> Iterator[bytes]:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise TextkitError("is_directory", f"{_shown(path)} 是文件夹，不是文件。", "请指定里面的文件。")
        check_bytes(status.st_size, limit, "文件")
        size = 0
        with path.open("rb") as file:
            while piece := file.read(MEGABYTE):
                # A pipe has no size to check beforehand.
                check_bytes(size := size + len(piece), limit, "文件")
                yield piece
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise _missing(path) from error
    except OSError as error:
        hint = "请确认名字没有写错、有权读取，且它没有被别的程序占用。"
        raise TextkitError("cannot_read", f"无法读取 {_shown(path)}。", hint) from error


def pieces_of(source: PathOrBytes, limit: int = MAX_FILE_BYTES) -> Iterator[bytes]:
    """For looking through a file without holding it."""
    if isinstance(source, bytes | bytearray | memoryview):
        check_bytes(len(source), limit, "文件")
        return (bytes(source[at : at + MEGABYTE]) for at in range(0, len(source), MEGABYTE))
    if not isinstance(source, str | os.PathLike):
        raise TextkitError("bad_type", f"要的是文件路径或 bytes，收到的却是 {type(source).__name__}。")
    return _pieces_on_disk(Path(os.fsdecode(source)), limit)


def content_of(source: PathOrBytes, limit: int = MAX_FILE_BYTES) -> bytes:
    pieces = pieces_of(source, limit)
    return source if isinstance(source, bytes) else b"".join(pieces)


def read_bytes(path: str | os.PathLike[str], limit: int = MAX_FILE_BYTES) -> bytes:
    return content_of(Path(path), limit)


def _reason_to_skip(path: Path) -> str | None:
    name = path.name.lower()
    if name.startswith(("~$", "~wr")) or name.endswith("~"):
        return "编辑器的临时文件"
    if name in _SYSTEM_NAMES:
        return "系统文件"
    try:
        status = path.stat()
    except OSError:
        return "无法读取"
    if name.startswith(".") or getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN:
        return "隐藏文件"
    if not stat.S_ISDIR(status.st_mode):
        return None if stat.S_ISREG(status.st_mode) else "不是普通文件"
    page = path.name.removesuffix("_files").removesuffix(".files")
    if page != path.name and any(path.with_name(page + ending).exists() for ending in (".htm", ".html")):
        return "网页附带的图片和脚本"
    return None


def walk(folder: str | os.PathLike[str]) -> FolderContents:
    """The files in a folder and below it, in order, and what was passed over. A file gives itself."""
    root = Path(folder)
    if not os.path.exists(root):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        raise _missing(root)
    files: list[Path] = []
    skipped: list[PassedOver] = []
    seen: set[Path] = set()
    pending = [root]
    while pending:
        path = pending.pop()
        if path != root and (reason := _reason_to_skip(path)):
            skipped.append(PassedOver(path, reason))
        elif not path.is_dir():
            files.append(path)
            check_size(len(files), MAX_FOLDER_FILES, "文件夹", "个文件")
        elif path.resolve() in seen:
            skipped.append(PassedOver(path, "指向已读过的文件夹"))
        else:
            seen.add(path.resolve())
            try:
                pending += sorted(path.iterdir(), reverse=True)
            except OSError:
                skipped.append(PassedOver(path, "无法读取"))
    return FolderContents(tuple(files), tuple(skipped))
