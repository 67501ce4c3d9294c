"""A server on loopback and a browser to look at it, for the screenshots and the tests."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from textkit.web.http.server import LOOPBACK, listen, server_for

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page, ViewportSize

DESKTOP: "ViewportSize" = {"width": 1280, "height": 800}
PHONE: "ViewportSize" = {"width": 375, "height": 740}
PATIENCE_MILLISECONDS = 60_000
_OFFLINE_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}",
)


@contextmanager
def serving(app: Starlette, port: int = 0) -> Iterator[str]:
    """Gives the address. It listens on loopback alone, even if the app's access rules are those of a LAN."""
    server = server_for(app)
    with listen(port, lan=False) as listener:
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def hosting(site: Path, port: int = 0) -> Iterator[str]:
    """Gives the address of a static folder, served below a path and uncompressed, as a plain host would."""
    with serving(
        Starlette(routes=[Mount("/tools", StaticFiles(directory=site, html=True))]), port
    ) as address:
        yield f"{address}/tools/"


def launch_options() -> dict[str, Any]:
    environment = {**os.environ, "LANGUAGE": "zh_CN"}
    return {"executable_path": shutil.which("chromium"), "args": _OFFLINE_FLAGS, "env": environment}


def window_options(window: "ViewportSize") -> dict[str, Any]:
    """A narrow window is a phone's, with its touch screen."""
    phone = window["width"] <= PHONE["width"]
    return {"viewport": window, "locale": "zh-CN", "is_mobile": phone, "has_touch": phone}


@contextmanager
def chromium() -> Iterator["Browser"]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launch_options())


def new_page(browser: "Browser", window: "ViewportSize") -> "Page":
    """With storage of its own. Close its `context` when done."""
    context = browser.new_context(**window_options(window))
    context.set_default_timeout(PATIENCE_MILLISECONDS)
    return context.new_page()
