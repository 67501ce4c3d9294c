"""A referee's night at 验帖: one post after another. The posts are made of seeded nonsense."""

import pytest

from tests.browser.reader import Reader
from tests.referee.posts import OTHER_QILU, copying, prose
from tools.local_page import new_page

COPIED, SOURCES = copying((150, "别人"), (250, "别人"))
# Each post, and what the referee fills in for it. The first two differ only in their headers.
NIGHT = [
    (
        f"【第二轮杀帖】代号：蓑衣 杀：青禾FY\n《传呼》\n{prose(900)}",
        {"出帖者": "松风", "被帖者": "青荷", "正文的行号": "3-4"},
    ),
    (f"【第二轮杀帖】代号：鲜花 杀：老榆FY\n《传呼》\n{prose(900)}", {}),
    (
        f"【杀帖】美酒杀松风\n{COPIED}",
        {"出帖者": "阿檀", "来源": SOURCES[1].text, "作者": "别人", "轮次": "3"},
    ),
    (f"我是春兰，我要杀阿檀FY\n{COPIED}——松风FY", {"收到的北京时间": "2026-03-10T00:30"}),
    (f"【剑帖】盛世杀青禾FY\n《七律·秋夜》\n{OTHER_QILU}", {}),
]
FOLDS = ("认得不对", "对照的来源", "名单和时间")


def toggle_folds(reader):
    for fold in FOLDS:
        reader.unfold(fold)


def ruled(reader, post, settings):
    reader.fill(帖子=post)
    if settings:
        toggle_folds(reader)
        reader.fill(**settings)
        toggle_folds(reader)
    reader.press("验帖")
    return reader.result.inner_text(), reader.result.locator("textarea").first.input_value()


@pytest.mark.parametrize("presses_next", [False, True], ids=["pasted over", "next"])
def test_five_posts_after_the_demo_get_what_five_fresh_pages_get(reader, browser, url, window, presses_next):
    reader.open("验帖")
    reader.press("载入演示")
    in_a_row, fresh = [], []
    for post, settings in NIGHT:
        if presses_next:
            reader.press("下一篇")
        in_a_row.append(ruled(reader, post, settings))
        with new_page(browser, window).context as context:
            other = Reader(context.pages[0], url)
            other.open("验帖")
            fresh.append(ruled(other, post, settings))
    assert in_a_row == fresh
    assert len({forum for _, forum in fresh}) == len(NIGHT)
    assert not reader.view.locator(".demo-notice").is_visible()


def test_the_referees_own_lists_outlast_the_post_and_the_demo_and_stay_in_sight(reader):
    reader.open("验帖")
    reader.unfold("名单和时间")
    reader.fill(帖子=NIGHT[0][0], 在场玩家="青禾、老榆、松风")
    reader.unfold("名单和时间")
    reader.sees("在场玩家 3 个")
    reader.press("载入演示")
    reader.sees("来源 4 篇")
    reader.fill(帖子=NIGHT[1][0])
    reader.sees("在场玩家 3 个")
    assert reader.result.inner_text() == ""
    reader.press("验帖")
    assert "老榆" in reader.copied("复制到论坛")


def test_a_slip_put_right_keeps_its_settings_and_strikes(reader):
    reader.open("验帖")
    post, settings = NIGHT[2]
    assert "不通过：抄袭" in ruled(reader, post, settings)[0]
    reader.view.get_by_label("剔除第 1 段").check()
    reader.settle()
    reader.field("帖子").press("Control+End")
    reader.field("帖子").press_sequentially("我等。")
    reader.unfold("对照的来源")
    reader.press("＋ 添一篇来源")
    reader.field("来源").last.fill(SOURCES[0].text)
    reader.press("验帖")
    assert [reader.view.get_by_label(f"剔除第 {n} 段").is_checked() for n in (1, 2)] == [False, True]

    reader.fill(帖子=post)
    reader.sees("已清空：出帖者、轮次、来源")
    reader.press("还是同一篇，填回去")
    reader.press("验帖")
    assert reader.view.get_by_label("剔除第 2 段").is_checked()
    assert reader.field("出帖者").input_value() == "阿檀"


def test_a_sender_typed_before_the_next_post_is_pasted_is_for_that_post(reader):
    reader.open("验帖")
    ruled(reader, *NIGHT[0])
    reader.fill(出帖者="阿檀")
    reader.choose_file("选文件：帖子", "二.txt", NIGHT[1][0].encode())
    reader.press("验帖")
    assert reader.field("出帖者").input_value() == "阿檀"
    assert "老榆" in reader.copied("复制到论坛")


def test_a_title_is_published_once_the_referee_has_confirmed_it(reader):
    reader.open("验帖")
    assert "传呼" not in ruled(reader, *NIGHT[1])[1]
    reader.press("标题：传呼")
    assert "《传呼》" in reader.copied("复制到论坛")
    reader.sees("标题：传呼", reader.view.locator("summary"))


def test_an_error_and_the_reading_sheet_go_when_the_text_changes(reader):
    reader.open("格律")
    reader.press("查格律")
    assert reader.view.get_by_role("alert").count() == 1
    reader.fill(诗词=OTHER_QILU)
    assert reader.view.get_by_role("alert").count() == 0
    reader.press("查格律")
    reader.view.locator(".metre-cell").first.click()
    sheet = reader.page.get_by_label("这个字的读音")
    sheet.wait_for()
    reader.field("诗词").press_sequentially("风")
    assert sheet.is_hidden()
