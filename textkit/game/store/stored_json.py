"""Frozen dataclasses as JSON in a game file, and back.

A field added to one of them later needs a default, so that older files still open.
"""

import json
from collections.abc import Iterable
from dataclasses import replace
from hashlib import blake2b
from itertools import groupby
from typing import TYPE_CHECKING, Any, TypeVar

from textkit.referee.post.results import Post
from textkit.storage import DamagedError
from textkit.text.spans import Traced

if TYPE_CHECKING:
    from pydantic import TypeAdapter

Stored = TypeVar("Stored")
_TRACED = ("_traced_body", "_traced_poems")
_ADAPTERS: "dict[type, TypeAdapter[Any]]" = {}


def _adapter(kind: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    if kind not in _ADAPTERS:
        _ADAPTERS[kind] = TypeAdapter(kind)
    return _ADAPTERS[kind]


def pack(value: object, without: tuple[str, ...] = ()) -> str:
    return _adapter(type(value)).dump_json(value, exclude=set(without)).decode()


def unpack(kind: type[Stored], stored: str, **others: object) -> Stored:
    """`others` are the fields that were packed without."""
    try:
        value: Stored = _adapter(kind).validate_python(json.loads(stored) | others)
    except (ValueError, TypeError, RecursionError) as error:
        raise DamagedError from error
    return value


def digest(*values: object) -> str:
    return blake2b(repr(values).encode(), digest_size=12).hexdigest()


def pack_post(post: Post) -> str:
    """Where each character came from is kept as runs, not as a number for each."""
    data = json.loads(pack(post, without=_TRACED)) | {name: _runs(getattr(post, name)) for name in _TRACED}
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def unpack_post(stored: str) -> Post:
    post = unpack(Post, stored, **dict.fromkeys(_TRACED, Traced("", ())))
    try:
        body, poems = (_traced(**json.loads(stored).get(name, {})) for name in _TRACED)
    except (ValueError, TypeError) as error:
        raise DamagedError from error
    return replace(post, _traced_body=body, _traced_poems=poems)


def _runs(traced: Traced) -> dict[str, object]:
    runs = (list(run) for _, run in groupby(enumerate(traced.origins), lambda pair: pair[1] - pair[0]))
    return {"text": traced.text, "runs": [(run[0][1], run[-1][1] + 1) for run in runs]}


def _traced(text: str = "", runs: Iterable[list[int]] = ()) -> Traced:
    return Traced(text, [origin for start, end in runs for origin in range(start, end)])
