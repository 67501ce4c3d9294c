"""A referee's rule file to a `RuleSet`, with a Chinese hint for every wrong key or value."""

import json
import re
from collections.abc import Iterator, Mapping
from datetime import time
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from textkit.errors import TextkitError, nearest
from textkit.referee.rules.schema import RuleSet, is_table, keys_of

_CLOCK = re.compile(r"([01]?\d|2[0-3])[:：]([0-5]\d)(?:[:：]([0-5]\d))?")


@cache
def _adapter() -> TypeAdapter[RuleSet]:
    return TypeAdapter(RuleSet)


def validated(table: Mapping[str, Any]) -> RuleSet:
    # As JSON, strict mode takes a table for a dataclass and a list for a tuple, but never "20" for 20.
    text = json.dumps(_prepared(table, ()), default=str)
    try:
        return _adapter().validate_json(text, strict=True)
    except ValidationError as error:
        raise _explained(error.errors()[0]) from error


def dotted_keys(schema: type = RuleSet, prefix: str = "") -> Iterator[str]:
    for key, hint in keys_of(schema).items():
        yield prefix + key
        if is_table(hint):
            yield from dotted_keys(hint, f"{prefix}{key}.")


def _prepared(value: Any, path: tuple[str | int, ...]) -> Any:
    """Refuses unknown keys, drops the rules that are switched off, and writes 9：30 as 09:30:00."""
    hint = _hint_at(path)
    if is_table(hint) and isinstance(value, dict):
        for key in value.keys() - keys_of(hint).keys():
            raise _unknown_key(key, _dotted(path), hint)
        table = {key: _prepared(item, (*path, key)) for key, item in value.items()}
        return None if table.get("enabled") is False else table
    if get_origin(hint) is tuple and isinstance(value, list):
        return [_prepared(item, (*path, index)) for index, item in enumerate(value)]
    if hint is not time:
        return value
    if clock := _CLOCK.fullmatch(str(value).strip()):
        return ":".join(f"{int(part or 0):02}" for part in clock.groups())
    raise _wrong_value(path, value)


def _hint_at(path: tuple[str | int, ...]) -> Any:
    hint: Any = RuleSet
    for step in path:
        hint = keys_of(hint)[step] if isinstance(step, str) else get_args(hint)[0]
    return hint


def _dotted(path: tuple[str | int, ...]) -> str:
    return ".".join(step for step in path if isinstance(step, str))


def _explained(error: ErrorDetails) -> TextkitError:
    path = error["loc"]
    if not path:
        return TextkitError("bad_rules", "里面有读不出的值。", "请检查有没有过长的数字或嵌套过深的列表。")
    if error["type"] == "missing":
        hint = f"请在 [{_dotted(path[:-1])}] 下面补上 {path[-1]}，或用 extends 继承一套预设规则。"
        return TextkitError("bad_rules", f"缺少 {_dotted(path)}。", hint)
    return _wrong_value(path, error["input"])


def _wrong_value(path: tuple[str | int, ...], value: object) -> TextkitError:
    return TextkitError("bad_rules", f"{_dotted(path)} 不能是 {value!r}。", f"它应当是 {_wanted(path)}。")


def _wanted(path: tuple[str | int, ...]) -> str:
    hint = _hint_at(path)
    origin, arguments = get_origin(hint), get_args(hint)
    if is_table(hint):
        return f"一节，另起一行写 [{_dotted(path)}]，再在下面写各项"
    if origin is Literal:
        return "、".join(f'"{choice}"' for choice in arguments) + " 之一"
    if origin is Annotated:
        largest = arguments[1].largest
        return f"0 到 {largest} 的整数，不加引号" + ("（20% 写作 20）" if largest == 100 else "")
    return {
        tuple: '列表，如 ["甲", "乙"]',
        time: '时刻，如 "20:00"',
        bool: "true 或 false，不加引号",
        int: "整数，不加引号",
    }.get(origin or hint, "加英文双引号的文字")


def _unknown_key(key: str, table: str, schema: type) -> TextkitError:
    prefix, known = f"{table}." if table else "", keys_of(schema)
    close = nearest(key.lower(), known, cutoff=0.6)
    # A key that is right but under the wrong heading is as common as a misspelt one.
    homes = [path for path in dotted_keys() if path.rpartition(".")[2] == key.lower()]
    if homes and close != key.lower():
        home = (nearest(prefix or "kill.", homes, cutoff=0) or "").rpartition(".")[0]
        hint = f"{key.lower()} 应写在{f' [{home}] 下面' if home else '文件开头、第一个 [ ] 之前'}。"
    else:
        hint = f"最接近的是 {prefix}{close or nearest(key.lower(), known, cutoff=0)}。"
    return TextkitError(
        "unknown_rule_key", f"没有 {prefix}{key} 这一项。", f"{hint}这里可以写：{'、'.join(known)}。"
    )
