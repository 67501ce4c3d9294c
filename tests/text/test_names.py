"""Aliases: the suffix, the roster's spelling, near misses and mentions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textkit import TextkitError
from textkit.text.names import (
    bare_alias,
    checked_names,
    find_aliases,
    has_suffix,
    match_name,
    name_key,
    near_name,
    same_person,
    strip_suffix,
)

ROSTER = ["秦桑FY", "秦桑低", "云归", "Al", "007", "Buffy"]


@pytest.mark.parametrize(
    ("name", "suffix", "bare"),
    [
        ("秦桑FY", None, "秦桑"),
        (" 秦桑 ｆｙ ", None, "秦桑"),
        ("秦桑F\u200bY", None, "秦桑"),
        ("秦桑", None, "秦桑"),
        ("FY", None, "FY"),
        ("秦桑FY", "", "秦桑FY"),
        ("秦桑風雲", "风云", "秦桑"),
    ],
)
def test_strip_suffix(name, suffix, bare):
    assert strip_suffix(name, suffix) == bare
    assert has_suffix(name, suffix) == (bare != name)


@pytest.mark.parametrize(
    ("written", "alias"),
    [
        ("秦桑", "秦桑"),
        ("秦桑低fy", "秦桑低"),
        ("雲歸ＦＹ", "云归"),
        ("ＡＬFY", "Al"),
        ("007FY", "007"),
        ("Buffy", "Buffy"),
        ("BuffyFY", "Buffy"),
        ("秦桑底", None),
        ("7", None),
        ("", None),
    ],
)
def test_match_name(written, alias):
    assert match_name(written, ROSTER) == alias


def test_aliases_that_fold_together_match_only_as_listed():
    assert name_key("雲歸FY") == name_key("云归")
    assert match_name("雲歸FY", ["云归", "雲歸"]) == "雲歸"
    assert match_name("雲归", ["云归", "雲歸"]) is None


def test_a_near_miss_is_suggested_only_when_one_alias_is_nearest():
    assert near_name("云规FY", ROSTER) == "云归"
    assert near_name("秦桑底", ROSTER) is None
    assert near_name("路人甲", ROSTER) is None


def test_mentions_are_found_longest_first_and_not_inside_words():
    text = "𠮷秦桑低和雲\u200b歸在等秦桑FY，Alice 拨了 10078，alFY 与007都没来。"
    found = [(alias, span.of(text)) for alias, span in find_aliases(text, ROSTER)]
    assert found == [
        ("秦桑低", "秦桑低"),
        ("云归", "雲\u200b歸"),
        ("秦桑", "秦桑"),
        ("Al", "al"),
        ("007", "007"),
    ]


@pytest.mark.parametrize("names", ["秦桑", None, 3, ["秦桑", 7]])
def test_a_list_of_names_must_be_one(names):
    with pytest.raises(TextkitError, match="玩家名单应当是一组名字"):
        checked_names(names, "玩家名单")


@pytest.mark.parametrize(
    ("one", "other", "suffix"),
    [
        ("青禾", "青禾FY", None),
        ("青禾 fy", "青禾ＦＹ", None),
        ("青禾_FY", "青禾（FY）", None),
        ("雲歸FY", "云归", None),
        ("青 禾", "青\u200b禾", None),
        ("Buffy", "BUFFYFY", None),
        ("青禾", "青禾風雲", "风云"),
    ],
)
def test_a_spelling_never_makes_two_people_of_one(one, other, suffix):
    assert same_person(one, other, suffix)
    assert match_name(one, [other], suffix) == bare_alias(other, suffix)


@pytest.mark.parametrize(
    ("one", "other", "suffix"),
    [
        ("秦桑", "秦桑低FY", None),
        ("青禾", "青禾FY", ""),
        ("FY", "", None),
        (None, None, None),
        (" ", "", None),
    ],
)
def test_different_or_unknown_names_are_not_one_person(one, other, suffix):
    assert not same_person(one, other, suffix)


@given(st.text("青禾雲fyFYＦa_.1", min_size=1).filter(lambda name: name[0] not in "_."))
def test_any_name_is_the_same_person_with_the_suffix_added(name):
    assert same_person(name, f"{name}FY")


def test_a_roster_may_hold_a_name_that_ends_like_the_suffix_beside_its_stem():
    assert [match_name(name, ["Buf", "Buffy"]) for name in ("BufFY", "BuffyFY")] == ["Buf", "Buffy"]
    assert [bare_alias(name) for name in ("Buffy", "BuffyFY", "青禾fy")] == ["Buffy", "Buffy", "青禾"]
