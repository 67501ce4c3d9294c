"""Files, folders, tables and the chinese-poetry package, through `fengyun library add`.

The poems are model-written and their authors made up.
"""

import csv
import json
import os
import shutil
from datetime import datetime

import pytest
from openpyxl import Workbook

from tests.reuse.texts import CLOCK, COPIED, FERRY, FERRY_SOURCE, HONEST, POEMS
from textkit import Source
from textkit.reuse.sources import loading

HEADER = ["编号", "作者", "标题", "日期", "链接", "正文"]
ROWS = [
    ["ferry", "阿青", "渡口", "2008-03-10", "https://example.org/t/1", COPIED],
    ["007", "NA", "", "", "", f'{CLOCK[0]}\n"{CLOCK[1]}",'],
]
LINES = POEMS[3].text.split()
# The shapes of chinese-poetry's files.
PACKAGE = {
    "package.json": {"name": "chinese-poetry"},
    "dist/quantangshi/poet.tang.0.json": [
        {"author": "蘆汀子", "title": "鹽灘夜泊", "paragraphs": LINES},
        {"paragraphs": []},
    ],
    "dist/quantangshi/error/poet.tang.0.json": [{"author": "誤", "paragraphs": ["誤字誤字"]}],
    "dist/quantangshi/authors.tang.json": [{"name": "蘆汀子", "desc": "字宿雁"}],
    "dist/yudingquantangshi/json/001.json": [{"paragraphs": ["亂碼亂碼"]}],
    "dist/songci/ci.song.0.json": [
        {"author": "松醅叟", "rhythmic": "浣溪沙", "paragraphs": ["自扫松针暖旧醅。"]}
    ],
    "dist/mengxue/qianjiashi.json": {
        "author": "選詩人",
        "content": [
            {
                "type": "五言律詩",
                "content": [
                    {
                        "chapter": "納涼",
                        "author": "（唐）沙岸客",
                        "paragraphs": [{"paragraphs": ["移榻就桐陰。"]}],
                    }
                ],
            }
        ],
    },
}


@pytest.fixture
def add(fengyun, empty):
    return lambda *arguments, **options: fengyun(
        "library", "add", *arguments, "--library", empty.path, "--json", **options
    )


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding=encoding)
    return path


def write_table(path, table, encoding="utf-8"):
    if path.suffix == ".jsonl":
        return write(path, "\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in table))
    if path.suffix == ".xlsx":
        book = Workbook()
        for row in (HEADER, *table):
            book.active.append([datetime(2008, 3, 10) if cell == "2008-03-10" else cell for cell in row])
        book.save(path)
    else:
        with path.open("w", encoding=encoding, newline="") as file:
            csv.writer(file).writerows([HEADER, *table])
    return path


def details(library):
    return {(entry.id, entry.author, entry.title) for entry in library.entries().entries}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("t.csv", "utf-8-sig"), ("t.csv", "gbk"), ("t.csv", "utf-16"), ("t.xlsx", None), ("t.jsonl", None)],
)
def test_a_table_gives_a_text_a_row(add, empty, tmp_path, name, encoding):
    assert add(write_table(tmp_path / name, ROWS, encoding)).status == 0
    assert (empty.get("ferry"), empty.get("007")) == (FERRY_SOURCE, Source("007", "NA", ROWS[1][5]))


@pytest.mark.parametrize(("name", "encoding"), [("t.csv", "utf-8"), ("t.csv", "gbk"), ("t.jsonl", None)])
def test_a_large_table_is_read_in_pieces_with_no_row_lost(add, empty, tmp_path, monkeypatch, name, encoding):
    texts = [f'{sentence}\n"{HONEST}"\n完' for sentence in FERRY]
    table = write_table(tmp_path / name, [["", "", "", "", "", text] for text in texts], encoding)
    monkeypatch.setattr(loading, "PIECE_BYTES", 150)
    ids = add(table).json["ids"]
    assert [empty.get(identifier).text for identifier in ids] == texts
    assert ids[-1] == ("t.csv#17" if name == "t.csv" else "t.jsonl#6")


