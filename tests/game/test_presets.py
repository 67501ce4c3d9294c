"""Each preset's whole schedule, played with posts whose headers name no round."""

from datetime import date, timedelta

import pytest

from tests.game.forum import kill_post, prose
from textkit import Game
from textkit.game.results import RosterRow
from textkit.referee.rules.load import PRESETS, preset

FIRST_NIGHT = date(2026, 3, 8)
CODENAMES = ("彩带", "鲜花", "美酒", "烟火", "春兰", "夏荷", "秋菊")


@pytest.mark.slow
@pytest.mark.parametrize("rules", [name for name in PRESETS if preset(name).schedule.players])
def test_every_due_post_finds_its_round_and_place(tmp_path, rules):
    schedule = preset(rules).schedule
    game = Game.new(tmp_path / "game.fy", rules=rules, first_night=FIRST_NIGHT)
    roles = [row.roles[0] for row in schedule.posters for _ in range(2) if row.roles]
    names = [first + second for first in "松竹梅兰菊荷柳桐枫" for second in "风影雪舟烟霜"][
        : schedule.players
    ]
    game.roster([RosterRow(name, (*roles, *["游侠"] * 54)[place]) for place, name in enumerate(names)])
    game.open_round()

    for round, plan in enumerate(schedule.rounds, 1):
        evening = FIRST_NIGHT + timedelta(days=round - 1)
        for place in range(len(plan.posts)):
            due = game.tonight(now=f"{evening} 08:00").rounds[0].posts[place]
            kind, body = due.kind.replace("杀刺", "杀"), prose(820, (round, place))
            text = kill_post(body, CODENAMES[place], names[-1], None, kind)
            sent = game.submit(
                text, sender=due.candidates[0], received=f"{evening} 10:30", separate=True
            ).post
            assert (sent.round, {"sender", "schedule"} & {f.rule for f in sent.ruling.findings}) == (
                round,
                set(),
            )
        tonight = game.tonight(now=f"{evening} 21:30")
        assert [post.state for post in tonight.rounds[0].posts] == ["came"] * len(plan.posts)
        assert ("count_votes", round) in [(step.action, step.round) for step in tonight.steps]
        assert len(game.publish(round).posts) == len(plan.posts)
        assert game.record_vote([names.pop()]).exits[0].round == round

    assert game.tonight().steps[-1].action == "reveal"
