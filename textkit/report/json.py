"""Results as JSON. The command, the route and the bot all print this."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from pydantic_core import to_jsonable_python

from textkit.errors import TextkitError


def _public(value: object) -> object:
    """Fields whose names start with `_` are internal and left out."""
    if isinstance(value, TextkitError):
        return {"error": {"code": value.code, "message": value.message, "hint": value.hint}}
    if is_dataclass(value):
        return {f.name: getattr(value, f.name) for f in fields(value) if not f.name.startswith("_")}
    return dict(value) if isinstance(value, Mapping) else to_jsonable_python(value)


def plain(value: object) -> Any:
    """A result as dicts, lists and scalars. A number that is not finite is None."""
    return json.loads(json.dumps(value, default=_public), parse_constant=lambda _: None)


def dumps(value: object, *, ascii_only: bool = False) -> str:
    return json.dumps(plain(value), ensure_ascii=ascii_only, indent=2)
