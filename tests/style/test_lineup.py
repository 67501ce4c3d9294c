import math
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.style.texts import CI, FREE_VERSE, KNOWN, POETS, POST, RIVAL, SHI, WRITER, chance, codes, leader
from textkit import Lineup, TextkitError
from textkit.style.scoring.odds import ABSENT_PRIOR, chances


def total(result):
    return sum(suspect.probability for suspect in result.ranking) + result.none_of_these


def test_names_the_writer_with_odds_that_add_up(plain):
    odds = [suspect.probability for suspect in plain.ranking]
    assert (leader(plain), plain.genre, plain.shortlist[0]) == (WRITER, "prose", WRITER)
    assert odds == sorted(odds, reverse=True)
    assert total(plain) == pytest.approx(1)


@pytest.mark.slow
def test_the_order_of_players_does_not_matter(plain):
    backwards = Lineup(dict(reversed(KNOWN.items()))).attribute(POST)
    for alias in KNOWN:
        assert chance(backwards, alias) == pytest.approx(chance(plain, alias), rel=1e-2)


@pytest.mark.slow
def test_none_of_these_rises_when_the_writer_is_away(plain):
    others = {alias: texts for alias, texts in KNOWN.items() if alias != WRITER}
    assert Lineup(others).attribute(POST).none_of_these > 3 * plain.none_of_these


def test_a_post_given_twice_counts_once(lineup, plain):
    assert lineup.attribute(POST, POST).ranking == plain.ranking


def test_posts_of_one_hand_are_pooled(lineup, plain):
    first, second = POST.split("\n", 1)
    assert lineup.attribute(first, second).han == plain.han


def test_one_sentence_gets_a_weak_answer_and_a_warning(lineup):
    result = lineup.attribute("今天的风有一点大。")
    assert "short_post" in codes(result)
    assert result.ranking[0].probability < 0.4
    assert len(result.shortlist) >= 5


def test_one_candidate():
    result = Lineup({WRITER: KNOWN[WRITER]}).attribute(POST)
    assert "one_candidate" in codes(result)
    assert result.shortlist == (WRITER,)
    assert 0 < result.none_of_these < ABSENT_PRIOR


@pytest.mark.slow
def test_identical_known_texts_tie_and_are_reported():
    result = Lineup({**KNOWN, "分身": KNOWN[WRITER]}).attribute(POST)
    assert "identical_known" in codes(result)
    assert chance(result, "分身") == pytest.approx(chance(result, WRITER), rel=1e-3)


@pytest.mark.parametrize("nothing", [[], [""], ["hello"], ["报到"]])
def test_a_player_without_text_is_unknown_and_not_cleared(nothing):
    result = Lineup({RIVAL: KNOWN[RIVAL], "潜水员": nothing}).attribute(POST)
    assert result.unknown == ("潜水员",)
    assert "unknown_players" in codes(result)
    assert chance(result, "潜水员") > result.none_of_these


@pytest.mark.slow
def test_a_hundred_players():
    text = "".join(text for texts in KNOWN.values() for text in texts)
    result = Lineup({f"p{n}": [text[60 * n : 60 * n + 60]] for n in range(100)}).attribute(POST)
    assert len(result.ranking) == 100
    assert "short_known" in codes(result)
    assert total(result) == pytest.approx(1)


def test_excluded_players_leave_the_ranking(lineup):
    result = lineup.attribute(POST, exclude=[WRITER])
    assert {suspect.author for suspect in result.ranking} == set(KNOWN) - {WRITER}
    assert total(result) == pytest.approx(1)


@pytest.mark.parametrize(("poem", "poet"), [(SHI, "边客"), (CI, "小楼")], ids=["shi", "ci"])
def test_classical_verse_has_its_own_model(poem, poet):
    result = Lineup(POETS).attribute(poem)
    assert (result.genre, leader(result)) == ("classical", poet)


def test_the_line_breaks_of_a_classical_poem_weigh_nothing():
    lineup = Lineup(POETS)
    assert lineup.attribute(SHI.replace("。", "。\n")).ranking == lineup.attribute(SHI).ranking


def test_a_classical_poem_without_marks_is_not_accused_of_hiding_them():
    result = Lineup(POETS).attribute(SHI.replace("。", "\n").replace("，", "\n"))
    assert leader(result) == "边客"
    assert "punctuation_hidden" not in codes(result)


def test_known_text_of_another_genre_lowers_confidence(lineup):
    result = lineup.attribute(FREE_VERSE)
    assert result.genre == "free_verse"
    assert "other_genre" in codes(result)
    assert result.ranking[0].probability < 0.5


@pytest.mark.slow
def test_threads_get_the_answers_of_one_thread(lineup):
    posts = [POST[:size] for size in (150, 250, 350, 450)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lineup.attribute, posts)) == list(map(lineup.attribute, posts))


@pytest.mark.parametrize(
    ("posts", "code"),
    [
        ((), "empty"),
        (("",), "empty"),
        ((" \n",), "empty"),
        (("The quick brown fox.",), "not_chinese"),
        (("……！",), "not_chinese"),
        ((None,), "bad_type"),
    ],
)
def test_bad_posts_are_refused(lineup, posts, code):
    with pytest.raises(TextkitError) as caught:
        lineup.attribute(*posts)
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("known", "code"),
    [
        ({}, "no_known_text"),
        ({"甲": []}, "no_known_text"),
        ({" ": [POST]}, "bad_alias"),
        ({"甲": [3]}, "bad_type"),
        ([POST], "bad_type"),
    ],
)
def test_bad_known_texts_are_refused(known, code):
    with pytest.raises(TextkitError) as caught:
        Lineup(known)
    assert caught.value.code == code


@pytest.mark.slow
@settings(max_examples=40)
@given(st.text("的了我风雲，。…“” \n\u3000a1😀\u200b𠀀>", max_size=60))
def test_any_text_with_han_gets_finite_odds(lineup, text):
    result = lineup.attribute(f"{text}山")
    assert total(result) == pytest.approx(1)
    assert all(math.isfinite(evidence.weight) for evidence in result.evidence)


def test_huge_ratios_keep_their_order():
    odds = chances({"a": 46, "b": 900, "c": 898}, "abc", "abc")
    assert odds[1] / odds[2] == pytest.approx(math.e**2)
    assert odds[0] < odds[2]
