"""The metre of 诗. The poems are model-written."""

from dataclasses import fields

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.prosody.poems import (
    OBLIQUE_RHYME,
    OLD_STYLE,
    PAILU,
    QIJUE,
    QILU,
    WUJUE,
    WULU,
    changed,
    faults,
    kinds,
    marked,
)
from textkit import check_metre
from textkit.prosody.settings import MetreSettings

BROKEN_ADHESION = "雾锁寒江晚，舟横旧渡头。岸远钟声细，沙平月影浮。"
BROKEN_OPPOSITION = "一灯人未睡，舟横旧渡头。故园书不到，独坐对清秋。"
# For each setting, a poem whose only blemish it governs.
DISPUTED = {
    "broken_junction": (BROKEN_ADHESION, "失粘", "远"),
    "repeated_rhyme": (changed(WUJUE, "汀洲", "山头"), "重韵", "头"),
    "rescued_major": (changed(WULU, "钟声细", "钟鼓细", "月影浮", "孤影浮"), "拗救", "鼓"),
    "special": (changed(WUJUE, "一灯人未睡", "孤灯照人睡"), "特拗", "人"),
    "special_oblique_first": (changed(WUJUE, "人未睡", "照人睡"), "特拗", "人"),
    "rescued_lone_level": (changed(WUJUE, "舟横旧渡头", "小舟横渡头"), "孤平自救", "小"),
    "minor": (changed(WUJUE, "寒江晚", "大江晚"), "小拗", "大"),
    "three_oblique": (changed(WUJUE, "一灯人未睡", "孤灯客未睡"), "三仄尾", "客"),
}


@pytest.mark.parametrize(
    ("text", "form", "pattern", "rhyme"),
    [
        (WUJUE, "五绝", "仄起首句不入韵", "下平十一尤"),
        (WULU, "五律", "仄起首句不入韵", "下平十一尤"),
        (QIJUE, "七绝", "仄起首句入韵", "下平十一尤"),
        (QILU, "七律", "仄起首句入韵", "下平十一尤"),
        (PAILU, "五言排律", "仄起首句不入韵", "下平十一尤"),
        (WULU[:36], "五言小律", "仄起首句不入韵", "下平十一尤"),
        (WULU[12:36], "五绝", "平起首句不入韵", "下平十一尤"),
        (OBLIQUE_RHYME, "五绝", "平起首句入韵，押仄韵", "入声九屑"),
        ("霧鎖寒江晚，舟橫舊渡頭。一燈人未睡，數雁過汀洲。", "五绝", "仄起首句不入韵", "下平十一尤"),
    ],
)
def test_a_sound_poem_is_named_and_has_no_fault(text, form, pattern, rhyme):
    (poem,) = check_metre(text).poems
    assert (poem.form, poem.pattern, poem.rhyme) == (form, pattern, f"平水韵{rhyme}")
    assert not poem.faults + poem.doubts


@pytest.mark.parametrize(
    ("text", "kind", "character"),
    [
        (changed(WULU, "岸远", "岸高"), "失替", "高"),
        (changed(WULU, "月影", "月光"), "失替", "光"),
        (changed(QILU, "寒灯", "寒烛"), "失替", "烛"),
        (changed(WULU, "钟声细", "钟声微"), "句脚", "微"),
        (changed(WULU, "月影浮", "月影动"), "句脚", "动"),
        (changed(WULU, "沙平", "水平"), "孤平", "水"),
        (changed(QILU, "远雁穿云", "远雁入云"), "孤平", "入"),
        (changed(WULU, "对清秋", "逢清秋"), "三平尾", "逢"),
        (BROKEN_ADHESION, "失粘", "远"),
        (BROKEN_OPPOSITION, "失对", "横"),
        (changed(WULU, "月影浮", "月影寒"), "出韵", "寒"),
        (changed(WUJUE, "汀洲", "关山"), "出韵", "山"),
        (changed(QIJUE, "野渡头", "野渡边"), "出韵", "边"),
        (changed(WULU, "钟声细", "钟鼓细"), "大拗", "鼓"),
    ],
)
def test_each_fault_is_found_once_in_its_place(text, kind, character):
    assert faults(text) == [(kind, character)]
    assert all(fault.message and fault.mend for fault in check_metre(text).faults)


def test_every_setting_has_a_case():
    assert set(DISPUTED) == {field.name for field in fields(MetreSettings)}


@pytest.mark.parametrize("name", DISPUTED)
def test_a_disputed_point_is_a_fault_or_a_remark_as_set(name):
    text, kind, character = DISPUTED[name]
    strict, lenient = (check_metre(text, settings=MetreSettings(**{name: w})) for w in ("fault", "remark"))
    assert marked(text, strict.faults) == [(kind, character)]
    assert not lenient.faults
    assert (kind, character) in marked(text, lenient.remarks)
    assert len(check_metre(text).faults) == (name in ("broken_junction", "repeated_rhyme"))


