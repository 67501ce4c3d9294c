"""Whole games through the command line."""

import json
import os
import re
import shlex
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from tests.game.forum import REFEREE, ROSTER, hand_in, kill_post, new_game, prose, thread
from textkit import Game, forum_text, parse_post
from textkit.game.results import PostText
from textkit.referee.post.fields import WITHOUT_TARGET
from textkit.referee.rules.kinds import IDENTIFY, SECTION_OF
from textkit.report.game.forum import post_text
from tools.packages import ROOT

pytestmark = pytest.mark.slow

PLAYERS = [first + second for first in "松竹梅兰菊荷柳" for second in "风影雪舟"]
CODENAMES = dict(zip(PLAYERS[:6], ["彩带", "鲜花", "美酒", "春兰", "夏荷", "盛世"], strict=True))
ROLES = dict(zip(PLAYERS[:6], ["杀手", "杀手", "杀手", "刺客", "刺客", "剑侠"], strict=True))
# For each round of the standard game: how many are voted out, and which players post.
SCHEDULE = {1: (1, ""), 2: (2, "135"), 3: (3, "023"), 4: (2, "045"), 5: (2, "01"), 6: (2, "01"), 7: (1, "0")}


def evening(round):
    return date(2026, 3, 7) + timedelta(days=round)


def test_a_28_player_game_from_check_in_to_reveal(fengyun, tmp_path):
    path, library = tmp_path / "54届.fy", tmp_path / "文库"

    def game(command, *arguments, text=None, status=0, file=path):
        stdin = ["-"] if text else []
        outcome = fengyun("game", command, file, *stdin, *arguments, stdin=(text or "").encode("gb18030"))
        assert (outcome.status, outcome.err) == (status, ""), outcome.out
        return outcome

    def send(round, writer, body, target, when, status=0):
        text = kill_post(body, CODENAMES[writer], target, round)
        options = "--author", writer, "--received", when, "--library", library
        return game("submit", *options, "--json", text=text, status=status).json["post"]

    old_work = prose(400, "blog", PLAYERS[1])
    (tmp_path / "旧帖" / "真身1号").mkdir(parents=True)
    (tmp_path / "旧帖" / "真身1号" / "渡口.txt").write_text(old_work, encoding="utf-8")
    assert fengyun("library", "add", tmp_path / "旧帖", "--library", library).status == 0

    game("new", "--title", "第54届", "--referee", REFEREE, "--night", evening(1))
    rows = (f"{p}FY,{ROLES.get(p, '游侠')},{CODENAMES.get(p, '')},真身{n}号" for n, p in enumerate(PLAYERS))
    assert "名单现有 28 人" in game("roster", text="\n".join(["马甲,身份,代号,真身", *rows])).out

    floors = [(REFEREE, "请报到。"), *((f"{p}FY", prose(320, "in", p)) for p in PLAYERS)]
    assert f"未报到 1 人：{PLAYERS[-1]}" in game("check-in", text=thread(*floors[:-1]), status=1).out
    assert "28 人报到，28 人通过" in game("check-in", text=thread(*floors)).out
    talk = [(REFEREE, prose(800, "notice")), *((f"{p}FY", prose(300, "talk", p)) for p in PLAYERS)]
    assert (
        "新收 28 楼，裁判发的不收 1 楼" in game("import", text=thread(*talk, start="2026-03-08 08:00:00")).out
    )

    living, writers = list(PLAYERS), []
    for round, (seats, kills) in SCHEDULE.items():
        due, struck = f"{evening(round)} 19:30", [living.pop() for _ in kills]
        for writer, target in zip((PLAYERS[int(place)] for place in kills), struck, strict=True):
            body = prose(800, round, writer)
            if (round, writer) == (2, PLAYERS[1]):
                void = send(round, writer, old_work + body[:500], target, due, status=1)
                assert void["history"][-1]["failed"] == ["old_post"]
                assert "10:00 前补交 1200 字" in game("night").out
                make_up = send(round, writer, prose(1200, round, writer), target, f"{evening(3)} 09:00")
                assert make_up["replaces"] == void["number"]
            elif (round, writer) == (3, PLAYERS[2]):
                late = send(
                    round, writer, prose(900, round, writer), target, f"{evening(3)} 20:00:05", status=1
                )
                game("overrule", late["number"], "通过", "--reason", "裁判的钟快了")
                assert "裁判的钟快了" in game("show", late["number"]).out
            else:
                send(round, writer, body, target, due)
            writers.append(writer)
        if struck:
            # The voided post's victim lives, but must go somehow for the numbers to come out.
            spared = struck[:1] if round == 2 else []
            game("out", *struck[len(spared) :], "--cause", "帖杀")
            for alias in spared:
                game("out", alias, "--cause", "判罚")
            announced = game("night", "--ubb", "--xlsx", tmp_path / "night.xlsx").out
            assert [alias for alias in PLAYERS if alias in announced] == sorted(struck, key=PLAYERS.index)
            assert load_workbook(tmp_path / "night.xlsx").active.max_row == 1 + len(kills)
            assert set(game("who", "--json").json["players"]) <= {*living, *struck}

        chosen = living[-seats:]
        targets = [chosen[n % seats] for n, voter in enumerate(living)]
        ballots = [(f"{voter}FY", f"票：{target}FY") for voter, target in zip(living, targets, strict=True)]
        # A vote for oneself counts, and is shown to the referee.
        status = 3 if any(map(str.__eq__, living, targets)) else 0
        poll = thread((REFEREE, "请投票。"), *ballots, start=f"{evening(round)} 21:10:00")
        count = game("votes", "--json", *["--record"] * (round % 2), text=poll, status=status).json
        assert (count["round"], set(count["tally"]["out"]), count["tally"]["absent"]) == (
            round,
            set(chosen),
            [],
        )
        if not count["recorded"]:
            game("out", *chosen, "--cause", "票杀")
        del living[-seats:]
        if round == 4:
            game("copy", tmp_path / "玩家.fy")

    assert living == PLAYERS[:1]
    assert "在场 1 人" in game("status").out
    assert "裁判认定通过" in game("posts").out

    card = game("reveal", "--json").json
    assert [score["writer"] for score in card["scores"]] == writers
    assert card["right"] > 3 * card["by_chance"]
    assert f"14 篇里第一次就猜中 {card['right']} 篇" in game("score").out
    assert "入库 42 篇" in game("archive", "--library", library).out

    copy = tmp_path / "玩家.fy"
    assert "真身".encode() + b"1" not in copy.read_bytes()
    assert "彩带" in game("who", "--forum", file=copy).out
    assert game("reveal", f"彩带={PLAYERS[0]}", "--json", file=copy).json["scores"][0]["round"] == 4


