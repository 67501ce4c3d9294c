"""Putting a slip right, and what follows for the other rulings."""

import pytest

from tests.game.forum import REFEREE, finding, hand_in, kill_post, prose, source, thread
from textkit import Game, Library, TextkitError, forum_text

OLD = prose(400, "old")
HALF_OLD = OLD + prose(400, "fresh")
OPENING = (REFEREE, "请报到。")


@pytest.fixture
def game(play):
    game = play()
    game.close_round(1)
    return game


def failed(post):
    return post.history[-1].failed


def changed(result):
    return [(change.number, change.before, change.after) for change in result.changes]


@pytest.mark.slow
def test_a_wrong_sender_is_edited_and_the_history_stays(game, refused):
    slip = hand_in(game, "竹影", HALF_OLD, header={"codename": "彩带"}, against=[source(OLD, "老槐树")])
    assert failed(slip) == ("plagiarism", "codename")
    with refused("same_text", "更正"):
        game.submit(slip.text, sender="松风")
    mended = game.edit(slip.number, sender="松风", reason="看错了")
    assert failed(mended) == ("old_post",)
    assert [(step.action, step.detail) for step in mended.history] == [
        ("ruled", ""),
        ("edited", "出帖者：竹影 → 松风（看错了）"),
    ]
    assert "竹影 → 松风" in game.journal()[-1].text


@pytest.mark.slow
def test_entering_a_post_again_with_its_right_time_corrects_it(game):
    late = hand_in(game, received="2026-03-09 21:00")
    again = game.submit(late.text, sender="松风", received="2026-03-09 19:00")
    assert (again.corrected, again.post.number, finding(again.post, "length").limit) == (True, 1, 800)
    assert game.submit(late.text, sender="松风", received="2026-03-09 21:30").duplicate
    assert game.show(1).status == "pass"


@pytest.mark.slow
def test_the_same_text_sent_for_the_next_round_is_an_old_post(game):
    first = hand_in(game, header={"round": None})
    second = game.submit(first.text, sender="松风", received="2026-03-10 19:00").post
    assert (second.round, failed(second)) == (3, ("old_post",))


@pytest.mark.slow
def test_a_time_decides_who_copied_whom(game):
    hand_in(game, body=HALF_OLD)
    hand_in(game, "竹影", OLD + prose(400, 2), "2026-03-09 19:30")
    assert changed(game.edit(2, received="2026-03-09 18:30")) == [(1, "pass", "fail"), (2, "fail", "pass")]
    assert changed(game.withdraw(2, "记重了")) == [(1, "fail", "pass"), (2, "pass", "withdrawn")]
    assert changed(game.restore_post(2)) == [(1, "pass", "fail"), (2, "withdrawn", "pass")]


@pytest.mark.slow
def test_a_source_behind_a_withdrawn_post_still_counts(game, tmp_path):
    hand_in(game, "竹影", OLD + prose(400, 2))
    with Library(tmp_path / "文库") as library:
        library.add([source(OLD[:380], "古人")])
        hand_in(Game(game.path, library=library), body=HALF_OLD, received="2026-03-09 19:30")
    game.withdraw(1, "记错了")
    assert (failed(game.show(2)), game.show(2).ruling.reuse.matches[0].author) == (("plagiarism",), "古人")


def test_a_real_account_registered_later_makes_a_source_the_senders_own(game):
    hand_in(game, "梅雪", HALF_OLD, against=[source(OLD, "踏雪人")])
    assert "旧帖" in game.player("梅雪", accounts=["踏雪人"]).changes[0].text


@pytest.mark.slow
def test_exits_are_edited_and_the_posts_follow(game):
    post = hand_in(game)
    assert changed(game.out(["菊篱"], "voted", round=1)) == [(post.number, "pass", "fail")]
    assert changed(game.edit_exit("菊篱", round=2, cause="killed")) == [(post.number, "fail", "pass")]
    game.edit_exit("菊篱", player="荷露")
    assert [(exit.alias, exit.round) for exit in game.status(secrets=True).exits] == [("荷露", 2)]
    game.remove_exit("荷露")
    assert game.status(secrets=True).exits == ()
    assert game.journal()[-1].text == "删去出局：荷露（第 2 轮帖杀）"