@pytest.mark.parametrize(
    "limit", ["textkit.ingest.tables.rows.MAX_TABLE_ROWS", "textkit.reuse.sources.loading.MAX_TABLE_BYTES"]
)
def test_a_table_past_a_limit_is_refused_before_any_piece_is_taken(tmp_path, monkeypatch, limit):
    table = write_table(tmp_path / "t.csv", [["", "", "", "", "", sentence] for sentence in FERRY])
    monkeypatch.setattr(loading, "PIECE_BYTES", 50)
    monkeypatch.setattr(limit, 3)
    assert [item.code for item in loading.load_sources([table])] == ["too_large"]


def test_a_bad_row_is_reported_with_its_line_and_the_rest_are_taken(add, tmp_path):
    table = [ROWS[0], ["a", "", "", "03/04/2008", "", HONEST], ["b", "甲", "", "", "", ""]]
    result = add(write_table(tmp_path / "t.csv", table)).json
    assert result["ids"] == ["ferry"]
    assert [(item["name"], item["code"]) for item in result["skipped"]] == [
        ("t.csv 第 3 行", "ambiguous_time"),
        ("t.csv 第 4 行", "empty"),
    ]


def test_a_forums_markup_is_taken_out_of_a_cell(add, empty, tmp_path):
    add(write_table(tmp_path / "t.csv", [["a", "", "", "", "", f"[color=red]{COPIED}[/color]"]]))
    assert empty.get("a").text == COPIED


def test_a_subfolder_names_the_author_and_an_unreadable_file_stops_nothing(add, empty, tmp_path):
    write(tmp_path / "旧帖/阿青/渡口.txt", COPIED, "gbk")
    write(tmp_path / "旧帖/散页.txt", HONEST)
    (tmp_path / "旧帖/坏.docx").write_bytes(b"PK\3\4broken")
    outcome = add(tmp_path / "旧帖", "--date", "2009年5月")
    assert (outcome.status, [item["name"] for item in outcome.json["skipped"]]) == (0, ["坏.docx"])
    assert details(empty) == {("阿青/渡口.txt", "阿青", "渡口"), ("散页.txt", None, "散页")}
    assert empty.get("散页.txt").date == "2009-05"
    assert add(tmp_path / "旧帖/坏.docx", tmp_path / "旧帖/散页.txt").status == 2


def test_an_author_who_is_named_wins_over_a_subfolder(add, empty, tmp_path):
    write(tmp_path / "旧帖/2019年/渡口.txt", COPIED)
    write(tmp_path / "旧帖/散页.txt", HONEST)
    add(tmp_path / "旧帖", "--author", "某人")
    assert [entry.author for entry in empty.entries().entries] == ["某人", "某人"]


@pytest.mark.parametrize("together", [True, False])
def test_two_files_with_one_name_are_both_kept(add, empty, tmp_path, together):
    files = [write(tmp_path / "a/无题.txt", COPIED), write(tmp_path / "b/无题.txt", HONEST)]
    for batch in [files] if together else [files[:1], files[1:]]:
        add(*batch)
    assert {empty.get(entry.id).text for entry in empty.entries().entries} == {COPIED, HONEST}
    assert add(*files).json["duplicates"] == 2


def test_standard_input(add):
    assert add("-", stdin=COPIED.encode("gbk")).json["added"] == 1


@pytest.fixture
def package(tmp_path):
    for name, content in PACKAGE.items():
        write(tmp_path / "download/package" / name, json.dumps(content))
    return tmp_path / "download"


@pytest.mark.parametrize("form", ["gztar", "zip", "folder"])
def test_chinese_poetry_gives_its_verse_and_nothing_else(add, empty, package, form):
    assert add(package if form == "folder" else shutil.make_archive(package, form, package)).status == 0
    assert details(empty) == {
        ("poet.tang.0#1", "蘆汀子", "鹽灘夜泊"),
        ("ci.song.0#1", "松醅叟", "浣溪沙"),
        ("qianjiashi#1", "沙岸客", "納涼"),
    }
    assert empty.find_reuse("潮生乌桕滩头驿，夜半盐商唤客船。").others == 1


def test_a_broken_download_and_a_strange_archive_are_named(add, package, tmp_path):
    archive = shutil.make_archive(package, "gztar", package)
    os.truncate(archive, 200)
    other = shutil.make_archive(tmp_path / "other", "zip", write(tmp_path / "a/渡口.txt", COPIED).parent)
    outcome = add(archive, other)
    assert outcome.status == 2
    assert [item["code"] for item in outcome.json["skipped"]] == ["damaged_archive", "unknown_archive"]
