import pytest
from hypothesis import given
from hypothesis import strategies as st

from textkit.text.han import INVISIBLE, han_count, han_offsets, han_only, is_han


@pytest.mark.parametrize(
    "code", [0x3005, 0x3007, 0x3400, 0x4DBF, 0x4E00, 0x9FFF, 0xF900, 0xFAFF, 0x20000, 0x3FFFD]
)
def test_the_ends_of_each_range_are_han(code):
    assert is_han(chr(code))


@pytest.mark.parametrize(
    "code", [0x2F00, 0x3002, 0x3006, 0x3042, 0x33FF, 0x4DC0, 0xA000, 0xFB00, 0x1F600, 0x3FFFE]
)
def test_their_neighbours_are_not(code):
    assert not is_han(chr(code))


@given(st.text(st.characters() | st.sampled_from("渡𠮷〇，")))
def test_count_offsets_and_characters_agree(text):
    expected = [at for at, character in enumerate(text) if is_han(character)]
    assert han_offsets(text) == expected
    assert han_only(text) == "".join(text[at] for at in expected)
    assert han_count(text) == len(expected)


@pytest.mark.slow
def test_nothing_invisible_is_han_or_a_space():
    invisible = "".join(INVISIBLE.findall("".join(map(chr, range(0xF0000)))))
    assert set("\u200b\ufeff\u3164\u2800\ufe0f\U000e0100") <= set(invisible)
    assert not any(is_han(character) or character.isspace() for character in invisible)
