"""Rosters and library tables: the wanted columns of a CSV, TSV, xlsx, JSONL or plain list, all as text."""

import csv
import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from textkit.errors import TextkitError
from textkit.ingest.decoding import decode
from textkit.ingest.files import PathOrBytes, content_of, pieces_of
from textkit.ingest.formats.containers import OLE_MARK, ZIP_MARK, open_zip, unsupported
from textkit.ingest.limits import MAX_TABLE_BYTES, MAX_TABLE_ROWS, check_size, within_memory
from textkit.ingest.reader import read
from textkit.ingest.tables.grids import Grid, cell_text, delimited_grid, workbook_grids
from textkit.text.fold import fold_name
from textkit.text.han import INVISIBLE

_SEPARATORS = ",\t;|，；"
_XLS_STREAM = "Workbook\0".encode("utf-16-le")
_DOCUMENT_MARKS = (ZIP_MARK, OLE_MARK, b"{\\rtf", b"%PDF", b"<html", b"<!")
_FILLED_LINE_END = re.compile(rb"\n(?![\r\n])")
# A quote opens a cell only at its start. Before it may stand the last byte of any separator, in any encoding.
_QUOTED_CELL = re.compile(rb'"(?<=[,\t;| \r\n\0\x8c\x9b\xac\xbb\xff]")[^"]*+(?:""[^"]*+)*+"?')
_HEADER_WITHIN = 50
_LONGEST_HEADER = 5000
_HEADER_NOISE = re.compile(r"\([^()]*\)|[\s_*:\"'-]")
_JSON_START = re.compile(r'\s*(?:\{|\[\s*[{"\]])')
# What surrounds a table copied from a chat or written by a script: a code fence, a comment above it.
_WRAPPING = re.compile(r"\A(?:\s*+(?:```|//).*)+|^```\s*+\Z", re.MULTILINE)
_RULE_LINE = re.compile(r"[-=:|+\s]*")
_LIST_TITLE = re.compile(r"名单|名册|一览|列表|[:：]$|^#\s|^共\s*\d+\s*[人名位]")
_NUMBERING = re.compile(
    r"(?:^|(?<=\s))(?:[(（]?\d{1,3}(?:[.．](?!\d)|[、)）:：])|[①-⑳])\s*|^(?:\d{1,3}|[-*•·])\s+"
)
_LIST_SEPARATOR = re.compile(r"[、,，;；\t\u3000]| {2,}")
_SENTENCES = re.compile(r"\w{7}[。！？]|\w[。！？]\w{4}")


@dataclass(frozen=True)
class Column:
    """`names` are the headers accepted besides `key`, whatever their case, width, spacing or script."""

    key: str
    names: tuple[str, ...] = ()
    required: bool = False


@dataclass(frozen=True)
class Row:
    line: int
    cells: Mapping[str, str]

    def __getitem__(self, key: str) -> str:
        return self.cells.get(key, "")


@dataclass(frozen=True)
class Table:
    """`columns` are the keys found; `ignored` the other headers, or the title lines of a list."""

    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    ignored: tuple[str, ...] = ()


def _plain(header: str) -> str:
    return _HEADER_NOISE.sub("", fold_name(INVISIBLE.sub("", header[:100])))


def _stripped(cell: str) -> str:
    return INVISIBLE.sub("", cell).strip()


class _Headers:
    def __init__(self, columns: Sequence[Column]) -> None:
        self._key_of = {_plain(name): c.key for c in columns for name in (c.key, *c.names)}
        self._required = [c for c in columns if c.required] or list(columns[:1])
        self._needed = {c.key for c in columns if c.required}

    def keys(self, cells: Iterable[str]) -> list[str | None]:
        return [self._key_of.get(_plain(cell)) for cell in cells]

    def score(self, cells: Iterable[str]) -> int:
        """How many wanted columns these cells name, or 0 if a required one is not among them."""
        found = set(self.keys(cells)) - {None}
        return len(found) if self._needed <= found else 0

    def missing(self) -> TextkitError:
        wanted = "；".join("、".join((*column.names, column.key)) for column in self._required)
        hint = f"请在数据上面加一行表头，并包含这些列（每组任选一个名字）：{wanted}。"
        return TextkitError("missing_column", "表格里找不到需要的表头。", hint)


