from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from textkit.text.han import han_only
from textkit.text.sentences import clauses, lines, sentences

texts = st.text("渡口𠮷a，。！？…“” \u3000\r\n")


def pieces(cut, text):
    return [span.of(text) for span in cut(text)]


def test_a_sentence_keeps_its_closing_marks():
    text = "　　“谁？！”她问，没人应……\n灯还亮着 "
    assert pieces(sentences, text) == ["“谁？！”", "她问，没人应……", "灯还亮着"]
    assert pieces(clauses, text) == ["谁", "她问", "没人应", "灯还亮着"]


@given(texts, st.sampled_from([lines, sentences, clauses]))
def test_pieces_are_in_order_trimmed_and_hold_every_han_character(text, cut):
    assert all(a.end <= b.start for a, b in pairwise(cut(text)))
    assert all(piece and piece == piece.strip() and "\n" not in piece for piece in pieces(cut, text))
    assert han_only("".join(pieces(cut, text))) == han_only(text)


@given(texts)
def test_lines_are_those_that_are_not_blank(text):
    assert pieces(lines, text) == [line.strip() for line in text.splitlines() if line.strip()]