def test_the_guides_commands_run_as_printed(fengyun, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    book, aliases = Workbook(), [line.partition(",")[0] for line in ROSTER.splitlines()[1:]]
    for line in ROSTER.splitlines():
        book.active.append(line.split(","))
    book.save("名单.xlsx")
    post, sword = kill_post(prose(800, 1)), kill_post(prose(800, 2), "春兰", "荷露", kind="刺帖")
    votes = [(alias, "票：柳烟FY、兰舟FY") for alias in aliases]
    for name, text in {
        "名单.txt": "\n".join([*aliases, "我的马甲"]),
        "报到帖.html": thread(*((alias, prose(300, "in", alias)) for alias in aliases)),
        "杀帖.docx": post,
        "投票楼.html": thread(("值夜勺子", "请投票。"), *votes, start="2026-03-09 21:10:00"),
        "讨论1.html": thread(*((alias, prose(200, 1, alias)) for alias in aliases)),
        "讨论2.html": thread(*((alias, prose(200, 2, alias)) for alias in aliases)),
        "第二轮杀帖.html": thread(("值夜勺子", post), ("值夜勺子", sword), start="2026-03-09 21:00:00"),
        "旧帖.txt": prose(100, "old"),
    }.items():
        Path(name).write_text(text, encoding="utf-8")
    fengyun("library", "add", "旧帖.txt", "--library", "文库")
    guide = (ROOT / "docs" / "game.md").read_text(encoding="utf-8")
    said = {}
    for line in re.findall("(?m)^    fengyun (.*)", guide):
        outcome = fengyun(*(words := shlex.split(line)))
        assert outcome.err == "", line
        said[words[1], words[2]] = outcome.out
    assert "被帖者　菊篱" in said["night", "54届.fy"].replace("[/color]", "")
    assert "柳烟：第 2 轮票杀出局" in said["votes", "54届.fy"]
    assert "2 篇里第一次就猜中" in said["reveal", "我的.fy"]


def test_only_a_night_that_was_given_out_is_published(fengyun, game, tmp_path):
    def players_see():
        return len(fengyun("game", "published", game.path, "--round", "2", "--json").json["posts"])

    fengyun("game", "submit", game.path, "-", "--author", "松风", stdin=kill_post(prose(800, 1)).encode())
    for flags in (["--draft"], ["--reveal"], ["--csv", game.path]):
        fengyun("game", "night", game.path, "--round", "2", *flags)
        assert players_see() == 0
    fengyun("game", "night", game.path, "--round", "2")
    assert players_see() == 1


def test_a_correction_says_what_changed_and_gives_one_verdict(fengyun, game):
    def run(command, *arguments, text=""):
        return fengyun("game", command, game.path, *arguments, stdin=text.encode()).out

    run("submit", "-", "--author", "松风", "--received", "2026-03-09 22:00", text=kill_post(prose(800, 1)))
    assert re.search("随之改变的裁定.*不通过.*通过", run("edit", "1", "--clear", "received"), re.DOTALL)
    run("overrule", "1", "不通过", "--rule", "换帖", "--reason", "查实了")
    assert "√" not in run("show", "1")
    run("open-round", "--round", "2")
    tonight = run("tonight", "--now", "2026-03-09 20:30")
    assert re.search("刺帖 +已过时限，还可补交 +梅雪", tonight)
    assert "（out 松风 --cause 判罚 --round 2）" in tonight


def test_mistakes_get_a_message_and_status_2(fengyun, game, tmp_path):
    (post := tmp_path / "post.txt").write_text(kill_post(prose(800, 1)), encoding="utf-8")
    for arguments, words in [
        (("submit", post, game.path), "不是游戏文件"),
        (("submit", game.path, post, "--author", "松凤"), "是不是想写“松风”"),
        (("submit", game.path, post, "--received", "19:40"), "缺少年份或日期"),
        (("night", game.path, "--xlsx", game.path), "不会覆盖"),
        (("copy", game.path, game.path), "已经存在"),
        (("out", game.path, "松风", "--cause", "病故"), "帖杀、票杀、判罚"),
        (("player", game.path, "松风"), "要改什么"),
        (("set", game.path, "--round", "3"), "要和 --night 一起用"),
        (("reveal", game.path, "彩带"), "彩带=某某"),
        (("show", game.path, "9"), "没有第 9 号帖"),
        (("archive", game.path, "--library", tmp_path / "文库"), "还没有揭晓"),
    ]:
        outcome = fengyun("game", *arguments)
        assert (outcome.status, words in outcome.err) == (2, True), outcome.err
    assert fengyun("game", "posts", game.path, "--json").json == []
    assert not (tmp_path / "文库").exists()


def test_output_survives_a_gbk_console(fengyun, tmp_path):
    game = new_game(tmp_path, "𠮷祥\n[/size]\n菊篱\n")
    fengyun(
        "game",
        "check-in",
        game.path,
        "-",
        stdin=thread((REFEREE, "请报到。"), ("𠮷祥FY", prose(99, 1))).encode(),
    )

    def on_gbk(*arguments):
        command = [sys.executable, "-m", "textkit", "game", "check-in", game.path, *arguments]
        done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "gbk"})
        assert (done.returncode, done.stderr) == (1, b"")
        return done.stdout.decode("gbk")

    table = on_gbk()
    assert "× 不通过" in table
    assert "未报到 2 人：[/size]、菊篱" in table
    assert "\\ud842\\udfb7" in on_gbk("--json")


