"""Whatever the text, a result's offsets and counts agree with it."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.reuse.texts import CLOCK, COPIED, FERRY, FRESH, POEMS, THIEVING
from textkit import Source, count
from textkit.referee.comparing import compare_post
from textkit.report.reuse.pairs import side_by_side
from textkit.reuse.search import search
from textkit.text.han import han_only

NOT_HAN = st.text(" \n\r\t，。“”…a1😀\u200b\ufe0f\u0301\0", max_size=4)
SENTENCES = st.sampled_from([*FERRY, *CLOCK, *(poem.text for poem in POEMS)])
SCRAPS = st.builds(lambda text, start, end: text[start:end], SENTENCES, st.integers(0, 9), st.integers(0, 40))
PIECES = (
    SENTENCES | SCRAPS | NOT_HAN | st.text("𠮷〇々啊的\uf900\U00030000", max_size=6) | st.sampled_from(FRESH)
)
TEXTS = st.lists(PIECES, max_size=14).map("".join)


@pytest.mark.slow
@given(TEXTS, st.lists(TEXTS, max_size=4))
def test_matches_are_apart_in_order_and_where_they_say(post, texts):
    sources = [Source(str(n), "甲乙"[n % 2], text) for n, text in enumerate(texts)]
    reuse = search(post, sources=sources, author="甲")
    assert reuse.han == count(post).han
    assert all(before.end <= after.start for before, after in pairwise(reuse.matches))
    assert [match.number for match in reuse.matches] == list(range(1, len(reuse.matches) + 1))
    for match in reuse.matches:
        assert post[match.start : match.end] == match.text
        assert texts[int(match.source_id)][match.source_start : match.source_end] == match.source_text
        assert match.han == count(match.text).han > 0
        assert match.own == (match.author == "甲")
    assert reuse.others_han + reuse.own_han == sum(match.han for match in reuse.matches) <= reuse.han
    for pair in side_by_side(reuse):
        assert "".join(text for text, _ in pair.post) == pair.match.text
        assert "".join(text for text, _ in pair.source) == pair.match.source_text
        assert pair.match.verbatim != any(differs for _, differs in (*pair.post, *pair.source))


def littered(text):
    insertions = st.dictionaries(st.integers(0, len(text) - 1), NOT_HAN, max_size=12)
    return insertions.map(lambda junk: "".join(junk.get(n, "") + c for n, c in enumerate(text)))


@pytest.mark.slow
@given(littered("𠮷𠮷。" + THIEVING), littered("𪚥。" + COPIED))
def test_what_is_not_han_moves_the_offsets_and_nothing_else(post, source):
    (match,) = search(post, sources=[Source(text=source)]).matches
    assert han_only(post[match.start : match.end]) == han_only(COPIED)
    assert han_only(source[match.source_start : match.source_end]) == han_only(COPIED)


def test_offsets_are_into_the_post_as_given_with_its_header_and_markup():
    post = f"【第一轮杀帖】春兰杀冷杉FY\r\n\r\n[b]{FRESH[0]}[/b]\r\n{COPIED}\r\n{FRESH[1]}"
    reuse = compare_post(post, sources=[Source(text=COPIED)])
    (match,) = reuse.matches
    assert post[match.start : match.end] + "。" == COPIED
    assert reuse.han == count(FRESH[0] + COPIED + FRESH[1]).han
