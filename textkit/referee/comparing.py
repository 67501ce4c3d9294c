"""A post's body against sources, measured and not ruled on."""

from collections.abc import Iterable

from textkit.errors import TextkitError
from textkit.ingest.document import Document
from textkit.ingest.reader import as_document
from textkit.referee.post.parser import parse_post
from textkit.reuse.index.collection import Shelf
from textkit.reuse.library.library import Library
from textkit.reuse.ownership import Names
from textkit.reuse.results import Reuse, Source, traced_back
from textkit.reuse.search import search
from textkit.text.han import HAN
from textkit.text.times import When


def compare_post(
    text: Document | str,
    sources: Shelf | Iterable[Source | str] | Source | str = (),
    *,
    library: Library | None = None,
    author: Names = None,
    suffix: str | None = None,
    date: When = None,
    exclude: Names = (),
    strike: Iterable[int] = (),
    whole: bool = False,
) -> Reuse:
    """Offsets are into the paste, or a file's text. `whole` keeps header and sign-off in."""
    document, shelf = as_document(text), _shelved(sources)
    if library is None and not len(shelf):
        raise TextkitError("no_sources", "没有一篇读得出的来源。", "请给出含有汉字的文件或文字。")
    searched = document._traced if whole else parse_post(document, suffix=suffix)._traced_body
    if not HAN.search(searched.text):
        raise TextkitError("no_body", "帖子里没有找到含汉字的正文。", "请确认选对了文件，或改为比对全文。")
    reuse = search(
        searched.text,
        library=library,
        sources=shelf,
        author=author,
        suffix=suffix,
        date=date,
        exclude=exclude,
    )
    return traced_back(reuse, searched).strike(strike)


def _shelved(sources: Shelf | Iterable[Source | str] | Source | str) -> Shelf:
    if isinstance(sources, Shelf):
        return sources
    several = sources if isinstance(sources, Iterable) and not isinstance(sources, str) else [sources]
    return Shelf(
        Source(f"来源 {number}", text=as_document(source).text) if isinstance(source, str) else source
        for number, source in enumerate(several, 1)
    )
