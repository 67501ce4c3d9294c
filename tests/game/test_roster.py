import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from tests.game.forum import REFEREE, ROSTER, new_game, prose, thread
from textkit.errors import TextkitError
from textkit.game.players.exits import mark_out, revive
from textkit.game.players.roster import import_roster, remove_player, set_player
from textkit.game.players.threads import import_discussion
from textkit.game.results import Exit, Identity, RosterRow
from textkit.game.settings import configure, create_game, overview


@pytest.fixture
def empty(tmp_path):
    return create_game(tmp_path / "empty.fy")


def identities(game):
    return {player.alias: player.identity for player in overview(game, secrets=True).players}


def workbook(text):
    book = Workbook()
    for line in ["第 54 届名单", "", *text.splitlines()]:
        book.active.append(line.split(","))
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        ROSTER.encode("gb18030"),
        ROSTER.replace(",", "\t").encode("utf-16"),
        ROSTER.replace(",", ";").replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        ("第 54 届名单\n\n" + ROSTER.replace("FY", "ｆｙ") + "合计,7,,\n").encode(),
        ROSTER.replace(",,", ",无,-").encode(),
        f"```csv\n{ROSTER}```\n".encode(),
        workbook(ROSTER),
    ],
    ids=["gbk", "utf-16 tabs", "semicolons", "title and total", "placeholders", "fenced", "xlsx"],
)
def test_a_roster_reads_the_same_however_it_is_saved(game, empty, content):
    assert import_roster(empty, content).total == 7
    assert identities(empty) == identities(game)
    assert identities(empty)["松风"] == Identity("杀手", ("彩带",), ("老槐树",))


def test_a_plain_list_keeps_aliases_that_look_like_data(empty):
    change = import_roster(empty, b"NA\n007\nnull\nBuffy\n=1+1FY\n")
    assert change.added == ("NA", "007", "null", "Buffy", "=1+1")


def test_importing_again_adds_and_updates(game):
    assert import_roster(game, ROSTER.encode()).updated == ()
    change = import_roster(game, "马甲,真身\n菊篱,东篱客、陶公\n松風,\n桂香,\n".encode())
    assert (change.added, change.updated, change.total) == (("桂香",), ("菊篱",), 8)
    assert identities(game)["菊篱"].accounts == ("东篱客", "陶公")
    assert identities(game)["松风"].accounts == ("老槐树",)


@pytest.mark.parametrize(
    ("rows", "code", "words"),
    [
        ("甲,彩带\n甲FY,鲜花", "bad_table", "第 2 行"),
        ("甲,彩带\n乙,彩带", "bad_table", "已经给了别人"),
        ("甲,\n乙FYFY,", "bad_value", "名单第 3 行"),
        (f"甲,\n{'长' * 41},", "too_large", "名单第 3 行"),
        ("\n".join(f"玩家{n}," for n in range(301)), "too_large", "300"),
    ],
    ids=["alias twice", "codename twice", "suffix twice", "long name", "too many"],
)
def test_a_bad_row_refuses_the_whole_roster(empty, refused, rows, code, words):
    with refused(code, words):
        import_roster(empty, f"马甲,代号\n{rows}\n".encode())
    assert overview(empty).players == ()


@pytest.mark.parametrize("table", ["身份,代号\n杀手,彩带\n游侠,\n", "马甲,身份\n,杀手\n"])
def test_a_table_without_aliases_is_not_taken_for_a_list(empty, refused, table):
    with refused("missing_column", "马甲"):
        import_roster(empty, table.encode())


def test_the_referees_row_is_no_player(empty):
    assert import_roster(empty, "马甲,身份\n老周,哨子\n甲,游侠\n".encode()).added == ("甲",)
    assert overview(empty).referees == ("老周",)


def test_another_suffix_is_pointed_out(empty):
    assert "都以 JH 结尾" in import_roster(empty, "甲JH\n乙JH\n丙jh\n".encode()).notes[0]


def test_a_players_game_takes_no_secrets(tmp_path, refused):
    game = new_game(tmp_path, keeper="player")
    assert set(identities(game).values()) == {Identity()}
    assert "老槐树".encode() not in game.path.read_bytes()
    with refused("referee_only"):
        set_player(game, "松风", accounts=["老槐树"])


def test_the_overview_is_public_unless_asked(game):
    configure(game, accounts=["路过的人"])
    shown = overview(game)
    assert [player.alias for player in shown.players] == sorted(identities(game))
    assert not any(secret in repr(shown) for secret in ("杀手", "老槐树", "路过的人"))
    assert overview(game, secrets=True).accounts == ("路过的人",)


def test_renaming_keeps_what_a_player_has(game, refused):
    import_discussion(game, thread((REFEREE, "开始。"), ("松风FY", prose(50, 1))))
    set_player(game, "松风", rename="松涛FY")
    player = overview(game, secrets=True).players[0]
    assert (player.alias, player.known_han, player.identity.codenames) == ("松涛", 50, ("彩带",))
    with refused("bad_value", "已经有"):
        set_player(game, "松涛", rename="竹影")
    with refused("bad_value", "不能除名"):
        remove_player(game, "松涛")
    assert remove_player(game, "竹影").total == 6


def test_a_codename_passes_to_its_new_holder(game):
    assert set_player(game, "竹影", codenames=["鲜花", "彩帶"]).updated == ("松风", "竹影")
    assert identities(game)["竹影"].codenames == ("彩带", "鲜花")


def test_nobody_is_both_player_and_referee(game, refused):
    with refused("bad_value"):
        configure(game, referees=["松风FY"])
    with refused("bad_value"):
        set_player(game, REFEREE, add=True)


def test_out_and_back(game, refused):
    assert len(mark_out(game, ["菊篱FY", "荷露"], "票杀").living) == 5
    with refused("bad_value", "已经出局"):
        mark_out(game, ["菊篱"], "killed")
    revive(game, ["菊篱"])
    with refused("bad_value", "没有出局"):
        revive(game, ["菊篱"])
    with refused("unknown_player", "是不是想写“柳烟”"):
        mark_out(game, ["柳咽"], "voted")
    assert overview(game).exits == (Exit("菊篱", 1, "voted"), Exit("荷露", 1, "voted"), Exit("菊篱", 1, None))


@pytest.mark.slow
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.text('甲乙fyFY马身份代号真,;、\t\n"=\u200b 1', max_size=40), st.sampled_from(["", "马甲,代号,真身\n"])
)
def test_any_roster_ends_in_players_or_a_message(empty, rows, header):
    try:
        change = import_roster(empty, (header + rows).encode())
    except TextkitError:
        return
    assert (
        import_roster(empty, (header + rows).encode()).total == change.total == len(overview(empty).players)
    )


def test_a_roster_as_data(tmp_path, refused):
    game = create_game(tmp_path / "game.fy")
    change = import_roster(game, ["竹影FY", RosterRow("松风", "杀手", ["彩带"], ["老槐树", "北窗"])])
    assert change.added == ("竹影", "松风")
    assert overview(game, secrets=True).players[1].identity == Identity("杀手", ("彩带",), ("老槐树", "北窗"))
    for bad in ("松风", [7], None):
        with refused("bad_type"):
            import_roster(game, bad)
