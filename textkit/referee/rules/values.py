"""TOML tables to dataclasses, with a message for every wrong key or value."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import MISSING, fields, is_dataclass
from datetime import time
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from textkit.errors import TextkitError, nearest

LARGEST_NUMBER = 1_000_000
_CLOCK = re.compile(r"([01]?\d|2[0-3])[:：]([0-5]\d)(?:[:：]([0-5]\d))?")


def _without_none(hint: Any) -> Any:
    optional = get_origin(hint) in (Union, UnionType)
    return next(arg for arg in get_args(hint) if arg is not NoneType) if optional else hint


@cache
def keys_of(schema: type) -> dict[str, Any]:
    hints = get_type_hints(schema, include_extras=True)
    return {f.name: _without_none(hints[f.name]) for f in fields(schema) if not f.name.startswith("_")}


def dotted_keys(schema: type, prefix: str = "") -> Iterator[str]:
    for key, hint in keys_of(schema).items():
        yield prefix + key
        if isinstance(hint, type) and is_dataclass(hint):
            yield from dotted_keys(hint, f"{prefix}{key}.")


def checked(schema: type, table: Mapping[str, Any], root: type, prefix: str = "") -> dict[str, Any]:
    """The table with each value in its field's type. It may lack keys that another table supplies."""
    known = keys_of(schema)
    for key in table.keys() - known.keys():
        raise _unknown_key(key, prefix, schema, root)
    return {key: _value(known[key], value, prefix + key, root) for key, value in table.items()}


def build(schema: type, table: Mapping[str, Any], prefix: str = "") -> Any:
    """The dataclass of a checked table. A table that says `enabled = false` becomes None."""
    if table.get("enabled") is False:
        return None
    for field in fields(schema):
        if field.name not in table and field.default is MISSING and field.default_factory is MISSING:
            hint = f"请在 [{prefix.rstrip('.')}] 下面补上 {field.name}，或用 extends 继承一套预设规则。"
            raise TextkitError("bad_rules", f"缺少 {prefix}{field.name}。", hint)
    known = keys_of(schema)
    values = {k: build(known[k], v, f"{prefix}{k}.") if isinstance(v, dict) else v for k, v in table.items()}
    return schema(**values)


def _unknown_key(key: str, prefix: str, schema: type, root: type) -> TextkitError:
    close = nearest(key.lower(), keys_of(schema), cutoff=0.6)
    # A key that is right but under the wrong heading is as common as a misspelt one.
    homes = [path for path in dotted_keys(root) if path.rpartition(".")[2] == key.lower()]
    if homes and close != key.lower():
        table = (nearest(prefix or "kill.", homes, cutoff=0) or "").rpartition(".")[0]
        hint = f"{key.lower()} 应写在{f' [{table}] 下面' if table else '文件开头、第一个 [ ] 之前'}。"
    else:
        close = close or nearest(key.lower(), keys_of(schema), cutoff=0)
        hint = f"最接近的是 {prefix}{close}。"
    message = f"没有 {prefix}{key} 这一项。"
    return TextkitError("unknown_rule_key", message, f"{hint}这里可以写：{'、'.join(keys_of(schema))}。")


def _value(hint: Any, value: Any, path: str, root: type) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if isinstance(hint, type) and is_dataclass(hint):
        if isinstance(value, dict):
            return checked(hint, value, root, f"{path}.")
        wanted = f"一节，另起一行写 [{path}]，再在下面写各项"
    elif origin is tuple:
        if isinstance(value, list):
            return tuple(_value(arguments[0], item, path, root) for item in value)
        wanted = '列表，如 ["甲", "乙"]'
    elif origin is Literal:
        if value in arguments:
            return value
        wanted = "、".join(f'"{choice}"' for choice in arguments) + " 之一"
    elif hint is int or origin is Annotated:
        largest = arguments[1] if arguments else LARGEST_NUMBER
        if type(value) is int and 0 <= value <= largest:
            return value
        wanted = f"0 到 {largest} 的整数，不加引号" + ("（20% 写作 20）" if largest == 100 else "")
    elif hint is time:
        if clock := _CLOCK.fullmatch(str(value).strip()):
            hour, minute, second = (int(part or 0) for part in clock.groups())
            return time(hour, minute, second)
        wanted = '时刻，如 "20:00"'
    elif type(value) is hint:
        return value
    else:
        wanted = "true 或 false，不加引号" if hint is bool else "加英文双引号的文字"
    raise TextkitError("bad_rules", f"{path} 不能是 {value!r}。", f"它应当是 {wanted}。")
