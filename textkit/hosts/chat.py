"""Chat commands, text in and text out, for any bot framework. A whole group reads the replies."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from textkit.errors import TextkitError
from textkit.guessing.guess import guess
from textkit.guessing.known_text import known_from_path, known_from_thread
from textkit.ingest.floors import require_thread
from textkit.ingest.reader import as_document
from textkit.referee.comparing import compare_post
from textkit.referee.counting import count_post
from textkit.referee.judge import judge
from textkit.referee.metre import scan_post
from textkit.referee.rules.load import RulesLike, preset
from textkit.report.reuse import notes
from textkit.report.reuse_diff import Pieces, side_by_side
from textkit.report.ruling.counts import count_lines
from textkit.report.ruling.forum import forum_text
from textkit.report.style.forum import forum_text as style_text
from textkit.reuse.library.library import Library
from textkit.reuse.results import Source

LONGEST_REPLY = 2500
HELP = """\
风云文字工具。命令后面贴上文字，或者回复一条消息再写命令。
字数：数汉字和连标点的字数
验帖：按规则裁定；可先写 规则=poetry 帖类=报到帖 补交=是
格律：查诗词；可先写 词牌=浣溪沙
对照：帖子，另起一行写 ===，再贴来源
文风：帖子，另起一行写 ===，再贴整个报到楼"""

_OPTION = re.compile(r"\s*(规则|帖类|补交|词牌)[=＝](\S+)")
_DIVIDER = re.compile(r"^\s*[=＝]{3}\s*$", re.MULTILINE)


@dataclass(frozen=True)
class ChatSettings:
    """Set by whoever runs the bot. Nothing that a chat message says is ever opened as a path."""

    rules: RulesLike = "standard"
    library: Path | None = None
    known: Path | None = None


@dataclass(frozen=True)
class _Request:
    text: str
    second_text: str
    options: dict[str, str]
    settings: ChatSettings

    @property
    def rules(self) -> RulesLike:
        return preset(self.options["规则"]) if "规则" in self.options else self.settings.rules


def answer(command: str, message: str, settings: ChatSettings, quoted: str = "") -> str:
    """The reply to one of `COMMANDS`. `quoted` is the message that this one replies to."""
    options = {}
    while option := _OPTION.match(message):
        options[option[1]], message = option[2], message[option.end() :]
    if command in ("compare", "who"):
        text, second = (quoted, message) if quoted.strip() else [*_DIVIDER.split(message, maxsplit=1), ""][:2]
    else:
        text, second = message.strip() or quoted, ""
    if not text.strip():
        return HELP
    try:
        reply = "\n".join(COMMANDS[command](_Request(text.strip(), second.strip(), options, settings)))
    except TextkitError as error:
        reply = f"出错：{error}"
    return reply if len(reply) <= LONGEST_REPLY else f"{reply[:LONGEST_REPLY]}\n……太长了，全文请用网页版看。"


def _count(request: _Request) -> Iterator[str]:
    yield from count_lines(count_post(request.text, rules=request.rules))


def _check(request: _Request) -> Iterator[str]:
    make_up = request.options.get("补交", "否")
    if make_up not in ("是", "否"):
        raise TextkitError("bad_usage", f"补交不能是“{make_up}”。", "请写 补交=是 或 补交=否。")
    with _library(request.settings) as library:
        kind = request.options.get("帖类")
        yield forum_text(
            judge(request.text, rules=request.rules, kind=kind, make_up=make_up == "是", library=library)
        )


def _library(settings: ChatSettings) -> AbstractContextManager[Library | None]:
    return Library(settings.library, create=False) if settings.library else nullcontext()


def _metre(request: _Request) -> Iterator[str]:
    metre = scan_post(request.text, rules=request.rules, tune=request.options.get("词牌"))
    if not metre.poems:
        yield f"未检查：{metre.reason}"
    for poem in metre.poems:
        title = f"《{poem.title}》" if poem.title else ""
        yield title + (f"{poem.form}，出律 {len(poem.faults)} 处" if poem.form else f"未检查：{poem.reason}")
        yield from (f"{line.text}　{line.tones}" for line in poem.lines)
        for sign, marks in (("×", poem.faults), ("？", poem.doubts), ("△", poem.remarks)):
            yield from (f"{sign} {mark.message}{mark.mend}" for mark in marks)


def _compare(request: _Request) -> Iterator[str]:
    if not request.second_text:
        raise TextkitError("bad_usage", "没有看到来源。", "请在帖子后面另起一行写 ===，再贴上来源。")
    # Never the library: its authors and titles would tell the group who wrote an old post.
    reuse = compare_post(
        request.text, sources=[Source(id="来源", text=as_document(request.second_text).text)]
    )
    yield f"雷同　{reuse.others:.1%}（{reuse.others_han}/{reuse.han} 字）"
    for pair in side_by_side(reuse):
        yield from (pair.label, f"本帖：{_marked(pair.post)}", f"来源：{_marked(pair.source)}")
    yield from notes(reuse)


def _marked(pieces: Pieces) -> str:
    return "".join(f"【{text}】" if differs else text for text, differs in pieces)


def _who(request: _Request) -> Iterator[str]:
    if request.second_text:
        known = known_from_thread(require_thread(request.second_text))
    elif request.settings.known:
        known = known_from_path(request.settings.known)
    else:
        raise TextkitError(
            "bad_usage", "没有玩家的文字可比。", "请在帖子后面另起一行写 ===，再贴上整个报到楼。"
        )
    yield style_text(guess(request.text, known, rules=request.rules))


COMMANDS: dict[str, Callable[[_Request], Iterator[str]]] = {
    "count": _count,
    "check": _check,
    "metre": _metre,
    "compare": _compare,
    "who": _who,
}
