"""Finding the poems in a text, however it is laid out. The poems are model-written."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.prosody.poems import (
    DIELIANHUA,
    NANXIANGZI,
    OLD_STYLE,
    OTHER_QILU,
    OTHER_RUMENGLING,
    PROSE,
    QIJUE,
    QILU,
    RUMENGLING,
    WUJUE,
    WULU,
    changed,
    kinds,
    marked,
)
from textkit import TextkitError, check_metre, read
from textkit.text.han import han_count, han_only

FAULTY_QILU = changed(QILU, "薄雾", "薄烟", "余杯", "余酒")
FAULTY_CI = changed(DIELIANHUA, "墙高", "墙阁", "桥西去", "桥西岸")
LAYOUTS = {
    "one row": lambda text: text,
    "a sentence a row": lambda text: text.replace("。", "。\r\n"),
    "double spaced": lambda text: text.replace("。", "。\n\n"),
    "bare rows": lambda text: re.sub("[，。]", "\n", text),
    "spaces": lambda text: text.replace("，", " ").replace("。", "\n"),
    "ascii": lambda text: text.replace("，", ", ").replace("。", ".\n"),
    "indented": lambda text: "　　" + text.replace("，", "，　").replace("。", "。\n　　"),
    "note marks": lambda text: text.replace("，", "①，", 1).replace("。", "[2]。\n", 1),
}


def forms(text, **options):
    return [(poem.form, len(poem.faults)) for poem in check_metre(text, **options).poems]


@pytest.mark.parametrize("title", ["", "秋夜\n", "《秋夜》\n文/某某\n\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("poem", [FAULTY_QILU, FAULTY_CI, OLD_STYLE], ids=["诗", "词", "古风"])
def test_layout_changes_nothing(poem, layout, title):
    text = title + LAYOUTS[layout](poem)
    plain, metre = check_metre(poem), check_metre(text)
    assert (metre.form, metre.han) == (plain.form, han_count(poem))
    assert marked(text, metre.faults) == marked(poem, plain.faults)


def test_several_poems_with_titles_a_preface_and_notes():
    text = (
        f"秋兴三首\n序：余客江上十年，今秋复过旧渡，感而有作。\n\n七律·渡头\n{FAULTY_QILU}\n\n"
        f"如梦令·春晚\n{RUMENGLING}\n注：山芋，园中旧植。\n\n其三\n{WUJUE}\n\n注释：\n①汀洲：水中小洲。"
    )
    metre = check_metre(text)
    assert forms(text) == [("七律", 2), ("如梦令", 0), ("五绝", 0)]
    assert (metre.form, metre.han) == ("七律、如梦令、五绝", 56 + 33 + 20)
    assert marked(text, metre.faults) == [("失替", "烟"), ("失替", "酒")]
    assert metre.poems[1].title == "如梦令·春晚"


def test_an_unlabelled_preface_is_left_out_and_said_to_be():
    text = f"秋夜\n余客江上十年，今秋复过旧渡，感而有作。\n{QILU}"
    metre = check_metre(text)
    assert (metre.form, metre.han) == ("七律", 56)
    assert marked(text, metre.remarks)[-1] == ("未核对", "余客江上十年，今秋复过旧渡，感而有作")


def test_a_pattern_copied_under_the_poem_is_not_verse():
    assert forms(f"{QILU}\n仄仄平平仄仄平，平平仄仄仄平平。") == [("七律", 0)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (RUMENGLING + OTHER_RUMENGLING, [("如梦令", 0)] * 2),
        (f"如梦令\n{RUMENGLING}{OTHER_RUMENGLING}", [("如梦令", 0)] * 2),
        (f"如梦令\n{RUMENGLING}\n又\n{OTHER_RUMENGLING}", [("如梦令", 0)] * 2),
        (f"如梦令 {RUMENGLING}\n南乡子：{NANXIANGZI}", [("如梦令", 0), ("南乡子", 0)]),
        (RUMENGLING + NANXIANGZI, [("如梦令", 0), ("南乡子", 0)]),
        (FAULTY_QILU + OTHER_QILU, [("七律", 2), ("七律", 0)]),
        (f"{WULU}\n{OTHER_QILU}", [("五律", 0), ("七律", 0)]),
        (QIJUE + OTHER_QILU[:32], [("七绝", 0)] * 2),
        (f"七绝二首\n{QILU}", [("七绝", 0)] * 2),
        (DIELIANHUA.replace("溪南路。", "溪南路。\n\n"), [("蝶恋花", 0)]),
        (QILU.replace("月欲流。", "月欲流。\n\n"), [("七律", 0)]),
    ],
)
def test_where_one_poem_ends_and_the_next_begins(text, expected):
    assert forms(text) == expected


def test_no_quatrain_is_cut_out_of_old_style_verse():
    couplets = (
        changed(QIJUE, "薄雾", "薄烟")
        + "山鸟高飞不肯息，落日苍茫照大泽。孤云何事归何迟，野老无言独叹息。" * 3
    )
    assert forms(couplets.replace("。", "。\n")) == [(None, 0)]


def test_a_poem_written_twice_counts_once():
    metre = check_metre(f"{QIJUE}\n\n其二\n{QIJUE}")
    assert (metre.han, "重出" in kinds(metre.remarks)) == (28, True)


def test_one_unchecked_poem_leaves_the_whole_without_a_form_and_keeps_the_others_faults():
    metre = check_metre(f"{FAULTY_QILU}\n\n其二\n{OLD_STYLE}")
    assert (metre.form, len(metre.faults)) == (None, 2)
    assert metre.reason.startswith("第 2 首")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "没有汉字"),
        (" \n abc 123", "没有汉字"),
        ("秋", "不像诗词"),
        (PROSE, "不像诗词"),
        ("今天天气很好，我们一起去公园散步，看到了很多花。大家都很高兴。", "不像诗词"),
        ("氟氖氦氩氮，钛锂镁锰镍。氨氰酚酯肽，砷碘钼钙铵。", "查不到的字太多"),
        (QILU * 400, "超过"),
    ],
    ids=range(7),
)
def test_what_cannot_be_checked_is_neither_fault_nor_pass(text, reason):
    metre = check_metre(text)
    assert (metre.form, metre.faults) == (None, ())
    assert reason in metre.reason


@pytest.mark.parametrize(
    "options", [{"text": b"x"}, {"tune": 1}, {"title": []}, {"settings": {}}, {"cipu": 1}]
)
def test_arguments_of_the_wrong_type_are_refused(options):
    with pytest.raises(TextkitError):
        check_metre(**{"text": QILU} | options)


def test_a_document_is_checked_as_its_text():
    assert check_metre(read(FAULTY_QILU.encode("gbk"))) == check_metre(FAULTY_QILU)


_PIECES = [QIJUE, FAULTY_QILU, RUMENGLING, OLD_STYLE, PROSE, "如梦令", "七律", "二首", "回文", "注：", "其二"]
_NOISE = st.text("山雪看□𠀀😀，。、\n\r 　（）《》【】:①1a\u200b", max_size=8)


@pytest.mark.slow
@given(
    st.lists(st.sampled_from(_PIECES) | _NOISE, max_size=6).map("".join), st.sampled_from([None, "如梦令"])
)
def test_any_text_gives_offsets_that_point_at_what_is_shown(text, tune):
    metre = check_metre(text, tune=tune)
    assert (metre.form is None) == (metre.reason is not None)
    assert metre.han <= han_count(text)
    for poem in metre.poems:
        assert poem.form or not poem.faults
        for line in poem.lines:
            assert (text[line.start], text[line.end - 1]) == (line.text[0], line.text[-1])
            assert len(line.text) == len(line.tones) == len(line.pattern) == len(line.signs)
        for mark in poem.faults + poem.doubts + poem.remarks:
            assert poem.start <= mark.start < mark.end <= poem.end
            if mark.column:
                assert text[mark.start : mark.end] == poem.lines[mark.line - 1].text[mark.column - 1]


@pytest.mark.slow
@given(st.sampled_from([FAULTY_QILU, FAULTY_CI]), st.lists(st.integers(0, 60), max_size=5))
def test_invisible_characters_move_the_offsets_and_nothing_else(poem, places):
    text = poem
    for place in places:
        text = f"{text[:place]}\u200b{text[place:]}"
    assert marked(text, check_metre(text).faults) == marked(poem, check_metre(poem).faults)


@pytest.mark.slow
@given(
    st.integers(0, len(DIELIANHUA) - 1), st.integers(0, len(DIELIANHUA) - 1), st.text("山雪，", max_size=2)
)
def test_a_damaged_poem_is_shown_whole_and_never_crashes(lost, place, added):
    text = DIELIANHUA[:lost] + DIELIANHUA[lost + 1 :]
    text = text[:place] + added + text[place:]
    (poem,) = check_metre(text, tune="蝶恋花").poems
    assert "".join(line.text for line in poem.lines) == han_only(text)


@pytest.mark.parametrize("poem", [QILU, OTHER_QILU, WULU])
@pytest.mark.parametrize("row_end", ["。", "，。"])
@pytest.mark.parametrize("line", range(8))
@pytest.mark.parametrize("lost", [1, 2])
def test_a_line_that_lacks_a_character_is_not_shed_as_a_preface(poem, row_end, line, lost):
    lines = re.findall(r"\w+[，。？！]", poem)
    lines[line] = lines[line][lost:]
    text = "".join(words + "\n" * (number % 2 or "，" in row_end) for number, words in enumerate(lines))
    metre = check_metre(text)
    assert [each.han for each in metre.poems] == [han_count(text)]


def test_a_preface_does_not_take_a_short_line_with_it():
    text = "甲辰秋日，与友人同游江边，归而有作。\n" + "\n".join(re.findall(r"\w+，\w+[。？！]", QILU))[1:]
    metre = check_metre(text)
    assert [(poem.form, poem.han) for poem in metre.poems] == [("七律", 55)]
    assert [(fault.kind, fault.line) for fault in metre.faults] == [("字数", 1)]
