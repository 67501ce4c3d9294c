"""What a post is compared with: --against and --library. The search loads only when one is given."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from textkit.cli.inputs import STDIN, option
from textkit.cli.output import show_warning
from textkit.errors import TextkitError
from textkit.reuse.results import Source

if TYPE_CHECKING:
    from textkit.reuse.library.library import Library

LibraryOption = Annotated[Path | None, option("--library", "文库", "对照的文库文件夹。")]
AgainstOption = Annotated[
    list[Path] | None, option("--against", "路径", "对照的来源：文件或文件夹，子文件夹名即作者。可多次使用。")
]


def opened(library: Path | None) -> "AbstractContextManager[Library | None]":
    if library is None:
        return nullcontext()
    from textkit.reuse.library.library import Library

    return Library(library, create=False)


def sources_in(against: list[Path] | None) -> list[Source]:
    """Warns of each file that cannot be read."""
    if not against:
        return []
    from textkit.report.reuse.words import skipped_lines
    from textkit.reuse.sources.loading import load_sources

    loaded = list(load_sources(against))
    for line in skipped_lines(item for item in loaded if not isinstance(item, Source)):
        show_warning(line)
    if sources := [item for item in loaded if isinstance(item, Source)]:
        return sources
    raise TextkitError("no_sources", "--against 里没有一篇读得出的文本。", "请检查路径，或去掉这个选项。")


def ids_of_itself(post: str | None, against: list[Path] | None) -> list[str]:
    """A post's own file may lie among the sources, and is no source for it."""
    if not against or post is None or post == STDIN:
        return []
    from textkit.reuse.sources.loading import own_ids

    return own_ids(Path(post), against)
