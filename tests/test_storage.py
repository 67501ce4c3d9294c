import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from textkit.errors import TextkitError
from textkit.storage import Database, Format, Migration, insert, run_script

FIRST = Format(7, "CREATE TABLE notes (text TEXT);", lambda trouble, path: TextkitError(trouble, path.name))
STEPS = (
    Migration("sign notes", lambda db: run_script(db, "ALTER TABLE notes ADD author TEXT;")),
    Migration("name the unsigned", lambda db: run_script(db, "UPDATE notes\nSET author = '无;名'")),
)
THIRD = replace(FIRST, schema="CREATE TABLE notes (text TEXT, author TEXT);", migrations=STEPS)

# With so small a cache, the half-done migration has reached the file when the program dies.
KILLED_MIGRATION = """
import os, pathlib, sys
from textkit.storage import Database, Format, Migration

def die(db):
    db.execute("PRAGMA cache_size = 1")
    db.execute("UPDATE notes SET text = zeroblob(900000)")
    db.execute("CREATE TABLE more AS SELECT * FROM notes")
    os._exit(9)

Database(pathlib.Path(sys.argv[1]), Format(7, "", None, (Migration("die", die),))).verify()
"""


@pytest.fixture(params=[False, True], ids=["journal", "wal"])
def old(tmp_path, request):
    database = Database(tmp_path / "new folder" / "notes", replace(FIRST, wal=request.param))
    database.create()
    with database.writing() as db:
        insert(db, "notes", text="晴")
    return database


def notes(database):
    with database.reading() as db:
        return db.execute("SELECT * FROM notes").fetchall()


def trouble(action):
    with pytest.raises(TextkitError) as caught:
        action()
    return caught.value.code


def test_migrations_run_in_order_and_once(old):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(notes, [Database(old.path, THIRD)] * 4)) == [[("晴", "无;名")]] * 4
    assert trouble(old.verify) == "newer"


def test_a_new_file_needs_no_migration(tmp_path):
    (database := Database(tmp_path / "notes", THIRD)).create()
    assert notes(database) == []


def test_a_failed_step_undoes_the_steps_before_it(old):
    broken = Migration("broken", lambda db: run_script(db, "DROP TABLE absent"))
    assert trouble(Database(old.path, replace(THIRD, migrations=(*STEPS, broken))).verify) == "damaged"
    assert notes(old) == [("晴",)]


@pytest.mark.slow
def test_a_killed_migration_leaves_the_file_as_it_was(old):
    before = old.path.read_bytes()
    assert subprocess.run([sys.executable, "-c", KILLED_MIGRATION, old.path], check=False).returncode == 9
    assert sum(path.stat().st_size for path in old.path.parent.iterdir()) > 900000
    assert notes(old) == [("晴",)]
    assert old.path.read_bytes() == before


def test_an_old_read_only_file_is_read_without_being_changed(old):
    # SQLite opens a file with this header read-only even for root, whom permissions do not stop.
    content = bytearray(old.path.read_bytes())
    content[18] = 3
    old.path.write_bytes(content)
    assert notes(Database(old.path, THIRD)) == [("晴", "无;名")]
    assert trouble(Database(old.path, THIRD).writing().__enter__) == "read_only"
    assert old.path.read_bytes() == content


def test_content_is_migrated_in_memory(old):
    database = Database(old.path, THIRD)
    with database.in_memory(old.path.read_bytes()) as db:
        assert db.execute("SELECT author FROM notes").fetchall() == [("无;名",)]
    for content in (b"", b"text" * 100):
        assert trouble(database.in_memory(content).__enter__) == "foreign"


def test_a_write_that_fails_stores_nothing(old):
    def write():
        with old.writing() as db:
            insert(db, "notes", text="雨")
            insert(db, "absent", text="雨")

    assert trouble(write) == "damaged"
    assert notes(old) == [("晴",)]


def test_a_second_writer_gives_up_and_a_reader_goes_on(old):
    with closing(sqlite3.connect(old.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert trouble(old.writing(patience=0).__enter__) == "busy"
        assert notes(old) == [("晴",)]


def test_other_files_are_refused(old, tmp_path):
    foreign = Database(old.path, replace(FIRST, application_id=8))
    foreign.create()
    assert trouble(foreign.verify) == "foreign"
    assert trouble(Database(tmp_path / "absent", FIRST).verify) == "missing"
    assert trouble(Database(old.path / "under a file", FIRST).create) == "read_only"
