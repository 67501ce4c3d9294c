"""Finding a rule set, and laying it over the preset that it extends."""

import os
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import time
from functools import cache
from pathlib import Path
from typing import Any, get_args

from textkit.errors import TextkitError, nearest
from textkit.ingest.decoding import decode
from textkit.referee.rules.schema import FORMAT, LIKE_KILL, RuleSet, is_table, keys_of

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
_DEEPEST = 8  # tables within tables
_NOT_INHERITED = ("name", "title", "extends")
_UNNAMED, _EDITED = "custom", "（自定）"

RulesLike = str | os.PathLike[str] | RuleSet
_Table = dict[str, Any]


def load_rules(rules: RulesLike = "standard") -> RuleSet:
    """A preset by name, or a referee's TOML file by path."""
    if isinstance(rules, RuleSet):
        return rules
    if isinstance(rules, str) and _preset_key(rules):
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
    """A preset by name or title, and never a file: for callers that must not name a path."""
    if not (key := _preset_key(name)):
        raise _unknown_preset(name)
    return _preset(key)


def _preset_key(name: str) -> str | None:
    def plain(words: str) -> str:
        return re.sub(r"\s|（.*）$", "", words).lower()

    if name.strip().lower() in PRESETS:
        return name.strip().lower()
    if name.isascii() or "." in name or name.endswith(_EDITED):
        return None
    return next((key for key in PRESETS if plain(_preset(key).title) == plain(name)), None)


def title_of(name: str) -> str:
    """What people call the rule set of this name. A referee's own goes by the name that they gave it."""
    if name == _UNNAMED:
        return "自定规则"
    copied = name.removesuffix(_EDITED)
    return preset(copied).title + name[len(copied) :] if copied in PRESETS else name


def own_title(rules: RuleSet) -> str:
    """A copy of a preset that still bears the preset's title is marked as the referee's own."""
    if rules.name not in PRESETS and any(rules.title == preset(name).title for name in PRESETS):
        return rules.title + _EDITED
    return rules.title or title_of(rules.name)


def customary_codenames() -> tuple[str, ...]:
    """Games of every size draw their codenames from the one list that a rule text prints."""
    return preset("grand54").codenames


@cache
def _preset(name: str) -> RuleSet:
    source = (Path(__file__).with_name("presets") / f"{name}.toml").read_text(encoding="utf-8")
    return _parse(source, name, lambda table: _unchecked(RuleSet, table))


def _unchecked(hint: Any, value: Any) -> Any:
    """Builds a preset without pydantic, which would add a fifth to a cold start. The tests validate them."""
    if is_table(hint):
        values = {key: _unchecked(keys_of(hint)[key], item) for key, item in value.items()}
        return hint(**values) if values.get("enabled", True) else None
    if isinstance(value, list):
        return tuple(_unchecked(get_args(hint)[0], item) for item in value)
    return time.fromisoformat(value) if hint is time else value


def parse_rules(source: str, name: str = _UNNAMED) -> RuleSet:
    """A referee's rule set from its TOML text. `name` serves where the text gives none."""
    from textkit.referee.rules.validation import validated

    _check_size(len(source))
    name = _table(source).get("name", name)
    # An edited copy of a preset must not pass for the preset.
    rules = _parse(source, name + _EDITED if name in PRESETS else name, validated)
    if not any(key.startswith(("kill.", "check_in.")) for key in rules._stated_by):
        hint = '请在文件开头写 extends = "standard"，或取一份完整的预设规则来改。'
        raise TextkitError("bad_rules", "里面没有任何关于帖子的规则。", hint)
    return rules


def _parse(source: str, name: str, build: Callable[[_Table], RuleSet]) -> RuleSet:
    table, stated_by = _layered(source, name)
    of_kill = {key.removeprefix("kill"): owner for key, owner in stated_by.items() if key.startswith("kill.")}
    for section in table.keys() & LIKE_KILL:
        table[section] = _merged(table.get("kill"), table[section])
        stated_by = {section + key: owner for key, owner in of_kill.items()} | stated_by
    return replace(build(table | {"name": name}), _source=source, _stated_by=stated_by)


def _layered(source: str, name: str) -> tuple[_Table, dict[str, str]]:
    """The file's table over that of the preset it extends, and for each dotted key who states it."""
    table = _table(source)
    stated_by = dict.fromkeys(_leaves(table), name)
    if not isinstance(table.get("extends"), str):
        return table, stated_by
    parent = preset(table["extends"])
    inherited, lent_by = _layered(parent.source, parent.name)
    inherited = {key: value for key, value in inherited.items() if key not in _NOT_INHERITED}
    return _merged(inherited, table), lent_by | stated_by


def _merged(under: Any, over: Any) -> Any:
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    return under | {key: _merged(under.get(key), value) for key, value in over.items()}


def _table(source: str) -> _Table:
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
    return table


def _leaves(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict) and value and prefix.count(".") < _DEEPEST:
            yield from _leaves(value, f"{prefix}{key}.")
        else:
            yield prefix + key


def _check_size(size: int) -> None:
    if size > MAX_RULE_BYTES:
        raise TextkitError("too_large", f"规则超过了 {MAX_RULE_BYTES // 1000} KB。", "请确认选的是规则文件。")


def _unknown_preset(name: str) -> TextkitError:
    guess = f"是不是想写 {close}？" if (close := nearest(name.lower(), PRESETS)) else ""
    listed = "、".join(f"{key}（{title_of(key)}）" for key in PRESETS)
    return TextkitError("unknown_rules", f"没有“{name}”这套规则。", f"{guess}预设规则有：{listed}。")
