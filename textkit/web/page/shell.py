"""What every view asks for."""

from textkit.ingest.document import FORMAT_LABELS, LAYOUT_LABELS, removed_line
from textkit.ingest.reader import read
from textkit.web.answers import Reply
from textkit.web.caller import Caller
from textkit.web.page.rendering import rendered
from textkit.web.routing import Routes
from textkit.web.uploads import File

routes = Routes("/page")
SHOWN_CHARACTERS = 200_000


@routes.on("GET", "/session")
def session(caller: Caller) -> Reply:
    if not caller.is_referee:
        return rendered("answers/session.html", referee=False)
    invitations = [(who, url, _qr_image(url)) for who, url in caller.invitations.items()]
    return rendered(
        "answers/session.html",
        referee=True,
        folder=caller.folder.path,
        has_library=caller.folder.has_library(),
        invitations=invitations,
    )


def _qr_image(url: str) -> str:
    import segno

    return str(segno.make(url, micro=False).svg_data_uri(scale=5, light="white"))


@routes.on("GET", "/demo")
def demo_values() -> dict[str, object]:
    from textkit.web.page.demo import form_values

    return form_values()


@routes.on("POST", "/read")
def read_file(file: File) -> dict[str, object]:
    """`editable` is false where the text alone would lose something: who posted each floor, or a subject."""
    document = read(file.content())
    layout = document.layout and f"{LAYOUT_LABELS[document.layout]}，{len(document.floors)} 楼"
    about = [layout or FORMAT_LABELS.get(document.format), removed_line(document.removed), *document.notes]
    return {
        "text": document.text[:SHOWN_CHARACTERS],
        "about": "；".join(filter(None, about)),
        "editable": not (document.floors or document.subject or len(document.text) > SHOWN_CHARACTERS),
    }
