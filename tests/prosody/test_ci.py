"""The metre of 词. The poems are model-written."""

import re

import pytest

from tests.prosody.poems import (
    CAISANGZI,
    CHAITOUFENG,
    DIELIANHUA,
    HUANXISHA,
    NANXIANGZI,
    NIANNUJIAO,
    PUSAMAN,
    QILU,
    RUMENGLING,
    XIJIANGYUE,
    changed,
    faults,
    kinds,
    marked,
)
from textkit import check_metre
from textkit.prosody.ci.cipu import induced_cipu

BUSUANZI = (
    "破晓负薪来，小憩桥边市。半日无人问一声，独对东流水。"
    "向晚雪花飞，客聚寒烟里。卖得铜钱三两枚，又换了盐和米。"
)


@pytest.mark.parametrize(
    ("text", "tune", "scheme"),
    [
        (RUMENGLING, "如梦令", "33 字仄韵"),
        (NANXIANGZI, "南乡子", "56 字平韵"),
        (NIANNUJIAO, "念奴娇", "100 字仄韵"),
        (PUSAMAN, "菩萨蛮", "44 字换韵"),
        (XIJIANGYUE, "西江月", "50 字平仄通叶"),
        (CHAITOUFENG, "钗头凤", "60 字换韵"),
        (BUSUANZI, "卜算子", "45 字仄韵"),
    ],
)
def test_the_tune_is_found_from_the_text_alone(text, tune, scheme):
    (poem,) = check_metre(text).poems
    assert (poem.genre, poem.form, poem.faults) == ("ci", tune, ())
    assert poem.pattern.startswith(scheme)
    assert poem.rhyme.startswith("词林正韵第")


@pytest.mark.parametrize(
    ("name", "text", "tune"),
    [
        ("凤栖梧", DIELIANHUA, "蝶恋花"),
        ("鳳棲梧", DIELIANHUA, "蝶恋花"),
        ("丑奴儿", CAISANGZI, "采桑子"),
        ("百字令", NIANNUJIAO, "念奴娇"),
        ("撷芳词", CHAITOUFENG, "钗头凤"),
    ],
)
def test_an_alias_is_no_wrong_title(name, text, tune):
    for metre in (check_metre(text, tune=name), check_metre(f"{name}·秋\n{text}")):
        assert (metre.form, metre.faults) == (tune, ())
        assert "词牌" not in kinds(metre.remarks)
        assert "又名" in metre.poems[0].pattern


@pytest.mark.parametrize(
    "title", ["《如梦令》", "【如梦令】春晚", "调寄如梦令", "如梦令（春晚）", "如梦令春晚"]
)
def test_the_title_names_the_tune_of_a_text_too_faulty_to_be_recognised(title):
    text = changed(RUMENGLING, "后小桥", "天小路", "下冷垂", "前冷落", "巷卖糖", "街卖饼", "立晚风", "归晚雪")
    assert check_metre(text).form is None
    metre = check_metre(f"{title}\n{text}")
    assert metre.form == "如梦令"
    assert len(metre.faults) >= 5


def test_a_wrong_tone_is_one_fault_with_its_evidence():
    text = changed(DIELIANHUA, "墙高", "墙阁")
    assert faults(text) == [("平仄", "阁")]
    (fault,) = check_metre(text).faults
    total, agreeing = map(int, re.search(r"同调 (\d+) 首中 (\d+) 首此处用平", fault.message).groups())
    assert 300 < 0.95 * total < agreeing <= total


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (changed(DIELIANHUA, "溪南路", "溪南岸"), [("出韵", "岸")]),
        (changed(DIELIANHUA, "溪南路", "溪南雨"), []),
        (changed(DIELIANHUA, "溪南路", "溪南竹"), [("出韵", "竹")]),
        (changed(DIELIANHUA, "溪南路", "溪南湖"), [("出韵", "湖")]),
        (changed(PUSAMAN, "呼渡舟", "呼渡亭"), [("出韵", "亭")]),
        (changed(PUSAMAN, "滩上立", "滩上望", "鱼梁湿", "鱼梁浪"), []),
        (changed(XIJIANGYUE, "几片", "几路"), [("出韵", "路")]),
        (changed(RUMENGLING, "归否。归否", "归否。依旧"), [("叠韵", "旧")]),
    ],
    ids=["off", "上 with 去", "入 apart", "平 apart", "换韵 off", "换韵 alone", "通叶", "叠韵"],
)
def test_rhyme(text, expected):
    assert faults(text) == expected


