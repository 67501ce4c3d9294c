import pytest

from tests.game.forum import REFEREE, kill_post, new_game, prose, source, thread
from textkit.game.guessing.who import who
from textkit.game.players.exits import mark_out
from textkit.game.players.threads import import_check_ins
from textkit.game.posts.submissions import record, submit
from textkit.game.publishing.archive import archive
from textkit.game.publishing.night import publish
from textkit.game.publishing.player_copy import player_copy
from textkit.game.publishing.reveal import reveal, scorecard
from textkit.game.store.file import save_new
from textkit.reuse.library.library import Library

pytestmark = pytest.mark.slow

PLAYERS = ("松风", "竹影", "梅雪", "兰舟", "菊篱", "荷露", "柳烟")


def checked_in(game):
    import_check_ins(game, thread((REFEREE, "请报到。"), *((f"{p}FY", prose(600, "in", p)) for p in PLAYERS)))
    return game


def send(game, writer, codename, round=2, han=800):
    text = kill_post(prose(han, (round, codename), writer), codename, round=round)
    return submit(game, text, sender=writer).post


@pytest.fixture
def played(game):
    send(checked_in(game), "松风", "彩带")
    send(game, "梅雪", "春兰")
    return game


def suspects(guesses):
    return {hand.codename: [suspect.author for suspect in hand.attribution.ranking] for hand in guesses.hands}


def test_who_ranks_the_living_by_their_known_text(played):
    mark_out(played, ["柳烟"], "voted", round=1)
    mark_out(played, ["荷露"], "voted", round=2)
    mark_out(played, ["兰舟"], "killed", round=2)
    ranked = suspects(who(played, exclude=["竹影FY"]))
    assert (ranked["彩带"][0], ranked["春兰"][0]) == ("松风", "梅雪")
    assert {"柳烟", "荷露", "竹影", "兰舟"} & set(ranked["彩带"]) == {"兰舟"}
    assert "荷露" in suspects(who(played, round=2))["彩带"]


def test_who_is_blind_to_the_senders_and_to_who_holds_a_codename(played, tmp_path):
    mark_out(played, ["松风"], "voted", round=2)
    send(played, "竹影", "彩带", round=3, han=900)
    for round in (2, 3):
        publish(played, round)
    assert who(played) == who(save_new(tmp_path / "copy.fy", player_copy(played).content))


def test_a_codenames_posts_are_pooled_unless_it_is_shared(played):
    send(played, "松风", "彩带", round=3)
    assert [hand.posts for hand in who(played).hands] == [1, 1]  # An early post waits for its round.
    assert who(played, round=3).hands[0].posts == 2
    assert who(played, round=3, shared=["彩带"]).hands[0].posts == 1


def test_the_scorecard_counts_the_first_guess_and_none_after_the_reveal(played, refused):
    with refused("not_revealed"):
        scorecard(played)
    who(played, exclude=["松风"])
    who(played, forget=["松风"])
    unguessed = send(played, "竹影", "鲜花", round=3)
    card = reveal(played)
    assert [(score.writer, score.rank) for score in card.scores] == [("松风", None), ("梅雪", 1)]
    assert (card.right, card.right_at_last) == (1, 2)
    assert [post.number for post in card.unscored] == [unguessed.number]
    who(played)
    assert scorecard(played) == card


def test_a_partial_reveal_shows_no_other_sender(played, refused, tmp_path):
    who(played)
    with refused("bad_value", "是松风交的"):
        reveal(played, {"彩带": "竹影"}, partial=True)
    card = reveal(played, {"彩带": "松风"}, partial=True)
    assert ([score.writer for score in card.scores], card.unscored) == (["松风"], ())
    with Library(tmp_path / "library") as library, refused("not_revealed"):
        archive(played, library)


def test_a_player_names_the_writers_by_codename_or_number(tmp_path, refused):
    game = checked_in(new_game(tmp_path, keeper="player"))
    with refused("no_posts", "记下"):
        who(game)
    for round, writer in ((2, "松风"), (3, "竹影")):
        last = record(game, kill_post(prose(800, round, writer), round=round)).posts[0].post
        who(game, shared=["彩带"])
    with refused("no_such_post"):
        reveal(game, {"彩代": "松风"})
    card = reveal(game, {str(last.number): "竹影", "彩带": "松风FY"})
    assert [(score.writer, score.rank) for score in card.scores] == [("松风", 1), ("竹影", 1)]


def test_a_read_only_game_still_answers(played):
    content = bytearray(played.path.read_bytes())
    content[18] = 3
    played.path.write_bytes(content)
    assert who(played).notices[-1].code == "not_recorded"


def test_posts_go_into_the_library_under_their_true_writers(played, tmp_path):
    stolen = prose(800, "stolen")
    submit(played, kill_post(stolen, "鲜花"), sender="竹影", against=[source(stolen, "古人")])
    reveal(played)
    with Library(tmp_path / "library") as library:
        assert archive(played, library).added == 9
        assert (archive(played, library).added, len(library)) == (0, 9)
        assert library.find_reuse(prose(800, (2, "彩带"), "松风"), "老槐树").own == 1
        assert library.find_reuse(stolen).matches == ()
