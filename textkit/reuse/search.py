"""One search over a library, sources in memory, or both."""

from collections.abc import Iterable

from textkit.errors import TextkitError
from textkit.reuse.index.collection import Shelf, as_shelf
from textkit.reuse.library.library import Library
from textkit.reuse.matching.measure import measure
from textkit.reuse.ownership import Names, Ownership
from textkit.reuse.results import Reuse, Source
from textkit.text.times import When


def search(
    text: str,
    *,
    library: Library | None = None,
    sources: Shelf | Iterable[Source] = (),
    author: Names = None,
    suffix: str | None = None,
    date: When = None,
    exclude: Names = (),
    stored: bool = False,
) -> Reuse:
    """As `Library.find_reuse`, which explains the arguments, but the library may be left out."""
    if library is None:
        return measure(text, [as_shelf(sources)], Ownership.of(author, suffix, date, exclude, stored))
    if not isinstance(library, Library):
        message = f"library 应是 Library，收到的却是 {type(library).__name__}。"
        raise TextkitError("bad_type", message, "请先用 Library(文件夹) 打开文库。")
    return library.find_reuse(
        text, author, suffix=suffix, date=date, exclude=exclude, stored=stored, sources=sources
    )
