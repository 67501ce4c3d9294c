import shutil
from importlib.util import find_spec

import pytest

from tests.browser.reader import Reader
from tests.requirements import require
from tests.web.clients import PLAYER, REFEREE
from textkit.demo.data import load_demo
from textkit.web.http.access import Access
from textkit.web.http.app import create_app
from tools.local_page import DESKTOP, PHONE, chromium, new_page, serving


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


@pytest.fixture(scope="module")
def url(browser, tmp_path_factory):
    with serving(create_app(Access(REFEREE, PLAYER), tmp_path_factory.mktemp("data"))) as address:
        yield address


@pytest.fixture(scope="session")
def demo():
    return load_demo()


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def window(request):
    return request.param


@pytest.fixture
def reader(browser, url, window):
    """Whatever the test, no script may fail, nothing may be fetched from elsewhere or stick out sideways."""
    page = new_page(browser, window)
    reader = Reader(page, url)
    yield reader
    try:
        reader.assert_fits()
        assert reader.mishaps == []
    finally:
        page.close()
