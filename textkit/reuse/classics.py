"""The chinese-poetry package as it comes, packed or unpacked.

Only its verse is taken. The rest is biographies, tone patterns, search counts, primers and a corrupt second
全唐诗.
"""

import json
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from textkit.errors import TextkitError
from textkit.reuse.results import Source
from textkit.text.han import HAN

ARCHIVE_SUFFIXES = (".tgz", ".tar.gz", ".tar", ".zip")
LARGEST_BOOK = 32 * 2**20
_BOOK = re.compile(
    r"(?:^|/)(?:(?:quantangshi|全唐诗)/poet\.(?:tang|song)\.\d+|(?:songci|宋词)/ci\.song\.\w+"
    r"|huajianji/huajianji-\w-juan|nantang/poetrys|shijing|chuci|caocao|yuanqu|纳兰性德诗集)\.json$"
)
_AUTHOR_OF_BOOK = {"caocao": "曹操"}
# Where the package keeps its poems, seen from its top or from any folder on the way down.
_LANDMARKS = [
    f"{top}{book}"
    for top in ("", "dist/", "package/dist/")
    for book in ("quantangshi/poet.*.json", "songci/ci.song.*.json", "全唐诗/poet.*.json")
]


def is_book(path: Path) -> bool:
    return _BOOK.search(path.absolute().as_posix()) is not None


def is_classics_folder(folder: Path) -> bool:
    inside = any(next(folder.glob(landmark), None) for landmark in _LANDMARKS)
    return inside or any(map(is_book, folder.glob("*.0.json")))


def classics_in_folder(folder: Path) -> Iterator[Source]:
    for path in sorted(filter(is_book, folder.rglob("*.json"))):
        yield from classics_in_file(path)


def classics_in_file(path: Path) -> Iterator[Source]:
    try:
        with path.open("rb") as file:
            yield from _poems(file, path.name)
    except OSError as error:
        raise _damaged(path.name) from error


def classics_in_archive(archive: IO[bytes], name: str) -> Iterator[Source]:
    """Read in place: nothing is unpacked to disk."""
    books = 0
    try:
        for member, file in _books(archive):
            books += 1
            yield from _poems(file, member)
    except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise _damaged(name) from error
    if not books:
        hint = "只有 chinese-poetry 的压缩包能直接导入；别的请先解压，再导入解压出的文件夹。"
        raise TextkitError("unknown_archive", f"压缩包 {name} 里没有找到诗词。", hint)


def _books(archive: IO[bytes]) -> Iterator[tuple[str, IO[bytes]]]:
    zipped = archive.read(2) == b"PK"
    archive.seek(0)
    if zipped:
        with zipfile.ZipFile(archive) as folder:
            yield from ((name, folder.open(name)) for name in folder.namelist() if _BOOK.search(name))
        return
    with tarfile.open(fileobj=archive, mode="r:*") as tape:
        for member in tape:
            if member.isfile() and _BOOK.search(member.name) and (file := tape.extractfile(member)):
                yield member.name, file


def _poems(file: IO[bytes], name: str) -> Iterator[Source]:
    book = PurePosixPath(name).stem
    try:
        for number, poem in enumerate(json.loads(file.read(LARGEST_BOOK)), 1):
            text = "\n".join(poem.get("paragraphs") or poem.get("content") or poem.get("para") or ())
            if HAN.search(text):
                author = poem.get("author") or _AUTHOR_OF_BOOK.get(book, "佚名")
                yield Source(f"{book}#{number}", author, text, poem.get("title") or poem.get("rhythmic"))
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise _damaged(name) from error


def _damaged(name: str) -> TextkitError:
    return TextkitError("damaged_archive", f"{name} 已损坏或不完整，读不下去。", "请重新下载后再导入。")
