"""Games that the first release saved."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from textkit import Game, forum_text
from textkit.game.store.file import game_in_memory

# Stops just before the commit, with so small a cache that the new tables have already reached the file.
STALLED_MIGRATION = """
import sys
from textkit import Game, storage

def stall(statement):
    if statement == "COMMIT":
        print("stalled", flush=True)
        sys.stdin.read()

def connect(path, real=storage._connect):
    db = real(path)
    db.execute("PRAGMA cache_size = 1")
    db.set_trace_callback(stall)
    return db

storage._connect = connect
Game(sys.argv[1])
"""


def saved(tmp_path, name="format_1_midgame.sql", then=""):
    with closing(sqlite3.connect(path := tmp_path / "old.fy")) as db:
        db.executescript(Path(__file__).with_name(name).read_text(encoding="utf-8") + then)
    return path


def test_a_make_up_an_overrule_and_a_guess_come_through(tmp_path):
    game = Game(saved(tmp_path, "format_1.sql"))
    state = game.status(secrets=True)
    assert [player.alias for player in state.players if player.exit] == ["菊篱"]
    assert state.players[0].identity.accounts == ("老槐树",)
    assert [row.status for row in game.check_ins().rows] == ["pass", "pass"]
    old, make_up = game.posts()
    assert (old.status, old.replaced_by, old.ruling.reuse.own_han) == ("fail", 4, 30)
    assert ([step.action for step in make_up.history], make_up.sample) == (["ruled", "overruled"], True)
    assert (game.night().posts[0].status, game.copy().posts) == ("pass", 1)
    assert game.recheck(3).ruling.reuse.own_han == 30
    assert [score.writer for score in game.reveal().scores] == ["松风"]


@pytest.mark.slow
def test_a_game_goes_on_from_where_it_was(tmp_path):
    game = Game(saved(tmp_path))
    posts = game.posts()
    assert [(post.round, post.status, post.published) for post in posts] == [
        (2, "withdrawn", False),
        (2, "pass", True),
        (2, "pass", True),
        (3, "pass", False),
    ]
    assert (game.status().open_rounds, game.copy().rounds) == ((2,), (2,))
    assert "梅雪" not in forum_text(game.night())
    assert game.configure(title="新名字").changes == ()
    assert [post.history for post in game.posts()] == [post.history for post in posts]


@pytest.mark.slow
def test_what_the_referee_had_said_outlasts_an_edit(tmp_path):
    game = Game(saved(tmp_path))
    _, struck, overruled, retargeted = (post.number for post in game.posts())
    assert game.edit(struck, received="2026-03-09 18:31").ruling.reuse.matches[0].struck
    assert game.edit(overruled, received="2026-03-09 19:01").overruled
    post = game.edit(retargeted, title="渡口")
    assert (post.round, post.ruling.post.target) == (3, "兰舟")


def test_the_tables_are_those_of_a_new_game(tmp_path):
    tables = "SELECT sql FROM sqlite_master ORDER BY name"
    with closing(sqlite3.connect(Game(saved(tmp_path)).path)) as old, game_in_memory() as new:
        assert old.execute(tables).fetchall() == new.execute(tables).fetchall()


@pytest.mark.slow
def test_a_read_only_file_is_read_and_left_alone(tmp_path):
    content = bytearray((path := saved(tmp_path)).read_bytes())
    content[18] = 3
    path.write_bytes(content)
    assert len(Game(path).posts()) == 4
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    "damage", ["DELETE FROM decisions WHERE post = 1", "UPDATE posts SET parts = '{'", "DROP TABLE exits"]
)
def test_a_damaged_file_is_refused_and_left_alone(tmp_path, refused, damage):
    content = (path := saved(tmp_path, then=damage)).read_bytes()
    with refused("damaged_game"):
        Game(path)
    assert path.read_bytes() == content


@pytest.mark.slow
def test_killing_the_migration_leaves_the_file_as_it_was(tmp_path):
    content = (path := saved(tmp_path)).read_bytes()
    command = [sys.executable, "-c", STALLED_MIGRATION, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as migrating:
        assert migrating.stdout.readline().strip() == b"stalled"
        migrating.kill()
    assert path.read_bytes() != content
    # Any program that opens the file, the first release too, plays the journal back.
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
    assert path.read_bytes() == content
    assert len(Game(path).posts()) == 4
