"""Where the game is, what is due, and the votes that move it on."""

from dataclasses import replace

import pytest

from tests.game.forum import REFEREE, ROSTER, hand_in, poll, prose, source, thread
from textkit import forum_text, read
from textkit.game.players.threads import import_check_ins
from textkit.game.rounds.votes import count_votes
from textkit.game.store.file import GameFile

EVENING, MORNING, NOON = "2026-03-09 18:00", "2026-03-10 09:00", "2026-03-10 12:00"
TIED = {"松风": "兰舟", "竹影": "兰舟", "梅雪": "兰舟", "兰舟": "松风", "荷露": "松风", "菊篱": "荷露"}


@pytest.fixture
def second(play):
    """Round 1 is over, and 柳烟 was voted out in it."""
    game = play()
    game.out(["柳烟"], "voted")
    return game


def failed(post):
    return post.history[-1].failed


def actions(game, now):
    return [(step.action, step.round) for step in game.tonight(now=now).steps]


@pytest.mark.slow
def test_an_early_post_stays_secret_and_moves_nothing(play):
    game = play(rules="grand54")
    hand_in(game, received="2026-03-08 20:00", header={"round": 1, "target": "荷露"})
    hand_in(game, "竹影", received="2026-03-09 10:30")
    assert game.status().round == 0
    night = game.publish()
    assert (night.round, "菊篱" in forum_text(night), game.copy().rounds) == (1, False, (1,))
    exits = game.out(["荷露"], "killed").exits + game.out(["柳烟"], "penalty").exits
    assert [exit.round for exit in exits] == [1, 1]
    assert game.status().open_rounds == (1,)


@pytest.mark.parametrize(("received", "round"), [("2026-03-08 22:00", 0), ("2026-03-09 19:40", 2)])
def test_a_round_without_posts_is_passed_over_only_once_the_next_is_due(play, received, round):
    game = play()
    hand_in(game, received=received)
    assert game.publish().round == round


def test_what_to_publish_is_asked_where_there_is_no_clock_to_go_by(play, refused):
    game = play()
    hand_in(game, received=None)
    with refused("round_unclear"):
        game.publish()
    assert len(game.publish(2).posts) == 1


@pytest.mark.parametrize("cause", ["killed", "voted", "penalty"])
def test_an_exit_in_a_mistyped_round_does_not_move_the_game(second, cause):
    assert "写错" in second.out(["荷露"], cause, round=5).notes[0]
    assert second.status().round == 2
    second.revive(["荷露"])
    assert second.status().round == 2


@pytest.mark.slow
def test_posts_without_a_round_go_to_the_one_that_is_taking_posts(play, refused):
    game = play(first_night=None)
    game.out(["柳烟"], "voted")
    assert hand_in(game, received=None, header={"round": None}).round == 2
    game.publish()
    with refused("round_unclear", "第 2 轮还是第 3 轮"):
        hand_in(game, "竹影", received=None, header={"round": None})
    game.out(["荷露"], "voted")
    assert hand_in(game, "竹影", received=None, header={"round": None}).round == 3


def test_after_a_pause_the_round_is_asked(second, refused):
    with refused("round_unclear"):
        hand_in(second, received="2026-03-12 19:00", header={"round": None})
    second.set_schedule(2, night="2026-03-12")
    assert hand_in(second, received="2026-03-12 19:00", header={"round": None}).round == 2


@pytest.mark.slow
def test_a_withdrawn_post_dates_no_round(play):
    game = play(first_night=None)
    slip = hand_in(game, received="2026-03-02 19:00")
    real = hand_in(game, "竹影")
    assert failed(real) == ("length", "deadline")
    assert [change.after for change in game.withdraw(slip.number, "试一试").changes] == ["withdrawn", "pass"]
    assert str(game.schedule().rounds[1].night) == "2026-03-09"


@pytest.mark.slow
def test_rounds_overlap_until_the_earlier_vote_is_recorded(second):
    hand_in(second)
    second.publish()
    hand_in(second, "竹影", received="2026-03-10 19:00", header={"round": 3, "target": "荷露"})
    second.publish(3)
    assert second.status().open_rounds == (2, 3)
    assert second.out(["梅雪"], "voted").exits[0].round == 2
    assert second.status().open_rounds == (3,)


