"""Telling genres apart by shape, on model-written texts."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.referee.post.samples import CI, FREE_VERSE, OTHER_SHI, PROSE, SHI
from textkit.text.genre import GENRE_LABELS, detect_genre, weigh_genre

DIALOGUE = "“走吗？”\n“再等等。”\n“等谁？”\n他没有回答。\n“天要黑了。”\n“那就点灯。”"
WENYAN = (
    "城南有卖饼者，不知其姓名。日作百枚，售尽则闭户，虽倍其直不复作也。\n"
    "或问之，曰：“吾力止于此，过则饼不佳矣。”闻者笑之，而其门常满。"
)


def wrapped(text, width):
    return "\n".join(line for part in text.split("\n") for line in textwrap.wrap(f"　　{part}", width))


def a_clause_a_line(text):
    return text.replace("\n", "").replace("，", "\n").replace("。", "\n")


@pytest.mark.parametrize(
    ("text", "genre"),
    [
        (PROSE, "prose"),
        (DIALOGUE, "prose"),
        (WENYAN, "prose"),
        (wrapped(PROSE.replace("\n", "") * 3, 20), "prose"),
        (wrapped(f"{PROSE}\n{PROSE}", 30), "prose"),
        (f"门上贴着一副对子：\n水去车还转，\n人来磨已停。\n{PROSE}", "prose"),
        (f"{SHI}\n{PROSE}", "prose"),
        ("An English paragraph is prose.", "prose"),
        (FREE_VERSE, "free_verse"),
        (FREE_VERSE.replace("\n", "，\n"), "free_verse"),
        (SHI, "shi"),
        (a_clause_a_line(SHI), "shi"),
        ("野渡無人柳自斜，一篙春水到君家。門前不掃經年雪，留與東風當落花。", "shi"),
        ("野渡无人柳自斜一篙春水到君家门前不扫经年雪留与东风当落花", "shi"),
        (
            f"绝句二首\n序：去年此时曾与他约好再来，到了门前才知道人已经搬走了。\n其一\n{SHI}\n其二\n{OTHER_SHI}",
            "shi",
        ),
        (CI, "ci"),
        (a_clause_a_line(CI), "ci"),
        (
            "小巷深深雨乍晴，卖花声里过清明。隔墙谁按旧时筝。燕子不来春又晚，杨花欲住梦难成。一窗山色向人青。",
            "ci",
        ),
        ("", None),
        ("…… 123 ！", None),
    ],
)
def test_genre(text, genre):
    assert detect_genre(text) == genre


def test_only_a_close_call_has_a_rival():
    assert weigh_genre(PROSE).rival is None
    call = weigh_genre("雪落在屋顶上。\n雪落在井里。\n雪落在我没有走过的路上。\n天亮了。")
    assert {call.genre, call.rival} == {"prose", "free_verse"}


@given(st.text("春水的了之也，。“”\n （）①序：a", max_size=80))
def test_any_text_has_an_answer(text):
    call = weigh_genre(text)
    assert (call.genre in GENRE_LABELS) == any(character.isalpha() or character == "①" for character in text)
    assert call.rival is None or call.rival != call.genre
