"""Tokens, waiting, and a server that is gone. The line of verse is model-written."""

import pytest

from tests.web.clients import PLAYER, REFEREE
from textkit.web.http.access import Access
from textkit.web.http.app import create_app
from tools.local_page import serving

pytestmark = pytest.mark.parametrize("way", ["desktop", "phone"])


def test_a_phone_needs_a_token_and_only_the_referees_opens_the_library(reader, tmp_path):
    page, dialog = reader.page, reader.page.get_by_role("dialog")

    def offer(token):
        dialog.get_by_label("输入口令").fill(token)
        dialog.get_by_role("button", name="确定").click()
        reader.settle()

    with serving(create_app(Access(REFEREE, PLAYER, lan=True), tmp_path, addresses=["127.0.0.1"])) as url:
        reader.url = url
        page.goto(url)
        reader.sees("需要口令", dialog)
        offer("wrong")
        reader.sees("口令不对", dialog)
        reader.open("查重", PLAYER)
        assert "token" not in page.url
        assert reader.field("找一篇").count() == 0
        reader.press("输入口令")
        offer(f"{url}/#token={REFEREE}")
        reader.sees("文库还是空的")
        page.get_by_role("button", name="裁判").click()
        assert dialog.get_by_alt_text("玩家的二维码").evaluate("image => image.naturalWidth") > 100
        assert REFEREE not in dialog.inner_text()


def test_a_wait_shows_progress_and_a_lost_server_is_told_in_words(reader):
    held = []
    reader.open("格律", token="a-token-from-an-earlier-start")
    reader.page.route("**/page/metre", lambda route: held.append(route))
    reader.fill(诗词="雾锁寒江晚")
    reader.view.get_by_role("button", name="查格律").click()
    reader.sees("正在查格律")
    reader.sees("1 秒")
    held[0].abort()
    reader.sees("连不上程序")
    assert reader.mishaps.pop().endswith("ERR_FAILED")
    reader.go_to("验帖")
    reader.go_to("格律")
    assert reader.field("诗词").input_value() == "雾锁寒江晚"
