import pytest

from tests.prosody.poems import WUJUE, WULU, changed, faults, marked
from textkit import TextkitError, check_metre
from textkit.prosody.books.lookup import look_up
from textkit.prosody.books.rhymes import GROUPS, PARTS_OF, entries, rhyme_table
from textkit.text.han import is_han


def groups(character):
    return {entry.group for entry in entries(character)}


def test_the_table_has_every_group_and_half_group_and_only_han_keys():
    found = {(word[1], int(word[2:])) for row in rhyme_table().values() for word in row.split()}
    assert len(GROUPS) == 106
    assert {(group, part) for group in GROUPS for part in PARTS_OF[group]} <= found
    assert {part for _, part in found} == set(range(1, 20))
    assert all(map(is_han, rhyme_table()))


def test_each_group_holds_the_character_it_is_named_for():
    assert [group for group in GROUPS if group not in groups(group)] == []


@pytest.mark.parametrize("spellings", ["青靑", "真眞", "为為爲", "说說説", "峰峯", "泪淚", "群羣", "她他"])
def test_spellings_of_one_word_have_the_same_groups(spellings):
    assert groups(spellings[0])
    assert all(groups(other) == groups(spellings[0]) for other in spellings)


@pytest.mark.parametrize(
    ("character", "part"),
    [("杯", 3), ("来", 5), ("魂", 6), ("园", 7), ("街", 5), ("画", 10), ("会", 3), ("带", 5), ("海", 5)],
)
def test_half_groups(character, part):
    assert part in {entry.part for entry in entries(character)}
    assert len({entry.part for entry in entries(character)} & {3, 5}) <= 1


def test_a_simplified_character_takes_its_real_sources_and_a_traditional_one_keeps_its_own():
    assert groups("干") == {"寒", "翰"}
    assert groups("幹") == {"翰"}
    assert groups("只") >= groups("隻")
    assert "遇" in groups("喻")
    assert "支" not in groups("只")


def test_a_wrongly_converted_character_is_a_fault_that_names_the_right_one():
    assert faults(changed(WULU, "沙平", "沙干")) == []
    (fault,) = check_metre(changed(WULU, "沙平", "沙幹")).faults
    assert "转换" in fault.mend


@pytest.mark.parametrize("edit", [("舟横", "舟看"), ("雾锁", "雾看")])
def test_a_common_polyphone_fits_either_way(edit):
    metre = check_metre(changed(WUJUE, *edit))
    assert (metre.form, metre.faults, metre.doubts) == ("五绝", (), ())


@pytest.mark.parametrize(("old", "new"), [("数雁", "数知"), ("数雁", "数她"), ("独坐", "风吹")])
def test_a_fit_by_a_rare_reading_is_a_doubt_with_its_counts(old, new):
    text = changed(WULU, old, new)
    metre = check_metre(text)
    assert (metre.faults, marked(text, metre.doubts)) == ((), [("罕见读音", new[1])])
    assert " 例" in metre.doubts[0].message


def test_the_word_settles_a_reading():
    assert check_metre(changed(WULU, "独坐", "鼓吹")).doubts == ()
    assert "“风吹”" in check_metre(changed(WULU, "独坐", "风吹")).doubts[0].message


@pytest.mark.parametrize("unknown", ["氟", "□"])
def test_an_unknown_character_is_a_remark(unknown):
    text = changed(WULU, "沙平", f"沙{unknown}")
    assert faults(text) == []
    assert ("生僻字", unknown) in marked(text, check_metre(text).remarks)


def test_lookup_gives_each_reading_with_pinyin_and_counts():
    look, snow, unknown = look_up("看, 雪看氟").characters
    assert set(look.pinyin) == {"kān", "kàn"}
    assert [(r.tone, r.pingshui, r.cilin) for r in look.readings] == [
        ("平", "上平十四寒", ("第七部",)),
        ("去", "去声十五翰", ("第七部",)),
    ]
    assert look.level_uses > look.oblique_uses > 100
    assert (snow.readings[0].tone, snow.level_uses, unknown.readings) == ("入", None, ())


@pytest.mark.parametrize("characters", ["", "abc", None, "".join(map(chr, range(0x4E00, 0x4F00)))])
def test_lookup_refuses_nothing_and_too_much(characters):
    with pytest.raises(TextkitError):
        look_up(characters)
