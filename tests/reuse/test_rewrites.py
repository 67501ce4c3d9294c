"""A source told again in other words."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.referee.posts import finding, prose
from tests.reuse.texts import (
    AFTER,
    BEFORE,
    CLOCK,
    COPIED,
    FERRY,
    FERRY_SOURCE,
    FRESH,
    HONEST,
    REWORDED,
    SAME_SUBJECT,
)
from textkit import Source, compare, count, forum_text, judge
from textkit.report.reuse.page import comparison_html
from textkit.reuse.search import search
from textkit.text.han import han_only

POST = f"{BEFORE}\n{REWORDED}。\n{AFTER}"


def ruling(post=POST, source=FERRY_SOURCE, author="松风", **more):
    return judge(post, kind="杀帖", author=author, against=[source], **more)


def test_a_rewrite_is_shown_clause_by_clause_and_counts_in_no_share():
    reuse = compare(POST, [FERRY_SOURCE])
    (rewrite,) = reuse.rewrites
    assert (reuse.others, rewrite.source_id, rewrite.own) == (0, "ferry", False)
    assert rewrite.text == POST[rewrite.start : rewrite.end] == "".join(pair.text for pair in rewrite.pairs)
    assert rewrite.text in REWORDED
    assert rewrite.han > 0.9 * count(REWORDED).han
    assert "".join(pair.source_text for pair in rewrite.pairs) == rewrite.source_text
    assert any("藤编箱子" in pair.text and "藤箱" in pair.source_text for pair in rewrite.pairs)
    assert comparison_html(reuse, POST).count("<tr>") == len(rewrite.pairs)


@pytest.mark.parametrize("rules", ["standard", "poetry", "grand54"])
def test_it_goes_to_the_referee_and_never_fails(rules):
    found = finding(ruling(REWORDED, rules=rules), "plagiarism")
    assert (found.status, found.penalty) == ("review", None)
    assert "《渡口》逐句对应" in found.message


def test_a_sentence_too_short_to_align_that_is_half_reworded_convicts_nobody():
    found = finding(ruling(REWORDED[:54]), "plagiarism")
    assert (found.measured > 0.5, found.status) == (True, "review")


def test_the_writers_own_rewrite_is_an_old_post_and_stays_private():
    result = ruling(author="阿青")
    assert (finding(result, "plagiarism").status, finding(result, "old_post").status) == ("pass", "review")
    assert not any(word in forum_text(result) for word in ("渡口", "阿青", "陈守田"))


def test_a_rewrite_of_nobodys_text_clears_neither_rule():
    result = ruling(source=Source(text=COPIED))
    assert [finding(result, rule).status for rule in ("plagiarism", "old_post")] == ["review", "review"]


def test_a_rewrite_padded_out_with_the_writers_own_sentences_is_still_one_passage():
    post = "".join(f"{sentence}。{own}" for sentence, own in zip(REWORDED.split("。"), FRESH, strict=False))
    (rewrite,) = search(post, sources=[FERRY_SOURCE]).rewrites
    assert ("天色" in rewrite.text, "清晨" in rewrite.text) == (True, True)


def test_a_rewrite_can_be_struck():
    assert finding(ruling(strike=[1]), "plagiarism").status == "pass"


def test_one_that_would_pass_even_if_copied_is_shown_and_passes():
    result = ruling(f"{prose(2000)}\n{REWORDED}")
    assert (finding(result, "plagiarism").status, len(result.reuse.rewrites)) == ("pass", 1)


@pytest.mark.parametrize("post", [SAME_SUBJECT, HONEST, COPIED], ids=["same subject", "unrelated", "copied"])
def test_what_is_no_rewrite(post):
    assert search(post, sources=[FERRY_SOURCE]).rewrites == ()


def test_copied_characters_are_not_counted_again():
    source, post = Source(text=COPIED + "".join(CLOCK)), REWORDED + "".join(CLOCK)
    reuse = search(post, sources=[source])
    assert [passage.number for passage in reuse.passages] == [1, 2]
    assert 0.9 * reuse.han < sum(passage.han for passage in reuse.passages) <= reuse.han


@pytest.mark.parametrize("left_out", [{"exclude": "ferry"}, {"date": "2007"}])
def test_a_source_that_is_left_out_is_not_held_against_it(left_out):
    assert search(POST, sources=[FERRY_SOURCE], **left_out).rewrites == ()


@pytest.mark.slow
def test_it_is_found_in_a_long_source_in_a_long_post_and_in_a_library(empty):
    book = Source("book", text="\n".join([prose(30_000, 1), *FERRY, prose(30_000, 2)]))
    empty.add([book, *(Source(text=prose(300, seed)) for seed in range(10, 70))])
    post = f"{prose(2900, 3)}\n{REWORDED}\n{prose(900, 4)}"
    for reuse in (search(post, sources=[book]), empty.find_reuse(post)):
        (rewrite,) = reuse.rewrites
        assert "火柴" in rewrite.text
        assert "火柴" in book.text[rewrite.source_start : rewrite.source_end]


@pytest.mark.slow
@settings(max_examples=25, deadline=None)
@given(
    st.lists(st.sampled_from([REWORDED, han_only(REWORDED), COPIED, "山", "，", "𠮷\n", "abc"]), max_size=5)
)
def test_offsets_hold_and_rewrites_never_overlap(parts):
    post = "".join(parts)
    rewrites = search(post, sources=[FERRY_SOURCE, Source(text="山" * 70)]).rewrites
    edges = [edge for rewrite in rewrites for edge in (rewrite.start, rewrite.end)]
    assert edges == sorted(edges)
    assert all(post[each.start : each.end] == each.text for each in rewrites)
