"""Every operation, with the same inputs for Python, the command and /v1.

A step's keys are the route's JSON keys and the Python call's arguments. A `Path` is a file in the demo's
folder. In a command, {game} is the game's file and {library} the library's folder.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import textkit
from textkit.operations import backtest, metre, posts

POST = Path("posts/5-夏荷.txt")
POEM = Path("posts/6-盛世.txt")
FIRST = Path("posts/1-彩带.txt")
SOURCE = Path("archive/麦秸垛/卖驴.txt")
OLD_LIBRARY = Path("old.sqlite3")
CHECK_INS = Path("check-ins.txt")
VOTES = Path("votes.txt")
PLAYERS = ["冷杉", "青箬笠", "惊堂木", "迟归鸟", "游标卡尺", "梅子黄", "糖炒栗子", "麦秸垛"]
KNOWN = {name: [Path("known", name, text) for text in ("报到帖.txt", "闲帖.txt")] for name in sorted(PLAYERS)}
CLOSES = "2024-11-09 21:00"


@dataclass
class Step:
    """`python` gets the `Place` first. With `prints` false, the command's JSON is not the route's."""

    route: str
    python: Callable
    command: str
    keys: dict = field(default_factory=dict)
    prints: bool = True


def alone(route, function, command, /, **keys):
    return Step(route, lambda _, **given: function(**given), command, keys)


def in_library(route, method, command, /, **keys):
    def call(place, **given):
        return getattr(place.library, method)(**given)

    return Step(route, call, f"library {command} --library {{library}}", keys)


def in_game(route, method, command, /, **keys):
    verb, _, name = route.partition(" ")
    word, _, rest = command.partition(" ")
    address = "/v1/games/{game}" + (f"/{name}" if name else "")

    def call(place, **given):
        return getattr(place.game, method)(**given)

    return Step(f"{verb} {address}", call, f"game {word} {{game}} {rest}", keys)


def _guess(text, **rest):
    return textkit.guess([text], **rest)


def _alias(place, names, unlink=False):
    return (place.library.unlink_aliases if unlink else place.library.link_aliases)(names)


ONE_POST = [
    alone("POST /v1/count", posts.count, f"count {POST}", text=POST),
    alone("POST /v1/check", textkit.judge, f"check {POST}", text=POST),
    alone(
        "POST /v1/check",
        textkit.judge,
        f"check {POST} --make-up --rules grand54 --roster 甲 --codenames 春兰 --author 麦秸垛",
        text=POST,
        make_up=True,
        rules="grand54",
        roster=["甲"],
        codenames=["春兰"],
        author="麦秸垛",
    ),
    alone(
        "POST /v1/check",
        textkit.judge,
        f"check {POST} --kind 报道贴 --body-lines 5-9",
        text=POST,
        kind="报道贴",
        body_lines=(5, 9),
    ),
    alone("POST /v1/metre", metre.scan, f"metre {POEM}", text=POEM),
    alone("POST /v1/lookup", lambda text: metre.look_up(text), "metre --lookup 看𠮷", text="看𠮷"),
    alone("GET /v1/rules", posts.presets, "rules"),
    Step("GET /v1/rules/{name}", lambda _: posts.rule_set("poetry"), "rules poetry"),
    alone(
        "POST /v1/compare",
        textkit.compare,
        f"compare {POST} {SOURCE} --strike 1",
        text=POST,
        sources=[{"text": SOURCE}],
        strike=[1],
    ),
    alone(
        "POST /v1/votes",
        lambda text, **rest: textkit.tally(text, **rest),
        f"votes {VOTES} --alive {','.join(PLAYERS)} --struck 迟归鸟",
        text=VOTES,
        alive=PLAYERS,
        struck=["迟归鸟"],
    ),
]

STYLE = [
    alone("POST /v1/who", _guess, f"who {POST} --known known", text=POST, known=KNOWN),
    alone(
        "POST /v1/who",
        _guess,
        f"who {POST} --known {CHECK_INS} --exclude 青箬笠FY --out 冷杉 --round 2",
        text=POST,
        threads=[CHECK_INS],
        exclude=["青箬笠FY"],
        out=["冷杉"],
        round=2,
    ),
    alone(
        "POST /v1/same-hand", textkit.same_hand, f"who {POST} {SOURCE} --same-hand", first=POST, second=SOURCE
    ),
    alone("POST /v1/evaluate", backtest.evaluate, "who --evaluate known", labelled=KNOWN),
]

LIBRARY = [
    in_library("POST /v1/library/add", "add", f"add {SOURCE}", sources=[{"text": SOURCE}]),
    in_library("GET /v1/library", "entries", "list --search 驴", query="驴"),
    in_library("GET /v1/library/show", "get", f"show {SOURCE.name}", id=SOURCE.name),
    Step(
        "POST /v1/library/alias", _alias, "library alias 甲 乙 --library {library}", {"names": ["甲", "乙"]}
    ),
    in_library("GET /v1/library/alias", "aliases", "alias"),
    in_library("GET /v1/library/stats", "stats", "stats"),
    in_library(
        "POST /v1/library/edit", "edit", f"edit {SOURCE.name} --author 甲", id=SOURCE.name, author="甲"
    ),
    in_library("POST /v1/library/restore", "restore", f"restore {OLD_LIBRARY}", content=OLD_LIBRARY),
    in_library("POST /v1/library/remove", "remove", f"remove {SOURCE.name}", ids=[SOURCE.name]),
]

GAME = [
    Step(
        "POST /v1/games",
        lambda place, **keys: textkit.Game.new(place.game_path, **keys).status(),
        "game new {game} --title 试 --referee 演示裁判",
        {"title": "试", "referees": ["演示裁判"]},
        prints=False,
    ),
    in_game("POST set", "configure", "set --night 2024-11-08", night="2024-11-08"),
    in_game("POST roster", "roster", "roster roster.txt", players=PLAYERS),
    in_game("POST player", "player", "player 冷杉 --role 杀手", alias="冷杉", role="杀手"),
    in_game("POST check-in", "check_in", f"check-in {CHECK_INS}", text=CHECK_INS),
    in_game("GET check-in", "check_ins", "check-in"),
    in_game("POST import", "import_thread", f"import {VOTES}", text=VOTES),
    in_game(
        "POST submit",
        "submit",
        f"submit {FIRST} --author 冷杉 --received '2024-11-08 19:00'",
        text=FIRST,
        sender="冷杉",
        received="2024-11-08 19:00",
    ),
    in_game("POST record", "record", f"record {POST}", text=POST),
    in_game("GET posts", "posts", "posts --round 1", round=1),
    in_game("GET show", "show", "show 9", number=9),
    in_game("POST recheck", "recheck", "recheck 9", number=9),
    in_game(
        "POST overrule", "overrule", "overrule 9 pass --reason 看过", number=9, status="pass", reason="看过"
    ),
    in_game(
        "POST edit",
        "edit",
        "edit 9 --author 梅子黄 --clear received",
        number=9,
        sender="梅子黄",
        clear=["received"],
    ),
    in_game("POST keep-overrule", "keep_overrule", "keep-overrule 9", number=9),
    in_game("POST drop-overrule", "drop_overrule", "drop-overrule 9", number=9),
    in_game("POST withdraw", "withdraw", "withdraw 10 --reason 记错", number=10, reason="记错"),
    in_game("POST restore", "restore_post", "restore 10", number=10),
    in_game(
        "POST schedule",
        "set_schedule",
        "schedule --round 2 --posts 杀帖,杀帖 --seats 1",
        round=2,
        posts=["杀帖", "杀帖"],
        seats=1,
    ),
    in_game("POST close-round", "close_round", "close-round --round 1", round=1),
    in_game("POST open-round", "open_round", "open-round --round 3", round=3),
    in_game("POST reset-round", "reset_round", "reset-round --round 3", round=3),
    in_game("GET schedule", "schedule", "schedule"),
    in_game("GET night", "preview", "night --round 2 --draft", round=2),
    in_game("POST unpublish", "unpublish", "unpublish --round 2", round=2),
    in_game("POST publish", "publish", "publish --round 2 --reveal", round=2, reveal=True),
    in_game("GET published", "night", "published"),
    in_game("GET texts", "texts", "texts --round 2", round=2),
    in_game("GET tonight", "tonight", f"tonight --now '{CLOSES}'", now=CLOSES),
    in_game("POST read-as", "read_as", "read-as 杉 冷杉", shown="杉", alias="冷杉"),
    in_game("POST who", "who", "who --exclude 迟归鸟", exclude=["迟归鸟"]),
    in_game("GET guess-notes", "guess_notes", "guess-notes"),
    in_game("POST team-check", "team_check", "team-check --team 青箬笠,麦秸垛", team=["青箬笠", "麦秸垛"]),
    in_game("POST out", "out", "out 迟归鸟 --cause killed", aliases=["迟归鸟"], cause="killed"),
    in_game("POST votes", "votes", f"votes {VOTES} --closes '{CLOSES}'", text=VOTES, closes=CLOSES),
    in_game("POST revive", "revive", "revive 迟归鸟", aliases=["迟归鸟"]),
    in_game(
        "POST record-vote", "record_vote", "record-vote 惊堂木 --absent 冷杉", out=["惊堂木"], absent=["冷杉"]
    ),
    in_game("POST edit-exit", "edit_exit", "edit-exit 冷杉 --cause voted", alias="冷杉", cause="voted"),
    in_game("POST remove-exit", "remove_exit", "remove-exit 冷杉", alias="冷杉"),
    in_game("GET journal", "journal", "journal"),
    in_game("GET ", "status", "status --secrets", secrets=True),
    in_game("GET copy", "copy", "copy {game}.copy"),
    in_game("POST reveal", "reveal", "reveal"),
    in_game("GET score", "score", "score"),
    Step(
        "POST /v1/games/{game}/archive",
        lambda place: place.game.archive(place.library),
        "game archive {game} --library {library}",
    ),
    in_game("POST unreveal", "unreveal", "unreveal"),
]

PLAYERS_GAME = [
    Step(
        "POST /v1/games",
        lambda place, **keys: textkit.Game.new(place.game_path, **keys).status(),
        "game new {game} --player",
        {"keeper": "player"},
        prints=False,
    ),
    in_game("POST take-in", "take_in", "take-in copy.fy", content=Path("copy.fy")),
    in_game("POST note", "note", "note 可疑 --player 冷杉", text="可疑", alias="冷杉"),
    in_game("GET note", "notes", "note"),
]

SCENARIOS = {"one post": ONE_POST, "style": STYLE, "library": LIBRARY, "game": GAME, "player": PLAYERS_GAME}
# These are about the server's own folder, or give a file.
ONLY_OVER_HTTP = {
    "GET /v1/library/backup",
    "GET /v1/games",
    "GET /v1/games/{game}/backup",
    "GET /v1/games/{game}/copy/file",
}
