"""With no server: what is stored, what is sent, and what works without a network."""

import json
import os
import re
import shutil
import signal
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.browser.reader import Reader
from tools.build_site import SINGLE_FILE, SITE
from tools.local_page import PATIENCE_MILLISECONDS, PHONE, hosting, launch_options, window_options

on_both = pytest.mark.parametrize("way", ["site", "file"])
hosted = pytest.mark.parametrize("way", ["site"])


def new_game(reader, title):
    if not reader.field("名称").count():
        reader.press("新开一局")
    reader.fill(名称=title)
    reader.press("开局")


def start_game(reader, title):
    reader.open("对局")
    new_game(reader, title)


def titles(reader):
    reader.open("对局")
    return reader.view.inner_text() + "".join(reader.view.locator("option").all_text_contents())


def rule_on(reader, text):
    reader.open("验帖")
    reader.fill(帖子=text)
    reader.press("验帖")


@contextmanager
def own_browser(browser, profile, url):
    """One with a profile on disk, as a person's has."""
    context = browser.browser_type.launch_persistent_context(
        profile, **launch_options(), **window_options(PHONE)
    )
    context.set_default_timeout(PATIENCE_MILLISECONDS)
    try:
        yield Reader(context.pages[0], url)
    finally:
        context.close()


def kill(profile):
    """Every process of the browser that has this profile, with no chance to finish anything."""
    flag = f"--user-data-dir={profile}".encode()
    lines = {int(path.parent.name): path for path in Path("/proc").glob("[0-9]*/cmdline")}
    leaders = [
        pid
        for pid, path in lines.items()
        if path.exists() and flag in path.read_bytes() and os.getpgid(pid) == pid
    ]
    assert leaders
    for pid in leaders:
        os.killpg(pid, signal.SIGKILL)


@on_both
def test_a_game_outlasts_a_closed_browser_and_one_killed_just_after_a_write(browser, url, tmp_path):
    with own_browser(browser, tmp_path, url) as reader:
        start_game(reader, "关掉之前")
    with own_browser(browser, tmp_path, url) as reader:
        start_game(reader, "断电之前")
        kill(tmp_path)
    with own_browser(browser, tmp_path, url) as reader:
        assert {"关掉之前", "断电之前"} <= set(re.findall("..之前", titles(reader)))


@on_both
def test_two_tabs_lose_nothing_of_each_others(reader):
    other = Reader(reader.page.context.new_page(), reader.url)
    for each in reader, other:
        each.open("查重")
        each.unfold("贴入一篇")
    for number in range(2):
        for name, each in {"甲": reader, "乙": other}.items():
            each.page.locator('[data-library="add"] textarea').fill(
                f"{name}{'一二'[number]}号的旧帖，写的是渡口的船。"
            )
        for each in reader, other:
            each.page.locator('[data-library="add"]').evaluate("form => form.requestSubmit()")
        for each in reader, other:
            each.settle()
    reader.page.reload()
    for opening in "甲一号", "乙一号", "甲二号", "乙二号":
        reader.sees(opening)
    assert other.mishaps == []


@on_both
def test_a_write_that_finds_no_room_is_refused_and_undone(reader):
    start_game(reader, "存下的局")
    reader.sees("没有答应长期保存", reader.page)
    reader.page.evaluate("""() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = () => {
        IDBObjectStore.prototype.put = put;
        throw new DOMException("", "QuotaExceededError");
      };
    }""")
    new_game(reader, "存不下的局")
    reader.sees("存储空间满了")
    new_game(reader, "后来的局")
    reader.restart()
    assert set(re.findall("存下的局|存不下的局|后来的局", titles(reader))) == {"存下的局", "后来的局"}


@on_both
def test_without_storage_a_ruling_works_and_a_write_is_refused(reader):
    reader.page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }")
    rule_on(reader, "雨停了。")
    reader.sees("不通过", reader.result)
    reader.go_to("对局")
    new_game(reader, "无痕")
    reader.sees("不让页面保存")


