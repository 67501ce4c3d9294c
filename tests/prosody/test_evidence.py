"""What a fault in a 词 rests on, and what is only a doubt. The poems are model-written."""

import re

import pytest

from tests.prosody.poems import (
    DIELIANHUA,
    HUANXISHA,
    NANXIANGZI,
    QIJUE,
    RUMENGLING,
    YIJIANMEI,
    changed,
    faults,
    kinds,
    marked,
)
from tests.prosody.test_other_verse import ruled
from textkit import check_metre, read
from textkit.prosody.books.tones import book_tones
from textkit.prosody.ci.cipu import induced_cipu, tune_names
from textkit.prosody.ci.evidence import Place


def test_a_form_of_the_books_that_few_song_poems_have_is_kept():
    assert faults(YIJIANMEI, tune="一剪梅") == []


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (changed(DIELIANHUA, "墙高", "墙阁"), "首此处用平"),
        (changed(DIELIANHUA, "溪南路", "溪南岸"), "首此处押韵"),
        (changed(RUMENGLING, "归否。归否", "归否。依旧"), "首此处叠韵"),
        (changed(DIELIANHUA, "衔泥", "泥"), "此体有"),
    ],
    ids=["tone", "rhyme", "repeat", "length"],
)
def test_a_fault_shows_a_count_and_a_classical_line(text, count):
    (fault,) = check_metre(text).faults
    assert count in fault.message
    assert re.search(r"\w{2,4}这一句作「\w+」", fault.message)


def test_the_classical_line_has_the_tone_in_the_same_place():
    (fault,) = check_metre(changed(DIELIANHUA, "墙高", "墙阁")).faults
    line, character = re.search("「(.+)」，此处是“(.)”", fault.message).groups()
    assert (len(line), line[1], book_tones(character)) == (7, character, "平")


def test_the_line_offered_to_the_referee_overrules_once_it_is_edited():
    text = changed(DIELIANHUA, "墙高", "墙阁")
    (remark,) = [mark for mark in check_metre(text).remarks if mark.kind == "词谱"]
    row = remark.mend[remark.mend.index("蝶恋花：") :]
    assert faults(text, cipu=read(row.encode())) == [("平仄", "阁")]
    lines = row.split("。")
    lines[3] = "中中" + lines[3][2:]
    assert faults(text, cipu=read("。".join(lines).encode())) == []
    assert row in ruled(text)[1]["metre"].details[0]
    assert "词谱" not in kinds(check_metre(DIELIANHUA).remarks)


def test_the_swap_that_regulated_lines_allow_is_one_doubt():
    text = changed(NANXIANGZI, "潮信改", "晚潮改")
    metre = check_metre(text, tune="南乡子")
    assert (metre.faults, len(metre.doubts)) == ((), 1)


def test_a_poem_three_characters_off_every_form_is_shown_and_left_to_the_referee():
    text = changed(DIELIANHUA, "宿雨", "正宿雨", "闲坐", "且闲坐", "卖花", "有卖花")
    metre = check_metre(text, tune="蝶恋花")
    assert (metre.form, metre.faults) == (None, ())
    assert "最接近《蝶恋花》" in metre.reason
    assert [line for kind, line in marked(text, metre.doubts) if kind == "字数"] == [
        "正宿雨初晴",
        "且闲坐黄昏",
        "有卖花人过桥西去",
    ]


def test_moving_the_stops_does_not_hide_faults():
    text = changed(DIELIANHUA, "宿雨初晴，蜗篆侵庭础", "宿云满，天蜗痕侵小础")
    assert check_metre(text, tune="蝶恋花").form is None


def test_a_tune_cut_like_a_quatrain_takes_any_pattern_and_rhymes_as_a_ci():
    other_pattern = "孤舟一叶系西风，薄雾轻笼隔岸钟。远雁穿云人未睡，寒灯照水月当空。"
    assert faults(other_pattern) == [("出韵", "钟")]
    for text in (QIJUE, other_pattern):
        metre = check_metre(text, tune="浪淘沙")
        assert (metre.form, metre.faults) == ("浪淘沙", ())


def test_a_rhyme_from_the_other_half_of_a_group_is_explained():
    (fault,) = check_metre(changed(HUANXISHA, "鱼台", "鱼矶"), tune="浣溪沙").faults
    assert "上平十灰在词林正韵里分属这两部" in fault.message


@pytest.mark.slow
def test_every_place_of_every_form_finds_its_evidence():
    cipu = induced_cipu()
    for tune in {tune for tunes in tune_names().values() for tune in tunes}:
        for form in cipu.forms_of(tune):
            lines = [(0, form.tones), *((start, tones) for start, tones, _ in form.variants)]
            for start, tones in lines:
                wanted = form.tones[:start] + tones + form.tones[start + len(tones) :]
                for at in range(start, start + len(tones)):
                    place = Place(form, wanted, at)
                    assert place.with_example(place.tone_count).startswith(place.tone_count())
                    counts = list(map(int, re.findall(r"\d+", place.tone_count())))
                    assert counts == sorted(counts, reverse=True)
