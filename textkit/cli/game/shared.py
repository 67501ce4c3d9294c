"""What the game's subcommands share."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from rich.console import RenderableType

from textkit.cli.output import show, show_json, show_warning, write_file
from textkit.errors import TextkitError
from textkit.game.store import GameFile
from textkit.reuse.results import Source

Result = TypeVar("Result")


def option(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help)


GamePath = Annotated[Path, typer.Argument(metavar="游戏文件", help="fengyun game new 建的文件。")]
Number = Annotated[int, typer.Argument(metavar="编号", help="帖的编号，见 posts 或 check-in。")]
LibraryOption = Annotated[Path | None, option("--library", "文库", "对照的文库文件夹。")]
AgainstOption = Annotated[
    list[Path] | None, option("--against", "路径", "对照的来源：文件或文件夹，子文件夹名即作者。可多次使用。")
]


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
def evidence(
    library: Path | None, against: list[Path] | None, post: str | None = None
) -> Iterator[dict[str, Any]]:
    """The `library` and `against` arguments of a ruling. `post` names a file that is no source for itself."""
    sources = _sources(against, post) if against else []
    if library is None:
        yield {"against": sources}
        return
    from textkit.reuse.library import Library

    with Library(library, create=False) as opened:
        yield {"library": opened, "against": sources}


def _sources(paths: list[Path], post: str | None) -> list[Source]:
    from textkit.report.reuse import skipped_lines
    from textkit.reuse.loading import load_sources, own_ids

    loaded = list(load_sources(paths))
    for line in skipped_lines([item for item in loaded if not isinstance(item, Source)]):
        show_warning(line)
    sources = [item for item in loaded if isinstance(item, Source)]
    if not sources:
        raise TextkitError("no_sources", "--against 里没有一篇读得出的文本。", "请检查路径，或去掉这个选项。")
    itself = set(own_ids(Path(post), paths)) if post else set()
    return [source for source in sources if source.id not in itself]


def save(game: GameFile, path: Path, content: str | bytes) -> None:
    if path.resolve() == game.path.resolve():
        raise TextkitError("cannot_write", f"{path} 就是游戏文件。", "请换一个文件名。")
    write_file(path, content)
