"""A library as one file, and corrections to its entries."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tests.reuse.texts import CLOCK_SOURCE, COPIED, FERRY_SOURCE, HONEST, THIEVING
from tests.web.clients import PLAYER, REFEREE, as_file, bearer, own_server, refusal, result
from textkit import Library, Source, TextkitError

FORMAT_1 = Path(__file__).parent / "cases/format-1/library.sqlite3"


@pytest.fixture
def other(tmp_path):
    with Library(tmp_path / "另一个") as library:
        yield library


def altered(content, statement):
    with closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(content)
        db.executescript(statement)
        return db.serialize()


def test_everything_moves_and_is_searched(library, other):
    chat = Source("闲聊", "阿青", HONEST, kind="chat")
    library.add(chat)
    library.link_aliases(["阿青", "青衫"])
    library.keep_note("odds", "1.5")
    assert other.restore(library.backup()).added == 3
    assert [other.get(id) for id in ("ferry", "clock", "闲聊")] == [FERRY_SOURCE, CLOCK_SOURCE, chat]
    assert (other.aliases(), other.note("odds")) == (library.aliases(), "1.5")
    assert other.find_reuse(COPIED, "青衫").own == 1


def test_restoring_removes_nothing_and_repeats_nothing(library, other):
    other.add(Source("ferry", "别人", HONEST))
    other.keep_note("odds", "ours")
    library.keep_note("odds", "theirs")
    first, second = (other.restore(library.backup()) for _ in range(2))
    assert (first.added, len(first.renamed), second.added, second.duplicates) == (2, 1, 0, 2)
    assert (other.get("ferry").text, other.note("odds")) == (HONEST, "ours")


def test_a_corrected_author_is_neither_undone_nor_doubled_unless_asked(library):
    before = library.backup()
    library.edit("ferry", author="松风")
    (skipped,) = library.restore(before).skipped
    assert "作者在文库里是“松风”，在备份里是“阿青”" in skipped.message
    assert (len(library), library.get("ferry").author) == (2, "松风")
    assert library.restore(before, overwrite=True).skipped == ()
    assert (len(library), library.get("ferry")) == (2, FERRY_SOURCE)


def test_a_removed_text_is_not_in_the_bytes(library):
    library.remove("ferry")
    assert "陈守田".encode() not in library.backup()


def test_the_first_releases_database_is_a_backup(other):
    assert other.restore(FORMAT_1.read_bytes()).added == len(other) > 0


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda content: b"", "bad_backup"),
        (lambda content: COPIED.encode(), "bad_backup"),
        (lambda content: content[: len(content) // 2], "bad_backup"),
        (lambda content: altered(content, "PRAGMA application_id = 7"), "bad_backup"),
        (lambda content: altered(content, "DROP TABLE bodies"), "bad_backup"),
        (lambda content: altered(content, "INSERT INTO aliases VALUES (NULL, 1)"), "bad_backup"),
        (lambda content: altered(content, "CREATE VIEW endless AS SELECT 1"), "bad_backup"),
        (lambda content: altered(content, "PRAGMA user_version = 99"), "newer_format"),
        (lambda content: "文库.sqlite3", "bad_type"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(library, other, spoil, code):
    with pytest.raises(TextkitError) as caught:
        other.restore(spoil(library.backup()))
    assert (caught.value.code, len(other)) == (code, 0)


def test_an_edit_changes_what_is_found(library):
    edited = library.edit("ferry", author="松风", date="")
    assert edited == library.get("ferry") == replace(FERRY_SOURCE, author="松风", date=None)
    assert [match.own for match in library.find_reuse(THIEVING, "松风").matches] == [True]
    library.edit("ferry", text=HONEST)
    assert (library.find_reuse(COPIED).others, library.find_reuse(HONEST).others) == (0, 1)


@pytest.mark.slow
def test_a_backup_goes_from_the_command_to_the_server_and_back(library, fengyun, tmp_path):
    out, back, here = tmp_path / "去.sqlite3", tmp_path / "回.sqlite3", ("--library", library.path)
    assert "已备份" in fengyun("library", "backup", out, *here).out
    assert "不会覆盖" in fengyun("library", "backup", out, *here).err
    assert "是文库的备份" in fengyun("library", "add", out, *here).out
    with own_server(tmp_path / "data", token=REFEREE) as client:
        sent = {"content": as_file(out.read_bytes())}
        assert result(client.post("/v1/library/restore", json=sent))["added"] == 2
        result(client.post("/v1/library/edit", json={"id": "ferry", "title": "野渡"}))
        back.write_bytes(client.get("/v1/library/backup").content)
        assert refusal(client.get("/v1/library/backup", headers=bearer(PLAYER)))[0] == 403
    fengyun("library", "restore", back, "--overwrite", *here)
    assert (len(library), library.get("ferry").title) == (2, "野渡")


@pytest.mark.slow
def test_a_typed_author_is_for_the_rows_that_name_none(tmp_path):
    table = as_file(f"作者,正文\n阿青,{COPIED}\n,{HONEST}\n".encode(), "旧帖.csv")
    with own_server(tmp_path, token=REFEREE) as client:
        result(client.post("/v1/library/add", json={"sources": [{"text": table, "author": "松风"}]}))
        assert [entry["author"] for entry in result(client.get("/v1/library"))["entries"]] == ["松风", "阿青"]
