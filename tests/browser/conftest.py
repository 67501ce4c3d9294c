import os
import shutil
from contextlib import ExitStack
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.browser.reader import Reader
from tests.requirements import require
from tests.web.clients import PLAYER, REFEREE
from textkit.demo.data import load_demo
from textkit.web.http.access import Access
from textkit.web.http.app import create_app
from tools.build_site import SINGLE_FILE, SITE
from tools.local_page import DESKTOP, PHONE, chromium, hosting, new_page, serving


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


# Not for the session: Playwright keeps an event loop running, which would trouble the bot's tests.
@pytest.fixture(scope="module")
def browser():
    require(find_spec("playwright"), "playwright is not installed: pip install '.[test-all]'")
    require(shutil.which("chromium"), "there is no chromium on PATH")
    with chromium() as launched:
        yield launched


class Server:
    def __init__(self, data):
        self.data, self.port, self.running = data, 0, ExitStack()
        self.restart()

    def restart(self):
        self.running.close()
        self.url = self.running.enter_context(
            serving(create_app(Access(REFEREE, PLAYER), self.data), self.port)
        )
        self.port = urlsplit(self.url).port


@pytest.fixture(scope="module")
def servers(browser, tmp_path_factory):
    """One for each window, started when it is first asked for."""
    with ExitStack() as started:

        @cache
        def server(way):
            made = Server(tmp_path_factory.mktemp("data"))
            started.callback(made.running.close)
            return made

        yield server


@pytest.fixture(scope="session")
def built():
    out = os.environ.get("FENGYUN_BUILT")
    require(out, "run python -m tools.build_site OUT, and set FENGYUN_BUILT=OUT")
    return Path(out).resolve()


@pytest.fixture(params=["desktop", "phone", "site", "file"])
def way(request):
    """The server in two windows, and the two browser builds on a phone. A test may name its own ways."""
    return request.param


@pytest.fixture
def window(way):
    return DESKTOP if way == "desktop" else PHONE


@pytest.fixture
def url(way, servers, request):
    if way == "site":
        with hosting(request.getfixturevalue("built") / SITE) as address:
            yield address
    elif way == "file":
        yield (request.getfixturevalue("built") / SINGLE_FILE).as_uri()
    else:
        yield servers(way).url


@pytest.fixture(scope="session")
def demo():
    return load_demo()


@pytest.fixture
def reader(browser, url, way, window, servers):
    """Whatever the test, no script may fail, nothing may be fetched from elsewhere or stick out sideways."""
    page = new_page(browser, window)
    reader = Reader(page, url, lambda: reader.has_server and servers(way).restart())
    yield reader
    try:
        reader.assert_fits()
        assert reader.mishaps == []
    finally:
        page.context.close()
