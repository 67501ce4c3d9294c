import csv
import io
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from tests.ingest.samples import docx, paragraphs, refusal
from textkit.ingest.tables.rows import Column, read_table

COLUMNS = [Column("alias", ("马甲", "名字"), required=True), Column("account", ("真身",))]
HEADER = ["马甲", "真身"]
ROWS = [["青禾", "NA"], ["007", ""], ["null", '甲,"乙"\n丙']]


def delimited(rows, separator=",", line_end="\n"):
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator=line_end).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def cells(data, **options):
    return [[row["alias"], row["account"]] for row in read_table(data, COLUMNS, **options).rows]


@pytest.mark.parametrize("separator", ",\t;|，")
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("gbk", "\n"), ("utf-16", "\r\n")])
def test_any_separator_encoding_and_line_end(separator, encoding, line_end):
    assert cells(delimited([HEADER, *ROWS], separator, line_end).encode(encoding)) == ROWS


@pytest.mark.parametrize("write", [lambda rows: delimited(rows).encode(), workbook], ids=["csv", "xlsx"])
@pytest.mark.parametrize(
    "rows",
    [
        [[" ALIAS ", "Ａccount"], *ROWS],
        [["馬 甲（必填）", "真身："], *ROWS],
        [["第五届名单"], ["马甲"], [], HEADER, *ROWS],
        [HEADER, [], ROWS[0], ["", ""], HEADER, *ROWS[1:], []],
        [["", "备注", *HEADER[::-1]], *(["", "无", *row[::-1], ""] for row in ROWS)],
    ],
)
def test_headers_titles_and_empty_rows(write, rows):
    assert cells(write(rows)) == ROWS


@pytest.mark.slow
@given(
    st.lists(
        st.lists(
            st.text('青a0,;"\n\t ', max_size=6).map("{0}甲".format).map(str.strip), min_size=2, max_size=2
        ),
        min_size=1,
    )
)
def test_any_cells_come_back(rows):
    assert cells(delimited([HEADER, *rows]).encode()) == rows


@pytest.mark.parametrize("table", ["马甲,真身\n甲,", '// 导出\n{"马甲": "甲"}'])
def test_a_code_fence_and_a_comment_are_no_rows(table):
    rows = read_table(f"```text\n{table}\n```\n".encode(), COLUMNS, plain_list="alias").rows
    assert [(row.line, row["alias"]) for row in rows] == [(3, "甲")]


def test_rows_know_their_lines():
    table = read_table('名单\n马甲,真身,备注\n甲,"一\n二"\n\n乙'.encode(), COLUMNS)
    assert ([row.line for row in table.rows], table.columns, table.ignored) == (
        [3, 6],
        ("alias", "account"),
        ("备注",),
    )


def test_excels_numbers_and_dates_come_as_shown():
    book = Workbook()
    for row in (HEADER, [7, datetime(2026, 3, 10)], [12.0, datetime(2026, 3, 10, 20, 5)]):
        book.active.append(row)
    book.active["A2"].number_format = "000"
    book.save(buffer := io.BytesIO())
    assert cells(buffer.getvalue()) == [["007", "2026-03-10"], ["12", "2026-03-10 20:05:00"]]


def test_cells_that_were_protected_from_excel():
    assert cells(delimited([HEADER, ['="007"', "'=甲"]]).encode()) == [["007", "=甲"]]


@pytest.mark.parametrize(
    "text",
    [
        '{"Alias": "青禾", "真身": null}\n\n{"马甲": 7}',
        '[{"alias": "青禾"},\n {"alias": 7}]',
        '["青禾", "7"]',
    ],
)
def test_json(text):
    assert cells(text.encode(), plain_list="alias") == [["青禾", ""], ["7", ""]]


