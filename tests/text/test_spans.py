import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textkit.text.spans import Span, Traced, merged, segments

texts = st.text("渡𠮷ab \n", max_size=20)
spans = st.lists(st.tuples(st.integers(0, 24), st.integers(0, 24)).map(lambda ends: Span(*sorted(ends))))


def covered(stretches):
    return {at for span in stretches for at in range(span.start, span.end)}


def is_faithful(traced, original):
    return traced.text == "".join(original[at] for at in traced.origins)


@given(spans)
def test_merging_keeps_the_cover_and_leaves_gaps(stretches):
    result = merged(stretches)
    assert covered(result) == covered(stretches)
    assert all(a.start < a.end < b.start for a, b in pairwise(result))


@pytest.mark.slow
@given(texts, spans)
def test_segments_are_the_whole_text_marked(text, stretches):
    marks = [(character, marked) for piece, marked in segments(text, stretches) for character in piece]
    assert marks == [(character, at in covered(stretches)) for at, character in enumerate(text)]


@pytest.mark.slow
@given(texts, spans, spans)
def test_cuts_are_traced_through_one_another(text, first, second):
    outer = Traced.of(text).without(first)
    assert list(outer.origins) == [at for at in range(len(text)) if at not in covered(first)]
    inner = Traced.of(outer.text).without(second).within(outer)
    assert is_faithful(inner, text)
    assert list(inner.origins) == list(outer.without(second).origins)


@given(texts)
def test_stripping(text):
    stripped = Traced.of(text).strip()
    assert stripped.text == text.strip()
    assert is_faithful(stripped, text)


@given(texts, st.sampled_from(["", "x", "xxx"]))
def test_a_replacement_is_traced_to_what_it_replaced(text, new):
    result = Traced.of(text).sub(re.compile("[ab]+"), new)
    assert result.text == re.sub("[ab]+", new, text)
    assert all(
        text[at] in ("ab" if c == "x" else c) for c, at in zip(result.text, result.origins, strict=True)
    )


def test_a_stretch_is_found_in_the_original():
    traced = Traced.of("[b]𠮷叔[/b]来").sub(re.compile(r"\[/?b\]"), "")
    assert [traced.original(*ends) for ends in ((0, 2), (1, 9), (2, 2), (3, 3))] == [
        Span(3, 5),
        Span(4, 10),
        Span(9, 9),
        Span(10, 10),
    ]


def test_a_separator_is_traced_to_the_character_before_it():
    whole = Traced.of("甲乙丙")
    joined = Traced.joined([whole.cut(0, 1), whole.cut(1, 1), whole.cut(2, 3)], "\n")
    assert (joined.text, list(joined.origins)) == ("甲\n丙", [0, 0, 2])
