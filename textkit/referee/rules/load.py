"""Finding a rule set, and laying it over the preset that it extends."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from textkit.errors import TextkitError, nearest
from textkit.ingest.decoding import decode
from textkit.referee.rules.schema import FORMAT, LIKE_KILL, RuleSet
from textkit.referee.rules.values import build, checked

PRESETS = (
    "standard",
    "poetry",
    "grand54",
    "gusha40",
    "doctor40",
    "gusha36",
    "basic36",
    "basic26",
    "overtime28",
    "basic28",
)
MAX_RULE_BYTES = 200_000
_NOT_INHERITED = ("name", "title", "extends")

RulesLike = str | os.PathLike[str] | RuleSet
# A rule file as {dotted key: (value, the rule set that states it)}. An empty table has the value {}.
_Flat = dict[str, tuple[Any, str]]


def load_rules(rules: RulesLike = "standard") -> RuleSet:
    """A preset by name, or a referee's TOML file by path."""
    if isinstance(rules, RuleSet):
        return rules
    if isinstance(rules, str) and rules.strip().lower() in PRESETS:
        return preset(rules)
    if not isinstance(rules, str | os.PathLike):
        raise _unknown_preset(repr(rules))
    path = Path(rules)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_RULE_BYTES + 1)
    except (OSError, ValueError) as error:
        if not path.suffix and len(path.parts) <= 1:
            raise _unknown_preset(str(rules)) from error
        hint = "请检查路径；记事本保存时可能在文件名后多加了 .txt。"
        raise TextkitError("unknown_rules", f"打不开规则文件 {path}。", hint) from error
    try:
        _check_size(len(content))
        return parse_rules(decode(content), path.stem)
    except TextkitError as error:
        raise TextkitError(error.code, f"规则文件 {path.name}：{error.message}", error.hint) from error


def preset(name: str) -> RuleSet:
    """A preset by name, and never a file: for callers that must not name a path."""
    key = name.strip().lower()
    if key not in PRESETS:
        raise _unknown_preset(name)
    return _preset(key)


@cache
def _preset(name: str) -> RuleSet:
    return _parse((Path(__file__).with_name("presets") / f"{name}.toml").read_text(encoding="utf-8"), name)


def parse_rules(source: str, name: str = "custom") -> RuleSet:
    """A referee's rule set from its TOML text. `name` serves where the text gives none."""
    _check_size(len(source))
    name = _table(source).get("name", name)
    # An edited copy of a preset must not pass for the preset.
    return _parse(source, f"{name}（自定）" if name in PRESETS else name)


def _parse(source: str, name: str) -> RuleSet:
    flat = _layered(source, name)
    if not any(key.startswith(("kill.", "check_in.")) for key in flat):
        hint = '请在文件开头写 extends = "standard"，或用 fengyun rules standard --toml 取一份完整的来改。'
        raise TextkitError("bad_rules", "里面没有任何关于帖子的规则。", hint)
    of_kill = {key.removeprefix("kill."): item for key, item in flat.items() if key.startswith("kill.")}
    for section in {key.partition(".")[0] for key in flat}.intersection(LIKE_KILL):
        flat = {f"{section}.{key}": item for key, item in of_kill.items()} | flat
    rules: RuleSet = build(RuleSet, _nested(flat) | {"name": name})
    return replace(rules, _source=source, _stated_by={key: owner for key, (_, owner) in flat.items()})


def _layered(source: str, name: str) -> _Flat:
    table = _table(source)
    own = {key: (value, name) for key, value in _leaves(table)}
    if "extends" not in table:
        return own
    parent = preset(table["extends"])
    inherited = _layered(parent.source, parent.name)
    return {key: item for key, item in inherited.items() if key not in _NOT_INHERITED} | own


def _table(source: str) -> dict[str, Any]:
    text = re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff"))
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        found = re.search(r"line (\d+)", str(error))
        number = int(found[1]) if found else text.count("\n") + 1
        line = text.split("\n")[number - 1].strip()[:60]
        twice = re.search("twice|overwrite", str(error))
        hint = "每行应是 项目 = 值 或 [节名]；等号、引号、方括号和空格都用英文的，说明文字前面加 #。"
        cause = "重复了前面写过的项目或节" if twice else "格式不对"
        raise TextkitError(
            "bad_rules", f"第 {number} 行{cause}：{line}", "请只留一处。" if twice else hint
        ) from error
    version = table.get("format", FORMAT)
    if type(version) is int and version > FORMAT:
        message = f"它是第 {version} 版格式，本程序只认到第 {FORMAT} 版。"
        raise TextkitError("newer_format", message, "请升级 fengyun-textkit。")
    return checked(RuleSet, table, RuleSet)


def _leaves(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict) and value:
            yield from _leaves(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _nested(flat: _Flat) -> dict[str, Any]:
    root: dict[str, Any] = {}
    for path, (value, _) in flat.items():
        *parents, key = path.split(".")
        table = root
        for parent in parents:
            table = table.setdefault(parent, {})
        table.setdefault(key, {} if isinstance(value, dict) else value)
    return root


def _check_size(size: int) -> None:
    if size > MAX_RULE_BYTES:
        raise TextkitError("too_large", f"规则超过了 {MAX_RULE_BYTES // 1000} KB。", "请确认选的是规则文件。")


def _unknown_preset(name: str) -> TextkitError:
    guess = f"是不是想写 {close}？" if (close := nearest(name.lower(), PRESETS)) else ""
    return TextkitError(
        "unknown_rules", f"没有“{name}”这套规则。", f"{guess}预设规则有：{'、'.join(PRESETS)}。"
    )