def test_the_halves_of_a_group_do_not_rhyme_together():
    assert faults(changed(HUANXISHA, "鱼台", "鱼池"), tune="浣溪沙") == [("出韵", "来")]


def test_a_repeated_rhyme_is_a_remark_and_a_due_repeat_not_even_that():
    text = changed(DIELIANHUA, "桥西去", "桥西路")
    assert faults(text) == []
    assert ("重韵", "路") in marked(text, check_metre(text).remarks)
    assert "重韵" not in kinds(check_metre(CHAITOUFENG).remarks)


@pytest.mark.parametrize("tune", [None, "蝶恋花"])
@pytest.mark.parametrize(("line", "said"), [("燕子泥穿小户", "少了 1 字"), ("燕子衔泥常穿小户", "多了 1 字")])
def test_a_missing_or_extra_character_is_one_fault_and_shifts_nothing(line, said, tune):
    text = changed(DIELIANHUA, "燕子衔泥穿小户", line)
    assert faults(text, tune=tune) == [("字数", line)]
    assert said in check_metre(text, tune=tune).faults[0].message
    assert faults(changed(text, "黄昏", "黄叶"), tune=tune) == [("字数", line), ("平仄", "叶")]


def test_a_pause_is_optional_and_other_phrasing_a_remark():
    assert faults(changed(NIANNUJIAO, "见苔侵", "见、苔侵")) == []
    metre = check_metre(changed(DIELIANHUA, "初晴，蜗篆", "初晴蜗篆，"), tune="蝶恋花")
    assert (metre.faults, set(kinds(metre.remarks))) == ((), {"句读"})


def test_a_poem_without_any_punctuation_is_cut_by_its_tune():
    (poem,) = check_metre(re.sub("[，。]", "", RUMENGLING)).poems
    assert [line.text for line in poem.lines] == re.findall(r"\w+", RUMENGLING)


@pytest.mark.parametrize(("text", "form"), [(NANXIANGZI, "南乡子"), (QILU, "七律")])
def test_a_wrong_title_is_named_and_the_right_form_used(text, form):
    metre = check_metre(f"少年游\n{text}")
    (remark,) = [remark for remark in metre.remarks if remark.kind == "词牌"]
    assert (metre.form, metre.faults) == (form, ())
    assert "少年游" in remark.message
    assert form in remark.mend


def test_a_text_that_fits_neither_its_tune_nor_another_is_not_checked():
    metre = check_metre(DIELIANHUA[:-16], tune="水调歌头")
    assert (metre.form, metre.faults) == (None, ())
    assert "不合《水调歌头》" in metre.reason


def test_an_unknown_tune_is_not_checked_unless_the_text_fits_a_known_one():
    unknown = check_metre("山高水远路，长天一色秋无数。雁去也，人何处，满地黄花风又雨。", tune="踏云歌")
    assert (unknown.form, unknown.faults) == (None, ())
    assert "没有《踏云歌》" in unknown.reason
    misspelt = check_metre(DIELIANHUA, tune="蝶练花")
    assert misspelt.form == "蝶恋花"
    assert "蝶恋花" in misspelt.remarks[0].mend


@pytest.mark.parametrize("tune", ["雨霖铃", "喝火令", "钗头凤", "十六字令", "暗香", "扬州慢"])
def test_rare_tunes_have_forms(tune):
    assert induced_cipu().named(tune)


def test_a_thinly_supported_place_is_a_doubt():
    (form,) = induced_cipu().named("喝火令")
    rhymes = iter("春人新尘身邻真津")
    written = [
        next(rhymes) if place in form.rhymes[0] else "山" if tone in "平z" else "雪"
        for place, tone in enumerate(form.tones)
    ]
    text = "".join(character + "，" * (end in form.ends) for end, character in enumerate(written, 1))
    metre = check_metre(text, tune="喝火令")
    thin = sum(tone in "pz" for tone in form.tones)
    assert thin
    assert (metre.form, metre.faults, kinds(metre.doubts)) == ("喝火令", (), ["少例"] * thin)


def test_a_poem_that_breaks_off_in_its_last_line_is_not_checked():
    metre = check_metre(changed(DIELIANHUA, "桥西去", ""), tune="蝶恋花")
    assert (metre.form, metre.han) == (None, 57)