def _table(grid: Grid, headers: _Headers) -> Table:
    """The grid's first row is its header."""
    (header_line, header), *body = grid
    keys = headers.keys(header)
    found = tuple(key for key in keys if key)
    for key in found:
        if found.count(key) > 1:
            names = "”和“".join(cell.strip() for cell, its in zip(header, keys, strict=True) if its == key)
            message = f"第 {header_line} 行的表头里，“{names}”是同一个意思。"
            raise TextkitError("bad_table", message, "请删去其中一列，或给它换个名字。")
    rows = []
    for line, cells in body:
        values = {key: _stripped(cell) for key, cell in zip(keys, cells, strict=False) if key}
        is_rule = len(cells) > 1 and all(_RULE_LINE.fullmatch(cell) for cell in cells)
        if any(values.values()) and cells != header and not is_rule:
            rows.append(Row(line, values))
    ignored = (cell.strip() for cell, key in zip(header, keys, strict=True) if cell.strip() and not key)
    return Table(found, tuple(rows), tuple(ignored))


def _list(lines: Iterable[tuple[int, str]], key: str, headers: _Headers) -> Table:
    filled = [(number, text) for number, line in lines if not _RULE_LINE.fullmatch(text := _stripped(line))]
    check_size(len(filled), MAX_TABLE_ROWS, "名单", "行")
    titles, rows = [], []
    shapes: list[tuple[int, int]] = []  # Of each line: its names, and its cells with the empty ones.
    for number, line in filled:
        label, *after = re.split("[:：]", line, maxsplit=1)
        if after and after[0].strip() and (_LIST_TITLE.search(label) or headers.score([label])):
            line = after[0]
        elif _LIST_TITLE.search(line.rstrip(",;\t")):
            titles.append(line)
            continue
        cells = _LIST_SEPARATOR.split(_NUMBERING.sub("、", line.removesuffix("。") if "、" in line else line))
        if len(filled) == 1 and len(cells) == 1 and not line.isascii():
            cells = line.split()
        names = [name for cell in cells if (name := cell.strip(' "'))]
        if len(names) == 2 and re.fullmatch(r"[1-9]\d{0,2}", names[0]):
            del names[0]
        shapes.append((1, 1) if "、" in line else (len(names), len(cells)))
        rows += [Row(number, {key: name}) for name in names]
    if sum(bool(_SENTENCES.search(row[key])) for row in rows) >= 3:
        raise TextkitError(
            "bad_table", "这像是一篇文章，不是名单。", "请确认选对了文件；名单一行写一个名字。"
        )
    if rows and headers.keys([rows[0][key]]) not in ([None], [key]):
        raise headers.missing()  # It is the header of another column.
    if shapes and shapes[0][0] > 1 and any(cells > 1 for _, cells in shapes[1:]):
        # Columns without a header: the second may hold real account names, not more aliases.
        raise headers.missing()
    return Table((key,), tuple(rows), tuple(titles))


def _from_workbook(data: bytes, headers: _Headers, plain_list: str | None) -> Table:
    grids = [grid for grid in workbook_grids(data) if grid]
    tables = []
    for grid in grids:
        scores = [headers.score(cells) for _, cells in grid[:_HEADER_WITHIN]]
        if max(scores):
            tables.append(_table(grid[scores.index(max(scores)) :], headers))
    filled = [table for table in tables if table.rows]
    if len(filled) > 1:
        raise TextkitError("bad_table", "有不止一张工作表带着这样的表头。", "请只留下要用的那一张。")
    if tables:
        return (filled or tables)[0]
    if not plain_list:
        raise headers.missing()
    return _list(((n, "\t".join(cells)) for grid in grids[:1] for n, cells in grid), plain_list, headers)


def _json_records(text: str) -> list[tuple[int, object]]:
    """One array, counted by item, or one value a line."""
    whole = text.lstrip().startswith("[")
    records: list[tuple[int, object]] = []
    for number, source in [(1, text)] if whole else enumerate(text.split("\n"), 1):
        if source.strip():
            try:
                value = json.loads(source, strict=False)
                json.dumps(value, ensure_ascii=False).encode()  # An escape may spell half a character.
            except (ValueError, RecursionError) as error:
                line = number + getattr(error, "lineno", 1) - 1
                hint = "JSONL 每行要是一个完整的 {...}。"
                raise TextkitError("bad_table", f"第 {line} 行不是合法的 JSON。", hint) from error
            records += enumerate(value, 1) if whole else [(number, value)]
    check_size(len(records), MAX_TABLE_ROWS, "表格", "行")
    return records


