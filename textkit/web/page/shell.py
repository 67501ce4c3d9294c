"""The page itself, its files, and what every view asks for."""

from pathlib import Path

from fastapi import APIRouter, Request, Response

from textkit import __version__
from textkit.ingest.document import FORMAT_LABELS, LAYOUT_LABELS, removed_line
from textkit.report.html import environment, render
from textkit.web import inputs
from textkit.web.access import Access, IsReferee
from textkit.web.answers import answer, not_found
from textkit.web.folder import Folder
from textkit.web.inputs import File
from textkit.web.page import demo
from textkit.web.page.rendering import rendered
from textkit.web.server import link

router = APIRouter()
STATIC = Path(__file__).with_name("static")
# Never guessed: some Windows registries call .js plain text, and a browser then refuses the module.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
SHOWN_CHARACTERS = 200_000


@router.api_route("/", methods=["GET", "HEAD"])
def index() -> Response:
    return rendered("index.html", version=__version__)


@router.get("/static/reports.css")
def report_styles() -> Response:
    sheets = sorted(environment().list_templates(["css"]), key=lambda name: name != "base.css")
    return Response("\n".join(map(render, sheets)), media_type=MEDIA_TYPES[".css"])


@router.get("/static/{name}")
def static_file(name: str) -> Response:
    for path in STATIC.iterdir():
        if path.name == name and path.suffix in MEDIA_TYPES:
            return Response(path.read_bytes(), media_type=MEDIA_TYPES[path.suffix])
    raise not_found()


@router.get("/page/session")
def session(request: Request, is_referee: IsReferee, folder: Folder) -> Response:
    if not is_referee:
        return rendered("answers/session.html", referee=False)
    access: Access = request.app.state.access
    tokens = {"玩家": access.player_token, "裁判": access.referee_token}
    port = request.scope["server"][1]
    links = {
        who: link(address, port, token)
        for address in request.app.state.addresses[:1]
        for who, token in tokens.items()
    }
    invitations = [(who, url, _qr_image(url)) for who, url in links.items()]
    return rendered("answers/session.html", referee=True, folder=folder.path, invitations=invitations)


def _qr_image(url: str) -> str:
    import segno

    return str(segno.make(url, micro=False).svg_data_uri(scale=5, light="white"))


@router.get("/page/demo")
def demo_values() -> Response:
    return answer(demo.form_values())


@router.post("/page/read")
def read_file(file: File) -> Response:
    """`editable` is false where the text alone would lose something: who posted each floor, or a subject."""
    document = inputs.document(file)
    layout = document.layout and f"{LAYOUT_LABELS[document.layout]}，{len(document.floors)} 楼"
    about = [layout or FORMAT_LABELS.get(document.format), removed_line(document.removed), *document.notes]
    return answer(
        {
            "text": document.text[:SHOWN_CHARACTERS],
            "about": "；".join(filter(None, about)),
            "editable": not (document.floors or document.subject or len(document.text) > SHOWN_CHARACTERS),
        }
    )