@on_both
def test_long_work_can_be_cancelled_and_the_page_answers_meanwhile(reader):
    reader.open("文风")
    reader.view.get_by_role("button", name="载入演示").click()
    reader.view.get_by_role("button", name="取消").wait_for()
    reader.page.get_by_role("button", name="存储").click()
    reader.page.get_by_role("dialog").get_by_role("button", name="关闭").click()
    reader.press("取消")
    reader.sees("已取消")
    reader.go_to("验帖")
    reader.fill(帖子="雨停了。")
    reader.press("验帖")
    reader.sees("不通过", reader.result)
    # A worker that is stopped in the middle of a download logs the broken download as it dies.
    last_words = ("Pyodide has suffered a fatal error", "The cause of the fatal error", "NetworkError")
    reader.mishaps = [mishap for mishap in reader.mishaps if not mishap.startswith(last_words)]


@on_both
def test_the_policy_stops_the_page_and_its_worker_from_reaching_another_origin(reader, built):
    rule_on(reader, "雨停了。")
    reader.sees("不会发给任何人", reader.page)
    attempt = """(address) => {
      const request = new XMLHttpRequest();
      request.open("GET", address);
      return new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        request.send();
      });
    }"""
    with hosting(built / SITE) as another:
        for place in reader.page, *reader.page.workers:
            assert place.evaluate(attempt, another) == "connect-src"
    assert len(reader.page.workers) == 1
    reader.mishaps.clear()


def wait_until_kept(reader):
    reader.page.locator("#offline", has_text="已经全部存在").wait_for(state="attached")


def update(site, title):
    """Make another build of it, with a new first screen and one new part."""
    page = (site / "index.html").read_text(encoding="utf-8")
    build = json.loads(re.search(r'id="build">(.*?)</script>', page)[1])
    part = build["parts"]["start"]["file"]
    renamed = part.replace("parts/", "parts/new-")
    (site / part).rename(site / renamed)
    page = page.replace(part, renamed).replace(build["id"], f"new-{build['id']}")
    (site / "index.html").write_bytes(re.sub("想做什么|第.版", title, page).encode())


def test_after_one_visit_it_works_offline_and_an_update_keeps_the_games(browser, built, tmp_path):
    site, profile = shutil.copytree(built / SITE, tmp_path / "site"), tmp_path / "profile"
    with hosting(site) as url, own_browser(browser, profile, url) as reader:
        start_game(reader, "更新之前")
        wait_until_kept(reader)
        problems = reader.page.context.new_cdp_session(reader.page).send("Page.getInstallabilityErrors")
        assert problems == {"installabilityErrors": []}
    with own_browser(browser, profile, url) as reader:
        reader.open("格律")
        reader.press("载入演示")
        reader.sees("出律", reader.result)

    update(site, "第二版")
    with hosting(site, urlsplit(url).port), own_browser(browser, profile, url) as reader:
        reader.page.goto(url)
        reader.sees("第二版")
        update(site, "第三版")
        reader.page.locator("#offline", has_text="新的一版").wait_for(state="attached")
    with own_browser(browser, profile, url) as reader:
        reader.page.goto(url)
        reader.sees("第三版")
        assert "更新之前" in titles(reader)


@hosted
def test_a_download_that_fails_is_told_and_tried_again(reader):
    reader.page.route("**/parts/*", lambda route: route.abort())
    rule_on(reader, "雨停了。")
    reader.sees("请连上网")
    reader.page.unroute("**/parts/*")
    reader.press("验帖")
    reader.sees("不通过", reader.result)
    reader.mishaps = [mishap for mishap in reader.mishaps if "ERR_FAILED" not in mishap]


@pytest.mark.parametrize("way", ["file"])
def test_a_file_cut_short_says_so(reader, built, tmp_path):
    whole = (built / SINGLE_FILE).read_bytes()
    (tmp_path / "半个.html").write_bytes(whole[: len(whole) // 2])
    reader.url = (tmp_path / "半个.html").as_uri()
    rule_on(reader, "雨停了。")
    reader.sees("不完整")
