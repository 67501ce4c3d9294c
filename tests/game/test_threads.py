"""Check-in and discussion threads taken into a game. The poem is model-written."""

import pytest

from tests.game.forum import REFEREE, kill_post, new_game, prose, source, thread
from textkit.game.players.check_ins import check_in_table
from textkit.game.players.known_text import known_text
from textkit.game.players.threads import import_check_ins, import_discussion
from textkit.game.posts.corrections import overrule
from textkit.game.posts.records import get_post, list_posts
from textkit.game.posts.submissions import submit
from textkit.game.results import Stranger
from textkit.game.settings import create_game
from textkit.game.store.state import reading

OPENING = (REFEREE, "请在本帖报到。")
EDITED = "\n[此贴子已经被作者于2026-3-7 9:00:00编辑过]"


def known(game):
    with reading(game) as state:
        return {alias: texts for alias, texts in known_text(state).items() if texts}


def rows(table):
    return {row.alias: (row.han, row.status) for row in table.rows}


def test_only_players_floors_are_known_text(game):
    post, talk = prose(800, 1), prose(60, 2)
    floors = (REFEREE, kill_post(post)), ("菊篱FY", talk), ("菊离FY", prose(60, 3)), ("看客", "路过。")
    result = import_discussion(game, thread(*floors))
    assert (result.floors, result.added, result.by_referee) == (4, 1, 1)
    assert result.strangers == (Stranger("菊离FY", 1, "菊篱"), Stranger("看客", 1, None))
    assert known(game) == {"菊篱": [talk]}

    again = import_discussion(game, thread(*floors), read_as={"菊离FY": "菊篱"})
    assert (again.added, again.already_there) == (1, 1)


def test_the_referee_cannot_be_read_as_a_player(game, refused):
    with refused("bad_value", "裁判"):
        import_discussion(game, thread(OPENING, ("菊篱FY", "到。")), read_as={REFEREE: "菊篱"})


def test_a_thread_needs_a_roster_and_a_layout(game, tmp_path, refused):
    with refused("no_roster"):
        import_discussion(create_game(tmp_path / "empty.fy"), thread(OPENING, ("菊篱FY", "到。")))
    with refused("layout_not_recognised"):
        import_discussion(game, prose(100, 1))


def test_an_edited_floor_takes_the_place_of_its_old_text(game):
    first, second = prose(60, 1), prose(80, 2)
    import_discussion(game, thread(OPENING, ("菊篱FY", first)))
    assert import_discussion(game, thread(OPENING, ("菊篱FY", second + EDITED))).edited == 1
    assert import_discussion(game, thread(OPENING, ("菊篱FY", first))).already_there == 1
    assert known(game) == {"菊篱": [second]}


def test_a_kill_post_pasted_by_a_player_is_not_theirs(game):
    post, comment = prose(800, 1), "这篇写得真好。"
    submit(game, kill_post(post), sender="松风")
    import_discussion(game, thread(OPENING, ("荷露FY", f"{post}\n{comment}")))
    assert known(game) == {"荷露": [comment]}


def test_check_ins_are_ruled_on_in_one_table(game):
    floors = [OPENING, ("松风FY", prose(300, 1)), ("竹影FY", prose(200, 2)), ("梅雪FY", "先踩个点。")]
    table = import_check_ins(game, thread(*floors))
    assert rows(table) == {"松风": (300, "pass"), "竹影": (200, "fail"), "梅雪": (4, "fail")}
    assert set(table.missing) == {"兰舟", "菊篱", "荷露", "柳烟"}
    assert import_check_ins(game, thread(*floors)).rows == table.rows == check_in_table(game).rows
    assert len(list_posts(game, 0)) == 3

    floors += [("梅雪FY", prose(320, 3)), ("松风FY", prose(400, 4)), ("竹影FY", "收到，马上改。")]
    longer = import_check_ins(game, thread(*floors))
    assert rows(longer) == {"松风": (300, "pass"), "竹影": (200, "fail"), "梅雪": (320, "pass")}


