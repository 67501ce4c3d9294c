"""The command."""

import os
import signal
import subprocess
import sys

import httpx
import pytest
import segno

from tests.web.clients import PLAYER, REFEREE, bearer, result
from textkit.cli import serve
from textkit.web.http import server
from textkit.web.http.access import PLAYER_VARIABLE, REFEREE_VARIABLE


@pytest.fixture
def banner(fengyun, monkeypatch, tmp_path):
    """Runs the command up to the point of serving, on loopback whatever the flags."""
    listen = server.listen
    monkeypatch.setattr(server, "listen", lambda port, lan: listen(port, lan=False))
    monkeypatch.setattr(server, "lan_addresses", lambda: ["192.0.2.7"])
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    monkeypatch.delenv(REFEREE_VARIABLE, raising=False)
    monkeypatch.setenv(PLAYER_VARIABLE, PLAYER)
    return lambda *flags: fengyun("serve", "--port", 0, "--data", tmp_path / "数据", *flags)


def test_a_busy_port_gets_a_message(banner):
    with server.listen(0, lan=False) as taken:
        outcome = banner("--no-browser", "--json", "--port", taken.getsockname()[1])
    assert (outcome.status, outcome.json["error"]["code"]) == (2, "port_busy")


@pytest.mark.parametrize("flags", [("--port", 70000), ("--data", __file__)])
def test_bad_flags(banner, flags):
    assert banner("--no-browser", *flags).status == 2


@pytest.mark.parametrize("token", ["short", PLAYER, "口令" * 10])
def test_a_weak_token_is_refused(banner, monkeypatch, token):
    monkeypatch.setenv(REFEREE_VARIABLE, token)
    assert banner("--no-browser").status == 2


def test_the_browser_gets_the_referees_token_and_the_phones_the_players(banner, monkeypatch):
    opened = []
    monkeypatch.setenv(REFEREE_VARIABLE, REFEREE)
    monkeypatch.setattr("webbrowser.open", lambda link: opened.append(link) or True)
    monkeypatch.setattr("threading.Thread.start", lambda thread: thread.run())
    printed = banner("--lan").out
    assert [link.partition("#")[2] for link in opened] == [f"token={REFEREE}"]
    assert REFEREE not in printed
    assert "http://192.0.2.7:" in printed
    assert f"#token={PLAYER}" in printed
    assert "██".encode("gbk") in printed.encode("gbk")


def test_without_a_browser_the_referees_link_is_printed(banner):
    assert "/#token=" in banner("--no-browser").out


def test_the_qr_code_is_the_links():
    link = server.link("192.0.2.7", 8765, PLAYER)
    rows = serve.qr_code(link, coloured=False).plain.splitlines()
    wanted = segno.make(link, error="l").matrix_iter(border=2)
    assert [[cell == "█" for cell in row[::2]] for row in rows] == [list(map(bool, row)) for row in wanted]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_a_real_run_logs_nothing_and_stops_quietly(tmp_path, demo):
    command = [sys.executable, "-m", "textkit", "serve", "--port=0", "--no-browser", "--data", tmp_path]
    environment = os.environ | {REFEREE_VARIABLE: REFEREE, "PYTHONIOENCODING": "gbk"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "gbk"}
    with subprocess.Popen(command, env=environment, **pipes) as process:
        try:
            url = process.stdout.readline().strip().partition("：")[2]
            with httpx.Client(base_url=url, headers=bearer(REFEREE), trust_env=False, timeout=120) as client:
                assert result(client.post("/v1/count", json={"text": "不可入日志"}))["han"] == 5
                # Refused by the worker process, which shows that one starts from this entry point.
                assert client.post("/v1/who", json={"text": "不可入日志"}).status_code == 422
        finally:
            process.send_signal(signal.SIGINT)
        out, err = process.stdout.read(), process.stderr.read()
    assert (process.returncode, err) == (0, "")
    assert "不可入日志" not in out
    assert REFEREE not in out
