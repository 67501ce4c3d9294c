"""A player's guesses from round to round: what is remembered, and what never reaches the forum."""

import pytest

from tests.game.forum import REFEREE, hand_in, kill_post, prose, thread
from textkit import Library, Source, forum_text

pytestmark = pytest.mark.slow

PLAYERS = ("松风", "竹影", "梅雪", "兰舟", "菊篱", "荷露", "柳烟")
ALIASES = "\n".join(f"{alias}FY" for alias in PLAYERS)
TALK = thread(*((f"{alias}FY", prose(300, "talk", alias)) for alias in PLAYERS))


def post(game, writer, codename, round):
    text = kill_post(prose(400, (codename, round), writer), codename, "柳烟", round)
    return game.record(text).posts[0].post.number


def ranked(guesses):
    return {one.author for hand in guesses.hands for one in hand.attribution.ranking}


@pytest.fixture
def mine(play):
    game = play(roster=ALIASES, keeper="player")
    game.import_thread(TALK)
    post(game, "松风", "彩带", 1)
    return game


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path / "文库") as opened:
        opened.add(Source(author=name, text=prose(400, "old", name)) for name in ("老周", "老吴"))
        yield opened


@pytest.mark.parametrize("wrapped", [str, lambda text: thread((REFEREE, text), ("松风FY", "看看。"))])
def test_a_night_pasted_in_one_box_or_floor_is_all_recorded_once(mine, wrapped):
    codenames = ["彩带", "鲜花", "春兰"]
    night = "\n\n".join(kill_post(prose(200, name), name, "荷露") for name in codenames)
    recorded = mine.record(wrapped(night))
    assert [(each.post.ruling.post.codename, each.post.ruling.counts.han) for each in recorded.posts] == [
        (name, 200) for name in codenames
    ]
    assert all("另有 1 楼" in note for note in recorded.notes)
    mine.record(wrapped(night))
    assert len(mine.posts(2)) == 3


def test_exclusions_hold_in_later_rounds_until_forgotten_and_never_show(mine):
    mine.who(exclude=["竹影FY"])
    post(mine, "梅雪", "春兰", 2)
    later = mine.who(exclude=["兰舟"])
    assert not ranked(later) & {"竹影", "兰舟"}
    freed = mine.who(forget=["竹影", "兰舟"])
    assert ranked(freed) >= {"竹影", "兰舟"}
    assert forum_text(later) == forum_text(freed)


def test_notes_follow_a_renamed_player_and_stay_out_of_a_copy(mine, tmp_path):
    mine.who(exclude=["竹影"], shared=["彩带"])
    mine.player("竹影", rename="竹韵")
    assert (mine.guess_notes().exclude, mine.guess_notes().shared) == (("竹韵",), ("彩带",))
    copy = type(mine).restore(tmp_path / "copy.fy", mine.copy().content).guess_notes()
    assert (copy.exclude, copy.shared) == ((), ())


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"exclude": PLAYERS}, "no_candidates"),
        ({"exclude": ["竹影"], "forget": ["无名"]}, "unknown_player"),
        ({"exclude": ["竹影"], "hunches": {"松风": "老周"}}, "bad_usage"),
    ],
)
def test_a_refused_guess_remembers_nothing(mine, refused, asked, code):
    with refused(code):
        mine.who(**asked)
    assert (mine.guess_notes().exclude, mine.guess_notes().hunches) == ((), {})


def test_a_shared_codename_stays_unpooled(mine):
    post(mine, "竹影", "彩带", 2)
    assert [mine.who(**asked).hands[0].posts for asked in ({}, {"shared": ["彩带"]}, {})] == [2, 1, 1]


def test_a_hunch_is_kept_moves_to_another_alias_and_outlives_its_library(mine, library):
    lent = type(mine)(mine.path, library=library)
    lent.who(hunches={"松风": "老周", "梅雪": "老吴"})
    lent.who(hunches={"竹影": "老周"})
    assert mine.guess_notes().hunches == {"梅雪": "老吴", "竹影": "老周"}
    assert any("已计入你对梅雪、竹影" in notice.message for notice in lent.who().notices)
    for guesses in (mine.who(), lent.who(regulars=False)):
        assert any("这次没有用上" in notice.message for notice in guesses.notices)


def test_a_writer_shown_by_the_mirror_informs_later_rounds_and_earns_no_score(mine):
    mine.reveal({"彩带": "松风"}, partial=True)
    post(mine, "松风", "彩带", 2)
    number = post(mine, "松风", "鲜花", 2)
    hands = {hand.codename: hand for hand in mine.who().hands}
    assert (hands["彩带"].revealed, "松风" in hands["鲜花"].excluded) == ("松风", True)
    assert [score.number for score in mine.reveal({"彩带": "松风", "鲜花": "竹影"}).scores] == [number]


def test_once_the_revealed_writer_is_out_only_the_new_post_is_a_riddle(mine):
    mine.reveal({"彩带": "松风"}, partial=True)
    post(mine, "松风", "彩带", 2)
    mine.out(["松风"], "voted", round=2)
    post(mine, "竹影", "彩带", 3)
    assert [(hand.posts, hand.revealed, hand.accused) for hand in mine.who().hands] == [(1, None, "竹影")]


def test_a_revealed_post_is_a_sample_though_its_codename_posts_no_more(mine):
    post(mine, "松风", "鲜花", 2)

    def known_han():
        ranking = mine.who(joint=False).hands[0].attribution.ranking
        return next(one.known_han for one in ranking if one.author == "松风")

    before = known_han()
    mine.reveal({"彩带": "松风"}, partial=True)
    assert known_han() > before + 300


def test_a_referees_forum_text_has_only_what_is_published(play):
    game = play()
    game.import_thread(TALK)
    hand_in(game, "松风", prose(800, 1, "松风"))
    assert (len(game.who().hands), "彩带" in forum_text(game.who())) == (1, False)
    game.publish(2)
    published = forum_text(game.who())
    hand_in(game, "竹影", prose(800, 2, "竹影"), header={"target": "荷露"})
    assert (len(game.who().hands), forum_text(game.who())) == (2, published)
    assert "彩带" in published
