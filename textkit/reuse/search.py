"""One search over the built-in classics, a library and sources in memory."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from textkit.errors import TextkitError
from textkit.ingest.limits import MAX_POST_CHARACTERS
from textkit.reuse.classics.quotations import with_classics
from textkit.reuse.ownership import Names, Ownership
from textkit.reuse.results import Reuse, Source, checked_text
from textkit.text.han import han_count
from textkit.text.times import When

if TYPE_CHECKING:
    from textkit.reuse.index.collection import Shelf
    from textkit.reuse.library.library import Library


def search(
    text: str,
    *,
    library: "Library | None" = None,
    sources: "Shelf | Iterable[Source]" = (),
    author: Names = None,
    suffix: str | None = None,
    players: Names = (),
    date: When = None,
    exclude: Names = (),
    stored: bool = False,
    classics: bool = True,
) -> Reuse:
    """As `Library.find_reuse`, which explains the arguments, but with the classics and maybe no library."""
    ownership = Ownership.of(author, suffix, players, date, exclude, stored)
    if library is None and not sources:
        # The usual check, which is spared the import of numpy.
        reuse = Reuse(han=han_count(checked_text(text, "帖子", MAX_POST_CHARACTERS)), searched=0)
    else:
        reuse = _in_texts(text, library, sources, ownership)
    return with_classics(reuse, text, ownership.excluded) if classics else reuse


def _in_texts(
    text: str, library: "Library | None", sources: "Shelf | Iterable[Source]", ownership: Ownership
) -> Reuse:
    from textkit.reuse.index.collection import as_shelf
    from textkit.reuse.library.library import Library
    from textkit.reuse.matching.measure import measure

    if library is None:
        return measure(text, [as_shelf(sources)], ownership)
    if not isinstance(library, Library):
        message = f"library 应是 Library，收到的却是 {type(library).__name__}。"
        raise TextkitError("bad_type", message, "请先用 Library(文件夹) 打开文库。")
    return library._measure(text, as_shelf(sources), ownership)
