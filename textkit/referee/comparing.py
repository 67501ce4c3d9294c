"""A post's body against sources, measured and not ruled on."""

from collections.abc import Iterable

from textkit.errors import TextkitError
from textkit.ingest.document import Document
from textkit.ingest.reader import as_document
from textkit.referee.post.parser import parse_post
from textkit.reuse.dates import When
from textkit.reuse.index.collection import Shelf, as_shelf
from textkit.reuse.library.library import Library
from textkit.reuse.ownership import Names
from textkit.reuse.results import Reuse, Source, traced_back
from textkit.reuse.search import search
from textkit.text.han import HAN


def compare_post(
    text: Document | str,
    *,
    sources: Shelf | Iterable[Source] = (),
    library: Library | None = None,
    author: Names = None,
    date: When = None,
    exclude: Names = (),
    strike: Iterable[int] = (),
    whole: bool = False,
) -> Reuse:
    """Offsets are into the paste, or a file's text. `whole` keeps header and sign-off in."""
    document, shelf = as_document(text), as_shelf(sources)
    if library is None and not len(shelf):
        raise TextkitError("no_sources", "没有一篇读得出的来源。", "请给出含有汉字的文件或文字。")
    searched = document._traced if whole else parse_post(document)._traced_body
    if not HAN.search(searched.text):
        raise TextkitError("no_body", "帖子里没有找到含汉字的正文。", "请确认选对了文件，或改为比对全文。")
    reuse = search(searched.text, library=library, sources=shelf, author=author, date=date, exclude=exclude)
    return traced_back(reuse, searched).strike(strike)
