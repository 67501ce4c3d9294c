"""Every route of /v1 and of the page."""

from collections.abc import Iterator
from importlib import import_module

from textkit.web.answers import not_found
from textkit.web.routing import Route

# Each module, with the first word of its addresses: a browser then loads no module but the one it asks.
_MODULES: dict[str, dict[str, tuple[str, ...]]] = {
    "v1": {
        "posts": ("count", "check", "rules"),
        "metre": ("metre", "lookup"),
        "votes": ("votes",),
        "games": ("games",),
        "reuse": ("compare", "library"),
        "style": ("who", "same-hand", "evaluate"),
    },
    "page": {
        "shell": ("session", "read", "demo"),
        "check": ("preview", "check"),
        "metre": ("metre", "lookup"),
        "floors": ("floors",),
        "game": ("games",),
        "reuse": ("compare", "library"),
        "style": ("who", "same-hand"),
    },
}


def routes_under(prefix: str, word: str | None = None) -> Iterator[Route]:
    for name, words in _MODULES.get(prefix, {}).items():
        if word is None or word in words:
            yield from import_module(f"textkit.web.{prefix}.{name}").routes


def all_routes() -> Iterator[Route]:
    return (route for prefix in _MODULES for route in routes_under(prefix))


def find(method: str, path: str) -> tuple[Route, dict[str, str]]:
    """The route, and the values of the `{names}` in its address."""
    prefix, _, rest = path.removeprefix("/").partition("/")
    for route in routes_under(prefix, rest.partition("/")[0]):
        if route.method == method and (values := route.match(path)) is not None:
            return route, values
    raise not_found()
