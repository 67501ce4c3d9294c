from hypothesis import given
from hypothesis import strategies as st

from textkit.text.fold import fold, fold_name, fold_table


def test_traditional_and_variant_characters_fold():
    assert fold("雲裡的燈，ＡB\uf900") == "云里的灯，ＡB岂"
    assert fold("什么，著名") == "什么，著名"


def test_names_fold_in_width_and_case_too():
    assert fold_name("青雲　ＦＹ") == fold_name("青云 fy")


def test_folding_twice_changes_nothing_more():
    once = fold("".join(map(chr, fold_table())))
    assert fold(once) == once


@given(st.text(st.characters() | st.sampled_from("雲İẞΣ𠮷")))
def test_offsets_hold(text):
    assert len(fold(text)) == len(fold_name(text)) == len(text)
