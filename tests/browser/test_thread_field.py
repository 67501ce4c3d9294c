"""The field for a thread, in a form of its own, with pages that the browser itself has copied."""

import pytest

from tests.browser.reader import MARKUP
from tests.ingest import pages
from tests.web.clients import REFEREE
from textkit.web.page.rendering import page_environment

# Only a server has the scripts as modules of their own.
pytestmark = pytest.mark.parametrize("way", ["desktop", "phone"])
ALIVE = ["青禾", "老榆", "007"]
FLOORS = [*pages.VOTES, ("老榆FY", "2026-03-10 20:59:59", "票：青禾FY")]
_COUNT = """async ([alive]) => {
  const { getJson } = await import("/static/api.js");
  const { readForm } = await import("/static/forms.js");
  const form = readForm(document.getElementById("trial"));
  return getJson("/v1/votes", { ...form, alive, closes: "2026-03-10 21:00" });
}"""


@pytest.fixture
def field(reader):
    reader.open("格律", REFEREE)
    markup = str(page_environment().get_template("page/fields.html").module.thread("text", "投票楼"))
    reader.view.evaluate("(view, markup) => view.innerHTML = `<form id=trial>${markup}</form>`", markup)
    return reader


def paste(reader, page):
    forum = reader.page.context.browser.new_page()
    forum.set_content(page)
    forum.keyboard.press("Control+A")
    forum.keyboard.press("Control+C")
    forum.close()
    reader.field("投票楼").press("Control+V")
    reader.sees("读成了")
    reader.settle()


def count(reader):
    return reader.page.evaluate(_COUNT, [ALIVE])


def test_a_paste_keeps_the_times_and_signatures_that_its_text_loses(field):
    paste(field, pages.discuz_page(FLOORS))
    field.unfold("读成了")
    field.sees("2026-03-10 20:11:30")
    result = count(field)
    assert (result["status"], result["out"], result["absent"]) == ("pass", ["青禾"], [])


def test_a_floor_is_corrected_and_put_back(field):
    field.fill(投票楼=pages.discuz(FLOORS))
    field.unfold("读成了")
    field.press("改正 3 楼")
    field.fill(这一楼的文字=f"票：老榆FY\n{MARKUP}", 发帖时间="昨晚")
    field.press("改好了")
    field.sees("看不懂")
    field.fill(发帖时间="2026-03-10 20:30:00")
    field.press("改好了")
    field.sees("已改正")
    field.assert_markup_is_text()
    assert count(field)["out"] == ["老榆"]
    field.press("改正 3 楼")
    field.press("恢复原样")
    assert count(field)["out"] == ["青禾"]


def test_a_missing_floor_is_told_and_can_be_added_or_vouched_for(field):
    page = pages.discuz_page(FLOORS)
    lost = page[page.index('<div id="post_3">') : page.index('<div id="post_4">')]
    field.choose_file("选文件：投票楼", "票楼.html", page.replace(lost, "").encode())
    field.sees("没有看到 3 楼")
    assert (count(field)["absent"], count(field)["unseen"]) == ([], ["007"])
    field.view.get_by_label("没有漏楼").check()
    assert count(field)["absent"] == ["007"]
    field.view.get_by_label("没有漏楼").uncheck()
    field.unfold("读成了")
    field.press("＋ 补上漏掉的一楼")
    field.fill(发帖人="007", 楼号="3", 发帖时间="2026-03-10 20:40:00", 这一楼的文字="票：青禾FY")
    field.press("改好了")
    assert (count(field)["status"], count(field)["out"]) == ("pass", ["青禾"])
    field.press("移除")
    field.view.get_by_text("读成了").wait_for(state="hidden")
