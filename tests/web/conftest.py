import httpx
import pytest

from tests.web.clients import PLAYER, REFEREE, bearer
from textkit.demo.data import load_demo
from textkit.web.http.access import Access
from textkit.web.http.app import create_app
from tools.local_page import serving


@pytest.fixture(scope="module")
def demo():
    return load_demo()


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with serving(create_app(Access(REFEREE, PLAYER), tmp_path_factory.mktemp("data"))) as address:
        yield address


@pytest.fixture(scope="module")
def host(url):
    """A client with no token."""
    with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def referee(url):
    with httpx.Client(base_url=url, timeout=120, trust_env=False, headers=bearer(REFEREE)) as client:
        yield client
