"""Results and errors as HTTP responses, in the JSON that the commands print."""

import json
from collections.abc import Mapping

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from textkit.errors import TextkitError
from textkit.report.json import plain
from textkit.web.validation import bad_json, explained
from textkit.web.wording import without_commands

CODES_OF_STATUS = {
    400: ("bad_json",),
    401: ("token_needed", "bad_token"),
    403: ("bad_host", "bad_origin", "referee_token_needed"),
    404: ("not_found", "no_game", "no_such_post", "no_such_text"),
    405: ("method_not_allowed",),
    413: ("too_large",),
    415: ("not_json",),
}
_STATUS_OF_CODE = {code: status for status, codes in CODES_OF_STATUS.items() for code in codes}
BAD_INPUT = 422


def answer(result: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    text = json.dumps(plain(result), ensure_ascii=False, separators=(",", ":"))
    # An error may quote half a character from the request.
    return Response(text.encode("utf-8", "replace"), status, headers, "application/json")


def refusal(error: TextkitError) -> Response:
    status = _STATUS_OF_CODE.get(error.code, BAD_INPUT)
    return answer(error, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)


def not_found() -> TextkitError:
    return TextkitError("not_found", "没有这个地址。", "网页在 /，接口的清单在 /openapi.json。")


async def on_error(request: Request, error: Exception) -> Response:
    """For the three kinds in `EXPECTED`."""
    if isinstance(error, TextkitError):
        if request.url.path.startswith("/page/"):
            return refusal(TextkitError(error.code, error.message, without_commands(error.hint)))
        return refusal(error)
    if isinstance(error, RequestValidationError):
        return refusal(explained(error.errors()[0]))
    if isinstance(error, HTTPException) and error.status_code == 405:
        hint = "各地址的用法见 /openapi.json；验帖等要用 POST。"
        return answer(
            TextkitError("method_not_allowed", "这个地址不接受这种请求。", hint), 405, error.headers
        )
    unparsed = isinstance(error, HTTPException) and error.status_code == 400
    return refusal(bad_json() if unparsed else not_found())


EXPECTED = (TextkitError, RequestValidationError, HTTPException)
