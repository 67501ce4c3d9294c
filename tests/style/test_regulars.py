import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from tests.style.texts import KNOWN, POST, RIVAL, SHI, WRITER, chance, codes, leader
from textkit import Lineup, TextkitError
from textkit.style.scoring.matching import matches

NAMES = {alias: f"常客{number}号" for number, alias in enumerate(KNOWN)}
NOW = {alias: ["\n".join(own)[:150]] for alias, own in KNOWN.items()}
ARCHIVE = {NAMES[alias]: ["\n".join(own)[150:]] for alias, own in KNOWN.items()}


@pytest.fixture(scope="module")
def alone():
    return Lineup(NOW).attribute(POST)


@pytest.fixture(scope="module")
def helped():
    return Lineup(NOW, regulars=ARCHIVE)


def test_an_archive_helps_though_nobody_says_who_is_who(alone, helped):
    result = helped.attribute(POST)
    assert leader(result) == WRITER
    assert chance(result, WRITER) > chance(alone, WRITER)
    assert {suspect.author for suspect in result.ranking} == set(KNOWN)


def test_no_regular_is_named_or_quoted(helped):
    old = ARCHIVE[NAMES[RIVAL]][0]
    result = helped.attribute(f"{POST}\n{old[40:160]}")
    assert (leader(result), "archived_passage" in codes(result)) == (WRITER, True)
    shown = repr(result)
    assert "常客" not in shown
    assert not any(text[n : n + 10] in shown for (text,) in ARCHIVE.values() for n in range(len(text) - 10))


@pytest.mark.slow
def test_a_hunch_moves_the_odds_to_a_player_without_text():
    known, archive = {**KNOWN, WRITER: []}, {NAMES[WRITER]: KNOWN[WRITER], NAMES[RIVAL]: [POST[::-1]]}
    without = Lineup(known, regulars=archive).attribute(POST)
    hunched = Lineup(known, regulars=archive, hunches={WRITER: NAMES[WRITER]}).attribute(POST)
    assert chance(hunched, WRITER) > chance(without, WRITER)


@pytest.mark.parametrize("archive", [{}, {"常客": []}, {"常客": ["顶"]}, {"常客": NOW[WRITER]}])
def test_an_archive_with_nothing_new_changes_nothing(alone, archive):
    assert Lineup(NOW, regulars=archive).attribute(POST).ranking == alone.ranking


@pytest.mark.slow
def test_a_poem_is_judged_with_an_archive_of_prose(helped):
    result = helped.attribute(SHI)
    assert (result.genre, result.ranking[0].probability < 0.5) == ("classical", True)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"regulars": [POST]}, "bad_type"),
        ({"regulars": {"常客": [3]}}, "bad_type"),
        ({"regulars": {f"常客{n}": [] for n in range(201)}}, "too_large"),
        ({"regulars": ARCHIVE, "hunches": [WRITER]}, "bad_type"),
        ({"regulars": ARCHIVE, "hunches": {"路人": NAMES[WRITER]}}, "unknown_player"),
        ({"regulars": ARCHIVE, "hunches": {WRITER: "常客99号"}}, "unknown_regular"),
        ({"hunches": {WRITER: NAMES[WRITER]}}, "unknown_regular"),
    ],
)
def test_bad_input_is_refused_without_naming_a_regular(options, code):
    with pytest.raises(TextkitError) as caught:
        Lineup(NOW, **options)
    assert caught.value.code == code
    assert "号" not in f"{caught.value}{caught.value.hint}"


@pytest.mark.slow
@given(arrays(float, st.tuples(st.integers(1, 5), st.integers(1, 5)), elements=st.floats(-8, 8)))
def test_each_alias_is_one_person_and_no_regular_is_two(likeness):
    chances = matches(likeness)
    assert chances.sum(axis=1) == pytest.approx(1)
    assert chances[:, :-1].sum(axis=0).max() < 1.02


def test_one_likeness_counts_for_less_when_nobody_else_seems_to_be_back():
    nobody, many = np.full((20, 20), -2.0), np.where(np.eye(20), 6, -2.0)
    nobody[0, 0] = many[0, 0] = 3
    assert matches(nobody)[0, 0] < 0.2 < 0.7 < matches(many)[0, 0]


@pytest.mark.parametrize("shape", [(1, 1), (6, 30), (30, 6), (30, 30)])
def test_a_hunch_is_right_four_times_in_five_until_the_texts_say_otherwise(shape):
    likeness = np.zeros(shape)
    assert matches(likeness, [(0, 0)])[0, 0] == pytest.approx(0.8, abs=0.1)
    likeness[0, 0] = -5
    assert matches(likeness, [(0, 0)])[0, 0] < 0.1
