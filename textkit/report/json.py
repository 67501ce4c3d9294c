"""Results as JSON. The command, the route and the bot all print this."""

import json
import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import date, time
from enum import Enum
from pathlib import PurePath
from typing import Any

from textkit.errors import TextkitError


def plain(value: object) -> Any:
    """A result as dicts, lists and scalars. Fields whose names start with `_` are internal and left out."""
    if isinstance(value, TextkitError):
        return {"error": {"code": value.code, "message": value.message, "hint": value.hint}}
    if is_dataclass(value) and not isinstance(value, type):
        return {f.name: plain(getattr(value, f.name)) for f in fields(value) if not f.name.startswith("_")}
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(plain(item) for item in value)
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, PurePath):
        return str(value)
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value


def dumps(value: object, *, ascii_only: bool = False) -> str:
    return json.dumps(plain(value), ensure_ascii=ascii_only, indent=2)
