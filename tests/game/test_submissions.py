from datetime import UTC, datetime

import pytest

from tests.game.forum import REFEREE, ROSTER, finding, kill_post, new_game, prose, source, thread
from textkit.errors import TextkitError
from textkit.game.players.exits import mark_out
from textkit.game.players.threads import import_check_ins
from textkit.game.posts.corrections import overrule, recheck, withdraw
from textkit.game.posts.records import get_post, list_posts
from textkit.game.posts.submissions import record, submit
from textkit.game.settings import configure, overview
from textkit.reuse.library.library import Library

IN_TIME, MORNING = "2026-03-09 19:00", "2026-03-10 09:00"
OLD = prose(400, "old")
HALF_OLD = OLD + prose(400, "fresh")


def send(game, body, received=IN_TIME, sender="松风", header=None, **options):
    return submit(game, kill_post(body, **header or {}), sender=sender, received=received, **options).post


@pytest.mark.parametrize(
    ("received", "han", "limit", "failed"),
    [
        ("2026-03-09 20:00:00", 800, 800, ()),
        ("2026-03-09 20:00:01", 800, 1200, ("length",)),
        (datetime(2026, 3, 9, 12, 0, 1, tzinfo=UTC), 1200, 1200, ()),
        ("2026-03-10 10:00:00", 1200, 1200, ()),
        ("2026-03-10 10:00:01", 1200, 1200, ("deadline",)),
    ],
)
def test_the_deadline_decides_the_length(game, received, han, limit, failed):
    post = send(game, prose(han, 1), received)
    assert (finding(post, "length").limit, post.history[-1].failed) == (limit, failed)


def test_a_time_needs_its_hour(game, refused):
    with refused("bad_time", "只写了日期"):
        send(game, prose(800, 1), "2026-03-09")


def test_a_chat_log_brings_its_own_time(game):
    log = f"2026-03-09 19:58:00 松风(10001)\n{kill_post(prose(400, 1))}\n\n"
    log += f"2026-03-09 20:01:00 松风(10001)\n{prose(400, 2)}"
    post = submit(game, log, sender="松风").post
    assert (f"{post.received:%H:%M}", post.ruling.counts.han, post.ruling.make_up) == ("20:01", 800, True)


def test_the_first_post_dates_its_round_unless_it_could_be_late(tmp_path, refused):
    game = new_game(tmp_path, first_night=None)
    with refused("night_unknown"):
        send(game, prose(800, 1), MORNING)
    send(game, prose(800, 1))
    assert (str(overview(game).night), get_post(game, 1).status) == ("2026-03-08", "pass")


def test_a_postponed_round(game):
    post = send(game, prose(800, 1), "2026-03-11 19:00")
    assert post.status == "fail"
    configure(game, night="2026-03-11", round=2)
    assert recheck(game, post.number).status == "pass"


@pytest.mark.parametrize(("received", "round"), [(IN_TIME, 2), (MORNING, 2), ("2026-03-10 15:00", 3)])
def test_the_round_follows_from_the_time(game, received, round):
    assert send(game, prose(1200, 1), received, header={"round": None}).round == round


@pytest.mark.slow
def test_the_target_must_be_alive(game):
    mark_out(game, ["荷露"], "voted", round=1)
    mark_out(game, ["菊篱"], "killed", round=2)
    for seed, (target, status) in enumerate([("荷露", "fail"), ("菊离", "fail"), ("菊篱", "pass")]):
        post = send(game, prose(800, seed), header={"target": target}, separate=True)
        assert finding(post, "target").status == status


def test_a_target_voted_out_after_the_post_came(game):
    post = send(game, prose(800, 1))
    change = mark_out(game, ["菊篱"], "voted")
    assert (change.exits[0].round, "另选对象" in change.notes[0]) == (1, True)
    assert recheck(game, post.number).history[-1].failed == ("target",)


def test_a_recheck_ignores_what_happened_later_in_the_round(game):
    post = send(game, prose(800, 1))
    mark_out(game, ["菊篱"], "voted", round=2)
    assert recheck(game, post.number).status == "pass"


@pytest.mark.parametrize(
    ("codename", "status"), [("鲜花", "pass"), ("春兰", "fail"), ("盛世", "fail"), ("彩代", "fail")]
)
def test_a_killer_may_write_only_for_a_teammate_who_is_out(game, codename, status):
    mark_out(game, ["竹影", "兰舟"], "voted", round=1)
    assert finding(send(game, prose(800, 1), header={"codename": codename}), "codename").status == status


