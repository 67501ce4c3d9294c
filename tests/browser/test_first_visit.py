"""The first screen, a reload, and a browser that is too old."""

import pytest

from tests.browser.reader import Reader
from tools.local_page import PHONE, window_options

pytestmark = pytest.mark.parametrize("way", ["phone", "site", "file"])


def test_one_paste_on_the_first_screen_gives_the_commands_ruling(reader, demo, fengyun, tmp_path):
    for post in demo.posts[0], demo.posts[5]:
        (tmp_path / "帖.txt").write_text(post.text, encoding="utf-8")
        reader.page.goto(reader.url + "#/")
        reader.sees("想做什么？")
        reader.view.get_by_role("textbox").fill(post.text)
        reader.page.get_by_role("heading", name="验帖", level=1).wait_for()
        reader.settle()
        for_forum = reader.result.locator('textarea[data-markup="plain"]').input_value()
        assert for_forum.strip() == fengyun("check", tmp_path / "帖.txt", "--forum").out.strip()


def test_a_reload_keeps_what_was_pasted_and_a_new_tab_has_none_of_it(reader, demo):
    reader.open("查重")
    reader.fill(帖子="写了一半的𠮷")
    reader.go_to("验帖")
    reader.choose_file("选文件：帖子", "帖.txt", demo.posts[0].text.encode("gb18030"))
    reader.fill(出帖者="青禾")
    reader.page.reload()
    reader.sees("帖.txt")
    assert reader.field("帖子").input_value().strip() == demo.posts[0].text.strip()
    assert reader.field("出帖者").input_value() == "青禾"
    reader.go_to("查重")
    assert reader.field("帖子").input_value() == "写了一半的𠮷"

    reader.restart()
    reader.open("查重")
    assert reader.field("帖子").input_value() == ""
    assert "写了一半" not in str(reader.page.context.storage_state(indexed_db=True))


def test_a_browser_that_is_too_old_is_told_what_to_do(reader):
    reader.page.add_init_script("delete Element.prototype.replaceChildren")
    reader.page.goto(reader.url)
    reader.sees("用浏览器打开", reader.page)
    assert reader.view.count() == 0
    reader.page.goto("about:blank")
    reader.mishaps.clear()


def test_a_preview_with_no_scripts_is_told_what_to_do(browser, url):
    with browser.new_context(java_script_enabled=False, **window_options(PHONE)) as context:
        reader = Reader(context.new_page(), url)
        reader.page.goto(url)
        assert "这里只能预览" in reader.page.locator("main").inner_text()
