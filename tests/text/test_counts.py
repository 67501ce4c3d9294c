import pytest
from hypothesis import given
from hypothesis import strategies as st

import textkit
from textkit.text.counts import Counts, count

texts = st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from("渡𠮷，“a1 ’"))


@pytest.mark.parametrize(
    ("text", "han", "word_style"),
    [
        ("", 0, 0),
        ("　　“谁？”", 1, 4),
        ("他……走了——", 3, 7),
        ("1998年 For Rent", 1, 4),
        ("don’t,stop", 0, 1),
        ("二〇𠮷々", 4, 4),
        ("a\u200bb\ufeff", 0, 1),
    ],
)
def test_both_counts(text, han, word_style):
    assert count(text) == Counts(han, word_style)


@given(texts, texts)
def test_lines_add_up(first, second):
    a, b = count(first), count(second)
    assert count(f"{first}\n{second}") == Counts(a.han + b.han, a.word_style + b.word_style)
    assert a.han <= a.word_style <= len(first)


@given(texts)
def test_invisible_characters_count_as_nothing(text):
    assert count("\u200b".join(text)) == count(text)


@pytest.mark.parametrize("value", [None, b"a", 7, "\ud842"], ids=ascii)
def test_what_is_not_text_is_refused(value):
    with pytest.raises(textkit.TextkitError):
        count(value)
