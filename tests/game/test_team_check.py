"""The referee's sign of a teammate's hand."""

import pytest

from tests.game.forum import hand_in, prose, thread
from textkit import Game, Library, Source

pytestmark = pytest.mark.slow

PLAYERS = ("松风", "竹影", "梅雪", "兰舟", "菊篱", "荷露", "柳烟")


def talk(aliases):
    return thread(*((f"{alias}FY", prose(600, "talk", alias)) for alias in aliases))


@pytest.fixture
def night(play):
    """竹影 has written 松风's post as well as their own."""
    game = play()
    game.import_thread(talk(PLAYERS))
    hand_in(game, "竹影", prose(800, 1, "竹影"))
    hand_in(game, "松风", prose(800, 2, "竹影"), header={"target": "荷露"})
    hand_in(game, "兰舟", prose(800, 3, "兰舟"), header={"target": "柳烟", "kind": "剑帖"})
    return game


def verdicts(check):
    return [(post.sender, post.verdict) for post in check.posts]


def test_a_ghost_written_post_comes_first_and_no_ruling_changes(night):
    before = night.backup()
    check = night.team_check()
    assert verdicts(check) == [("松风", "teammate"), ("竹影", "sender")]
    assert (check.posts[0].teammate, check.posts[0].teammates) == ("竹影", ("竹影", "梅雪"))
    assert "第 3 号帖：看不出出帖者有队友" in check.notes[0]
    assert night.backup() == before


def test_a_named_team_stands_in_for_the_roles_of_its_own_members(night):
    teams = {post.sender: post.teammates for post in night.team_check(team=["兰舟", "菊篱"]).posts}
    assert (teams["兰舟"], teams["松风"]) == (("菊篱",), ("竹影", "梅雪"))
    assert night.team_check(2, team=["菊篱FY"]).posts[0].teammates == ("菊篱",)


def test_without_roles_those_who_sent_kill_posts_are_a_team(play):
    game = play(roster="\n".join(PLAYERS))
    game.import_thread(talk(PLAYERS))
    hand_in(game, "松风", prose(800, 2, "梅雪"))
    hand_in(game, "梅雪", prose(800, 3, "梅雪"), header={"target": "荷露", "kind": "刺帖"})
    assert verdicts(game.team_check()) == [("松风", "teammate"), ("梅雪", "sender")]


def test_old_texts_under_a_real_account_stand_for_a_silent_teammate(play, tmp_path):
    game = play()
    game.import_thread(talk(alias for alias in PLAYERS if alias != "竹影"))
    post = hand_in(game, "松风", prose(800, 2, "竹影"))
    assert game.team_check(post.number).posts[0].teammate == "梅雪"
    with Library(tmp_path / "文库") as library:
        library.add(Source(author="北窗闲人", text=prose(900, "old", "竹影")))
        assert Game(game.path, library=library).team_check(post.number).posts[0].teammate == "竹影"


def test_it_is_refused_where_it_would_mean_nothing(night, refused, tmp_path):
    night.withdraw(1, "记错了")
    with refused("bad_value", "已撤回"):
        night.team_check(1)
    with refused("no_posts"):
        night.team_check(round=5)
    with refused("referee_only"):
        Game.restore(tmp_path / "copy.fy", night.copy().content).team_check()
