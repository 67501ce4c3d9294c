"""What the game's subcommands share."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from rich.console import RenderableType

from textkit.cli.output import show, show_json
from textkit.cli.sources import ids_of_itself, opened, sources_in
from textkit.errors import TextkitError
from textkit.operations.game import Game
from textkit.reuse.results import Source

Result = TypeVar("Result")


GamePath = Annotated[Path, typer.Argument(metavar="游戏文件", help="fengyun game new 建的文件。")]
Number = Annotated[int, typer.Argument(metavar="编号", help="帖的编号，见 posts 或 check-in。")]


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
