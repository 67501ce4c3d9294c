"""The examples, run as their docstrings say, against the real package and a real server."""

import json
import shutil
import subprocess
import sys
from itertools import takewhile

import pytest

from tests.requirements import require
from textkit.demo.data import DEMO_FOLDER, load_demo
from textkit.demo.play import play_through
from tools.packages import ROOT

EXAMPLES = ROOT / "examples"


@pytest.mark.slow
def test_the_python_host_plays_the_demo_from_check_in_to_reveal():
    command = [sys.executable, "-X", "utf8", EXAMPLES / "game_host.py", DEMO_FOLDER]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    played = play_through()
    assert run.stderr == ""
    assert "8 人报到" in run.stdout
    assert run.stdout.count("【验帖】") == len(played.posts)
    assert played.tally.summary in run.stdout
    gone = {*played.struck, *played.expelled, *played.tally.out}
    assert "在场：" + "、".join(sorted(set(load_demo().roster) - gone)) in run.stdout
    assert all(f"{one.codename}是{one.writer}" in run.stdout for one in played.reveals)


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    require(shutil.which("php"), "needs php on PATH")
    command = [sys.executable, "-m", "textkit", "serve", "--port=0", "--no-browser", "--json"]
    with subprocess.Popen(
        [*command, "--data", tmp_path_factory.mktemp("data")], stdout=subprocess.PIPE
    ) as server:
        try:
            banner = b"".join(takewhile(lambda line: not line.startswith(b"}"), server.stdout)) + b"}"
            php = ["php", EXAMPLES / "forum.php", json.loads(banner)["url"].rstrip("/")]
            yield lambda post, charset: subprocess.run([*php, charset], input=post, capture_output=True)
        finally:
            server.terminate()


@pytest.mark.slow
@pytest.mark.parametrize(("charset", "codec"), [("UTF-8", "utf-8"), ("GBK", "gb18030")])
def test_the_php_forum_shows_a_ruling_in_its_own_charset(forum, charset, codec):
    passed = forum(load_demo().posts[0].text.encode(codec), charset)
    assert (passed.returncode, passed.stderr) == (0, b"")
    assert '<div class="ruling pass">' in passed.stdout.decode(codec)

    short = forum(
        "【杀帖】代号：彩带 杀：冷杉\n《𠮷日<b&>》\n𠮷日雨停。".encode(codec), charset
    ).stdout.decode(codec)
    assert '<div class="ruling fail">' in short
    assert "还差 796 字" in short
    assert "&lt;b" not in short, "a title is published only when the referee confirms it"


@pytest.mark.slow
def test_the_php_forum_reports_bad_input_by_its_code(forum):
    for post, code in ((b"", "empty"), (b"\xff\xff", "bad_charset")):
        run = forum(post, "UTF-8")
        assert (run.returncode, run.stdout) == (2, b"")
        assert run.stderr.decode().startswith(code)
