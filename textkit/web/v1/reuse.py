"""A post beside its sources, and the server's library."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from textkit.ingest.document import Document
from textkit.referee.comparing import compare_post
from textkit.reuse.records import Added, Listing, Removed
from textkit.reuse.results import Reuse
from textkit.web import inputs
from textkit.web.access import REFEREE
from textkit.web.answers import answer
from textkit.web.folder import Archive, DataFolder, Folder, Searchable
from textkit.web.inputs import Body, Day, Name, Names, Number, Numbers, SourceTexts, Text
from textkit.web.schemas import returns

router = APIRouter()


class CompareRequest(Body):
    """`library` adds the server's own to `sources`, and needs the referee's token."""

    text: Text
    sources: SourceTexts = []
    library: bool = False
    author: Name | Names | None = None
    date: Day | None = None
    exclude: Names = []
    strike: Numbers = []
    whole: bool = False

    def run(self, post: Document | str, archive: Archive) -> Reuse:
        return compare_post(
            post,
            library=archive.library(self.library),
            sources=inputs.sources_in(self.sources),
            **self.given("author", "date", "exclude", "strike", "whole"),
        )


class AddRequest(Body):
    sources: SourceTexts

    def run(self, folder: DataFolder) -> Added:
        return folder.library_to_fill().add(item for text in self.sources for item in text.sources())


class RemoveRequest(Body):
    ids: Names


class ListRequest(Body):
    # A query string holds no numbers, only their digits.
    model_config = Body.model_config | {"strict": False}

    query: Name = ""
    author: Name = ""
    offset: Number = 0
    limit: Number = 50

    def run(self, folder: DataFolder) -> Listing:
        library = folder.library()
        if library is None:
            return Listing(0, self.offset, ())
        return library.entries(author=self.author or None, **self.given("query", "offset", "limit"))


@router.post("/compare", responses=returns(Reuse))
def compare(request: CompareRequest, archive: Searchable) -> Response:
    """Find a post's passages in sources, as `fengyun compare` does."""
    return answer(request.run(inputs.readable(request.text), archive))


@router.get("/library", responses=returns(Listing), dependencies=[REFEREE])
def library_list(request: Annotated[ListRequest, Query()], folder: Folder) -> Response:
    """A page of the library, as `fengyun library list` gives it."""
    return answer(request.run(folder))


@router.post("/library/add", responses=returns(Added), dependencies=[REFEREE])
def library_add(request: AddRequest, folder: Folder) -> Response:
    """Store texts, as `fengyun library add` does."""
    return answer(request.run(folder))


@router.post("/library/remove", responses=returns(Removed), dependencies=[REFEREE])
def library_remove(request: RemoveRequest, folder: Folder) -> Response:
    """Remove texts, as `fengyun library remove` does."""
    return answer(folder.filled_library().remove(request.ids))
