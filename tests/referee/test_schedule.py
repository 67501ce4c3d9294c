import pytest

from tests.game.forum import kill_post, prose
from textkit import TextkitError, judge
from textkit.referee.rules.load import PRESETS, parse_rules, preset
from textkit.referee.rules.roles import roles_in
from textkit.referee.rules.schedule import kind_meant, may_send, places

# Who is left after the last round, as each rule text counts.
LEFT = {"gusha40": 2, "doctor40": 2, "basic28": 2}


@pytest.mark.parametrize("name", [name for name in PRESETS if name != "poetry"])
def test_each_schedule_adds_up_as_its_rule_text_does(name):
    schedule = preset(name).schedule
    gone = sum(plan.seats + len(plan.posts) for plan in schedule.rounds)
    assert schedule.players - gone == LEFT.get(name, 1)


@pytest.mark.parametrize(("round", "failed"), [(2, []), (3, ["schedule"]), (6, []), (None, [])])
def test_the_hunter_posts_in_even_rounds(round, failed):
    ruling = judge(kill_post(prose(800, 1), "惊蛰", round=round, kind="猎手帖"), rules="grand54")
    assert [finding.rule for finding in ruling.findings if finding.status == "fail"] == failed


@pytest.mark.parametrize(
    ("written", "roles"),
    [
        ("聯合殺", {"杀手"}),
        ("孤杀", {"孤杀"}),
        ("杀托", {"杀托"}),
        ("独刺", {"刺客"}),
        ("黑草", {"幸运草"}),
        ("墙头草", {"墙头草"}),
        ("贴弹转杀手", {"贴弹", "杀手"}),
        ("白道", set()),
    ],
)
def test_roles_as_referees_write_them(written, roles):
    assert roles_in(written) == roles


def test_who_may_send_what():
    schedule = preset("grand54").schedule
    assert may_send(schedule, "仙草帖", "游侠", 2) is False
    assert [may_send(schedule, "杀帖", "贴弹", round) for round in (4, 5)] == [False, True]
    assert may_send(schedule, "杀帖", "神秘人", 2) is None
    assert kind_meant(schedule, "杀帖", "剑侠", 2) == "剑帖"


def test_posts_take_their_own_places_before_another_groups():
    due = ["杀帖", "刺帖", "剑帖"]
    assert places(due, [("杀帖", True), ("杀帖", True), ("刺帖", True)]) == [0, None, 1]
    assert places(due, [("杀帖", True), ("杀帖", True), ("杀帖", False)]) == [0, 1, 2]


def test_a_rule_file_replaces_the_rounds_and_keeps_the_posters():
    source = 'extends = "standard"\n[schedule]\nrounds = [{ posts = ["剑帖"], seats = 2 }]'
    schedule = parse_rules(source).schedule
    assert [(plan.posts, plan.seats) for plan in schedule.rounds] == [(("剑帖",), 2)]
    assert schedule.posters == preset("standard").schedule.posters
    with pytest.raises(TextkitError, match="杀刺帖"):
        parse_rules(source.replace("剑帖", "刀帖"))
