"""Nothing stored is lost: kills, full disks, damage, other processes and other versions."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from tests.reuse.texts import CLOCK, COPIED, FERRY_SOURCE, FRESH, HONEST, THIEVING
from textkit import Library, Source, TextkitError, count
from textkit.reuse.library import database

POST = THIEVING + CLOCK[2]
# Enough to spill out of SQLite's cache, so that the batch is partly on disk when it is cut short.
BATCH = [Source(f"new{n}", text=f"{n}{HONEST}{'.' * 30_000}") for n in range(100)]
PAUSING_IMPORT = """
import sys
from tests.reuse.test_robustness import BATCH, Library

def pause(stage):
    if stage == sys.argv[2]:
        print("paused", flush=True)
        sys.stdin.readline()

def batch():
    yield from BATCH
    pause("storing")

Library(sys.argv[1]).add(batch(), progress=lambda done, total: pause("indexing"))
"""


@contextmanager
def paused_import(library, stage):
    """Another process, halfway through adding BATCH. It goes on when its input is closed."""
    command = [sys.executable, "-c", PAUSING_IMPORT, str(library.path), stage]
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdout.readline().strip() == b"paused"
        yield child


def index_files(library):
    return sorted(library.path.glob("index/*"))


def state(library):
    with Library(library.path, create=False) as reopened:
        return reopened.entries(), reopened.find_reuse(POST)


def execute(library, statement):
    with closing(sqlite3.connect(library.path / database.FILE_NAME)) as connection:
        return connection.execute(statement).fetchall()


def code_of(work):
    with pytest.raises(TextkitError) as caught:
        work()
    return caught.value.code


@pytest.mark.slow
@pytest.mark.parametrize("stage", ["storing", "indexing"])
def test_a_kill_leaves_the_library_as_it_was(library, stage):
    before = state(library)
    with paused_import(library, stage) as child:
        assert (library.path / f"{database.FILE_NAME}-wal").stat().st_size > 100_000
        child.kill()
    assert state(library) == before
    assert library.add(BATCH).added == len(BATCH)
    assert len(index_files(library)) == 1


@pytest.mark.slow
def test_ctrl_c_leaves_the_library_as_it_was(library):
    def interrupt(done, total):
        raise KeyboardInterrupt

    before = state(library), index_files(library)
    with pytest.raises(KeyboardInterrupt):
        library.add(BATCH, progress=interrupt)
    assert (state(library), index_files(library)) == before


@pytest.mark.slow
@pytest.mark.parametrize("full_at", ["database", "index"])
def test_a_full_disk_leaves_the_library_as_it_was(library, monkeypatch, full_at):
    connect = sqlite3.connect

    def cramped(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 100")
        return connection

    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = state(library), index_files(library)
    with monkeypatch.context() as patch:
        patch.setattr(*((sqlite3, "connect", cramped) if full_at == "database" else (os, "fsync", no_space)))
        assert code_of(lambda: library.add(BATCH)) == "disk_full"
    assert (state(library), index_files(library)) == before
    assert library.add(BATCH).added == len(BATCH)


def overwritten(start, filling):
    return lambda path: path.write_bytes((data := path.read_bytes())[:start] + filling * (len(data) - start))


DAMAGE = {
    "file missing": Path.unlink,
    "folder missing": lambda path: shutil.rmtree(path.parent),
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-40]),
    "cut mid-word": lambda path: path.write_bytes(path.read_bytes()[:-1]),
    "all zeros": overwritten(0, b"\0"),
    "zeros after the header": overwritten(40, b"\0"),
    "wrong entries": overwritten(800, b"\x55"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_index_is_noticed_and_rebuilt(library, damage):
    before = state(library)
    (file,) = index_files(library)
    sound = file.read_bytes()
    DAMAGE[damage](file)
    assert state(library) == before
    assert [path.read_bytes() for path in index_files(library)] == [sound]


@pytest.mark.slow
def test_no_flipped_bit_in_the_index_changes_the_answer(library):
    before = state(library)
    for place in range(0, index_files(library)[0].stat().st_size, 61):
        # Windows keeps a replaced file for as long as it is mapped, so the folder may hold several.
        ((name,),) = execute(library, "SELECT file FROM segments")
        file = library.path / "index" / name
        data = bytearray(file.read_bytes())
        data[place] ^= 1 << place % 8
        file.write_bytes(data)
        assert state(library) == before


def test_an_index_file_that_is_mapped_is_neither_changed_nor_in_the_way(library, monkeypatch):
    """As on Windows, where it cannot be replaced or deleted."""

    def refuse(*_):
        raise PermissionError(errno.EACCES, "in use")

    library.find_reuse(POST)
    (mapped,) = index_files(library)
    content = mapped.read_bytes()
    with monkeypatch.context() as patch:
        for name in ("unlink", "replace", "rename"):
            patch.setattr(os, name, refuse)
        Library(library.path).remove("ferry")
        assert library.find_reuse(COPIED).others == 0
        assert mapped.read_bytes() == content
    library.add(FERRY_SOURCE)
    assert not mapped.exists()


@pytest.mark.slow
def test_a_search_goes_on_during_anothers_import_and_sees_it_afterwards(library):
    before = library.find_reuse(POST)
    with paused_import(library, "indexing"):
        assert library.find_reuse(POST) == before
    assert library.find_reuse(POST).others == 1


@pytest.mark.slow
def test_a_second_writer_waits_its_turn(library):
    with ThreadPoolExecutor() as pool, paused_import(library, "indexing") as child:
        waiting = pool.submit(library.add, Source("mine", text=FRESH[0]))
        with pytest.raises(TimeoutError):
            waiting.result(timeout=0.2)
    assert (child.returncode, waiting.result().total) == (0, len(BATCH) + 3)
    assert library.find_reuse(POST).searched == len(BATCH) + 3


@pytest.mark.slow
def test_a_writer_that_waits_in_vain_says_so(library, monkeypatch):
    monkeypatch.setattr(database, "FORMAT", replace(database.FORMAT, patience=0.05))
    with paused_import(library, "storing"):
        assert code_of(lambda: Library(library.path).remove("ferry")) == "library_busy"


@pytest.mark.slow
def test_threads_that_create_add_and_search_at_once_lose_nothing(tmp_path):
    def work(number):
        with Library(tmp_path / "new") as library:
            for sentence in FRESH:
                library.add(Source(author=str(number), text=sentence))
                assert library.find_reuse(sentence, str(number)).own == 1

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert len(Library(tmp_path / "new")) == 4 * len(FRESH)


def test_a_newer_library_is_refused_and_untouched(library):
    execute(library, f"PRAGMA user_version = {database.FORMAT.version + 1}")
    content = (library.path / database.FILE_NAME).read_bytes()
    with pytest.raises(TextkitError, match="请升级"):
        Library(library.path)
    assert code_of(lambda: library.add(BATCH[0])) == "newer_format"
    assert (library.path / database.FILE_NAME).read_bytes() == content


def test_another_programs_database_is_refused(library):
    execute(library, "PRAGMA application_id = 7")
    assert code_of(lambda: Library(library.path)) == "no_library"


def test_a_damaged_database_is_reported_and_not_started_afresh(library):
    file = library.path / database.FILE_NAME
    file.write_bytes(damaged := file.read_bytes()[:100] + b"garbage!" * 20 + file.read_bytes()[260:])
    assert code_of(lambda: Library(library.path)) == "library_damaged"
    assert file.read_bytes() == damaged


def test_a_library_of_format_1_still_works(tmp_path):
    """The folder is what release 0.1.0 wrote. Never make it again: every later release must open it."""
    with Library(shutil.copytree(Path(__file__).parent / "cases/format-1", tmp_path / "old")) as library:
        assert library.get("ferry") == FERRY_SOURCE
        assert library.aliases().groups == (("阿青", "青衫"),)
        reuse = library.find_reuse(POST, "青衫")
        assert (reuse.own_han, reuse.others_han) == (count(COPIED).han, count(CLOCK[2]).han)
        result = library.add([FERRY_SOURCE, Source(text=HONEST)])
        assert (result.added, result.duplicates, library.remove("clock").total) == (1, 1, 2)
        library.keep_note("odds", "1")
        assert (library.note("odds"), library.texts("青衫", kind="post")) == ("1", [FERRY_SOURCE])
