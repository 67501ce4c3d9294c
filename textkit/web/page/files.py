"""The page itself and its files."""

from pathlib import Path

from textkit import __version__
from textkit.report.html import environment, render
from textkit.web.answers import Reply, not_found
from textkit.web.page.rendering import rendered

STATIC = Path(__file__).with_name("static")
# Never guessed: some Windows registries call .js plain text, and a browser then refuses the module.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def index() -> Reply:
    return rendered("index.html", version=__version__)


def static(name: str) -> Reply:
    if name == "reports.css":
        sheets = sorted(environment().list_templates(["css"]), key=lambda sheet: sheet != "base.css")
        return Reply("\n".join(map(render, sheets)).encode(), MEDIA_TYPES[".css"])
    for path in STATIC.iterdir():
        if path.name == name and path.suffix in MEDIA_TYPES:
            return Reply(path.read_bytes(), MEDIA_TYPES[path.suffix])
    raise not_found()
