"""What every request passes first: where it comes from, its token, its size."""

import ipaddress
import logging
import re
import traceback
from collections.abc import AsyncIterator

import anyio
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from textkit.errors import TextkitError
from textkit.ingest.limits import MEGABYTE, check_bytes
from textkit.web.http.access import Access, Role
from textkit.web.http.responses import refused
from textkit.web.uploads import LARGEST_REQUEST_BYTES

MAX_REQUEST_BYTES: dict[Role, int] = {"player": 16 * MEGABYTE, "referee": LARGEST_REQUEST_BYTES}
LINGER_SECONDS = 5
_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9.-]+))(?::\d{1,5})?")
_SAFETY_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        b"base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]
_log = logging.getLogger("textkit.web")


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_SAFETY_HEADERS]
            await send(message)

        request = Request(scope, receive)
        chunks = request.stream()
        try:
            request.state.role = role = self._admit(scope["path"], request.headers)
            body = await _body(chunks, request.headers, MAX_REQUEST_BYTES[role])
        except TextkitError as error:
            return await _turn_away(error, chunks, send_safely)
        except ClientDisconnect:
            return None
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        try:
            await self._app(scope, replay, send_safely)
        except Exception as error:
            # The exception's own words may quote a post, so only its type and place are logged.
            _log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            fault = TextkitError("internal", "程序内部出了错。", "请把启动窗口里的报错发给维护者。")
            await refused(fault)(scope, receive, send_safely)

    def _admit(self, path: str, headers: Headers) -> Role:
        host = headers.get("host", "").lower()
        if not self._knows(host):
            raise TextkitError("bad_host", "不接受用这个域名访问。", "请用启动时显示的网址。")
        # The page's own files hold nothing, and a browser cannot send a token for them.
        if path == "/" or path.startswith("/static/"):
            return "player"
        origin = headers.get("origin")
        foreign = origin is not None and origin.lower() != f"http://{host}"
        if foreign or headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            raise TextkitError("bad_origin", "别的网页不能使用这个服务。", "请直接打开启动时显示的网址。")
        return self._access.role_of(headers.get("authorization"))

    def _knows(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but never a bare address."""
        if not (found := _HOST.fullmatch(host)):
            return False
        try:
            return ipaddress.ip_address(found["v6"] or found["name"]).is_loopback or self._access.lan
        except ValueError:
            return found["name"] == "localhost"


async def _body(chunks: AsyncIterator[bytes], headers: Headers, limit: int) -> bytes:
    declared = headers.get("content-length", "")
    check_bytes(int(declared) if re.fullmatch("[0-9]{1,30}", declared) else 0, limit, "请求")
    body = bytearray()
    async for chunk in chunks:
        body += chunk
        check_bytes(len(body), limit, "请求")
    if body and headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise TextkitError("not_json", "请求要用 JSON 发送。", "请加上 Content-Type: application/json。")
    return bytes(body)


async def _turn_away(error: TextkitError, chunks: AsyncIterator[bytes], send: Send) -> None:
    response = refused(error)
    await send(
        {"type": "http.response.start", "status": response.status_code, "headers": response.raw_headers}
    )
    await send({"type": "http.response.body", "body": response.body, "more_body": True})
    # Closing on a client that is still sending would show it a broken connection instead of the reason.
    with anyio.move_on_after(LINGER_SECONDS):
        try:
            async for _ in chunks:
                pass
        except ClientDisconnect:
            return
    await send({"type": "http.response.body"})
