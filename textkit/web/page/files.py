"""The page itself and its files."""

from pathlib import Path

from textkit import __version__
from textkit.report.html import environment, render
from textkit.web.answers import Reply, not_found
from textkit.web.page.rendering import rendered

STATIC = Path(__file__).with_name("static")
# Never guessed: some Windows registries call .js plain text, and a browser then refuses the module.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def sheets() -> list[str]:
    """In the order in which they apply: the reports', the page's own, then one for each view that has one."""
    first = ["reports", "layout", "controls", "results"]
    return first + sorted({path.stem for path in STATIC.glob("*.css")} - set(first))


def page(template: str = "index.html", **values: object) -> Reply:
    return rendered(template, version=__version__, sheets=sheets(), **values)


def static(name: str) -> Reply:
    if name == "reports.css":
        names = sorted(environment().list_templates(["css"]), key=lambda sheet: sheet != "base.css")
        return Reply("\n".join(map(render, names)).encode(), MEDIA_TYPES[".css"])
    for path in STATIC.iterdir():
        if path.name == name and path.suffix in MEDIA_TYPES:
            return Reply(path.read_bytes(), MEDIA_TYPES[path.suffix])
    raise not_found()
