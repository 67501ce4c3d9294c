"""Delimited text and workbooks as numbered rows of text cells."""

import csv
import io
import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time
from itertools import chain
from typing import TYPE_CHECKING, Any

from textkit.errors import TextkitError
from textkit.ingest.formats.containers import damaged, open_zip, refusing_damage
from textkit.ingest.formats.xml_tree import check_elements
from textkit.ingest.limits import (
    MAX_PAGE_ELEMENTS,
    MAX_SHEET_ELEMENTS,
    MAX_TABLE_COLUMNS,
    MAX_TABLE_ROWS,
    MAX_TEXT_CHARACTERS,
    MAX_XML_ELEMENTS,
    check_size,
)

if TYPE_CHECKING:
    from zipfile import ZipFile

Grid = list[tuple[int, list[str]]]

# How spreadsheets are told that a CSV cell is text: ="007", or a quote before a would-be formula.
_KEPT_AS_TEXT = re.compile(r"""="(\d+)"|'([=+\-@＝＋－＠].*)""", re.DOTALL)
_MERGED = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})""")
_LINE = re.compile(r".*\n|.+")
_LAST_ROW = "\ufdd0"
_QUOTING_HINT = "含有分隔符或换行的内容要放在英文双引号里；也可以改存为 xlsx。"


def cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, list):
        return "、".join(map(cell_text, value))
    return "" if value is None else str(value)


def _unwrapped(cell: str) -> str:
    match = _KEPT_AS_TEXT.fullmatch(cell)
    return match[1] or match[2] if match else cell


def delimited_grid(text: str, separator: str, width: int, first_line: int) -> Grid:
    """`text` opens with a header of `width` cells, which stands on `first_line` of its file."""
    check_size(width, MAX_TABLE_COLUMNS, "表格", "列")
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_CHARACTERS))
    # A last row of our own shows whether a quote was left open, which the reader does not tell.
    lines = chain((line[0] for line in _LINE.finditer(text.replace("\x00", ""))), [_LAST_ROW])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    grid: Grid = []
    line = first_line
    with suppress(csv.Error):
        for cells in reader:
            if cells == [_LAST_ROW]:
                return grid
            if cells and cells[-1].endswith(_LAST_ROW):
                break
            if "".join(cells[width:]).strip():
                raise TextkitError("bad_table", f"第 {line} 行的格数比表头多。", _QUOTING_HINT)
            grid.append((line, [_unwrapped(cell) for cell in cells[:width]] + [""] * (width - len(cells))))
            check_size(len(grid) - 1, MAX_TABLE_ROWS, "表格", "行")
            line = first_line + reader.line_num
    raise TextkitError("bad_table", f"第 {line} 行前后的引号没有配对。", _QUOTING_HINT)


def _shown(cell: Any) -> str:
    """As Excel shows it, where 7 may be formatted as 007."""
    if type(cell.value) is int and re.fullmatch("0+", cell.number_format or ""):
        return str(cell.value).zfill(len(cell.number_format))
    return cell_text(cell.value).replace("_x000D_", "").replace("\r\n", "\n")


def _sheet_rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs write a wrong size.
    for number, cells in enumerate(sheet.iter_rows(), 1):
        check_size(number, MAX_TABLE_ROWS + 50_000, "表格", "行")
        if any(texts := [_shown(cell) for cell in cells[:MAX_TABLE_COLUMNS]]):
            yield number, texts


def _filled_down(grid: Grid, source: bytes) -> Grid:
    """A cell merged over several rows belongs to each of them, though only the first holds its value."""
    from openpyxl.utils import column_index_from_string

    numbers = [number for number, _ in grid]
    room = MAX_SHEET_ELEMENTS
    for letters, top, bottom in _MERGED.findall(source):
        column = column_index_from_string(letters.decode()) - 1
        first, end = bisect_left(numbers, int(top)), bisect_right(numbers, int(bottom))
        if (room := room - (end - first)) < 0:
            raise damaged("表格文件")  # Only ranges that overlap can cover so much.
        if first < end and numbers[first] == int(top) and column < len(grid[first][1]):
            for _, cells in grid[first + 1 : end]:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = grid[first][1][column]
    return grid


def _check_parts(archive: "ZipFile") -> None:
    """openpyxl builds whole trees of all but the sheets, and of each row in those."""
    for name in archive.namelist():
        if name.endswith((".xml", ".rels")) and "calcChain" not in name:
            holds_cells = "worksheets/" in name or "sharedStrings" in name
            part = archive.read(name)
            check_elements(part, MAX_SHEET_ELEMENTS if holds_cells else MAX_XML_ELEMENTS, "表格")
            for stretch in part.split(b"si>" if "sharedStrings" in name else b"row>") if holds_cells else ():
                if len(stretch) > MAX_PAGE_ELEMENTS:
                    check_elements(stretch, MAX_PAGE_ELEMENTS, "表格的一行")


def workbook_grids(data: bytes) -> list[Grid]:
    """The visible sheets, without their empty rows."""
    from openpyxl import load_workbook

    # It warns of styles and extensions that it drops. catch_warnings is not safe among threads.
    warnings.filterwarnings("ignore", module="openpyxl")
    with refusing_damage("表格文件"):
        _check_parts(archive := open_zip(data))
        book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        # Read in this way, which is the fast one, openpyxl does not tell which cells are merged.
        return [
            _filled_down(list(_sheet_rows(sheet)), archive.read(sheet._worksheet_path))
            for sheet in book.worksheets
            if sheet.sheet_state == "visible"
        ]
