import base64
from contextlib import contextmanager

import httpx

from textkit.web.http.access import Access
from textkit.web.http.app import create_app
from tools.local_page import serving

REFEREE = "referee-token-for-tests"
PLAYER = "player-token-for-tests"


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def as_file(content, name="文件"):
    return {"base64": base64.b64encode(content).decode(), "name": name}


@contextmanager
def own_server(data, *, lan=False, token=None, addresses=()):
    app = create_app(Access(REFEREE, PLAYER, lan), data, addresses=addresses)
    headers = bearer(token) if token else {}
    with (
        serving(app) as url,
        httpx.Client(base_url=url, trust_env=False, headers=headers, timeout=60) as client,
    ):
        yield client


def result(response):
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response):
    """The status and code of an error, once its shape has been checked."""
    assert response.headers["content-type"] == "application/json"
    assert list(response.json()) == ["error"]
    error = response.json()["error"]
    assert list(error) == ["code", "message", "hint"]
    assert any("一" <= character <= "鿿" for character in error["message"])
    return response.status_code, error["code"]
