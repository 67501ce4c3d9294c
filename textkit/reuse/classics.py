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
    r"|huajianji/huajianji-\w-juan|nantang/poetrys|shijing/shijing|chuci/chuci|caocaoshiji/caocao"
    r"|yuanqu/yuanqu|纳兰性德诗集)\.json$"
)
_AUTHOR_OF_BOOK = {"caocao": "曹操"}
_REST_OF_PACKAGE = re.compile(
    r"/(?:quantangshi|全唐诗|songci|宋词|yudingquantangshi|rank|strains|mengxue|lunyu|sishuwujing|shuimotangshi"
    r"|wudaishici|youmengying)/|/(?:package\.json|README\.md|LICENSE)$"
)


def is_book(path: Path) -> bool:
    return _BOOK.search(path.absolute().as_posix()) is not None


def is_classics_file(path: Path) -> bool:
    """Whether a file found beside the books belongs to the package, rather than to the user."""
    return _REST_OF_PACKAGE.search(path.absolute().as_posix()) is not None


def classics_in_archive(archive: IO[bytes], name: str) -> Iterator[Source]:
    """Read in place: nothing is unpacked to disk."""
    books = 0
    try:
        for member, file in _books(archive):
            books += 1
            yield from classics_in_book(file, member)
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


def classics_in_book(file: IO[bytes], name: str) -> Iterator[Source]:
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
