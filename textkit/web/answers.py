"""Results and errors as replies, in the JSON that the commands print."""

import json
from dataclasses import dataclass

from textkit.errors import TextkitError
from textkit.report.json import plain

CODES_OF_STATUS = {
    400: ("bad_json",),
    401: ("token_needed", "bad_token"),
    403: ("bad_host", "bad_origin", "referee_token_needed"),
    404: ("not_found", "no_game", "no_such_post", "no_such_text"),
    405: ("method_not_allowed",),
    413: ("too_large",),
    415: ("not_json",),
    500: ("internal",),
}
_STATUS_OF_CODE = {code: status for status, codes in CODES_OF_STATUS.items() for code in codes}
BAD_INPUT = 422
FILE_TYPE = "application/octet-stream"


@dataclass(frozen=True)
class Reply:
    body: bytes
    media_type: str
    status: int = 200


def answer(result: object, status: int = 200) -> Reply:
    """Bytes are a file to save; anything else goes as JSON."""
    if isinstance(result, bytes):
        return Reply(result, FILE_TYPE)
    text = json.dumps(plain(result), ensure_ascii=False, separators=(",", ":"))
    # An error may quote half a character from the request.
    return Reply(text.encode("utf-8", "replace"), "application/json", status)


def refusal(error: TextkitError) -> Reply:
    return answer(error, _STATUS_OF_CODE.get(error.code, BAD_INPUT))


def not_found() -> TextkitError:
    return TextkitError("not_found", "没有这个地址。", "网页在 /，接口的清单在 /openapi.json。")
