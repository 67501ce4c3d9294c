"""Frozen dataclasses as JSON in a game file, and back.

A field added to one of them later needs a default, so that older files still open.
"""

import json
from dataclasses import fields, is_dataclass
from datetime import datetime
from functools import cache
from itertools import groupby
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from textkit.game.store.file import DamagedError
from textkit.text.spans import Traced

Packed = TypeVar("Packed")
_field_types = cache(get_type_hints)


def pack(value: object, without: tuple[str, ...] = ()) -> str:
    kept = {name: item for name, item in _flattened(value).items() if name not in without}
    return json.dumps(kept, default=_flattened, ensure_ascii=False, separators=(",", ":"))


def unpack(kind: type[Packed], stored: str, **others: object) -> Packed:
    """`others` are the fields that were packed without."""
    try:
        return kind(**_arguments(kind, json.loads(stored)), **others)
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise DamagedError from error


def _flattened(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, Traced):
        runs = (list(run) for _, run in groupby(enumerate(value.origins), lambda pair: pair[1] - pair[0]))
        return {"text": value.text, "runs": [(run[0][1], run[-1][1] + 1) for run in runs]}
    return {field.name: getattr(value, field.name) for field in fields(value) if field.init}


def _arguments(kind: Any, data: Any) -> dict[str, Any]:
    types = _field_types(kind)
    return {f.name: _revived(types[f.name], data[f.name]) for f in fields(kind) if f.init and f.name in data}


def _revived(kind: Any, data: Any) -> Any:
    if get_origin(kind) in (Union, UnionType):
        present = next(option for option in get_args(kind) if option is not NoneType)
        return None if data is None else _revived(present, data)
    if get_origin(kind) is tuple:
        return tuple(_revived(get_args(kind)[0], item) for item in data)
    if (get_origin(kind) is Literal and data not in get_args(kind)) or (
        kind in (str, int) and type(data) is not kind
    ):
        raise ValueError(data)
    if kind is datetime:
        return datetime.fromisoformat(data)
    if kind is Traced:
        return Traced(data["text"], [origin for start, end in data["runs"] for origin in range(start, end)])
    return kind(**_arguments(kind, data)) if isinstance(kind, type) and is_dataclass(kind) else data
