import http.client
import json

import pytest

from tests.web.clients import PLAYER, REFEREE, bearer, own_server, refusal, result
from textkit.demo.data import DEMO_FOLDER
from textkit.referee import counting
from textkit.web.http import guard

JSON = {"Content-Type": "application/json"}
TEXT = {"text": "风起云涌"}


@pytest.fixture(scope="module")
def lan(tmp_path_factory):
    with own_server(tmp_path_factory.mktemp("lan"), lan=True, addresses=["127.0.0.1"]) as client:
        yield client


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"", (422, "bad_request")),
        (b"[]", (422, "bad_request")),
        (b"{}", (422, "bad_request")),
        (b'{"text": 5}', (422, "bad_request")),
        (b'{"text": "a", "txet": 1}', (422, "bad_request")),
        (b'{"text": "a", "round": "2"}', (422, "bad_request")),
        (b'{"text": "a", "round": NaN}', (422, "bad_request")),
        (b'{"text": {"base64": "!"}}', (422, "bad_request")),
        (b'{"text": " "}', (422, "empty")),
        (b'{"text": "a\\ud842"}', (422, "bad_text")),
        (b'{"text": "a", "roster": ["\\udfb7"]}', (422, "bad_text")),
        (b'{"text": "a", "\\ud842": 1}', (422, "bad_text")),
        (b'{"text": ', (400, "bad_json")),
        ('{"text": "风云"}'.encode("gbk"), (400, "bad_json")),
        pytest.param(b"[" * 100_000, (400, "bad_json"), id="deep"),
        pytest.param(json.dumps({"text": "风" * 100_001}).encode(), (413, "too_large"), id="long"),
    ],
)
def test_bad_bodies(host, content, expected):
    assert refusal(host.post("/v1/check", content=content, headers=JSON)) == expected


@pytest.mark.parametrize("path", ["/v1/nothing", "/docs", "/redoc", "/v1/count/", "/static/..%2Fshell.py"])
def test_unknown_addresses(host, path):
    assert refusal(host.get(path)) == (404, "not_found")


def test_a_date_alone_is_no_time_of_arrival(host):
    assert refusal(host.post("/v1/check", json=TEXT | {"received": "2024-11-09"})) == (422, "bad_time")


def test_wrong_method(host):
    response = host.get("/v1/count")
    assert (*refusal(response), response.headers["allow"]) == (405, "method_not_allowed", "POST")


@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data"])
def test_nothing_that_a_form_can_send_is_taken(host, kind):
    response = host.post("/v1/count", content=json.dumps(TEXT), headers={"Content-Type": kind})
    assert refusal(response) == (415, "not_json")


@pytest.mark.parametrize("chunked", [False, True])
def test_size_limit(host, referee, monkeypatch, chunked):
    monkeypatch.setitem(guard.MAX_REQUEST_BYTES, "player", 1000)

    def sent(client, size):
        body = b'{"text": "a"}'.ljust(size)
        return client.post(
            "/v1/count", content=iter([body[:600], body[600:]]) if chunked else body, headers=JSON
        )

    assert sent(host, 1000).status_code == sent(referee, 1001).status_code == 200
    assert refusal(sent(host, 1001)) == (413, "too_large")


@pytest.mark.parametrize("really_sent", [False, True])
def test_a_client_hears_that_its_body_is_too_large(host, really_sent):
    size = guard.MAX_REQUEST_BYTES["player"] + 1
    connection = http.client.HTTPConnection("127.0.0.1", host.base_url.port, timeout=30)
    headers = JSON | {"Content-Length": str(size), "Connection": "close"}
    connection.request("POST", "/v1/count", bytes(size) if really_sent else None, headers)
    with connection.getresponse() as response:
        assert (response.status, json.load(response)["error"]["code"]) == (413, "too_large")