def test_the_vote_is_wound_up_before_the_next_round_gets_exits(second):
    second.publish(2)
    exits = [
        second.out([alias], cause).exits[0]
        for alias, cause in (("荷露", "voted"), ("菊篱", "voted"), ("梅雪", "penalty"))
    ]
    assert ([exit.round for exit in exits], second.status().round) == ([2, 2, 2], 3)


def test_opening_and_closing_by_hand_and_taking_it_back(play, refused):
    game = play()
    assert [round.state for round in game.open_round(4).rounds[2:5]] == ["closed", "open", "ahead"]
    game.close_round()
    assert game.status().open_rounds == (5,)
    with refused("bad_value", "还没有开始"):
        game.close_round(7)
    game.open_round(4)
    assert game.status().open_rounds == (4,)
    game.reset_round(4)
    assert game.status().round == 0


def test_the_schedule_ends_in_the_reveal(play):
    game = play()
    game.open_round(7)
    game.out(["松风"], "voted")
    assert (game.status().round, actions(game, NOON)) == (7, [("reveal", None)])


@pytest.mark.slow
def test_only_the_living_with_the_right_role_may_post(play):
    game = play(rules="grand54", roster=ROSTER + "桂香,猎手,惊蛰,\n")
    game.out(["兰舟"], "voted", round=1)
    assert failed(hand_in(game, "兰舟", header={"kind": "剑帖"})) == ("sender",)
    rescue = game.submit(f"【第2轮仙草帖】救菊篱FY\n\n{prose(800, 1)}", sender="荷露").post
    assert failed(rescue) == ("sender",)
    hunter = hand_in(game, "桂香", received=None, header={"codename": "惊蛰", "round": 3})
    assert failed(hunter) == ("schedule",)
    assert "游侠" not in repr(game.preview(2))
    assert "已经出局" not in repr(game.preview(2))

    assert [change.after for change in game.set_schedule(3, posts=["猎手贴", "杀刺"]).changes] == ["pass"]
    assert [change.after for change in game.revive(["兰舟"]).changes] == ["pass"]


@pytest.mark.slow
def test_a_post_beyond_a_schedule_that_applies_is_for_the_referee(second):
    hand_in(second)
    hand_in(second, "梅雪", received="2026-03-09 19:05")
    third = hand_in(second, "竹影", received="2026-03-09 19:10")
    assert (third.status, "7 人" in second.schedule().notes[0]) == ("pass", True)
    changes = second.set_schedule(2, seats=1).changes
    assert [(change.number, change.after) for change in changes] == [(third.number, "review")]
    assert second.tonight(now=EVENING).rounds[0].posts[-1].state == "extra"
    assert second.set_schedule(2, reset=True).changes[0].after == "pass"


def test_a_living_teammates_codename_points_to_a_swap(second):
    post = hand_in(second, header={"codename": "鲜花"})
    swap = next(finding for finding in post.ruling.findings if finding.rule == "swap")
    assert (swap.status, "两人都出局" in swap.remedy) == ("review", True)
    second.out(["竹影"], "voted", round=1)
    assert second.show(post.number).status == "pass"


@pytest.mark.parametrize(("now", "state"), [(EVENING, "waiting"), (MORNING, "late"), (NOON, "missed")])
def test_tonight_shows_what_is_due_and_what_has_come(second, now, state):
    second.out(["兰舟"], "penalty", round=1)
    hand_in(second)
    tonight, next_round = second.tonight(now=now).rounds
    assert [(post.kind, post.state, post.sender, post.candidates) for post in tonight.posts] == [
        ("杀帖", "came", "松风", ()),
        ("刺帖", state, None, ("梅雪",)),
        ("剑帖", "cancelled", None, ()),
    ]
    assert (next_round.round, next_round.state, tonight.vote.seats) == (3, "ahead", 2)
    missed = [step.aliases for step in second.tonight(now=now).steps if step.cause == "penalty"]
    assert missed == ([("梅雪",)] if state == "missed" else [])


def test_the_next_step_leads_through_a_round(play):
    game = play()
    assert actions(game, EVENING)[0] == ("check_in", 0)
    game.open_round()
    assert ("count_votes", 1) in actions(game, EVENING)
    game.record_vote(["柳烟"])
    game.set_schedule(2, posts=["杀帖"])
    assert actions(game, EVENING)[0] == ("submit", 2)
    hand_in(game)
    assert actions(game, MORNING)[0] == ("publish", 2)
    game.publish()
    step = game.tonight(now=MORNING).steps[0]
    assert (step.action, step.aliases, step.cause) == ("out", ("菊篱",), "killed")
    game.out(step.aliases, step.cause, round=step.round)
    assert actions(game, NOON) == [("submit", 3), ("count_votes", 2)]
    assert actions(game, "2026-03-10 21:01")[0] == ("count_votes", 2)


