"""Guessing in 对局: a player over the rounds of two editions, and a referee who suspects a teammate."""

import pytest

from tests.browser.game_table import Table
from tests.game.forum import REFEREE, kill_post, prose, thread

VOICES = ("松风", "竹影", "梅雪", "兰舟", "菊篱", "荷露", "柳烟", "桂魄")
KILLERS = {"彩带": "松风", "鲜花": "竹影", "春兰": "梅雪"}


@pytest.fixture(params=["phone", "site"])
def way(request):
    return request.param


@pytest.fixture
def table(reader):
    reader.open("对局")
    return Table(reader, 0, ())


def start(table, title, aliases):
    """`aliases` are those under which the VOICES play."""
    reader = table.reader
    if not reader.field("名称").count():
        table.press("新开一局")
    reader.fill(名称=title, 裁判的论坛名=REFEREE)
    table.choose(我是="玩家")
    reader.field("规则").select_option("grand54")
    table.press("开局")
    table.press("导入名单", table.part("下一步"))
    reader.fill(名单="\n".join(aliases))
    table.press("导入名单")
    table.press("导入发言")
    talk = ((f"{alias}FY", prose(400, title, voice)) for alias, voice in zip(aliases, VOICES, strict=True))
    reader.field("讨论楼或群聊").fill(thread(*talk))
    table.press("导入")


def night(table, round, writers, target):
    """Every post in one box, and then on to the guess."""
    table.press("今晚")
    table.press("记一篇帖")
    posts = (
        kill_post(prose(800, (round, target), voice), name, target, round) for name, voice in writers.items()
    )
    table.reader.fill(帖子="\n\n".join(posts))
    table.press("记下")
    table.press("猜作者")


def guess(table):
    table.press("猜作者")
    return table.screen()


def test_a_player_is_remembered_from_round_to_round_and_meets_the_regulars_again(table):
    reader = table.reader
    start(table, "上一届", VOICES)
    night(table, 1, KILLERS, "桂魄")
    guess(table)
    assert set(reader.view.locator(".who-overview dt").all_inner_texts()) == set(KILLERS)
    anyones = reader.copied("复制到论坛")
    reader.unfold("排除自己和同伴")
    table.tick("兰舟", "菊篱")
    assert "已排除兰舟、菊篱" in guess(table)
    assert reader.copied("复制到论坛") == anyones

    table.press("记照妖镜照出的作者")
    reader.unfold("中途揭晓一篇")
    reader.view.locator("label", has_text="第 1 轮 彩带").locator("select").select_option("松风")
    table.press("只揭晓这几篇")
    table.reload()
    night(table, 2, KILLERS, "柳烟")
    said = guess(table)
    assert all(words in said for words in ("已排除兰舟、菊篱", "已照出是松风", "2 帖合看", "建议指认"))

    night(table, 3, {"鲜花": "梅雪"}, "荷露")
    reader.view.get_by_role("checkbox", name="菊篱").uncheck()
    reader.unfold("由别人代写的代号")
    table.tick("鲜花")
    said = guess(table)
    assert ("已排除兰舟。" in said, "帖合看" in said, "鲜花记作由别人代写" in said) == (True, False, True)

    table.press("记照妖镜照出的作者")
    table.choose(**{f"{codename}是": writer for codename, writer in KILLERS.items()})
    table.tick("游戏已经结束")
    table.press("揭晓并计分")
    table.press("存入文库")

    start(table, "这一届", [f"新人{number}" for number in "甲乙丙丁戊己庚辛"])
    night(table, 1, {"美酒": "竹影"}, "新人辛")
    reader.unfold("往届的常客")
    reader.fill(我猜谁是哪位常客="新人乙：竹影")
    assert "已计入你对新人乙" in guess(table)
    answer = reader.view.locator('[data-slot="answer"]').inner_text() + reader.copied("复制到论坛")
    assert ("位常客的旧作" in answer, [voice for voice in VOICES if voice in answer]) == (True, [])
    table.reload()
    assert reader.field("我猜谁是哪位常客").input_value() == "新人乙：竹影"


def test_the_referee_asks_whose_hand_a_post_is_like(table):
    table.press("载入演示")
    table.press("猜作者")
    assert "帖子 × 玩家" in guess(table)
    table.press("查代写")
    table.press("比对文风")
    assert all(words in table.screen() for words in ("篇更像本人", "不要公开"))
