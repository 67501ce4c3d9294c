"""What the game's subcommands share."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from rich.console import RenderableType

from textkit.cli.inputs import option
from textkit.cli.output import show, show_json
from textkit.cli.sources import ids_of_itself, opened, sources_in
from textkit.errors import TextkitError
from textkit.operations.game import Game
from textkit.reuse.results import Source

Result = TypeVar("Result")


GamePath = Annotated[Path, typer.Argument(metavar="游戏文件", help="fengyun game new 建的文件。")]
Number = Annotated[int, typer.Argument(metavar="编号", help="帖的编号，见 posts 或 check-in。")]
Alias = Annotated[str, typer.Argument(metavar="马甲", help="哪位玩家。")]
Html = Annotated[Path | None, option("--html", "文件", "另存一份网页报告。")]
Sender = Annotated[str | None, option("--author", "马甲", "是谁交的。")]
Received = Annotated[
    str | None, option("--received", "时间", '收到的北京时间，如 "2026-03-09 19:40"；刚收到可写 现在。')
]
Replaces = Annotated[int | None, option("--replaces", "编号", "它取代哪一篇；不写则自动找这个人本轮交过的。")]
Complained = Annotated[str | None, option("--complained", "时间", "出律被举报的时间，重发的时限从此算起。")]
Kind = Annotated[str | None, option("--kind", "帖类", "指定帖类，如 杀帖、仙草帖。")]
Round = Annotated[int | None, option("--round", "轮次", "指定轮次。")]
Codename = Annotated[str | None, option("--codename", "代号", "指定代号。")]
Target = Annotated[str | None, option("--target", "马甲", "指定被帖者。")]
Accused = Annotated[str | None, option("--accused", "马甲", "指定被指认的人。")]
Title = Annotated[str | None, option("--title", "标题", "指定标题；写 --title= 表示没有标题。")]
Genre = Annotated[str | None, option("--genre", "体裁", "指定体裁：文章、现代诗、诗、词。")]
BodyLines = Annotated[str | None, option("--body-lines", "起-止", "指定正文是第几行到第几行，如 3-40。")]


def report(result: Result, render: Callable[[Result], RenderableType], as_json: bool) -> None:
    if as_json:
        show_json(result)
    else:
        show(render(result))


def pairs(values: Iterable[str] | None, example: str) -> dict[str, str]:
    """From `甲=乙`; one value may hold several, with commas between."""
    found: dict[str, str] = {}
    for item in (item for value in values or () for item in re.split("[,，、;；\n]", value) if item.strip()):
        key, *rest = (side.strip() for side in re.split("[=＝:：]", item, maxsplit=1))
        if not (key and rest and rest[0]):
            raise TextkitError("bad_usage", f"看不懂“{item}”。", f"请写成 {example} 这样。")
        if found.setdefault(key, rest[0]) != rest[0]:
            raise TextkitError("bad_usage", f"“{key}”写了两遍，两处不一样。", "请只留一处。")
    return found


@contextmanager
def with_library(path: Path, library: Path | None) -> Iterator[Game]:
    with opened(library) as found:
        yield Game(path, library=found)


def sources(against: list[Path] | None, post: str | None = None) -> list[Source]:
    """`post` names a file that is no source for itself."""
    itself = set(ids_of_itself(post, against))
    return [source for source in sources_in(against) if source.id not in itself]
