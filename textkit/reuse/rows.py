"""Sources from a table: one text a row."""

import codecs
import re
from collections.abc import Iterator
from typing import IO

from textkit.errors import TextkitError
from textkit.ingest.limits import MAX_TABLE_BYTES, MEGABYTE
from textkit.ingest.reader import read_text
from textkit.ingest.tables import Column, Row, read_table
from textkit.reuse.records import Skipped
from textkit.reuse.results import Source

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