@pytest.mark.parametrize(
    "data",
    [
        *(
            text.encode("gbk")
            for text in (
                "青禾\r\n\r\n007\r\n老榆",
                "马甲\n青禾\n007\n老榆",
                "第五届名单\n1. 青禾\n2、007\n3 老榆\n共3人",
                "玩家名单：青禾、007，老榆",
                "青禾 007 老榆",
                "1,青禾\n2,007\n3,老榆",
                "青禾、007、\n老榆",
            )
        ),
        workbook([["青禾"], ["007"], ["老榆"]]),
        docx(paragraphs("青禾\n007\n老榆")),
    ],
    ids=lambda _: "",
)
def test_plain_lists(data):
    assert [alias for alias, _ in cells(data, plain_list="alias")] == ["青禾", "007", "老榆"]


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        ("甲,乙\n丙,丁".encode(), "missing_column", "马甲"),
        ("身份,代号,备注\n平民,,\n杀手,青灯,".encode(), "missing_column", "马甲"),
        ("马甲,真身\n甲,乙\n丙,丁,戊".encode(), "bad_table", "第 3 行"),
        (("马甲,真身\n甲,乙\n" + "丙," * 40).encode(), "bad_table", "第 3 行"),
        ('马甲,真身\n甲,乙\n丙,"丁\n戊,己'.encode(), "bad_table", "第 3 行"),
        ("马甲,名字\n甲,乙".encode(), "bad_table", "同一个意思"),
        (b'{"alias": "a"}\n{"alias": ', "bad_table", "第 2 行"),
        (b'{"alias": "\\ud842"}', "bad_table", "第 1 行"),
        ("马甲,真身\n,\n".encode(), "empty", "没有数据"),
        (b"", "empty", "没有数据"),
        (workbook([HEADER, ["甲"]], [HEADER, ["乙"]]), "bad_table", "工作表"),
        (workbook([HEADER, ["甲"]])[:-100], "damaged", "损坏"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "",
)
def test_refusals_name_the_cause(data, code, words):
    error = refusal(cells, data, plain_list="alias")
    assert (error.code, words in str(error)) == (code, True)


def test_an_essay_is_not_taken_for_a_list_of_names():
    essay = "磨坊\n水车停了三天，河也瘦了。我去看过两回\n磨盘上落着一层灰。\n老周说等雨，雨总不来。他就坐着"
    error = refusal(read_table, essay.encode(), COLUMNS, plain_list="alias")
    assert (error.code, "文章" in error.message) == ("bad_table", True)


def test_a_list_written_as_a_sentence_loses_its_full_stop():
    table = read_table("名单：青禾、哈哈！、白露。".encode(), COLUMNS, plain_list="alias")
    assert [row["alias"] for row in table.rows] == ["青禾", "哈哈！", "白露"]


def test_a_cell_merged_over_rows_belongs_to_each():
    book = Workbook()
    for row in (["名单"], ["马甲", "真身"], ["青禾", "甲"], ["老榆"], ["石榴", "乙"]):
        book.active.append(row)
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("B3:B4")
    book.save(saved := io.BytesIO())
    rows = read_table(saved.getvalue(), [Column("马甲"), Column("真身")]).rows
    assert [row["真身"] for row in rows] == ["甲", "甲", "乙"]


def test_rows_are_counted_before_decoding_and_not_within_quotes(monkeypatch):
    monkeypatch.setattr("textkit.ingest.tables.rows.MAX_TABLE_ROWS", 2)
    columns = [Column("a"), Column("b")]
    assert len(read_table(b'a,b\n1,"x\ny\nz"\n\n\n2,w\n', columns).rows) == 2
    assert refusal(read_table, b"a,b\n" + b"\x00\x01\n" * 3, columns).code == "too_large"
    for data in (b'a,b\n1,5" x\n' + b"\x00\x01\n" * 2, b"a,b\r" + b"\x00\x01\r" * 3):
        assert refusal(read_table, data, columns).code == "too_large"


@pytest.mark.parametrize("write", [lambda rows: delimited(rows).encode(), workbook], ids=["csv", "xlsx"])
def test_another_column_by_itself_is_no_list_of_aliases(write):
    assert refusal(cells, write([["真身"], ["甲"]]), plain_list="alias").code == "missing_column"