def test_deadlines_are_in_china_time_on_any_machine(game):
    def send(writer, codename, received, zone):
        command = [sys.executable, "-m", "textkit", "game", "submit", game.path, "-", "--json"]
        done = subprocess.run(
            [*command, "--author", writer, "--received", received],
            input=kill_post(prose(800, writer), codename, round=None).encode(),
            capture_output=True,
            env=os.environ | {"TZ": zone},
        )
        post = json.loads(done.stdout)["post"]
        return post["round"], post["received"], post["status"]

    west, east = "XXX+8", "XXX-14"
    assert send("松风", "彩带", "2026-03-09 19:59", west) == (2, "2026-03-09T19:59:00+08:00", "pass")
    assert send("竹影", "鲜花", "2026-03-09T12:01:00Z", east) == (2, "2026-03-09T20:01:00+08:00", "fail")


def test_the_texts_put_up_are_read_back_by_a_players_game(tmp_path):
    game = Game(new_game(tmp_path).path)
    game.open_round(2)
    bodies = {"松风": prose(800, 1), "梅雪": prose(800, 2)}
    hand_in(game, "松风", f"《渡口》\n{bodies['松风']}\n\n——松风FY")
    hand_in(game, "梅雪", bodies["梅雪"], header={"kind": "刺帖", "target": "荷露"})
    game.publish(2)
    put_up = forum_text(game.texts(2))
    assert "松风" not in put_up

    mine = Game(new_game(tmp_path, name="mine.fy", keeper="player").path)
    read = [submission.post.ruling.post for submission in mine.record(put_up).posts]
    assert [(post.kind, post.round, post.codename, post.target, post.title, post.body) for post in read] == [
        ("杀帖", 2, "彩带", "菊篱", "渡口", bodies["松风"]),
        ("刺帖", 2, "春兰", "荷露", None, bodies["梅雪"]),
    ]


@pytest.mark.parametrize("kind", [kind for kind in SECTION_OF if kind not in WITHOUT_TARGET])
def test_the_header_put_up_is_read_back_for_every_kind(kind):
    accused = "竹影" if kind == IDENTIFY else None
    text = post_text(PostText("", kind, "彩带", "菊篱", accused, None, prose(100, 1)), 3)
    post = parse_post(text, roster=["菊篱", "竹影"])
    assert (post.kind, post.round, post.codename, post.target, post.accused) == (
        kind,
        3,
        "彩带",
        "菊篱",
        accused,
    )


def test_the_status_names_the_rules_in_chinese(fengyun, game):
    assert "规则：标准 28 人版" in fengyun("game", "status", game.path).out