def test_a_name_mended_in_the_roster_mends_the_posts(game):
    hand_in(game, header={"target": "菊离"})
    assert changed(game.player("菊篱", rename="菊离")) == [(1, "fail", "pass")]


@pytest.mark.slow
def test_an_overrule_outlasts_edits_and_rechecks_and_is_brought_up_again(game):
    number = hand_in(game, body=OLD + prose(300, 1)).number
    game.overrule(number, "pass", "事先准许")
    assert not game.edit(number, target="荷露").overrule_outdated
    post = game.recheck(number, against=[source(OLD, "古人")])
    assert (post.status, post.summary, post.overrule_outdated) == ("pass", "裁判认定通过。", True)
    assert (post.changes[0].overruled, post.steps[0].action) == (True, "confirm_overrule")
    assert not game.keep_overrule(number).overrule_outdated
    assert failed(game.drop_overrule(number)) == ("length", "plagiarism")


@pytest.mark.slow
def test_a_strike_outlasts_an_edit_and_can_be_undone(game):
    hand_in(game, body=HALF_OLD, against=[source(OLD, "古人")])
    game.recheck(1, strike=[1])
    assert game.edit(1, text=kill_post(prose(30, 5) + HALF_OLD)).status == "pass"
    assert game.recheck(1, unstrike=[1]).status == "fail"


@pytest.mark.slow
def test_a_make_up_for_an_old_post_kills_nobody(game):
    hand_in(game, body=HALF_OLD)
    game.publish()
    game.out(["菊篱"], "killed")
    void = game.recheck(1, against=[source(OLD, "松风")])
    assert [(step.action, step.aliases) for step in void.steps] == [("revive", ("菊篱",))]
    game.revive(["菊篱"])
    make_up = game.submit(f"【第2轮杀帖】代号：彩带\n\n{prose(1200, 2)}", sender="松风").post
    assert (make_up.status, make_up.sample, make_up.steps) == ("pass", True, ())
    night = game.publish()
    assert (night.posts[0].target, night.exits) == (None, ())
    assert "已判无效" in forum_text(night)
    assert "不杀人" in forum_text(night)


@pytest.mark.slow
def test_a_make_up_is_one_no_more_once_its_draft_is_withdrawn(game):
    hand_in(game, body=HALF_OLD, against=[source(OLD, "松风")])
    assert failed(hand_in(game, received="2026-03-09 19:30")) == ("length",)
    game.withdraw(1, "贴错了文件")
    assert (game.show(2).status, game.show(2).sample) == ("pass", False)


@pytest.mark.slow
def test_a_post_taken_for_a_revision_is_set_apart(game):
    hand_in(game)
    assert hand_in(game, received="2026-03-09 19:30").replaces == 1
    assert "不再被别的帖取代" in game.edit(2, separate=True).changes[0].text
    assert game.edit(2, replaces=1).replaces == 1


def test_a_withdrawn_check_in_is_imported_again(game):
    floors = thread(OPENING, ("松风FY", prose(300, 1)))
    game.withdraw(game.check_in(floors).rows[0].number, "点错了")
    game.player("桂香", add=True)
    assert game.check_ins().rows == ()
    assert [(row.number, row.status) for row in game.check_in(floors).rows] == [(1, "pass")]


