"""对局."""

import re

from tests.browser.reader import MARKUP


def board_row(reader, words):
    return reader.view.locator(".board tr", has_text=words).last.inner_text()


def test_a_game_from_the_roster_to_the_vote(reader, demo):
    reader.open("对局")
    if not reader.field("名称").count():
        reader.press("新开一局")
    reader.fill(名称=f"𠮷{MARKUP}", 裁判的论坛名="值夜勺子")
    reader.press("开局")
    reader.fill(名单="\n".join(demo.roster))
    reader.press("导入名单")
    reader.sees("名单现有 8 人")

    reader.unfold("验报到帖")
    reader.fill(报到楼=demo.check_in_thread)
    reader.press("导入并验帖")
    reader.sees("8 人报到，8 人通过")

    reader.unfold("收帖")
    reader.fill(帖子=demo.posts[0].text, 出帖者="梅子皇", 收到的北京时间="2024-11-08T19:00")
    reader.press("收下并验帖")
    reader.sees("梅子黄", reader.view.get_by_role("alert"))
    reader.fill(出帖者="梅子黄")
    reader.press("收下并验帖")
    assert "通过" in board_row(reader, "彩带")
    assert not re.search("（[a-z]", reader.result.inner_text())
    assert reader.field("出帖者").input_value() == ""
    assert "梅子黄" not in board_row(reader, "彩带")
    reader.view.get_by_label("显示出帖者").check()
    assert "梅子黄" in board_row(reader, "彩带")
    reader.assert_fits()

    reader.unfold("公布验帖结果")
    reader.press("生成论坛文字")
    announcement = reader.copied("复制到论坛")
    assert "彩带" in announcement
    assert "梅子黄" not in announcement

    reader.unfold("计票")
    reader.fill(投票楼=demo.vote_thread)
    reader.press("计票")
    reader.sees("各楼")
    reader.assert_markup_is_text()
    reader.assert_fits()

    reader.page.reload()
    reader.sees(f"𠮷{MARKUP}", reader.view.locator(".board"))


def test_the_demo_is_counted_overruled_and_copied_for_players(reader):
    reader.open("对局")
    reader.press("载入演示")
    reader.press("计票")
    reader.sees("惊堂木被票出局")
    reader.assert_fits()
    reader.press("把被票出的 1 人记为出局")
    assert "票杀" in board_row(reader, "惊堂木")

    reader.view.locator(".board tr", has_text="鲜花").get_by_role("button").click()
    reader.unfold("改判")
    reader.fill(理由=MARKUP)
    reader.press("改判")
    assert "不通过" not in board_row(reader, "鲜花")
    reader.sees(MARKUP)

    reader.unfold("副本和备份")
    with reader.page.expect_download() as download:
        reader.press("存玩家副本")
    reader.press("收起这一局")
    reader.choose_file("打开游戏文件", "副本.fy", download.value.path().read_bytes())
    reader.view.get_by_label("显示出帖者").check()
    assert "梅子黄" not in board_row(reader, "彩带")
