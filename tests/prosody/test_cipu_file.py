"""A referee's own 词谱. The poems are model-written."""

import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.prosody.poems import DIELIANHUA, RUMENGLING, changed, faults
from textkit import TextkitError, check_metre, read
from textkit.prosody.ci.cipu import induced_cipu
from textkit.prosody.ci.forms import notation, parse_form

MANUAL = (Path(__file__).parents[2] / "docs/metre.md").read_text(encoding="utf-8")
POEM = "山高水远路，长天一色秋无数。雁去也，人何处，满地黄花风又雨。"
OWN_TUNE = "踏云歌、踏云行：平平中仄仄A，中平中仄平平仄A。仄仄仄，平平仄A，中仄平平平仄仄A。"
RECORD = {
    "names": ["踏云歌", "踏云行"],
    "forms": [
        {
            "book": "某谱",
            "tones": "平平中仄仄中平中仄平平仄仄仄仄平平仄中仄平平平仄仄",
            "breaks": [4, 11, 14, 17, 24],
            "rhyme_groups": [[4, 11, 17, -24]],
        }
    ],
}


def book(text):
    return read(text.encode())


@pytest.mark.parametrize(
    "content",
    [f"// 自用\n版本：1\n\n{OWN_TUNE}", '{"version": 1}\n' + json.dumps(RECORD, ensure_ascii=False)],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_a_referees_tune_is_checked_by_name_alias_or_text(content, encoding, tmp_path):
    path = tmp_path / "词谱.txt"
    path.write_text(content, encoding=encoding, newline="\r\n")
    for tune in ("踏云歌", "踏云行", None):
        (poem,) = check_metre(POEM, tune=tune, cipu=path).poems
        assert (poem.form, poem.faults) == ("踏云歌", ())
        assert "自备词谱" in poem.pattern
    wrong = changed(POEM, "黄花", "黄叶", "何处", "何在")
    assert faults(wrong, tune="踏云歌", cipu=str(path)) == [("出韵", "在"), ("平仄", "叶")]


def test_the_referees_form_replaces_ours_under_every_name_and_other_tunes_remain():
    strict = book(
        "如梦令：平仄中平中仄A。中仄中平中仄A。中仄仄平平，中仄中平中仄A。中仄A，中仄A=，中仄中平中仄A。"
    )
    assert faults(RUMENGLING) == []
    for tune in ("如梦令", "忆仙姿", None):
        assert faults(RUMENGLING, tune=tune, cipu=strict) == [("平仄", "雪")]
    assert check_metre(DIELIANHUA, cipu=strict).form == "蝶恋花"


@pytest.mark.parametrize("example", re.findall(r"```(?:text|json)\n(.*?)```", MANUAL, re.DOTALL))
def test_the_manuals_examples_work(example):
    (poem,) = check_metre("天。一片孤云落枕边。风来后，挂在远山巅。", tune="苍梧谣", cipu=book(example)).poems
    assert (poem.form, poem.faults, "自备" in poem.pattern) == ("十六字令", (), True)


def test_the_best_of_several_forms_is_used():
    assert faults(POEM, tune="踏云歌", cipu=book(f"{OWN_TUNE.replace('：平平', '：仄仄')}\n{OWN_TUNE}")) == []


def test_an_edited_file_is_read_again(tmp_path):
    path = tmp_path / "词谱.txt"
    path.write_text(OWN_TUNE, encoding="utf-8")
    assert faults(POEM, cipu=path) == []
    path.write_text(OWN_TUNE.replace("：平平", "： 仄平"), encoding="utf-8")
    assert faults(POEM, cipu=path) == [("平仄", "山")]


def _record(**changes):
    return json.dumps({"names": ["踏云歌"], "forms": [RECORD["forms"][0] | changes]})


@pytest.mark.parametrize(
    ("content", "code", "said"),
    [
        (f"版本：2\n{OWN_TUNE}", "newer_format", "第 2 版"),
        ('{"version": 2}', "newer_format", "第 2 版"),
        ("// 空的", "bad_cipu", "一个词牌也没有"),
        (f"# {OWN_TUNE}", "bad_cipu", "#"),
        (f"{OWN_TUNE}\n踏云歌", "bad_cipu", "第 2 行"),
        ("踏云歌：平平○仄", "bad_cipu", "○"),
        ("踏云歌：平平A=。", "bad_cipu", "叠韵"),
        ('{"names": ["踏云歌"],', "bad_cipu", "JSON"),
        (_record(tones="平上"), "bad_cipu", "tones"),
        (_record(breaks=[99]), "bad_cipu", "breaks"),
        (_record(rhyme_groups=[4]), "bad_cipu", "rhyme_groups"),
        (_record(repeats=[4]), "bad_cipu", "repeats"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(content, code, said):
    with pytest.raises(TextkitError) as error:
        check_metre(POEM, cipu=book(content))
    assert (error.value.code, said in error.value.message) == (code, True)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(TextkitError, match="打不开词谱文件"):
        check_metre(POEM, cipu=tmp_path / "无.txt")


@pytest.mark.slow
@given(st.text("平仄中AB=、，。 x", min_size=1, max_size=40))
def test_any_notation_is_used_or_refused(written):
    with suppress(TextkitError):
        metre = check_metre(POEM, tune="踏云歌", cipu=book(f"踏云歌：{written}"))
        assert metre.form or metre.reason


@pytest.mark.parametrize("tune", ["钗头凤", "西江月", "菩萨蛮", "贺新郎"])
def test_the_notation_keeps_a_form_whole(tune):
    for form in induced_cipu().named(tune):
        again = parse_form(tune, "", notation(form))
        for name in ("tones", "ends", "pauses", "rhymes", "repeats"):
            assert getattr(again, name) == getattr(form, name)