def test_an_unrescued_major_names_both_mends():
    (fault,) = check_metre(changed(WULU, "钟声细", "钟鼓细")).faults
    assert (fault.line, fault.column) == (5, 4)
    assert fault.mend == "把它换成平声字，或把下一句第3字换成平声字来救。"


def test_a_rescue_by_a_rare_reading_is_a_doubt_in_the_next_line():
    text = changed(QILU, "人初静", "人已静", "月欲流", "梦欲流")
    metre = check_metre(text)
    assert (metre.faults, marked(text, metre.doubts)) == ((), [("罕见读音", "梦")])


def test_the_pattern_is_not_fixed_from_the_first_line():
    assert faults(changed(QILU, "薄雾", "薄烟")) == [("失替", "烟")]


def test_the_rhyme_is_that_of_the_majority_even_against_line_two():
    assert faults(changed(WULU, "旧渡头", "旧渡边")) == [("出韵", "边")]


def test_only_the_first_line_may_borrow_a_neighbouring_rhyme():
    borrowed = "桥头柳絮落纷纷，野老携孙出荜门。一路菜花香不断，斜阳送客到前村。"
    assert faults(borrowed) == []
    assert ("首句邻韵", "纷") in marked(borrowed, check_metre(borrowed).remarks)
    assert faults(changed(borrowed, "落纷纷", "落黄昏", "到前村", "到前云")) == [("出韵", "云")]


def test_a_poem_rhymed_in_oblique_has_no_lone_level_or_three_level_ending():
    assert faults(changed(OBLIQUE_RHYME, "不成眠", "难成眠")) == []
    assert faults(changed(OBLIQUE_RHYME, "山径绝", "山径白")) == [("出韵", "白")]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (changed(WULU, "岸远", "雾远"), "重字"),
        (changed(WULU, "沙平", "沙鸥"), "挤韵"),
        (changed(WULU, "钟声细", "钟声久"), "撞韵"),
    ],
)
def test_matters_of_taste_are_only_remarks(text, kind):
    assert faults(text) == []
    assert kind in kinds(check_metre(text).remarks)
    assert kind not in kinds(check_metre(WULU).remarks)


def test_entering_tones_are_oblique_and_a_poem_written_to_mandarin_is_told_so():
    text = changed(WUJUE, "舟横", "舟出", "一灯", "一竹")
    metre = check_metre(text)
    assert len(metre.faults) == 2
    assert "入声" in metre.faults[-1].message
    assert "新韵" in kinds(metre.remarks)
    assert "新韵" not in kinds(check_metre(changed(WUJUE, "舟横", "舟在", "一灯", "一榻")).remarks)


def test_old_style_verse_is_recognised_and_not_counted():
    metre = check_metre(OLD_STYLE)
    assert (metre.form, metre.faults, kinds(metre.remarks)) == (None, (), ["古风"])
    assert "古风" in metre.reason


def test_faults_in_just_half_the_lines_still_make_a_regulated_poem():
    half = changed(WUJUE, "雾锁", "雾迷", "过汀洲", "过远洲")
    assert len(faults(half)) == 2
    assert check_metre(changed(half, "未睡", "未眠")).form is None


@pytest.mark.parametrize("line", ["灯照水人初静", "寒寒灯照水人初静"])
def test_a_miscounted_line_does_not_pass_as_a_tune(line):
    metre = check_metre(changed(QILU, "寒灯照水人初静", line))
    assert (metre.form, kinds(metre.faults)) == ("七律", ["字数"])
    assert f"第3句“{line}”有 {len(line)} 字" in metre.faults[0].message


@pytest.mark.parametrize(
    ("title", "text", "false"),
    [("七律·秋", QILU, False), ("律诗", PAILU, False), ("五律", QILU, True), ("五律·秋", OLD_STYLE, True)],
)
def test_a_title_is_held_to_the_form_it_claims(title, text, false):
    (poem,) = check_metre(text, title=title).poems
    assert (poem.false_claim, "体裁" in kinds(poem.remarks)) == (false, false)


def test_a_palindrome_is_checked_forwards_and_counted_once():
    lines = [QIJUE[start : start + 7] for start in range(0, 32, 8)]
    backwards = "，".join(line[::-1] for line in reversed(lines)) + "。"
    for text in (QIJUE + backwards, f"{QIJUE}\n\n倒读：\n{backwards}", f"七绝·秋（回文）\n{QIJUE}"):
        metre = check_metre(text)
        assert (metre.form, metre.han, metre.faults) == ("七绝", 28, ())
        assert metre.poems[0].palindrome
        assert "回文" in kinds(metre.remarks)


@given(st.integers(0, 7), st.sampled_from([1, 3]))
def test_one_wrong_tone_at_an_even_place_is_one_fault(line, column):
    index = 8 * line + column
    tone = check_metre(QILU).poems[0].lines[line].pattern[column]
    text = QILU[:index] + ("雪" if tone == "平" else "山") + QILU[index + 1 :]
    assert [fault.start for fault in check_metre(text).faults] == [index]
