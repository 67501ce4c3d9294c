"""Results described for OpenAPI just as report/json.py writes them: each public field, always present."""

import inspect
import operator
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, reduce
from types import UnionType
from typing import Any, Union, cast, get_args, get_origin, get_type_hints

from pydantic import create_model


@dataclass(frozen=True)
class Problem:
    """`code` is stable. `message` names the cause and `hint` the way out, in Chinese."""

    code: str
    message: str
    hint: str


@dataclass(frozen=True)
class Refusal:
    """Every answer that is not a result."""

    error: Problem


def returns(result: Any) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`."""
    return {
        200: {"model": _described(result), "description": "The result"},
        "4XX": {"model": _model(Refusal), "description": "Refused"},
    }


@cache
def _model(result: Any) -> Any:
    hints = get_type_hints(result)
    public: dict[str, Any] = {
        field.name: (_described(hints[field.name]), ...)
        for field in fields(result)
        if not field.name.startswith("_")
    }
    # A dataclass with no docstring is given its signature for one.
    about = None if result.__doc__.startswith(f"{result.__name__}(") else inspect.getdoc(result)
    return create_model(result.__name__, __doc__=about, __module__=result.__module__, **public)


def _described(hint: Any) -> Any:
    if is_dataclass(hint):
        return _model(cast(Any, hint))
    origin = get_origin(hint)
    if origin not in (Union, UnionType, tuple, Mapping):
        return hint
    inner = tuple(map(_described, get_args(hint)))
    return origin[inner] if origin in (tuple, Mapping) else reduce(operator.or_, inner)