@pytest.mark.parametrize(
    "name", ["other.example", "localhost.other.example", "127.0.0.1.example", "a@localhost", ""]
)
@pytest.mark.parametrize("path", ["/", "/v1/rules"])
def test_other_host_names_are_refused(host, lan, name, path):
    for client in (host, lan):
        assert refusal(client.get(path, headers={"Host": name, **bearer(REFEREE)})) == (403, "bad_host")


@pytest.mark.parametrize("name", ["localhost", "LOCALHOST:80", "[::1]:8765", "127.0.0.1:1"])
def test_this_machines_names_are_taken(host, name):
    assert host.get("/v1/rules", headers={"Host": name}).status_code == 200


def test_a_lan_address_is_a_host_only_with_lan(host, lan):
    headers = {"Host": "192.0.2.7:8765", "Origin": "http://192.0.2.7:8765", **bearer(PLAYER)}
    assert refusal(host.post("/v1/count", json=TEXT, headers=headers)) == (403, "bad_host")
    assert result(lan.post("/v1/count", json=TEXT, headers=headers))["han"] == 4


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
@pytest.mark.parametrize("method", ["POST", "OPTIONS"])
def test_other_pages_are_refused(referee, headers, method):
    response = referee.request(method, "/v1/count", json=TEXT, headers=headers)
    assert refusal(response) == (403, "bad_origin")
    assert "access-control-allow-origin" not in response.headers


def test_lan_needs_a_token_for_all_but_the_pages_files(lan):
    assert lan.get("/").status_code == lan.get("/static/main.js").status_code == 200
    assert refusal(lan.post("/v1/count", json=TEXT)) == (401, "token_needed")
    assert refusal(lan.get("/page/demo")) == (401, "token_needed")
    for wrong in (REFEREE[:-1].encode(), "口令".encode()):
        assert refusal(lan.get("/v1/rules", headers={"Authorization": b"Bearer " + wrong})) == (
            401,
            "bad_token",
        )
    assert refusal(lan.get("/v1/library", headers=bearer(PLAYER))) == (403, "referee_token_needed")


def test_only_the_referee_is_shown_the_tokens(lan):
    assert f"#token={PLAYER}" in lan.get("/page/session", headers=bearer(REFEREE)).text
    for path in ("/", "/page/session", "/openapi.json"):
        assert REFEREE not in lan.get(path, headers=bearer(PLAYER)).text


def test_a_path_is_never_opened(referee, demo):
    assert refusal(referee.post("/v1/check", json=TEXT | {"rules": demo.rules})) == (422, "unknown_rules")
    assert refusal(referee.post("/v1/games", json={"rules": demo.rules})) == (422, "unknown_rules")
    inherited = {"toml": f"extends = {json.dumps(demo.rules)}"}
    assert refusal(referee.post("/v1/check", json=TEXT | {"rules": inherited}))[0] == 422
    path = str(DEMO_FOLDER / "posts" / demo.posts[0].file)
    assert result(referee.post("/v1/count", json={"text": path}))["han"] < 100
    assert refusal(referee.post("/v1/check", json=TEXT | {"library": str(DEMO_FOLDER)})) == (
        422,
        "bad_request",
    )


def test_a_fault_keeps_the_error_shape_and_logs_no_text(referee, monkeypatch, caplog):
    def broken(text, **_):
        raise ValueError(text)

    monkeypatch.setattr(counting, "count", broken)
    assert refusal(referee.post("/v1/count", json=TEXT)) == (500, "internal")
    assert "ValueError" in caplog.text
    assert TEXT["text"] not in caplog.text
    assert REFEREE not in caplog.text


@pytest.mark.parametrize(
    ("path", "kind"),
    [("/", "text/html"), ("/static/main.js", "text/javascript"), ("/static/reports.css", "text/css")],
)
def test_the_pages_files_have_pinned_types_and_a_strict_policy(host, path, kind):
    headers = host.get(path).headers
    assert headers["content-type"] == f"{kind}; charset=utf-8"
    assert headers["content-security-policy"].startswith("default-src 'none'")
    assert "unsafe" not in headers["content-security-policy"]
