"""Sources from files, folders, tables and uploads. What cannot be read is reported, and the rest go on."""

import codecs
import io
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from textkit.errors import TextkitError
from textkit.ingest.document import Document
from textkit.ingest.files import read_bytes
from textkit.ingest.folders import FiledFile, filed, name_below, printable
from textkit.ingest.limits import MAX_FILE_BYTES, MAX_TABLE_BYTES, MEGABYTE, check_bytes
from textkit.ingest.reader import read, read_text
from textkit.ingest.tables.rows import Column, Row, check_rows, read_table
from textkit.reuse.index.collection import Shelf, with_han
from textkit.reuse.records import Skipped
from textkit.reuse.results import MAX_DETAIL_CHARACTERS, Source, TextKind, checked_text
from textkit.reuse.sources.chinese_poetry import (
    ARCHIVE_SUFFIXES,
    LARGEST_BOOK,
    classics_in_archive,
    classics_in_book,
    is_book,
    is_classics_file,
)
from textkit.text.han import HAN
from textkit.text.times import When

BACKUP_SUFFIX = ".sqlite3"
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".et", ".jsonl", ".ndjson", ".json")
COLUMNS = (
    Column("text", ("正文", "内容", "文本", "全文", "帖子内容", "content", "body", "message"), required=True),
    Column("id", ("编号", "帖子编号", "pid")),
    Column("author", ("作者", "马甲", "发帖人", "用户名")),
    Column("title", ("标题", "题目", "主题", "subject")),
    Column("date", ("日期", "时间", "发表时间", "发帖时间", "发表日期", "time", "dateline")),
    Column("link", ("链接", "网址", "url")),
)
PIECE_BYTES = 8 * MEGABYTE
_MARKUP = re.compile(r"[\[<]/?[A-Za-z]|&#?\w+;|[\u2e80-\u2fdf]")
_UNSPLITTABLE = (b"PK", b"\xd0\xcf", b"[", codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def sources_in_table(file: IO[bytes], name: str, author: str | None) -> Iterator[Source | Skipped]:
    # The limits are the whole file's, and no piece shows them.
    check_bytes(file.seek(0, os.SEEK_END), MAX_TABLE_BYTES, "文件")
    file.seek(0)
    check_rows(iter(partial(file.read, MEGABYTE), b""))
    file.seek(0)
    for lines_before, piece in _pieces(file):
        try:
            table = read_table(piece, COLUMNS)
        except TextkitError as error:
            if not lines_before:
                raise
            message = f"第 {lines_before + 1} 行以后的部分没有读入；从那里数起，{error.message}"
            raise TextkitError(error.code, message, error.hint) from error
        for row in table.rows:
            line = lines_before + row.line
            try:
                yield _source(row, f"{name}#{line}", author)
            except TextkitError as error:
                yield Skipped(f"{name} 第 {line} 行", error.code, str(error))


def _pieces(file: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """A large CSV or JSONL file as smaller ones of whole records, each with the number of lines left out."""
    piece = file.read(PIECE_BYTES)
    opening = piece[:100].removeprefix(codecs.BOM_UTF8).lstrip()
    if opening.startswith(_UNSPLITTABLE) or b"\0" in opening:
        yield 0, piece + file.read(MAX_TABLE_BYTES)
        return
    header = b"" if opening.startswith(b"{") else piece[: piece.find(b"\n") + 1]
    piece += _rest_of_record(file, piece, quoted=bool(header))
    yield 0, piece
    lines = piece.count(b"\n") - bool(header)
    while (piece := file.read(PIECE_BYTES)).strip():
        piece += _rest_of_record(file, piece, quoted=bool(header))
        yield lines, header + piece
        lines += piece.count(b"\n")


def _rest_of_record(file: IO[bytes], piece: bytes, *, quoted: bool) -> bytes:
    rest, quotes = bytearray(), piece.count(b'"')
    while len(rest) <= MAX_TABLE_BYTES and (line := file.readline(MAX_TABLE_BYTES)):
        rest += line
        quotes += line.count(b'"')
        if not quoted or quotes % 2 == 0:
            break
    return bytes(rest)


def _source(row: Row, fallback_id: str, author: str | None) -> Source:
    text = row["text"]
    if not text:
        raise TextkitError("empty", "正文是空的。")
    # A forum's database holds posts with their markup. Plain cells are most, and skip the slower reader.
    if _MARKUP.search(text):
        text = read_text(text).text
    return Source(
        row["id"] or fallback_id, row["author"] or author, text, row["title"], row["date"], row["link"]
    )


Items = Iterator[Source | Skipped]


def load_sources(paths: Iterable[Path], *, author: str | None = None) -> Items:
    """A text that names no author is `author`'s, or else that of the subfolder in which it lies.

    The paths are checked at once; the files are read as the result is consumed.
    """
    found = _files(paths, author)
    return (item for entry in found for item in ([entry] if isinstance(entry, Skipped) else _load(entry)))


def sources_from_bytes(data: bytes, name: str, *, author: str | None = None) -> Items:
    """An upload. The name's suffix says whether it is a table or an archive."""
    if not isinstance(data, bytes):
        raise TextkitError("bad_type", f"要的是文件内容（bytes），收到的却是 {type(data).__name__}。")
    name = checked_text(name, "文件名", MAX_DETAIL_CHARACTERS // 2).replace("\\", "/").rpartition("/")[2]
    return _load(FiledFile(Path(name), name or "未命名", author), partial(io.BytesIO, data))


def with_details(
    items: Iterable[Source | Skipped], *, date: When, link: str | None, kind: TextKind = "post"
) -> Items:
    """The date and the link are for the texts that have none of their own."""
    for item in items:
        if isinstance(item, Source) and (date or link or kind != item.kind):
            yield replace(item, date=item.date or date, link=item.link or link, kind=kind)
        else:
            yield item


def shelve(items: Iterable[Source | Skipped]) -> tuple[Shelf, tuple[Skipped, ...]]:
    everything = list(items)
    return Shelf(everything), tuple(item for item in everything if isinstance(item, Skipped))


def own_ids(post: Path, paths: Iterable[Path]) -> list[str]:
    """The ids under which `load_sources(paths)` gives the post's own file, should it lie among them."""
    target = os.path.realpath(post)
    files = (
        f for f in _files(paths, None) if isinstance(f, FiledFile) and os.path.realpath(f.path) == target
    )
    return [str(item.id) for file in files for item in _load(file) if isinstance(item, Source)]


def _files(paths: Iterable[Path], author: str | None) -> list[FiledFile | Skipped]:
    """Each with a name that is unique within one load: the id of its text, or the start of its texts' ids."""
    found: list[FiledFile | Skipped] = []
    uses = Counter[str]()
    for root in paths:
        filing = filed(root, author)
        found += [Skipped(name_below(root, s.path), "passed_over", f"{s.reason}。") for s in filing.skipped]
        classics = root.is_dir() and any(is_book(file.path) for file in filing.files)
        wanted = [f for f in filing.files if not classics or is_book(f.path) or not is_classics_file(f.path)]
        if others := len(filing.files) - len(wanted):
            message = f"chinese-poetry 里有 {others} 个文件是小传、平仄、蒙学、重复或已损坏的版本，不必导入。"
            found.append(Skipped(name_below(root, root), "passed_over", message))
        for file in wanted:
            uses[file.name] += 1
            found.append(
                file if uses[file.name] == 1 else replace(file, name=f"{file.name}~{uses[file.name]}")
            )
    return found


def _load(file: FiledFile, opener: Callable[[], IO[bytes]] | None = None) -> Items:
    try:
        with opener() if opener else _opened(file.path) as stream:
            yield from map(with_han, _contents(stream, file))
    except TextkitError as error:
        yield Skipped(file.name, error.code, str(error))
    except OSError:
        yield Skipped(file.name, "cannot_read", "无法读取。请确认有权读取，且它没有被别的程序占用。")


def _opened(path: Path) -> IO[bytes]:
    # A pipe cannot seek, which an archive needs.
    return path.open("rb") if path.is_file() else io.BytesIO(read_bytes(path))


def _contents(stream: IO[bytes], file: FiledFile) -> Items:
    lowered = file.path.name.lower()
    if lowered.endswith(BACKUP_SUFFIX):
        raise TextkitError("is_backup", "这是文库的备份，不是文章。", "请把它恢复到文库里。")
    if is_book(file.path):
        return classics_in_book(stream.read(LARGEST_BOOK), file.path.name)
    if lowered.endswith(ARCHIVE_SUFFIXES):
        return classics_in_archive(stream, file.name)
    if lowered.endswith(TABLE_SUFFIXES):
        return sources_in_table(stream, file.name, file.author)
    return _in_document(read(stream.read(MAX_FILE_BYTES + 1)), file)


def _in_document(document: Document, file: FiledFile) -> Iterator[Source]:
    """A thread gives a text for each floor, under the name and time that it shows."""
    title = (document.subject or printable(file.path.stem))[:MAX_DETAIL_CHARACTERS]
    floors = [floor for floor in document.floors if HAN.search(floor.text)]
    if not floors:
        yield Source(file.name, file.author, document.text, title)
    one_hand = len({floor.alias for floor in floors}) == 1
    for floor in floors:
        author = (one_hand and file.author) or floor.alias or file.author
        date = floor.time and (floor.time if floor.has_seconds else f"{floor.time:%Y-%m-%d %H:%M}")
        yield Source(f"{file.name}#{floor.number}", author, floor.text, title, date)
