"""Who wrote it."""

from collections.abc import Iterable

from textkit.guessing.guess import Guesses, UnsignedPost
from textkit.ingest.document import Document
from textkit.operations import backtest, guessing
from textkit.web.routing import Asked, Routes
from textkit.web.v1.forum import add_forum_twins

routes = Routes("/v1")


@routes.on("POST", "/who", asks=guessing.guess, supplies=("posts",), heavy=True)
def who(
    asked: Asked[Guesses], text: Document | str | None = None, entries: Iterable[UnsignedPost] = ()
) -> Guesses:
    """Rank the players for one post as `text`, or several as `entries`.

    The players' texts are `known`, or come in `threads`.
    """
    return asked.run(posts=[*(() if text is None else [text]), *entries])


routes.on("POST", "/same-hand", heavy=True)(guessing.same_hand)
routes.on("POST", "/evaluate", heavy=True)(backtest.evaluate)
add_forum_twins(routes, "/who", "/same-hand")
