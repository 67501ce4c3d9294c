from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textkit import TextkitError, judge
from textkit.referee.rules.describe import describe
from textkit.referee.rules.load import PRESETS, load_rules, parse_rules, preset
from textkit.referee.rules.validation import dotted_keys
from textkit.report.ruling.words import post_parts

HOUSE = 'extends = "gusha40"\ntitle = "本届规则"\n\n[kill.length]\nmin = 1000\n'


def refusal(source):
    with pytest.raises(TextkitError) as caught:
        parse_rules(source)
    return caught.value


def test_a_file_changes_one_number_and_keeps_the_rest():
    rules = parse_rules(HOUSE)
    assert (rules.kill.length.min, rules.kill.length.make_up, rules.lone_kill.names.count) == (1000, 1200, 8)
    assert rules.lone_kill.length.min == 1000
    lenders = [rules.lender(key) for key in ("lone_kill.length.min", "lone_kill.names", "kill.old_post")]
    assert lenders == [None, "gusha40", "standard"]
    assert preset("standard").kill.length.min == 800


def test_a_rule_can_be_switched_off_or_on():
    rules = parse_rules('extends = "standard"\n[kill.old_post]\nenabled = false\n[kill.metre]')
    assert (rules.kill.old_post, rules.kill.metre.allowed_faults) == (None, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_as_notepad_saves_it(tmp_path, encoding, newline):
    path = tmp_path / "本届.toml"
    path.write_bytes(HOUSE.replace("\n", newline).encode(encoding))
    assert load_rules(path) == parse_rules(HOUSE, "本届")


@pytest.mark.parametrize("name", PRESETS)
def test_a_copy_of_a_preset_is_the_same_rules_under_another_name(name):
    copy = parse_rules(describe(preset(name)).toml, name)
    assert copy.name != name
    assert replace(copy, name=name) == preset(name)


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        ("[kill.lenght]\nmin = 1", "kill.length"),
        ("[kill.length]\nMIN = 1", "kill.length.min"),
        ("[kill.plagiarism]\nfail_abve = 1", "kill.plagiarism.fail_above"),
        ("[kil.length]\nmin = 1", "kill"),
        ("[kill]\nmin = 1", "[kill.length]"),
        ("[kill.length]\ncount_basis = 'han'", "文件开头"),
        ("[metre]\nspecail = 'fault'", "metre.special"),
    ],
)
def test_a_wrong_key_names_the_nearest(lines, named):
    error = refusal(f'extends = "standard"\n{lines}')
    assert error.code == "unknown_rule_key"
    assert named in error.hint.partition("这里可以写")[0]


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        ("[kill.plagiarism]\nfail_above = 0.2", "20% 写作 20"),
        ("[kill.plagiarism]\nfail_above = 120", "0 到 100"),
        ("[kill.length]\nmin = true", "整数"),
        ("[kill.length]\nmin = -1", "整数"),
        ("[kill.length]\nmin = '900'", "不加引号"),
        ("[kill.genre]\nforbidden = ['日记']", "之一"),
        ("_source = 'x'", "没有 _source"),
        ("[kill]\nlength = 900", "[kill.length]"),
        ("[kill.deadline]\ndue = '25:00'", "时刻"),
        ("[kill.names]\nexact = true", "kill.names.count"),
        ("[kill]\nenabled = false", "enabled"),
        ("title = “中文引号”", "第 2 行"),
        ("[kill.length]\nmin = 1\nmin = 2", "重复"),
        ("format = 2\nfuture = 1", "升级"),
    ],
)
def test_a_wrong_value_names_the_cause(lines, named):
    assert named in str(refusal(f'extends = "standard"\n{lines}'))


def test_a_file_without_rules_does_not_pass_everything():
    assert "extends" in refusal("title = 'x'").hint
    assert "standard" in refusal("extends = 'standrad'").hint


VALUES = [
    "1",
    "0",
    "true",
    "false",
    "'han'",
    "'20:00'",
    "[]",
    "['a']",
    "[[1]]",
    "{}",
    "{a = 1}",
    "1.5",
    "12:00:00",
]


@pytest.mark.slow
@given(
    st.sampled_from(["", 'extends = "poetry"\n', 'extends = "grand54"\n']),
    st.dictionaries(st.sampled_from(list(dotted_keys())), st.sampled_from(VALUES), max_size=3),
    st.sampled_from(["", "\n"]) | st.text(max_size=8),
)
def test_any_file_gives_rules_or_a_message(head, settings, tail):
    try:
        outcome = describe(
            parse_rules(head + "".join(f"{k} = {v}\n" for k, v in settings.items()) + tail)
        ).name
    except TextkitError as error:
        outcome = error.hint
    assert outcome


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_what_validating_its_file_gives(name):
    built = load_rules(name)
    assert replace(parse_rules(built.source), name=name) == built


@pytest.mark.parametrize(
    ("rules", "shown"),
    [
        (lambda: "standard", "标准 28 人版"),
        (lambda: "54人大型版", "54 人大型版"),
        (lambda: "36 人基础版", "36 人基础版（平票不加时）"),
        (lambda: parse_rules(HOUSE), "本届规则"),
        (lambda: parse_rules('extends = "standard"'), "自定规则"),
        (lambda: parse_rules('extends = "standard"', "春季赛"), "春季赛"),
        (lambda: parse_rules(preset("poetry").source, "poetry"), "诗词版（自定）"),
    ],
)
def test_a_rule_set_goes_by_its_chinese_name(rules, shown):
    assert dict(post_parts(judge("杀帖\n夜里下了雨。", rules=rules())))["规则"] == shown
