"""Tables for Excel, in which users' text stays text."""

import codecs
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

Cell = str | int | float | None
Rows = Sequence[Mapping[str, Cell]]

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# The archive's comment. A spreadsheet program drops it on saving, so an edited table is the user's own.
_XLSX_MARK = b"fengyun-textkit"


def _quoted(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def csv_bytes(columns: Sequence[str], rows: Rows) -> bytes:
    """With the BOM that Excel needs. CSV has no cell types, so a would-be formula gets a leading quote."""
    import pandas as pd

    cells = [[_quoted(row.get(column)) for column in columns] for row in rows]
    frame = pd.DataFrame(cells, columns=[_quoted(column) for column in columns], dtype=object)
    return frame.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig", "replace")


def xlsx_bytes(columns: Sequence[str], rows: Rows) -> bytes:
    from zipfile import ZipFile

    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    table: list[Sequence[Cell]] = [columns, *([row.get(column) for column in columns] for row in rows)]
    for row_number, values in enumerate(table, 1):
        for column_number, value in enumerate(values, 1):
            if isinstance(value, str):
                sheet.cell(row_number, column_number, _NOT_IN_XML.sub("", value)).data_type = "s"
            else:
                sheet.cell(row_number, column_number, value)
    for number, column in enumerate(zip(*table, strict=True), 1):
        widest = max(len(str(value or "")) for value in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(60, 2 * widest + 2)
    sheet.freeze_panes = "A2"
    book.save(buffer := io.BytesIO())
    with ZipFile(buffer, "a") as archive:
        archive.comment = _XLSX_MARK
    return buffer.getvalue()


def is_earlier_table(path: Path, table: bytes, headers: Iterable[Sequence[str]] = ()) -> bool:
    """Whether the file was exported as `table` is.

    A CSV has no place for a mark, so it is known by its first line: that of `table`, or one of `headers`.
    """
    with path.open("rb") as file:
        if table.startswith(codecs.BOM_UTF8):
            first = file.readline(10_000)
            others = (csv_bytes(columns, []) for columns in headers)
            return first == table.splitlines(keepends=True)[0] or first in others
        # In a zip, the comment comes last, after its length.
        ending = len(_XLSX_MARK).to_bytes(2, "little") + _XLSX_MARK
        file.seek(max(0, path.stat().st_size - len(ending)))
        return file.read() == ending
