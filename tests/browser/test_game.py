"""对局: the demo, finding one's place again, and the schedule."""

import re

from tests.browser.game_table import Table, evening
from tests.browser.reader import MARKUP


def test_the_demo_opens_on_tonight_and_its_vote_is_recorded(reader):
    table = Table(reader, 0, [])
    reader.open("对局")
    reader.press("载入演示")
    assert "彩带 → 游标卡尺" in table.part("第 2 轮").inner_text()
    table.take_step("请计票")
    table.press("计票")
    assert "惊堂木被票出局" in table.part("计票结果").inner_text()

    # A count is not recorded from anything but what was shown.
    reader.fill(出局几人="2")
    assert table.part("计票结果").count() == 0
    reader.fill(出局几人="1")
    table.press("计票")
    table.press("记下结果")
    assert "惊堂木：第 2 轮票杀出局" in table.said()
    assert "惊堂木被票出局" in reader.copied("复制到论坛")

    table.press("更多")
    reader.choose_file("打开文件", "备份.fy", table.saved("存备份"))
    labels = reader.field("哪一局").locator("option").all_inner_texts()
    assert len({label for label in labels if "演示局" in label}) == 2
    for _ in range(2):
        table.press("更多")
        table.press("收起这一局")
    assert "演示局" not in reader.field("哪一局").inner_text()


def test_a_reload_and_back_keep_the_place_and_another_game_gets_no_field(reader):
    table = Table(reader, 8, ["杀手"])
    reader.open("对局")
    table.start(f"𠮷{MARKUP}", "standard")
    table.start("后开的一局", "standard")
    table.press(re.compile("^投票"), table.part("第 1 轮"))
    reader.fill(托票="松风：竹风")
    table.choose(哪一局=f"𠮷{MARKUP}")
    reader.settle()
    table.press(re.compile("^投票"), table.part("第 1 轮"))
    assert reader.field("托票").input_value() == ""

    table.open_player("松风")
    table.reload()
    assert reader.view.get_by_role("heading", name="松风").is_visible()
    reader.page.go_back()
    reader.sees("在场 8 人")
    assert "杀手" not in table.screen()
    table.tick("显示身份")
    assert "杀手 · 代号 彩带" in table.screen()
    table.press("今晚")
    assert f"𠮷{MARKUP}" in table.screen()
    reader.assert_markup_is_text()


def test_a_thread_waits_for_its_round_and_a_posts_sender_does_not(reader):
    table = Table(reader, 8, ["杀手"])
    reader.open("对局")
    table.start("草稿", "standard")
    table.take_step("开始第 1 轮")
    table.count(1, {voter: ["竹风"] for voter in table.players[2:]}, proxies="松风：竹风")
    pasted = reader.field("投票楼").input_value()
    table.reload()
    table.press("玩家")
    table.press("今晚")
    table.press(re.compile("^投票"), table.part("第 1 轮"))
    assert (reader.field("投票楼").input_value(), reader.field("托票").input_value()) == (
        pasted,
        "松风：竹风",
    )
    table.press("计票")
    table.press("记下结果")
    table.press(re.compile("^投票"), table.part("第 2 轮"))
    assert reader.field("投票楼").input_value() == reader.field("托票").input_value() == ""

    table.press("今晚")
    table.press("收一篇帖")
    table.choose(出帖者="松风")
    table.reload()
    assert reader.field("出帖者").input_value() == "松风"
    table.press("今晚")
    table.press("收一篇帖")
    assert reader.field("出帖者").input_value() == ""


def test_an_excused_absentee_stays_in(reader):
    table = Table(reader, 8, ["杀手"])
    reader.open("对局")
    table.start("免罚", "standard")
    table.take_step("开始第 1 轮")
    table.count(1, {voter: ["竹风"] for voter in table.players[1:]})
    table.tick("松风")
    table.press("记下结果")
    assert "在场 7 人" in table.said()
    assert "自杀" not in table.said() + reader.copied("复制到论坛")


def test_the_schedule_is_changed_and_an_unclear_round_is_asked_for(reader):
    table = Table(reader, 28, ["杀手"])
    reader.open("对局")
    table.start("改进程", "standard")
    table.take_step("开始第 1 轮")
    text = table.post("杀帖", "松风", "荷风", 2, header_round=False)
    assert table.submit(text, "松风", None) is None
    assert "第 1 轮还是第 2 轮" in table.refused()
    table.choose(哪一轮="第 2 轮")
    table.press("收下并验帖")
    assert "彩带 → 荷风" in table.part("第 2 轮").inner_text()

    table.press("更多")
    table.press(re.compile("^进程"))
    reader.unfold("第 2 轮")
    reader.fill(**{"该出的帖，一篇写一个": "杀帖、杀帖", "出局几人": "3", "交帖日": f"{evening(4):%Y-%m-%d}"})
    table.press("保存这一轮")
    table.press("今晚")
    card = table.part("第 2 轮").inner_text()
    assert re.search("3 月 11 日 20:00 前交帖.*彩带.*杀帖.*逾期未交.*票 2 出 3", card, re.DOTALL)