def test_a_name_mapping_is_made_corrected_and_removed(game):
    def checked_in():
        return [row.alias for row in game.check_ins().rows], [
            p.alias for p in game.status().players if p.known_han
        ]

    assert game.check_in(thread(OPENING, ("菊离FY", prose(300, 1)))).thread.strangers[0].near == "菊篱"
    for alias, expected in (("荷露", ["荷露"]), ("菊篱", ["菊篱"]), (None, []), ("菊篱", ["菊篱"])):
        game.read_as("菊离", alias)
        assert checked_in() == (expected, expected)
    assert game.import_thread(thread(("菊离FY", prose(50, 2)), OPENING)).added == 1


def test_a_player_added_late_gets_their_check_in(game):
    game.check_in(thread(OPENING, ("桂香FY", prose(300, 1))))
    game.roster(["桂香"])
    assert [row.alias for row in game.check_ins().rows] == ["桂香"]


def test_a_check_in_is_edited_like_any_post(game):
    game.check_in(thread(OPENING, ("松风FY", prose(200, 1))))
    assert game.edit(1, text=prose(300, 1)).status == "pass"
    assert game.edit(1, sender="竹影").sender == game.check_ins().rows[0].alias == "竹影"


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"sender": "无此人"},
        {"received": "昨天"},
        {"round": 0},
        {"replaces": 1},
        {"clear": ["text"]},
        {"clear": "sender"},
        {"text": 7},
        {"complained": "2026-03-09 22:00"},
        {"kind": "报到帖", "clear": ["sender"]},
    ],
    ids=repr,
)
def test_a_bad_edit_gets_a_message_and_changes_nothing(game, options):
    post = hand_in(game)
    with pytest.raises(TextkitError):
        game.edit(1, **options)
    assert game.show(1) == post


@pytest.mark.slow
def test_the_archive_follows_corrections_and_keeps_a_voided_posts_new_text(game, tmp_path):
    hand_in(game, body=HALF_OLD, against=[source(OLD, "松风")])
    hand_in(game, body=prose(1200, 2), received="2026-03-10 09:00")
    wrong = hand_in(game, "竹影", prose(800, 3))
    game.import_thread(thread(OPENING, ("荷露FY", prose(80, 4))))
    game.reveal()
    with Library(tmp_path / "文库") as library:
        assert (game.archive(library).chats, len(library)) == (1, 4)
        assert [library.find_reuse(text, "老槐树").own for text in (OLD, prose(400, "fresh"))] == [0, 1]
        game.edit(wrong.number, sender="梅雪")
        assert game.archive(library).removed == 1
        assert library.find_reuse(prose(800, 3)).matches[0].author == "梅雪"
        game.withdraw(wrong.number, "不是本局的")
        game.archive(library)
        assert library.find_reuse(prose(800, 3)).matches == ()


def test_an_empty_reveal_ends_no_game_and_a_reveal_can_be_taken_back(play, game, refused):
    mine = play(keeper="player")
    mine.record(kill_post(prose(800, 1)))
    for empty in (mine, game):
        with refused("nothing_to_reveal"):
            empty.reveal()
    mine.reveal({"彩带": "松风"})
    assert (mine.status().revealed, mine.unreveal().revealed) == (True, False)


def test_a_doubt_about_an_earlier_games_alias_outlasts_an_edit(game):
    post = hand_in(game, body=HALF_OLD, against=[source(OLD, "去年的马甲FY")])
    assert (post.status, game.edit(post.number, received="2026-03-09 19:01").status) == ("review", "review")


@pytest.mark.slow
def test_a_librarys_linked_names_are_followed_when_it_is_not_at_hand(game, tmp_path):
    with Library(tmp_path / "library") as library:
        library.add([source(OLD, "去年的马甲FY")])
        library.link_aliases(["去年的马甲FY", "老槐树"])
        post = hand_in(Game(game.path, library=library), body=HALF_OLD)
    assert failed(post) == failed(game.edit(post.number, received="2026-03-09 19:01")) == ("old_post",)
    game.player("梅雪", accounts=["老槐树"])
    assert failed(game.show(post.number)) == ("plagiarism",)
    assert failed(game.edit(post.number, sender="梅雪", codename="春兰")) == ("old_post",)