def test_a_real_account_in_the_text(game):
    assert send(game, prose(400, 1) + "北窗闲人来过。" + prose(400, 2)).history[-1].failed == ("real_name",)


def test_the_killer_among_the_names_comes_from_the_roster(tmp_path):
    game = new_game(tmp_path, rules="gusha36")
    for seed, (names, status) in enumerate([("竹影", "pass"), ("兰舟", "fail")]):
        post = send(game, prose(800, seed) + names, header={"kind": "孤杀帖", "round": 1}, separate=True)
        assert finding(post, "killer").status == status


@pytest.mark.slow
def test_earlier_posts_and_check_ins_are_sources(game):
    check_in = prose(400, 1)
    import_check_ins(game, thread((REFEREE, "请报到。"), ("松风FY", check_in)))
    assert send(game, check_in + prose(400, 2)).history[-1].failed == ("old_post",)
    other = send(game, prose(400, 2) + prose(400, 3), "2026-03-09 19:30", "竹影", {"codename": "鲜花"})
    assert (other.history[-1].failed, other.history[-1].penalty) == (("plagiarism",), "out")
    assert "竹影应出局" in other.suggestions[0]
    assert overview(game).exits == ()


@pytest.mark.slow
def test_posts_entered_out_of_order(game):
    copy = send(game, OLD + prose(400, 1), "2026-03-09 19:30", "竹影", {"codename": "鲜花"})
    assert send(game, HALF_OLD).status == "pass"
    assert [step.status for step in get_post(game, copy.number).history] == ["pass", "fail"]


def test_the_library_knows_a_sender_by_their_real_account(game, tmp_path):
    with Library(tmp_path / "library") as library:
        library.add([source(OLD, "老槐树")])
        assert send(game, HALF_OLD, library=library).history[-1].failed == ("old_post",)


def test_sending_twice_is_harmless(game):
    send(game, prose(800, 1))
    assert submit(game, kill_post(prose(800, 1)), sender="松风").duplicate
    assert len(list_posts(game)) == 1


def test_a_short_draft_is_not_old_text_of_its_longer_self(game):
    draft = send(game, prose(600, 1))
    longer = send(game, prose(600, 1) + prose(200, 2), "2026-03-09 19:30")
    assert (longer.replaces, longer.status, finding(longer, "length").limit) == (draft.number, "pass", 800)
    assert get_post(game, draft.number).replaced_by == longer.number


@pytest.mark.slow
def test_a_make_up_may_keep_what_was_fresh(game):
    void = send(game, HALF_OLD, against=[source(OLD, "松风")])
    assert void.history[-1].penalty == "redo"
    make_up = send(game, prose(400, "fresh") + prose(800, 3), "2026-03-09 19:50")
    assert (make_up.replaces, make_up.status, finding(make_up, "length").limit) == (void.number, "pass", 1200)


@pytest.mark.slow
def test_old_text_again_puts_the_writer_out_though_its_source_is_not_at_hand(game):
    send(game, HALF_OLD, against=[source(OLD, "松风")])
    again = send(game, HALF_OLD + prose(400, 3), MORNING)
    assert (again.history[-1].failed, again.history[-1].penalty) == (("old_post",), "out")


@pytest.mark.slow
def test_a_post_overruled_as_old_counts_whole_against_its_make_up(game):
    first = send(game, prose(800, 1))
    assert overrule(game, first.number, "fail", "在博客上搜到了", rule="旧帖").history[-1].penalty == "redo"
    assert send(game, prose(800, 1) + prose(400, 2), MORNING).history[-1].penalty == "out"


@pytest.mark.slow
def test_an_overdue_make_up_is_not_taken_for_the_next_round(game):
    send(game, HALF_OLD, against=[source(OLD, "松风")])
    late = send(game, prose(1200, 3), "2026-03-10 11:00", header={"round": None})
    assert (late.round, late.history[-1].failed) == (2, ("deadline",))


def test_a_survivors_second_post_replaces_nothing(game):
    mark_out(game, ["竹影"], "voted", round=1)
    send(game, prose(800, 1))
    second = send(
        game, prose(800, 1), header={"codename": "鲜花", "target": "荷露"}, received="2026-03-09 19:10"
    )
    assert (second.replaces, second.history[-1].failed) == (None, ("old_post",))


