"""The application: the promised /v1 routes and the page, behind one guard."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI

from textkit import __version__
from textkit.web import answers
from textkit.web.access import Access
from textkit.web.folder import DataFolder
from textkit.web.guard import Guard
from textkit.web.page import game, library, shell, views
from textkit.web.page import style as style_view
from textkit.web.v1 import games, metre, posts, reuse, style, votes


def create_app(access: Access, data: Path, *, addresses: Sequence[str] = ()) -> FastAPI:
    """`addresses` are this machine's on the LAN, for the page's QR codes."""
    folder = DataFolder(data)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        folder.close()

    app = FastAPI(
        title="fengyun-textkit",
        version=__version__,
        description="Each route returns the JSON that its command prints with --json.",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=dict.fromkeys(answers.EXPECTED, answers.on_error),
    )
    app.state.access, app.state.folder, app.state.addresses = access, folder, addresses
    app.add_middleware(Guard, access=access)
    for promised in (posts, reuse, metre, style, votes, games):
        app.include_router(promised.router, prefix="/v1")
    for private in (shell, views, style_view, library, game):
        app.include_router(private.router, include_in_schema=False)
    return app