def _from_json(text: str, headers: _Headers, plain_list: str | None) -> Table:
    records = []
    for line, value in _json_records(text):
        record = {plain_list: value} if plain_list and isinstance(value, str) else value
        if not isinstance(record, dict):
            raise TextkitError("bad_table", f"第 {line} 条记录不是 {{...}} 的形式。")
        records.append((line, record))
    names = list(dict.fromkeys(name for _, record in records for name in record))
    if not headers.score(names):
        raise headers.missing()
    key_of = dict(zip(names, headers.keys(names), strict=True))
    rows = (
        Row(line, {key: _stripped(cell_text(v)) for name, v in record.items() if (key := key_of[name])})
        for line, record in records
    )
    return Table(
        tuple(dict.fromkeys(key for key in key_of.values() if key)),
        tuple(row for row in rows if any(row.cells.values())),
        tuple(name for name in names if not key_of[name]),
    )


def _from_text(text: str, headers: _Headers, plain_list: str | None) -> Table:
    text = _WRAPPING.sub(lambda wrapping: "\n" * wrapping[0].count("\n"), text)
    if _JSON_START.match(text):
        return _from_json(text, headers, plain_list)
    lines = text.split("\n", _HEADER_WITHIN)
    candidates = [
        (headers.score(cells), -index, len(cells), separator)
        for index, line in enumerate(lines[:_HEADER_WITHIN])
        for separator in _SEPARATORS
        for cells in csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True)
    ]
    score, minus_index, width, separator = max(candidates, key=lambda candidate: candidate[:3])
    index = -minus_index
    if plain_list and (not score or width == 1):
        numbered = list(enumerate(text.split("\n"), 1))
        return _list(numbered[index + 1 :] if score else numbered, plain_list, headers)
    if not score:
        raise headers.missing()
    return _table(delimited_grid("\n".join(lines[index:]), separator, width, index + 1), headers)


def check_rows(pieces: Iterable[bytes]) -> None:
    """Before the file is held in memory. A line end within quotes ends no row, nor does a blank line."""
    rows, before = 0, b" "
    for place, piece in enumerate(pieces):
        if not place and piece.lstrip(b"\xef\xbb\xbf \r\n").startswith((*_DOCUMENT_MARKS, b"[")):
            return
        lines = piece if b"\n" in piece else piece.replace(b"\r", b"\n")
        # A cell that is still open swallows the line end that is added.
        bare = _QUOTED_CELL.sub(b"-", before + lines.replace(b'\\"', b"") + b"\n")
        before = b" " if bare.endswith(b"\n") else b' "'
        rows += len(_FILLED_LINE_END.findall(bare.removesuffix(b"\n")))
        check_size(rows - 1, MAX_TABLE_ROWS, "表格", "行")


@within_memory()
def read_table(source: PathOrBytes, columns: Sequence[Column], *, plain_list: str | None = None) -> Table:
    """With `plain_list`, a file that has no header is read as a list of values for that key."""
    # A pipe can be read only once.
    if not isinstance(source, str | os.PathLike) or os.path.isfile(source):  # noqa: PTH113 (raises on a long name)
        check_rows(pieces_of(source, MAX_TABLE_BYTES))
    data, headers = content_of(source, MAX_TABLE_BYTES), _Headers(columns)
    if data.startswith(ZIP_MARK) and "xl/workbook.xml" in open_zip(data).namelist():
        table = _from_workbook(data, headers, plain_list)
    elif b"opendocument.spreadsheet" in data[:200] or (data.startswith(OLE_MARK) and _XLS_STREAM in data):
        raise unsupported(" xls、et 或 ods 格式的表格", "请另存为 xlsx 或 CSV。")
    else:
        is_document = data.startswith(_DOCUMENT_MARKS)
        text = read(data).text if is_document else decode(data)
        table = _from_text(text, headers, plain_list) if text.strip() else Table((), ())
    if not table.rows:
        raise TextkitError("empty", "表格里没有数据。", "请确认选对了文件，且已经保存。")
    return table
