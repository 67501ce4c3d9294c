"""The twin of a route whose result may be published: the same request, answered with the forum's text."""

from dataclasses import dataclass, replace
from typing import Any

from textkit.report.forum import Markup
from textkit.report.forum_text import forum_text
from textkit.web.routing import Asked, Route, Routes


@dataclass(frozen=True)
class ForumText:
    text: str


def _for_the_forum(asked: Asked[Any], markup: Markup = "plain") -> ForumText:
    """The result as text to paste on the forum, as the command's --forum or --ubb gives it."""
    return ForumText(forum_text(asked.run(), markup))


def add_forum_twins(routes: Routes, *endings: str) -> None:
    publishable: list[Route] = [route for route in routes if route.path.endswith(endings)]
    routes += (
        replace(route, path=f"{route.path}/forum", handler=_for_the_forum, asks=route, supplies=())
        for route in publishable
    )
