import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from tests.game.forum import kill_post, new_game, prose, thread
from textkit import storage
from textkit.errors import TextkitError
from textkit.game.players.exits import mark_out
from textkit.game.players.threads import import_discussion
from textkit.game.posts.records import list_posts
from textkit.game.posts.submissions import submit
from textkit.game.settings import create_game, overview
from textkit.game.store import file
from textkit.game.store.file import GameFile

# Stops just before the commit, with so small a cache that the write has already reached the file.
STALLED_WRITE = """
import sys
from textkit.cli.app import run
from textkit import storage as file

def stall(statement):
    if statement == "COMMIT" and connections[-1].total_changes:
        print("stalled", flush=True)
        sys.stdin.read()

def connect(path, real=file._connect):
    connections.append(db := real(path))
    db.execute("PRAGMA cache_size = 1")
    db.set_trace_callback(stall)
    return db

connections, file._connect = [], connect
run(["game", "import", *sys.argv[1:]])
"""


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def alter(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(statement)


@pytest.mark.slow
def test_killing_a_write_leaves_the_file_whole(game, tmp_path):
    submit(game, kill_post(prose(800, 1)), sender="松风")
    talk = tmp_path / "talk.txt"
    talk.write_text(thread(*(("荷露FY", prose(300, n)) for n in range(200))), encoding="utf-8")
    before, size = contents(game.path), game.path.stat().st_size

    command = [sys.executable, "-c", STALLED_WRITE, game.path, talk]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        assert writer.stdout.readline().strip() == b"stalled"
        writer.kill()
    assert game.path.stat().st_size > size

    assert len(list_posts(GameFile(game.path))) == 1
    assert contents(game.path) == before
    assert import_discussion(game, talk.read_text(encoding="utf-8")).added == 200


def test_a_refused_write_changes_nothing(game, refused):
    before = contents(game.path)
    with refused("unknown_player"):
        mark_out(game, ["菊篱", "无此人"], "voted")
    assert contents(game.path) == before


def test_a_full_disk_changes_nothing(game, refused, monkeypatch):
    def cramped(path, real=storage._connect):
        db = real(path)
        db.execute("PRAGMA max_page_count = 1")
        return db

    before = contents(game.path)
    monkeypatch.setattr(storage, "_connect", cramped)
    with refused("cannot_write", "磁盘"):
        import_discussion(game, thread(*(("荷露FY", prose(900, n)) for n in range(9))))
    assert contents(game.path) == before


@pytest.mark.slow
def test_threads_share_a_game(game):
    def send(seed):
        return submit(game, kill_post(prose(800, seed)), sender="松风", separate=True).post.number

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(send, range(8))) == list(range(1, 9))


@pytest.mark.slow
def test_processes_share_a_game(game):
    players = ["菊篱", "荷露", "柳烟"]
    command = [sys.executable, "-m", "textkit", "game", "out", game.path, "--cause", "voted"]
    running = [subprocess.Popen([*command, alias], stdout=subprocess.DEVNULL) for alias in players]
    assert [process.wait() for process in running] == [0, 0, 0]
    assert {exit.alias for exit in overview(game).exits} == set(players)


def test_a_locked_file(game, refused):
    game.format = replace(game.format, patience=0)
    with closing(sqlite3.connect(game.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert overview(game).players
        with refused("game_locked"):
            mark_out(game, ["菊篱"], "voted")


def test_a_read_only_file_can_be_read(game, refused):
    # SQLite opens a file with this header read-only even for root, whom permissions do not stop.
    content = bytearray(game.path.read_bytes())
    content[18] = 3
    game.path.write_bytes(content)
    assert overview(GameFile(game.path)).players
    with refused("read_only_game"):
        mark_out(game, ["菊篱"], "voted")


@pytest.mark.parametrize("content", [b"", "松风\n竹影\n".encode() * 50])
def test_another_kind_of_file_is_left_alone(tmp_path, refused, content):
    (path := tmp_path / "other").write_bytes(content)
    with refused("not_a_game"):
        GameFile(path)
    assert path.read_bytes() == content


def test_another_programs_database(tmp_path, refused):
    alter(tmp_path / "other.db", "CREATE TABLE game (title)")
    with refused("not_a_game"):
        GameFile(tmp_path / "other.db")


@pytest.mark.parametrize(
    "name", ["missing.fy", ".", "x" * 5000, "a\0b"], ids=["missing", "folder", "long", "nul"]
)
def test_no_file_is_made_by_looking_for_one(tmp_path, refused, name):
    with refused("no_game"):
        GameFile(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_newer_format(game, refused):
    alter(game.path, f"PRAGMA user_version = {file.FORMAT.version + 1}")
    with refused("newer_format", "升级"):
        GameFile(game.path)


def test_a_truncated_file(game, refused):
    game.path.write_bytes(game.path.read_bytes()[:20000])
    with refused("damaged_game"):
        GameFile(game.path)


@pytest.mark.parametrize(
    "statement",
    [
        "DROP TABLE exits",
        "ALTER TABLE posts RENAME reuse TO refuse",
        "DELETE FROM game",
        "DELETE FROM decisions",
        "UPDATE posts SET parts = '{'",
        "UPDATE posts SET facts = json_set(facts, '$.received', 'noon')",
        "UPDATE posts SET sender = '无此人'",
        "UPDATE decisions SET decision = '[]'",
        "UPDATE decisions SET decision = replace(decision, 'pass', 'past')",
    ],
)
def test_damaged_contents(game, refused, statement):
    submit(game, kill_post(prose(800, 1)), sender="松风")
    alter(game.path, statement)
    with refused("damaged_game"):
        list_posts(GameFile(game.path))


def test_a_new_game_never_overwrites(game, refused, tmp_path):
    with refused("game_exists"):
        create_game(game.path)
    with refused("cannot_write"):
        create_game(tmp_path / "no such folder" / "game.fy")
    assert overview(game).players
    assert list(tmp_path.iterdir()) == [game.path]


def test_the_rules_travel_in_the_file(tmp_path):
    rules = tmp_path / "短帖.toml"
    rules.write_text('extends = "standard"\n[kill.length]\nmin = 100\n', encoding="utf-8")
    game = new_game(tmp_path, rules=rules, name="第 54 届 #1.fy")
    rules.unlink()
    assert overview(game).rules == "短帖"
    assert submit(game, kill_post(prose(100, 1)), sender="松风").post.status == "pass"


@pytest.mark.parametrize("bad", [None, 7, b"game.fy"])
def test_a_path_of_the_wrong_type(bad):
    with pytest.raises(TextkitError):
        GameFile(bad)
