import io

import pytest
from rich.console import Console

from textkit.cli.app import COMMANDS
from textkit.cli.layout import print_to
from textkit.report.terminal import literal


@pytest.mark.parametrize("name", COMMANDS)
def test_help_is_chinese(fengyun, name):
    outcome = fengyun(name, "--help")
    assert (outcome.status, outcome.err) == (0, "")
    assert f"用法：fengyun {name}" in outcome.out
    assert not any(word in outcome.out for word in ("Usage", "Options", "Show this", "completion"))


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("chek", "是不是想用 check"),
        ("check", "缺少 文件"),
        ("check a --rule x", "--rules"),
        ("check a --rules", "要跟一个值"),
        ("check a --round 二", "数字"),
        ("check a --strike x", "--strike"),
        ("check a --body-lines 3", "3-40"),
        ("library lst", "是不是想用 list"),
        ("rules standard poetry", "poetry"),
    ],
)
def test_bad_usage_names_the_cause(fengyun, arguments, named):
    outcome = fengyun(*arguments.split())
    assert outcome.status == 2
    assert named in outcome.err


def test_an_error_is_json_when_json_was_asked_for(fengyun):
    assert fengyun("rules", "nonesuch", "--json").json["error"]["code"] == "unknown_rules"


def test_rules_lists_and_shows(fengyun):
    assert len(fengyun("rules", "--json").json["presets"]) == 10
    assert "不少于 800 字；补交的不少于 1200 字（沿用标准 28 人版）" in fengyun("rules", "basic26").out
    assert "min_poem = 55" in fengyun("rules", "poetry", "--toml").out


def test_chinese_fills_the_line_and_no_line_starts_with_a_comma():
    screen = Console(file=io.StringIO(), width=12, force_terminal=True, color_system=None)
    print_to(screen, literal("补交 1200 字以上的杀帖，逾期出局。"))
    assert [line.strip() for line in screen.file.getvalue().splitlines()] == [
        "补交 1200 字",
        "以上的杀帖，",
        "逾期出局。",
    ]


def test_a_post_cannot_drive_the_terminal():
    assert literal("\x1b[2J[/size]灯").plain == "[2J[/size]灯"
