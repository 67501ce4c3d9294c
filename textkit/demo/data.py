"""The shipped demo game, as plain data. It holds facts only: every result is computed from them."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path

from textkit.errors import TextkitError
from textkit.resources import CORPORA
from textkit.saving import save_new
from textkit.text.times import china_time

DEMO_FOLDER = CORPORA / "demo"
NOTICE = "演示里的文字都是语言模型写的，八个人的口吻有意写得很不一样；这里猜得准不准，不能当作准确率。"
_BETWEEN_CHECK_INS = timedelta(minutes=17, seconds=23)


@dataclass(frozen=True)
class DemoText:
    author: str
    title: str
    text: str


@dataclass(frozen=True)
class DemoPost:
    file: str
    codename: str
    writer: str
    arrived: datetime
    text: str


@dataclass(frozen=True)
class Demo:
    """`rules` is the path of the rule file. Aliases carry no suffix. `known` includes the check-ins."""

    notice: str
    rules: str
    suffix: str
    referee: str
    round: int
    roster: tuple[str, ...]
    codenames: tuple[str, ...]
    check_ins: Mapping[str, str]
    check_in_thread: str
    chat_thread: str
    known: Mapping[str, tuple[str, ...]]
    archive: tuple[DemoText, ...]
    posts: tuple[DemoPost, ...]
    vote_thread: str
    vote_closes: datetime
    seats: int
    votes_each: int


@dataclass(frozen=True)
class Saved:
    folder: Path
    files: tuple[str, ...]


@cache
def load_demo() -> Demo:
    game = tomllib.loads(_text(DEMO_FOLDER / "game.toml"))
    known = DEMO_FOLDER / "known"
    check_ins = {alias: _text(known / alias / "报到帖.txt") for alias in game["roster"]}
    floors = {game["referee"]: "请各位在本帖报到，每人 300 字以上。\n"}
    floors |= {alias + game["suffix"]: text for alias, text in check_ins.items()}
    chat = {alias + game["suffix"]: _text(known / alias / "闲帖.txt") for alias in game["roster"]}
    return Demo(
        notice=NOTICE,
        rules=str(DEMO_FOLDER / "rules.toml"),
        suffix=game["suffix"],
        referee=game["referee"],
        round=game["round"],
        roster=tuple(game["roster"]),
        codenames=tuple(post["codename"] for post in game["posts"]),
        check_ins=check_ins,
        check_in_thread=_thread("报到帖", floors, game["check_in_opens"]),
        chat_thread=_thread("闲聊", chat, game["check_in_opens"] + timedelta(days=1)),
        known={alias: tuple(map(_text, sorted((known / alias).glob("*.txt")))) for alias in game["roster"]},
        archive=tuple(
            DemoText(path.parent.name, path.stem, _text(path))
            for path in sorted(DEMO_FOLDER.glob("archive/*/*.txt"))
        ),
        posts=tuple(_post(**post) for post in game["posts"]),
        vote_thread=_text(DEMO_FOLDER / "votes.txt"),
        vote_closes=china_time(game["vote"]["closes"]),
        seats=game["vote"]["seats"],
        votes_each=game["vote"]["votes_each"],
    )


def save_demo(folder: Path) -> Saved:
    """Copy the demo's files out, with the check-in thread. A file that differs is never overwritten."""
    shipped = sorted(path for path in DEMO_FOLDER.rglob("*") if path.is_file())
    contents = {path.relative_to(DEMO_FOLDER).as_posix(): path.read_bytes() for path in shipped}
    contents["check-ins.txt"] = load_demo().check_in_thread.encode("utf-8")
    try:
        for name, content in contents.items():
            if (folder / name).exists() and (folder / name).read_bytes() != content:
                raise TextkitError("exists", f"{folder / name} 已经存在，没有覆盖。", "请换一个新的文件夹。")
        for name, content in contents.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            if not (folder / name).exists():
                save_new(folder / name, content)
    except (OSError, ValueError) as error:
        raise TextkitError("cannot_write", f"无法写入 {folder}。", "请换一个可以写入的文件夹。") from error
    return Saved(folder, tuple(contents))


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _post(file: str, codename: str, writer: str, arrived: datetime) -> DemoPost:
    return DemoPost(file, codename, writer, china_time(arrived), _text(DEMO_FOLDER / "posts" / file))


def _thread(subject: str, floors: Mapping[str, str], opens: datetime) -> str:
    """As Dvbbs shows a thread in its text view."""
    address = "http://bbs.example.invalid"
    head = (
        f"以文本方式查看主题\n\n-  演示论坛  ({address}/index.asp)\n"
        f"--  [ 风云 ]  ({address}/list.asp?boardid=1)\n"
        f"----  {subject}  ({address}/dispbbs.asp?boardid=1&id=1)\n"
    )
    replies = (
        f"--  作者：{alias}\n"
        f"--  发布时间：{opens + place * _BETWEEN_CHECK_INS:%Y/%m/%d %H:%M:%S}\n--  \n{text}"
        for place, (alias, text) in enumerate(floors.items())
    )
    return "\n".join([head, *replies])
