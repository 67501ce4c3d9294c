"""Tables for Excel, in which users' text stays text."""

import io
import re
from collections.abc import Mapping, Sequence

Cell = str | int | float | None
Rows = Sequence[Mapping[str, Cell]]

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _quoted(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def csv_bytes(columns: Sequence[str], rows: Rows) -> bytes:
    """With the BOM that Excel needs. CSV has no cell types, so a would-be formula gets a leading quote."""
    import pandas as pd

    cells = [[_quoted(row.get(column)) for column in columns] for row in rows]
    frame = pd.DataFrame(cells, columns=[_quoted(column) for column in columns], dtype=object)
    return frame.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig", "replace")


def xlsx_bytes(columns: Sequence[str], rows: Rows) -> bytes:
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
    return buffer.getvalue()
