"""What commands share on the way in: common flags, files, and batches that outlive a bad file."""

import glob
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Generic, NoReturn, TypeVar

import typer
from rich.console import RenderableType

from textkit.cli.output import exit_status, show, show_error, show_json
from textkit.errors import TextkitError
from textkit.ingest.document import Document
from textkit.ingest.limits import MAX_FILE_BYTES
from textkit.ingest.reader import read
from textkit.report.json import plain
from textkit.report.terminal import literal

Result = TypeVar("Result")
STDIN = "-"
_LIKE_A_FILE = re.compile(r"[/\\]|\.(?:txt|csv|tsv|xlsx?|jsonl?|docx?)$", re.IGNORECASE)
# One name may hold a space, so it takes three Chinese words to make a list.
_SPACED_LIST = re.compile(r"[^\s!-~]\S+(?:\s+[^\s!-~]\S+){2,}")

Files = Annotated[list[str], typer.Argument(metavar="文件...", help="一个或多个文件；写 - 则从标准输入读。")]
JsonFlag = Annotated[bool, typer.Option("--json", help="输出 JSON，供程序使用。")]
ForumFlag = Annotated[bool, typer.Option("--forum", help="输出可以直接贴到论坛的文字。")]
UbbFlag = Annotated[bool, typer.Option("--ubb", help="同 --forum，但带 UBB 的加粗和颜色。")]
RulesOption = Annotated[
    str, typer.Option("--rules", metavar="规则", help="规则名（见 fengyun rules）或自己的 .toml 规则文件。")
]


def option(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help)


def read_input(name: str) -> Document:
    # Bytes, since the console's encoding says nothing about a piped file's.
    return read(sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if name == STDIN else Path(name))


def expand_wildcards(names: Iterable[str]) -> list[str]:
    """Windows shells pass *.txt on as it is."""

    def matches(name: str) -> list[str]:
        wild = re.search(r"[*?]", name) and not Path(name).exists()
        return sorted(glob.glob(name.replace("[", "[[]"))) if wild else []  # noqa: PTH207

    return [match for name in names for match in matches(name) or [name]]


def split_names(values: Iterable[str] | None) -> list[str]:
    """Names from a repeatable flag, each use of which may list several."""
    return [name.strip() for value in values or () for name in re.split("[,，、;；]", value) if name.strip()]


def names_from(values: Iterable[str] | None) -> list[str]:
    """Like `split_names`, but a value may also be a file that lists names, or a roster table."""
    names: list[str] = []
    for value in values or ():
        if _LIKE_A_FILE.search(value) or os.path.isfile(value):  # noqa: PTH113 (never raises)
            from textkit.ingest.tables.rows import Column, read_table

            column = Column("alias", ("马甲", "玩家", "名字", "name"), required=True)
            names += (row["alias"] for row in read_table(Path(value), [column], plain_list="alias").rows)
        else:
            listed = split_names([value])
            names += value.split() if len(listed) == 1 and _SPACED_LIST.fullmatch(listed[0]) else listed
    return [name for name in names if name]


def whole_numbers(values: Iterable[str] | None, flag: str) -> list[int]:
    written = [word for value in split_names(values) for word in value.split()]
    if wrong := [word for word in written if not re.fullmatch(r"\d{1,9}", word)]:
        raise TextkitError("bad_usage", f"{flag} 不能是“{wrong[0]}”。", "请写数字，几个数字用逗号隔开。")
    return [int(word) for word in written]


def line_range(written: str | None) -> tuple[int, int] | None:
    if written is None:
        return None
    if found := re.fullmatch(r"\s*(\d{1,9})\s*[-~～－—:：,，到]\s*(\d{1,9})\s*", written):
        return int(found[1]), int(found[2])
    raise TextkitError(
        "bad_usage", f"--body-lines 不能是“{written}”。", "请写成 3-40 这样；行号见 --show-body。"
    )


@dataclass(frozen=True)
class Batch(Generic[Result]):
    results: list[Result]
    had_bad_input: bool

    def exit(self, status: Callable[[Result], str]) -> NoReturn:
        raise typer.Exit(exit_status(map(status, self.results), bad_input=self.had_bad_input))


def run_each(
    files: Sequence[str],
    work: Callable[[str], Result],
    render: Callable[[Result], RenderableType],
    *,
    as_json: bool,
    headings: bool = True,
) -> Batch[Result]:
    """Work on each file by name, and print its result or its error.

    In JSON one file gives its result or error; several give a list of those, each with its `file`.
    """
    names = expand_wildcards(files)
    outcomes: list[Result | TextkitError] = []
    for name in names:
        if len(names) > 1 and not as_json:
            show(*([""] if outcomes else []), *([literal(f"── {name} ──", "bold")] if headings else []))
        try:
            outcomes.append(result := work(name))
        except TextkitError as error:
            outcomes.append(error)
            show_error(error, "标准输入" if name == STDIN else name)
        else:
            if not as_json:
                show(render(result))
    if as_json:
        labelled = [{"file": name, **plain(outcome)} for name, outcome in zip(names, outcomes, strict=True)]
        show_json(labelled if len(names) > 1 else outcomes[0])
    results = [outcome for outcome in outcomes if not isinstance(outcome, TextkitError)]
    return Batch(results, len(results) < len(outcomes))


def run_batch(
    files: Sequence[str],
    work: Callable[[Document], Result],
    render: Callable[[Result], RenderableType],
    *,
    as_json: bool,
    status: Callable[[Result], str] = lambda _: "pass",
) -> NoReturn:
    """Read and work on each file, and exit with the batch's status."""
    run_each(files, lambda name: work(read_input(name)), render, as_json=as_json).exit(status)
