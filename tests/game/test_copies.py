"""What is published, the player's copy of it, and taking in a newer one."""

import pytest

from tests.game.forum import REFEREE, hand_in, kill_post, prose, source, thread
from textkit import Game, forum_text

OPENING = (REFEREE, "请报到。")
EDITED = "\n[此贴子已经被作者于2026-3-7 9:00:00编辑过]"
PLAYERS = ("松风", "竹影", "梅雪", "兰舟", "菊篱", "荷露", "柳烟")


@pytest.fixture
def game(play):
    game = play()
    game.close_round(1)
    return game


def holds(game, words):
    return words.encode() in game.copy().content


def opened(game, tmp_path):
    return Game.restore(tmp_path / "我的.fy", game.copy().content)


@pytest.mark.slow
def test_nothing_reaches_players_until_it_is_published(game):
    hand_in(game, body=prose(800, 1))
    game.out(["菊篱"], "killed")
    assert not game.preview().published
    assert (game.night(2).posts, game.night(2).exits, game.status(published_only=True).exits) == ((), (), ())
    assert (holds(game, prose(800, 1)[:20]), game.copy().withheld) == (False, 1)

    assert game.preview().posts == game.publish().posts == game.night().posts
    assert (holds(game, prose(800, 1)[:20]), len(game.status().exits)) == (True, 1)
    game.unpublish(2)
    assert not holds(game, prose(800, 1)[:20])


@pytest.mark.slow
def test_a_changed_ruling_waits_to_be_published_again(game):
    hand_in(game, body=prose(800, 1))
    game.publish()
    (change,) = game.recheck(1, against=[source(prose(800, 1), "古人")]).changes
    game.out(["松风"], "penalty")
    assert (change.published, game.night().posts[0].status, game.night().exits) == (True, "pass", ())
    assert game.tonight().rounds[0].unpublished == (1,)
    assert game.publish().posts[0].status == game.night().posts[0].status == "fail"


@pytest.mark.slow
def test_senders_are_published_once(game):
    hand_in(game)
    assert "松风" in forum_text(game.publish(reveal=True))
    assert "松风" not in forum_text(game.publish()) + forum_text(game.night())


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["——松风FY", "\n松风", "另外我是松风。", "那天松 风也在。"])
def test_a_copy_carries_no_signature(game, tmp_path, ending):
    hand_in(game, body=prose(800, 1) + ending)
    game.overrule(1, "pass", "松风说可以", announce=True)
    game.publish()
    (post,) = opened(game, tmp_path).posts()
    assert prose(800, 1)[:700] in post.text
    assert "松风" not in repr(post).replace(" ", "") + post.text.replace(" ", "")


@pytest.mark.slow
def test_a_copy_masks_the_same_names_whoever_the_sender_is(play, tmp_path):
    def copied(sender):
        game = play(roster="\n".join(PLAYERS))
        game.submit(kill_post(prose(800, 1) + "松风和竹影都来了。"), sender=sender)
        game.publish(2)
        (post,) = Game.restore(tmp_path / sender, game.copy().content).posts()
        return post.text, post.ruling, post.status

    assert copied("松风") == copied("竹影") == copied("荷露")


@pytest.mark.slow
def test_a_copy_carries_no_real_name_and_no_text_edited_away(game):
    secret = prose(300, 2)
    game.check_in(thread(OPENING, ("荷露FY", prose(300, 1) + "老槐树是谁？"), ("柳烟FY", secret)))
    game.check_in(
        thread(OPENING, ("荷露FY", prose(300, 1) + "老槐树是谁？"), ("柳烟FY", prose(300, 3) + EDITED))
    )
    talk = thread(
        OPENING, ("菊篱FY", "我看北窗 闲人像杀手。"), ("踏雪人", "登错号了。"), start="2026-03-08 10:00:00"
    )
    game.import_thread(talk, read_as={"踏雪人": "梅雪"})
    assert [words for words in ("老槐树", "闲人", "踏雪人", secret[:20]) if holds(game, words)] == []
    assert holds(game, "像杀手")
    assert holds(game, prose(300, 3)[:20])


def test_an_account_registered_after_publishing_is_masked_too(game):
    hand_in(game, body=prose(800, 1) + "踏雪人来过。")
    game.overrule(1, "pass", "踏雪人作证", announce=True)
    game.publish()
    game.player("梅雪", accounts=["踏雪人"])
    assert not holds(game, "踏雪人")
    assert "踏雪人" not in repr(game.night())


