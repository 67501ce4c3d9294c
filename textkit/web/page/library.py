"""Managing the library from the page. Adding and removing go through /v1."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from textkit.web.access import REFEREE
from textkit.web.answers import answer
from textkit.web.folder import Folder
from textkit.web.inputs import Body, Names
from textkit.web.page.rendering import rendered
from textkit.web.v1.reuse import ListRequest

router = APIRouter(prefix="/page/library", dependencies=[REFEREE])


class AliasRequest(Body):
    names: Names
    unlink: bool = False


@router.get("")
def shelf(request: Annotated[ListRequest, Query()], folder: Folder) -> Response:
    library = folder.library()
    groups = library.aliases().groups if library else ()
    return rendered("answers/library.html", listing=request.run(folder), asked=request, groups=groups)


@router.get("/text")
def text(id: str, folder: Folder) -> Response:
    return rendered("answers/library_text.html", source=folder.filled_library().get(id))


@router.post("/aliases")
def aliases(request: AliasRequest, folder: Folder) -> Response:
    library = folder.library_to_fill()
    return answer((library.unlink_aliases if request.unlink else library.link_aliases)(request.names))
