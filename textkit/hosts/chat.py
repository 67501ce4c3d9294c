"""Chat commands, text in and text out, for any bot framework. A whole group reads the replies."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from textkit.errors import TextkitError
from textkit.guessing.known_text import known_from_path
from textkit.hosts.game_reply import game_reply
from textkit.hosts.messages import command_in, is_remark, options_anywhere, options_in
from textkit.ingest.document import Document
from textkit.ingest.reader import as_document, read
from textkit.operations.guessing import guess
from textkit.operations.metre import scan
from textkit.operations.posts import check, count
from textkit.operations.reuse import Library, compare
from textkit.referee.rules.load import RulesLike, preset
from textkit.report.chat import metre_lines, reuse_lines
from textkit.report.ruling.counts import count_lines
from textkit.report.ruling.forum import forum_text
from textkit.report.style.forum import forum_text as style_text
from textkit.reuse.results import Source
from textkit.text.han import han_count

LONGEST_REPLY = 2500
_SHORTEST_SOURCE = 10
HELP = """\
风云文字工具。命令后面贴上文字，或者回复一条消息或一个文件再写命令。
字数：数汉字和连标点的字数
验帖：按规则裁定；可先写 规则=poetry 帖类=报到帖 补交=是
格律：查诗词；可先写 词牌=浣溪沙
对照：帖子，另起一行写 ===，再贴来源
文风：帖子，另起一行写 ===，再贴整个报到楼
对局：看谁还在场；写上轮次，看那一轮公布的裁定"""

_DIVIDER = re.compile(r"^\s*[=＝]{3}\s*$", re.MULTILINE)


@dataclass(frozen=True)
class ChatSettings:
    """Set by whoever runs the bot. Nothing that a chat message says is ever opened as a path."""

    rules: RulesLike = "standard"
    library: Path | None = None
    known: Path | None = None
    game: Path | None = None


@dataclass(frozen=True)
class _Request:
    text: Document | str
    second_text: str
    options: dict[str, str]
    settings: ChatSettings

    @property
    def rules(self) -> RulesLike:
        return preset(self.options["规则"]) if "规则" in self.options else self.settings.rules


def _request(command: str, message: str, settings: ChatSettings, quoted: str | bytes) -> _Request:
    options, own = options_in(message)
    takes_two = command in ("compare", "who")
    if isinstance(quoted, bytes):
        answered: Document | str = read(quoted)
    else:
        # The message answered may itself be a command, with its own options.
        asked = command_in(quoted, ["/"])
        earlier, answered = options_in(asked[1]) if asked else ({}, quoted)
        options, answered = earlier | options, answered.strip()
    words = answered if isinstance(answered, str) else answered.text
    if words and is_remark(own, words):
        options, source = options | options_anywhere(own), own if command == "compare" else ""
        # A line of verse is a short source; a greeting is none.
        own = source if han_count(source) >= _SHORTEST_SOURCE else ""
    if takes_two and words and own and not _DIVIDER.search(own):
        return _Request(answered, own.strip(), options, settings)
    text = own.strip() or answered
    if takes_two and isinstance(text, str):
        first, second = [*_DIVIDER.split(text, maxsplit=1), ""][:2]
        return _Request(first.strip() or answered, second.strip(), options, settings)
    return _Request(text, "", options, settings)


def answer(command: str, message: str, settings: ChatSettings, quoted: str | bytes = "") -> str:
    """The reply to "game" or one of `COMMANDS`. `quoted` is the message replied to, or its file."""
    try:
        if command == "game":
            reply = game_reply(settings.game, message)
        else:
            request = _request(command, message, settings, quoted)
            reply = "\n".join(COMMANDS[command](request)) if request.text else HELP
    except TextkitError as error:
        reply = f"出错：{error}"
    return reply if len(reply) <= LONGEST_REPLY else f"{reply[:LONGEST_REPLY]}\n……太长了，全文请用网页版看。"


def _count(request: _Request) -> Iterator[str]:
    yield from count_lines(count(request.text, rules=request.rules))


def _check(request: _Request) -> Iterator[str]:
    make_up = request.options.get("补交", "否")
    if make_up not in ("是", "否"):
        raise TextkitError("bad_usage", f"补交不能是“{make_up}”。", "请写 补交=是 或 补交=否。")
    with _library(request.settings) as library:
        kind = request.options.get("帖类")
        yield forum_text(
            check(request.text, rules=request.rules, kind=kind, make_up=make_up == "是", library=library)
        )


def _library(settings: ChatSettings) -> AbstractContextManager[Library | None]:
    return Library(settings.library, create=False) if settings.library else nullcontext()


def _metre(request: _Request) -> Iterator[str]:
    yield from metre_lines(scan(request.text, rules=request.rules, tune=request.options.get("词牌")))


def _compare(request: _Request) -> Iterator[str]:
    if not request.second_text:
        raise TextkitError("bad_usage", "没有看到来源。", "请在帖子后面另起一行写 ===，再贴上来源。")
    # Never the library: its authors and titles would tell the group who wrote an old post.
    reuse = compare(request.text, sources=[Source(id="来源", text=as_document(request.second_text).text)])
    yield from reuse_lines(reuse)


def _who(request: _Request) -> Iterator[str]:
    if request.second_text:
        guesses = guess(request.text, threads=[request.second_text], rules=request.rules)
    elif request.settings.known:
        guesses = guess(request.text, known_from_path(request.settings.known), rules=request.rules)
    else:
        raise TextkitError(
            "bad_usage", "没有玩家的文字可比。", "请在帖子后面另起一行写 ===，再贴上整个报到楼。"
        )
    yield style_text(guesses)


COMMANDS: dict[str, Callable[[_Request], Iterator[str]]] = {
    "count": _count,
    "check": _check,
    "metre": _metre,
    "compare": _compare,
    "who": _who,
}