@pytest.mark.slow
def test_a_newer_copy_keeps_the_players_notes_and_guesses(game, tmp_path, refused):
    game.check_in(thread(OPENING, *((f"{p}FY", prose(600, "in", p)) for p in PLAYERS)))
    first = hand_in(game, body=prose(800, 2, "松风"))
    slip = hand_in(game, "梅雪", prose(800, 2, "梅雪"), header={"target": "柳烟"})
    game.publish()
    game.out(["菊篱", "柳烟"], "killed")
    old = game.copy().content
    mine = Game.restore(tmp_path / "我的.fy", old)
    mine.who()
    number = next(post.number for post in mine.posts() if post.ruling.post.codename == "彩带")
    mine.note("像是松风", number=number)
    mine.note("话很少", alias="荷露")
    mine.import_thread(thread(OPENING, ("兰舟FY", prose(90, 7)), start="2026-03-10 08:00:00"))
    mine.record(kill_post(prose(800, 3, "竹影"), "鲜花", "兰舟", round=3))

    game.withdraw(slip.number, "不该发")
    game.revive(["柳烟"])
    game.player("荷露", rename="荷香")
    game.record_vote(["梅雪"])
    hand_in(game, "竹影", prose(800, 3, "竹影"), "2026-03-10 19:00", {"round": 3, "target": "兰舟"})
    hand_in(game, "松风", prose(800, 3, "松风"), "2026-03-10 19:10", {"round": 3, "target": "柳烟"})
    game.publish()
    game.reveal({str(first.number): "松风"}, partial=True)

    taken = mine.take_in(game.copy().content)
    assert (taken.rounds, taken.added, taken.withdrawn) == ((2, 3), 1, 1)
    assert [(note.alias, note.number) for note in mine.notes()] == [(None, number), ("荷香", None)]
    assert [(score.number, score.writer) for score in mine.score().scores] == [(number, "松风")]
    assert [p.exit for p in mine.status().players] == [p.exit for p in game.status().players]
    assert next(p.known_han for p in mine.status().players if p.alias == "兰舟") == 690
    assert (mine.status().round, mine.night(3).posts) == (3, game.night(3).posts)

    again = mine.take_in(game.copy().content)
    assert (again.added, again.updated, again.withdrawn, again.floors, again.exits) == (0, 0, 0, 0, ())
    with refused("older_copy"):
        mine.take_in(old)


@pytest.mark.slow
def test_a_guess_at_a_voided_post_counts_for_its_make_up(game, tmp_path):
    game.check_in(thread(OPENING, *((f"{p}FY", prose(600, "in", p)) for p in PLAYERS)))
    number = hand_in(game, body=prose(800, 2, "松风")).number
    game.publish()
    mine = opened(game, tmp_path)
    mine.who()
    game.overrule(number, "fail", "博客上有", rule="旧帖")
    hand_in(game, body=prose(1200, 3, "松风"), received="2026-03-10 09:00")
    game.publish()
    mine.take_in(game.copy().content)
    assert [(post.sample, post.replaced_by is None) for post in mine.posts()] == [
        (False, False),
        (True, True),
    ]
    assert len(mine.reveal({"彩带": "松风"}).scores) == 1


def test_only_a_copy_of_the_same_game_is_taken_in(game, play, tmp_path, refused):
    mine = opened(game, tmp_path)
    for content, code in [
        (play().copy().content, "other_game"),
        (game.backup(), "not_a_copy"),
        (b"", "not_a_game"),
        ("名单".encode() * 99, "not_a_game"),
        ("副本", "bad_type"),
    ]:
        with refused(code):
            mine.take_in(content)
    with refused("player_only"):
        game.take_in(game.copy().content)
    with refused("other_game"):
        play(keeper="player", roster="甲\n乙\n丙").take_in(game.copy().content)


@pytest.mark.slow
def test_a_game_that_the_player_began_takes_a_copy_in(game, play):
    floors = thread(OPENING, ("松风FY", prose(300, 1)))
    game.check_in(floors)
    hand_in(game, body=prose(800, 2))
    game.publish()
    mine = play(keeper="player")
    mine.check_in(floors)
    mine.record(kill_post(prose(800, 2)))
    assert mine.take_in(game.copy().content).added == 0
    assert (len(mine.posts()), len(mine.posts(0))) == (1, 1)


def test_the_referee_sees_an_exit_at_once_and_players_when_its_round_has_ended(game):
    hand_in(game)
    hand_in(game, "竹影", received="2026-03-10 19:00", header={"round": 3, "target": "荷露"})
    game.out(["菊篱"], "killed", round=2)
    game.out(["荷露"], "killed", round=3)

    def out(**options):
        return [exit.alias for exit in game.status(**options).exits]

    assert (out(), out(published_only=True), out(secrets=True)) == (["菊篱"], [], ["菊篱", "荷露"])
    game.record_vote(["柳烟"], round=2)
    assert out(published_only=True) == ["菊篱", "柳烟"]


def test_the_victim_of_a_withdrawn_post_stays_secret(game):
    post = hand_in(game)
    game.out(["菊篱"], "killed")
    game.withdraw(post.number, "记错了")
    assert game.status(published_only=True).exits == game.night(2).exits == ()


