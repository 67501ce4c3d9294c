"""The application: every route and the page's files, behind one guard."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from anyio import to_thread
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route as Endpoint

from textkit.operations.folder import DataFolder
from textkit.web.caller import Caller
from textkit.web.http import responses, worker
from textkit.web.http.access import Access
from textkit.web.http.guard import Guard
from textkit.web.http.openapi import openapi
from textkit.web.http.server import link
from textkit.web.page import files
from textkit.web.routes import all_routes
from textkit.web.routing import Route
from textkit.web.validation import parsed


def create_app(access: Access, data: Path, *, addresses: Sequence[str] = ()) -> Starlette:
    """`addresses` are this machine's on the LAN, for the page's QR codes."""
    folder = DataFolder(data)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        folder.close()

    def caller_of(request: Request) -> Caller:
        if request.state.role != "referee":
            return Caller(folder, False, request.path_params)
        tokens, port = {"玩家": access.player_token, "裁判": access.referee_token}, request.scope["server"][1]
        links = {
            who: link(address, port, token) for address in addresses[:1] for who, token in tokens.items()
        }
        return Caller(folder, True, request.path_params, links)

    def endpoint(route: Route) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            route.admit(caller := caller_of(request))
            sent = parsed(await request.body()) if route.method == "POST" else dict(request.query_params)
            if route.heavy:
                return responses.response(await worker.answer(route, caller, sent))
            return responses.response(await to_thread.run_sync(route.answer, caller, sent))

        return respond

    app = Starlette(
        routes=[
            *(Endpoint(route.path, endpoint(route), methods=[route.method]) for route in all_routes()),
            Endpoint("/", lambda _: responses.response(files.page())),
            Endpoint("/static/{name}", lambda asked: responses.response(files.static(**asked.path_params))),
            Endpoint("/openapi.json", lambda _: JSONResponse(openapi())),
        ],
        middleware=[Middleware(Guard, access=access)],
        lifespan=lifespan,
        exception_handlers=dict.fromkeys(responses.EXPECTED, responses.on_error),
    )
    app.router.redirect_slashes = False
    return app
