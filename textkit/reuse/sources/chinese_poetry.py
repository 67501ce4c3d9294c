"""The chinese-poetry package as it comes, packed or unpacked.

Only its verse is taken, with the anthologies, which have famous poems in the wording that people remember.
The rest is biographies, tone patterns, search counts, prose, primers and a corrupt second 全唐诗.
"""

import json
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO, Any

from textkit.errors import TextkitError
from textkit.reuse.results import Source
from textkit.text.han import HAN

ARCHIVE_SUFFIXES = (".tgz", ".tar.gz", ".tar", ".zip")
LARGEST_BOOK = 32 * 2**20
_BOOK = re.compile(
    r"(?:^|/)(?:(?:quantangshi|全唐诗)/poet\.(?:tang|song)\.\d+|(?:songci|宋词)/ci\.song\.\w+"
    r"|huajianji/huajianji-\w-juan|nantang/poetrys"
    r"|(?:shijing|诗经)/shijing|(?:chuci|楚辞)/chuci|(?:caocaoshiji|曹操诗集)/caocao"
    r"|(?:mengxue|蒙学)/(?:qianjiashi|tangshisanbaishou)|(?:shuimotangshi|水墨唐诗)/shuimotangshi|唐诗补录"
    r"|(?:yuanqu|元曲)/yuanqu|纳兰性德诗集)\.json$"
)
_AUTHOR_OF_BOOK = {"caocao": "曹操"}
_DYNASTY = re.compile(r"^[(（][^)）]*[)）]")
_REST_OF_PACKAGE = re.compile(
    r"/(?:quantangshi|全唐诗|songci|宋词|yudingquantangshi|rank|strains|mengxue|lunyu|sishuwujing|shuimotangshi"
    r"|wudaishici|youmengying|御定全唐詩|蒙学|论语|四书五经|水墨唐诗|五代诗词|幽梦影|纳兰性德)/"
    r"|/chinese-poetry[^/]*/(?:images/|loader/|[^/]+$)|/(?:package\.json|README\.md|LICENSE)$"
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
            yield from classics_in_book(file.read(LARGEST_BOOK), member)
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


def classics_in_book(content: bytes, name: str) -> Iterator[Source]:
    book = PurePosixPath(name).stem
    try:
        for number, poem in enumerate(_poems(json.loads(content)), 1):
            text = "\n".join(_contents(poem))
            if HAN.search(text):
                author = _DYNASTY.sub("", poem.get("author") or _AUTHOR_OF_BOOK.get(book, "佚名"))
                title = poem.get("rhythmic") or poem.get("chapter")
                yield Source(f"{book}#{number}", author, text, poem.get("title") or title)
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise _damaged(name) from error


def _contents(record: dict[str, Any]) -> list[Any]:
    return record.get("paragraphs") or record.get("content") or record.get("para") or []


def _poems(book: Any) -> Iterator[dict[str, Any]]:
    """An anthology nests its poems in sections, and the poems of a series under their author and title."""
    for record in book if isinstance(book, list) else _contents(book):
        parts = _contents(record)
        if parts and isinstance(parts[0], dict):
            shared = {key: record[key] for key in ("author", "chapter") if key in record}
            yield from _poems([shared | part for part in parts])
        else:
            yield record


def _damaged(name: str) -> TextkitError:
    return TextkitError("damaged_archive", f"{name} 已损坏或不完整，读不下去。", "请重新下载后再导入。")
