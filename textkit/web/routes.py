"""Every route of /v1 and of the page."""

from collections.abc import Iterator
from importlib import import_module

from textkit.web.answers import not_found
from textkit.web.routing import Route

# The lightest first: finding a route loads only the modules up to its own.
_MODULES = {
    "v1": ("posts", "metre", "votes", "games", "reuse", "style"),
    "page": ("shell", "check", "metre", "floors", "game", "reuse", "style"),
}


def routes_under(prefix: str) -> Iterator[Route]:
    for name in _MODULES.get(prefix, ()):
        yield from import_module(f"textkit.web.{prefix}.{name}").routes


def all_routes() -> Iterator[Route]:
    return (route for prefix in _MODULES for route in routes_under(prefix))


def find(method: str, path: str) -> tuple[Route, dict[str, str]]:
    """The route, and the values of the `{names}` in its address."""
    for route in routes_under(path.removeprefix("/").partition("/")[0]):
        if route.method == method and (values := route.match(path)) is not None:
            return route, values
    raise not_found()