@pytest.mark.slow
def test_only_the_senders_standing_post_can_be_replaced(game, refused):
    first = send(game, prose(600, 1))
    with refused("bad_value", "是松风交的"):
        send(game, prose(800, 2), sender="竹影", replaces=first.number)
    assert submit(game, kill_post(prose(800, 2)), replaces=first.number).post.sender == "松风"
    with refused("bad_value", "已经被第 2 号帖取代"):
        send(game, prose(800, 3), replaces=first.number)
    with refused("no_such_post"):
        send(game, prose(800, 3), replaces=9)


def test_a_repost_after_a_complaint_has_three_hours(tmp_path):
    game = new_game(tmp_path, rules="poetry")
    overrule(game, send(game, prose(600, 1)).number, "fail", "多处出律", rule="metre")
    repost = send(game, prose(600, 2), "2026-03-10 01:00:01", complained="2026-03-09 22:00")
    assert (repost.ruling.make_up, repost.history[-1].failed) == (True, ("deadline",))


@pytest.mark.slow
def test_the_lone_knight_has_two_uses_and_is_told_if_right(tmp_path):
    game = new_game(tmp_path, ROSTER.replace("柳烟FY,游侠", "柳烟FY,孤侠"), rules="grand54")
    send(game, prose(800, 0))
    naming = [
        submit(game, prose(800, round), sender="柳烟", kind="指认帖", round=round, accused="松风").post
        for round in (2, 3, 4)
    ]
    assert [post.status for post in naming] == ["pass", "pass", "fail"]
    assert "正是松风交的" in naming[0].suggestions[0]
    assert "没有松风交的" in naming[1].suggestions[0]


def test_the_body_of_an_iou_takes_its_place(tmp_path):
    game = new_game(tmp_path, rules="grand54")
    iou = submit(game, "【第2轮白条】代号：彩带 杀：菊篱FY", sender="松风").post
    body = submit(game, kill_post(prose(800, 1)), sender="松风").post
    assert (iou.kind, body.replaces, body.ruling.make_up) == ("白条", iou.number, False)


def test_an_overrule_needs_a_reason_and_keeps_the_history(game, refused):
    post = send(game, prose(600, 1))
    with refused("bad_value", "理由"):
        overrule(game, post.number, "pass", " ")
    overrule(game, post.number, "pass", "事先准许")
    kept = get_post(game, post.number)
    assert (kept.status, kept.ruling.status) == ("pass", "fail")
    assert [(step.status, step.reason) for step in kept.history] == [("fail", ""), ("pass", "事先准许")]


@pytest.mark.slow
def test_a_complaint_brings_a_source_and_a_passage_is_struck(game):
    post = send(game, HALF_OLD)
    assert recheck(game, post.number, against=[source(OLD, "古人")]).status == "fail"
    assert recheck(game, post.number).ruling.reuse.others_han == 400
    assert recheck(game, post.number, strike=[1]).status == "pass"
    assert recheck(game, post.number, against=[source(OLD, "古人")]).status == "pass"


def test_a_withdrawn_post_is_held_against_nobody(game, refused):
    mistake = send(game, prose(800, 1), sender="竹影")
    withdraw(game, mistake.number, "记错了人")
    assert send(game, prose(800, 1), "2026-03-09 19:01").status == "pass"
    with refused("bad_value", "已经撤回"):
        overrule(game, mistake.number, "pass", "试试")


@pytest.mark.slow
def test_a_player_records_the_referees_floors(tmp_path, refused):
    game = new_game(tmp_path, keeper="player")
    with refused("referee_only", "记帖"):
        send(game, prose(800, 1))
    night = thread(
        (REFEREE, "第二轮杀帖如下，请大家投票。"),
        (REFEREE, kill_post(prose(800, 1))),
        ("荷露FY", kill_post(prose(800, 2), codename="我猜的")),
        (REFEREE, kill_post(prose(800, 3), "春兰", "柳烟")),
        start="2026-03-09 21:00:00",
    )
    posts = [taken.post for taken in record(game, night).posts]
    assert [(p.ruling.post.codename, p.sender, p.status) for p in posts] == [
        ("彩带", None, "pass"),
        ("春兰", None, "pass"),
    ]
    assert all(taken.duplicate for taken in record(game, night).posts)
    assert record(game, kill_post(prose(800, 1))).posts[0].duplicate


@pytest.mark.parametrize(
    "options",
    [
        {"sender": 7},
        {"sender": "\ud800"},
        {"received": 5},
        {"received": "0001-01-01 01:00"},
        {"round": 10**9},
        {"replaces": "1"},
    ],
    ids=repr,
)
def test_bad_arguments_get_a_message(game, options):
    with pytest.raises(TextkitError):
        submit(game, kill_post(prose(800, 1)), **options)
    assert list_posts(game) == ()
