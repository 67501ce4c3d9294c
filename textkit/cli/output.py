"""Where commands write: the console, JSON, files and errors."""

import codecs
import io
import sys
from collections.abc import Iterable
from pathlib import Path

from rich.console import Console, RenderableType

from textkit.cli.layout import print_to
from textkit.errors import TextkitError
from textkit.report.forum import Markup
from textkit.report.json import dumps
from textkit.report.terminal import literal

BAD_INPUT = 2
_EXIT_OF_STATUS = {"fail": 1, "review": 3, "not_checked": 3, "pass": 0}
_REPORT_MARK = b'<meta name="generator" content="fengyun-textkit">'


def exit_status(statuses: Iterable[str], *, bad_input: bool = False) -> int:
    """Of a batch: bad input outranks a fail, and a fail a review."""
    found = set(statuses)
    worst = next((code for status, code in _EXIT_OF_STATUS.items() if status in found), 0)
    return BAD_INPUT if bad_input else worst


def _encoding(stream: object) -> str:
    return codecs.lookup(getattr(stream, "encoding", None) or "utf-8").name


def prepare_streams() -> None:
    """A GBK stream keeps its encoding, which its reader expects; one that cannot hold Chinese gets UTF-8."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            readable = _encoding(stream) in ("gbk", "gb18030")
            stream.reconfigure(encoding=stream.encoding if readable else "utf-8", errors="replace")


def console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else 110
    return Console(file=stream, width=width, markup=False, highlight=False, emoji=False)


def show(*renderables: RenderableType) -> None:
    screen = console()
    for renderable in renderables:
        print_to(screen, renderable)


def show_text(text: str) -> None:
    """Text to be copied or saved, so never wrapped."""
    print(literal(text).plain)


def show_json(result: object) -> None:
    """Escaped to ASCII where the stream is not UTF-8, so that no character is lost."""
    print(dumps(result, ascii_only=_encoding(sys.stdout) != "utf-8"))


def show_warning(text: str) -> None:
    console(stderr=True).print(literal(text, "yellow"), soft_wrap=True)


def show_error(error: TextkitError, about: str | None = None) -> None:
    screen = console(stderr=True)
    where = f"{about}：" if about and about not in error.message else ""
    screen.print(literal(f"出错：{where}{error.message}", "bold red"), soft_wrap=True)
    if error.hint:
        screen.print(literal(f"  {error.hint}"), soft_wrap=True)


def forum_markup(forum: bool, ubb: bool) -> Markup | None:
    return "ubb" if ubb else "plain" if forum else None


def _may_replace(path: Path, content: str | bytes) -> bool:
    """A page replaces only an earlier report, and a table only a table: the name may be an input's."""
    if not path.is_file() or not path.stat().st_size:
        return True
    if isinstance(content, bytes):
        return path.suffix.lower() in (".csv", ".xlsx")
    with path.open("rb") as file:
        return _REPORT_MARK in file.read(1000)


def write_file(path: Path, content: str | bytes) -> None:
    """`content` is a page as text, or a table as bytes."""
    try:
        if not _may_replace(path, content):
            hint = "不会覆盖它；请在选项后面写一个新的文件名。"
            raise TextkitError("cannot_write", f"{path} 已经存在，而且不是以前存的报告。", hint)
        path.write_bytes(content.encode("utf-8", "replace") if isinstance(content, str) else content)
    except OSError as error:
        hint = "请确认文件夹存在、磁盘未满，且该文件没有在 Excel 或浏览器里开着。"
        raise TextkitError("cannot_write", f"无法写入 {path}。", hint) from error