def test_a_post_that_was_turned_back_keeps_its_target_secret(game):
    short = hand_in(game, body=prose(700, "short"))
    assert "菊篱" not in forum_text(game.publish(2))
    game.edit(short.number, text=kill_post(prose(800, "short")))
    assert "菊篱" in forum_text(game.publish(2))
    game.overrule(short.number, "fail", "是报表", rule="language")
    assert "菊篱" in forum_text(game.publish(2))
    assert game.preview(2).published


def test_clearing_a_private_doubt_is_not_announced(game):
    post = hand_in(game, body=prose(400, "a") + "窗外一片竹影。" + prose(400, "b"))
    before = forum_text(game.preview(2))
    assert post.status == "review"
    game.overrule(post.number, "pass", "只是写景")
    assert forum_text(game.publish(2)) == before


def test_words_posted_from_a_real_account_stay_out_of_the_copy(game):
    slip, chat = prose(320, "wrong account"), prose(30, "chat")
    game.check_in(
        thread((REFEREE, "请报到。"), ("老槐树", slip), ("竹影FY", chat)), read_as={"老槐树": "松风"}
    )
    content = game.copy().content
    assert (slip[:20].encode() in content, chat[:20].encode() in content) == (False, True)
    assert [row.status for row in game.check_ins().rows if row.alias == "松风"] == ["pass"]


def test_a_published_count_names_no_real_account(play):
    game = play()
    game.read_as("老槐树", "松风")
    floors = [
        (REFEREE, "请投票。"),
        ("老槐树", "票：菊篱FY"),
        ("荷露FY", "票：北窗闲人FY"),
        ("柳烟FY", "票：菊篱FY"),
    ]
    counted = game.votes(thread(*floors, start="2026-03-08 21:30:00"))
    assert counted.tally.votes["菊篱"] == 1
    assert [name for name in ("老槐树", "北窗闲人") if name in repr(counted)] == []


def test_a_file_that_is_no_game_is_not_restored(tmp_path, refused):
    with refused("not_a_game"):
        Game.restore(tmp_path / "new.fy", "马甲\n松风\n".encode() * 50)
    assert list(tmp_path.iterdir()) == []


def test_verdicts_on_check_ins_wait_to_be_published(play, tmp_path):
    game = play()
    game.check_in(thread(OPENING, ("松风FY", prose(320, "a")), ("竹影FY", prose(100, "b"))))

    def seen(name):
        copy = Game.restore(tmp_path / name, game.copy().content)
        assert sum(player.known_han for player in copy.status().players) == 420
        looking_in = [
            player.check_in for player in game.status(published_only=True).players if player.check_in
        ]
        return looking_in, len(game.night(0).missing), [row.status for row in copy.check_ins().rows]

    assert seen("before.fy") == ([], 0, ["pass"])
    assert [step.action for step in game.tonight().steps[:3]] == ["check_in", "publish", "open_round"]
    game.publish(0)
    game.overrule(2, "pass", "另一半在下一页")
    assert seen("after.fy") == (["pass", "fail"], 5, ["pass", "fail"])


@pytest.mark.slow
def test_a_post_from_one_who_is_out_is_announced_only_if_it_had_gone_up(game):
    hand_in(game, "兰舟")
    game.publish(2)
    hand_in(game)
    game.out(["兰舟", "松风"], "voted", round=1)
    assert [(post.codename, post.status) for post in game.publish(2).posts] == [("盛世", "fail")]
    assert game.preview(2).published


@pytest.mark.slow
def test_the_texts_to_put_up_are_published_passed_and_unsigned(game):
    body = prose(400, "a") + "荷露在桥头等着。" + prose(400, "b")
    post = hand_in(game, body=body + "——松风FY")
    hand_in(game, "梅雪", body=prose(400, "c") + "梅雪路过。" + prose(400, "d"))
    game.overrule(post.number, "pass", "署名会遮去")
    assert game.texts(2).posts == ()
    game.publish(2)
    (text,), withheld = game.texts().posts, game.texts().withheld
    assert (text.body.rstrip("—□"), text.codename, text.target, withheld) == (body, "彩带", "菊篱", 1)
    game.edit(post.number, text=kill_post(prose(800, "new")))
    assert game.texts().posts == ()


def test_a_newer_copy_takes_back_words_given_to_the_wrong_player(game, tmp_path):
    game.import_thread(thread(OPENING, ("路人", prose(50, "chat"))), read_as={"路人": "松风"})
    mine = opened(game, tmp_path)
    mine.import_thread(thread(OPENING, ("松风FY", prose(20, "seen by me")), start="2026-03-07 20:00:00"))
    game.read_as("路人", "竹影")
    mine.take_in(game.copy().content)
    known = {player.alias: player.known_han for player in mine.status().players}
    assert (known["松风"], known["竹影"]) == (20, 50)
