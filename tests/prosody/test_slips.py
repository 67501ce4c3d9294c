"""A 诗 with a character too many or too few, or one that could not be typed. The poems are model-written."""

import re

import pytest

from tests.prosody.poems import DIELIANHUA, QIJUE, QILU, WUJUE, WULU, changed, faults, kinds, marked
from tests.prosody.test_other_verse import ruled
from textkit import check_metre
from textkit.operations.metre import look_up

SIGNS = ["□", "■", "?", "？", "\ue123", "\U000f0001", "\ufffd", "*", "×", "（左日右召）", "[日召]"]


@pytest.mark.parametrize(("poem", "form"), [(WUJUE, "五绝"), (WULU, "五律"), (QIJUE, "七绝"), (QILU, "七律")])
def test_an_extra_character_in_any_line_is_one_fault(poem, form):
    for line in re.findall(r"\w+", poem):
        longer = f"{line[:2]}之{line[2:]}"
        text = changed(poem, line, longer)
        assert (check_metre(text).form, faults(text)) == (form, [("字数", longer)])


def test_the_other_lines_of_a_miscounted_poem_are_still_checked():
    text = changed(QILU, "寒灯", "寒的灯", "余杯", "余酒")
    assert faults(text) == [("字数", "寒的灯照水人初静"), ("失替", "酒")]
    assert ruled(f"七律·秋\n{text}")[1]["metre"].status == "fail"


@pytest.mark.parametrize("sign", SIGNS)
@pytest.mark.parametrize("character", "寒照静")
def test_a_stand_in_holds_its_place(sign, character):
    text = changed(QILU, character, sign, "余杯", "余酒")
    metre = check_metre(text)
    assert (metre.form, marked(text, metre.faults)) == ("七律", [("失替", "酒")])
    assert ("生僻字", sign[0]) in marked(text, metre.remarks)


@pytest.mark.parametrize("sign", ["□", "?", "\ue123"])
@pytest.mark.parametrize("row_end", ["。", "。\n"])
def test_a_post_with_a_stand_in_is_ruled_as_what_it_is(sign, row_end):
    post, findings = ruled(changed(QILU, "照", sign).replace("。", row_end))
    assert (post.genre, findings["length"].status, findings["metre"].status) == ("shi", "pass", "pass")


def test_a_quatrain_with_a_line_cut_by_a_stand_in_is_no_tune():
    assert check_metre(changed(QIJUE, "笼", "?")).form == "七绝"
    assert check_metre(changed(QIJUE, "水", "?")).form == "七绝"


def test_a_stand_in_holds_its_place_in_a_ci():
    assert faults(changed(DIELIANHUA, "蜗", "?")) == []


@pytest.mark.parametrize("mark", ["？", "?", "（韵）。"])
def test_a_question_or_a_note_is_no_stand_in(mark):
    metre = check_metre(changed(QILU, "清秋。", f"清秋{mark}", "余杯", "余之杯"))
    assert (kinds(metre.faults), metre.poems[0].stand_ins) == (["字数"], 0)


def test_stand_ins_that_could_hide_faults_or_make_up_the_length_go_to_the_referee():
    _, findings = ruled(changed(QILU, "雾", "□", "杯", "□"))
    assert (findings["metre"].status, findings["length"].status) == ("review", "review")
    assert "2 处要紧的字是占位的符号" in findings["metre"].message


def test_radicals_from_a_pdf_are_mended_in_a_string():
    text = changed(WULU, "舟", "⾈", "人", "⼈", "月", "⽉")
    assert check_metre(text) == check_metre(WULU)
    assert look_up("⽉") == look_up("月")
