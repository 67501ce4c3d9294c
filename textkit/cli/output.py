"""Where commands write: the console, JSON, files and errors."""

import codecs
import io
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from rich.console import Console, RenderableType

from textkit.cli.layout import print_to
from textkit.errors import TextkitError
from textkit.report.forum import Markup
from textkit.report.html import is_report
from textkit.report.json import dumps
from textkit.report.table import is_earlier_table
from textkit.report.terminal import literal
from textkit.saving import save_again

BAD_INPUT = 2
_EXIT_OF_STATUS = {"fail": 1, "review": 3, "not_checked": 3, "pass": 0}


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


def write_file(path: Path, content: str | bytes, *, headers: Iterable[Sequence[str]] = ()) -> None:
    """`content` is a page as text, or a table as bytes. It replaces only an earlier one of its kind.

    `headers` are the other sets of columns that this export may have had.
    """
    if isinstance(content, str):
        save_again(path, content.encode("utf-8", "replace"), is_report)
    else:
        save_again(path, content, lambda old: is_earlier_table(old, content, headers))
