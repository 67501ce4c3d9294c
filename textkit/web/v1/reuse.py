"""A post beside its sources, and the data folder's library."""

from collections.abc import Iterable

from textkit.operations.reuse import Library, compare
from textkit.reuse.records import Added, Aliases, Listing, Removed, Skipped, Stats
from textkit.reuse.results import Source
from textkit.web.caller import Caller
from textkit.web.routing import Routes
from textkit.web.uploads import File

routes = Routes("/v1", referee=True)
routes.on("POST", "/compare", referee=False)(compare)


@routes.on("GET", "/library")
def entries(caller: Caller, query: str = "", author: str = "", offset: int = 0, limit: int = 50) -> Listing:
    """A page of the library, the newest first."""
    library = caller.folder.library()
    if library is None:
        return Listing(0, offset, ())
    return library.entries(query=query, author=author or None, offset=offset, limit=limit)


@routes.on("GET", "/library/show")
def show(caller: Caller, id: str) -> Source:
    """One text, whole."""
    return caller.library().get(id)


@routes.on("GET", "/library/stats")
def stats(caller: Caller) -> Stats:
    """How many texts, characters and authors there are."""
    return caller.library().stats()


@routes.on("POST", "/library/add")
def add(library: Library, sources: Iterable[Source | Skipped]) -> Added:
    """Store texts. A file that cannot be read is listed under `skipped`."""
    return library.add(sources)


@routes.on("POST", "/library/edit")
def edit(
    caller: Caller,
    id: str,
    author: str | None = None,
    title: str | None = None,
    date: str | None = None,
    link: str | None = None,
    text: str | None = None,
) -> Source:
    """Change a text or its details. What is left out stays, and an empty string clears a detail."""
    return caller.library().edit(id, author=author, title=title, date=date, link=link, text=text)


@routes.on("GET", "/library/backup")
def backup(caller: Caller) -> bytes:
    """The whole library as one file."""
    return caller.library().backup()


@routes.on("POST", "/library/restore")
def restore(library: Library, content: File, overwrite: bool = False) -> Added:
    """Add what a backup holds. Where an entry's details differ, `overwrite` takes the backup's."""
    return library.restore(content.content(), overwrite=overwrite)


@routes.on("POST", "/library/remove")
def remove(caller: Caller, ids: Iterable[str]) -> Removed:
    """Remove texts: all of these, or none."""
    return caller.library().remove(ids)


@routes.on("GET", "/library/alias")
def aliases(caller: Caller) -> Aliases:
    """The names that are known to be one person's."""
    library = caller.folder.library()
    return library.aliases() if library else Aliases(())


@routes.on("POST", "/library/alias")
def link_aliases(library: Library, names: Iterable[str], unlink: bool = False) -> Aliases:
    """Record that these names are one person's, or with `unlink` that they are not."""
    return library.unlink_aliases(names) if unlink else library.link_aliases(names)
