"""Replies and refusals as the framework's responses."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from textkit.errors import TextkitError
from textkit.web.answers import Reply, not_found, refusal


def response(reply: Reply) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if reply.status == 401 else None
    return Response(reply.body, reply.status, headers, reply.media_type)


def refused(error: TextkitError) -> Response:
    return response(refusal(error))


async def on_error(_: Request, error: Exception) -> Response:
    """For the two kinds in `EXPECTED`."""
    if isinstance(error, TextkitError):
        return refused(error)
    if isinstance(error, HTTPException) and error.status_code == 405:
        hint = "各地址的用法见 /openapi.json；验帖等要用 POST。"
        wrong_method = refused(TextkitError("method_not_allowed", "这个地址不接受这种请求。", hint))
        wrong_method.headers.update(error.headers or {})
        return wrong_method
    return refused(not_found())


EXPECTED = (TextkitError, HTTPException)