@pytest.mark.slow
def test_the_later_check_in_is_the_copy_and_owes_500(game):
    original = prose(300, 1)
    floors = [OPENING, ("松风FY", original), ("竹影FY", prose(150, 2) + original[:200])]
    table = import_check_ins(game, thread(*floors))
    assert [row.status for row in table.rows] == ["pass", "fail"]
    assert "松风的报到帖" in table.rows[1].problems[0]
    assert "竹影" not in known(game)

    floors.append(("竹影FY", prose(400, 3)))
    assert rows(import_check_ins(game, thread(*floors)))["竹影"] == (400, "fail")
    floors.append(("竹影FY", prose(400, 3) + prose(100, 4)))
    assert rows(import_check_ins(game, thread(*floors)))["竹影"] == (500, "pass")


def test_a_copy_in_the_same_minute_is_still_a_copy(game):
    twins = (
        (name, prose(300, 1) + edit, "2026-03-06 20:05:00") for name, edit in (("松风", EDITED), ("竹影", ""))
    )
    assert [row.status for row in import_check_ins(game, thread(OPENING, *twins)).rows] == ["pass", "review"]


def test_pages_may_be_imported_last_first(game):
    original = prose(300, 1)
    second_page = thread(
        ("竹影FY", original + prose(20, 2)), ("松风FY", "欢迎大家。"), start="2026-03-07 10:00:00"
    )
    assert rows(import_check_ins(game, second_page))["竹影"] == (320, "pass")
    table = import_check_ins(game, thread(OPENING, ("松风FY", original)))
    assert rows(table) == {"松风": (300, "pass"), "竹影": (320, "fail")}


def test_an_edited_floor_cannot_convict_a_later_one(game):
    text = prose(300, 1)
    table = import_check_ins(game, thread(OPENING, ("松风FY", text + EDITED), ("竹影FY", text)))
    assert table.rows[1].status == "review"
    assert "编辑过" in table.rows[1].problems[0]


def test_a_floor_held_and_filled_in_later(game):
    import_check_ins(game, thread(OPENING, ("松风FY", "占楼。")))
    table = import_check_ins(game, thread(OPENING, ("松风FY", prose(300, 1) + EDITED)))
    assert rows(table) == {"松风": (300, "pass")}
    assert known(game) == {"松风": [prose(300, 1)]}


def test_a_check_in_in_two_floors_is_joined(game):
    halves = (
        ("松风FY", prose(160, 1), "2026-03-06 20:05:00"),
        ("松风FY", prose(150, 2), "2026-03-06 20:06:00"),
    )
    assert rows(import_check_ins(game, thread(OPENING, *halves))) == {"松风": (310, "pass")}
    assert sum(map(len, known(game)["松风"])) < 400


def test_check_ins_are_held_against_outside_sources(game):
    text = prose(300, 1)
    table = import_check_ins(game, thread(OPENING, ("松风FY", text)), against=[source(text, "古人")])
    assert get_post(game, table.rows[0].number).history[-1].failed == ("plagiarism",)
    overrule(game, table.rows[0].number, "pass", "古人就是他本人")
    assert rows(import_check_ins(game, thread(OPENING, ("松风FY", text)))) == {"松风": (300, "pass")}


def test_a_check_in_sent_to_the_referee(game, refused):
    with refused("bad_value", "马甲"):
        submit(game, prose(300, 1), kind="报到帖")
    submit(game, prose(300, 1), kind="报到帖", sender="松风")
    assert rows(check_in_table(game)) == {"松风": (300, "pass")}
    assert known(game) == {"松风": [prose(300, 1)]}


def test_a_poem_checks_in_under_the_poetry_rules(tmp_path):
    poem = "柴门疏雨歇，竹气晚生秋。\n明月阶前堕，寒泉枕底流。\n"
    poem += "邻翁分芋火，稚子买菱舟。\n莫问城中事，溪云为我留。"
    floors = OPENING, ("松风FY", poem), ("松风FY", prose(120, 1))
    assert rows(import_check_ins(new_game(tmp_path, rules="poetry"), thread(*floors))) == {
        "松风": (40, "pass")
    }
