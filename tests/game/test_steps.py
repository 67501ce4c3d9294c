"""What the referee is told to do when a correction or a cheat reaches an exit."""

import pytest

from tests.game.forum import REFEREE, hand_in, prose, source, thread
from textkit import forum_text


def to_do(game, action):
    return [step.aliases for step in game.tonight(now="2026-03-09 22:00").steps if step.action == action]


@pytest.fixture
def game(play):
    game = play()
    game.close_round(1)
    return game


@pytest.mark.slow
@pytest.mark.parametrize(
    "slip",
    [
        lambda game, number: game.withdraw(number, "记错了"),
        lambda game, number: game.edit(number, target="荷露"),
        lambda game, number: game.edit(number, round=3),
        lambda game, number: hand_in(game, body=prose(800, "one"), header={"target": "荷露"}),
    ],
    ids=["withdrawn", "another target", "another round", "revised"],
)
def test_a_victim_whose_post_has_changed_is_brought_up(game, slip):
    post = hand_in(game, body=prose(800, "one"))
    game.out(["菊篱"], "killed")
    assert to_do(game, "revive") == []
    slip(game, post.number)
    assert to_do(game, "revive") == [("菊篱",)]
    game.revive(["菊篱"])
    assert to_do(game, "revive") == []


@pytest.mark.slow
def test_a_victim_of_two_posts_stays_out_when_one_is_withdrawn(game):
    post = hand_in(game)
    hand_in(game, "梅雪")
    game.out(["菊篱"], "killed")
    assert game.withdraw(post.number, "记错了").steps == ()


@pytest.mark.slow
def test_a_penalty_on_the_wrong_sender_is_brought_up(game):
    post = hand_in(game, body=prose(800, "x"), against=[source(prose(800, "x"), "古人")])
    game.out(["松风"], "penalty")
    game.player("松风", rename="松涛")
    steps = game.edit(post.number, sender="竹影").steps
    assert [(step.action, step.aliases) for step in steps] == [("revive", ("松涛",)), ("out", ("竹影",))]


@pytest.mark.slow
def test_a_plagiarist_does_not_escape_by_sending_another_post(game):
    hand_in(game, body=prose(800, "x"), against=[source(prose(800, "x"), "古人")])
    again = hand_in(game, body=prose(1200, "own"), received="2026-03-09 19:30")
    assert (again.status, to_do(game, "out")) == ("review", [])
    assert "出局" not in forum_text(game.preview(2))
    game.overrule(again.number, "fail", "抄袭在先")
    assert to_do(game, "out") == [("松风",)]
    game.overrule(again.number, "pass", "还没有贴出，准予重交")
    assert to_do(game, "out") == [("菊篱",)]
    assert hand_in(game, body=prose(1210, "own"), received="2026-03-09 19:40").status == "pass"


def test_a_swap_puts_out_both(game):
    post = hand_in(game, header={"codename": "鲜花"})
    game.overrule(post.number, "fail", "两人承认了", rule="swap")
    assert to_do(game, "out") == [("松风",), ("竹影",)]


def test_a_late_revision_that_spoils_a_good_post_says_so(game):
    hand_in(game, body=prose(800, "one"))
    late = game.submit(game.show(1).text + "完了。", sender="松风", received="2026-03-09 20:05")
    assert (late.post.status, "撤回这一篇" in "".join(late.notes)) == ("fail", True)


def test_a_recorded_vote_is_brought_up_when_its_voters_change(game):
    game.out(["菊篱"], "killed", round=2)
    assert game.record_vote(["荷露"], round=2).notes == ()
    assert "再计一次" in game.revive(["菊篱"]).notes[0]
    assert game.out(["柳烟"], "killed", round=3).notes == ()


def test_a_player_votes_and_is_voted_for_by_the_name_that_the_forum_shows(game):
    game.read_as("松下听风FY", "松风")
    floors = [(REFEREE, "请投票。"), ("松下听风FY", "票：菊篱FY"), ("荷露FY", "票：松下听风FY")]
    tally = game.votes(thread(*floors, start="2026-03-09 21:30:00")).tally
    assert (tally.votes["菊篱"], tally.votes["松风"], "松风" in tally.absent) == (1, 1, False)


@pytest.fixture
def grand(play):
    game = play(rules="grand54", roster="马甲,身份\n松风,杀手\n竹影,豪杰\n梅雪,凤凰\n菊篱,游侠")
    game.close_round(1)
    return game


@pytest.mark.parametrize("header", ["【豪杰帖】救竹影FY", "【豪杰帖】"])
def test_a_hero_who_saves_themselves_is_not_their_own_victim(grand, header):
    grand.out(["竹影"], "killed")
    post = grand.submit(f"{header}\n{prose(800, 1)}", sender="竹影", received="2026-03-10 12:00").post
    assert [(step.action, step.aliases) for step in post.steps] == [("revive", ("竹影",))]


def test_an_ious_text_is_owed_until_the_vote_closes(grand):
    iou = grand.submit("【白条】代号：花好 杀：菊篱FY", sender="梅雪", received="2026-03-09 21:30").post
    grand.out(["菊篱"], "killed")

    def asked(now):
        return [step.action for step in grand.tonight(now=now).steps if step.number == iou.number]

    assert (asked("2026-03-10 20:00"), asked("2026-03-10 21:01")) == (["submit"], ["revive"])
    text = f"【凤凰帖】代号：花好 杀：菊篱FY\n{prose(800, 1)}"
    body = grand.submit(text, sender="梅雪", received="2026-03-10 20:00").post
    assert (body.round, body.replaces, body.status) == (2, iou.number, "pass")
    late = grand.edit(body.number, received="2026-03-10 21:01")
    assert [(step.action, step.aliases) for step in late.steps] == [("revive", ("菊篱",))]


def test_a_short_post_is_to_be_sent_back_until_its_failure_is_published(game):
    hand_in(game, body=prose(700, "short"))
    assert to_do(game, "return_post") == [("松风",)]
    game.publish(2)
    assert to_do(game, "return_post") == []