def test_a_make_up_is_owed_until_its_morning(second):
    hand_in(second, body=prose(800, 1), against=[source(prose(800, 1), "松风")])
    (owed,) = second.tonight(now=MORNING).rounds[0].owed
    assert (owed.sender, owed.length, f"{owed.by:%d %H}", owed.missed) == ("松风", 1200, "10 10", False)
    assert any(s.aliases == ("松风",) and s.cause == "penalty" for s in second.tonight(now=NOON).steps)


def test_a_count_is_recorded_with_its_absentees_and_can_be_recorded_again(second):
    ballots = {voter: name for voter, name in TIED.items() if voter != "菊篱"}
    count = second.votes(poll(ballots), record=True)
    assert [(exit.alias, exit.cause) for exit in count.recorded.exits] == [
        ("兰舟", "voted"),
        ("松风", "voted"),
        ("菊篱", "penalty"),
    ]
    assert second.status().round == 3
    again = second.votes(poll(ballots), record=True, proxies={"菊篱": ["兰舟"]})
    assert (again.round, again.tally.absent, "菊篱" in again.recorded.living) == (2, (), True)


def test_a_tie_waits_for_its_overtime_in_which_the_voted_out_have_no_vote(second, refused):
    with refused("no_tie"):
        second.votes(poll(TIED), overtime=True)
    second.votes(poll(TIED | {"荷露": "兰舟"}), record=True)
    vote = second.tonight(now=NOON).rounds[0].vote
    assert (vote.state, set(vote.tied), vote.open_seats) == ("overtime", {"松风", "荷露"}, 1)
    assert second.status().round == 2

    extra = poll({"兰舟": "松风", "竹影": "荷露"}, "2026-03-10 21:02:00")
    count = second.votes(extra, overtime=True, record=True)
    assert (count.round, count.tally.votes["松风"], count.tally.out) == (2, 0, ("荷露",))
    assert second.status().round == 3


def test_a_tie_is_ended_by_the_referees_word_too(second):
    second.record_vote(["兰舟"], tied=["松风", "荷露"], open_seats=1)
    assert second.out(["荷露"], "voted").exits[0].round == 2
    assert second.status().round == 3


def test_nobody_is_missing_or_absent_from_a_thread_not_read_whole(second, play, refused):

    def cut(text):
        return replace(read(text.encode()), unread=("后面还有一页。",))

    with refused("cannot_record", "没有读全"):
        count_votes(GameFile(second.path), cut(poll(TIED)), record=True)
    game = play()
    table = import_check_ins(
        GameFile(game.path), cut(thread((REFEREE, "请报到。"), ("松风FY", prose(300, 1))))
    )
    assert (table.missing, len(table.unseen), game.night(0).missing) == ((), 6, ())


def test_a_plain_player_has_no_post_even_of_a_kind_that_the_rules_lack(second):
    assert "sender" in failed(hand_in(second, "荷露", header={"kind": "仙草帖"}))


def test_tonight_shows_every_post_that_has_come_early(play):
    game = play()
    hand_in(game)
    hand_in(game, "竹影", header={"round": 5})
    tonight = game.tonight(now=EVENING)
    assert (tonight.round, [shown.round for shown in tonight.rounds]) == (0, [1, 2, 5])
    assert ("submit", 5) not in actions(game, EVENING)


def test_the_excused_are_not_called_absent(second):
    counted = second.votes(poll({"松风": "兰舟"}), record=True, excused=["竹影FY"])
    assert ("竹影" in counted.tally.summary, "梅雪" in counted.tally.summary) == (False, True)
    assert "竹影" in counted.recorded.living


def test_a_heros_post_between_two_rounds_is_asked_about(play, refused):
    game = play(rules="grand54")
    game.open_round(4)
    with refused("round_unclear", "第 4 轮还是第 5 轮"):
        hand_in(game, "菊篱", received="2026-03-12 19:00", header={"kind": "豪杰帖", "round": None})
