"""Everything that a host may rely on, read off the code and keyed by the names that a host knows.

promised.json is the last release's surface. At a release, `python -m tests.contract.surface` writes it again.
"""

import ast
import inspect
import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import textkit
from textkit.demo.data import Saved
from textkit.demo.play import PlayThrough
from textkit.referee.rules.load import PRESETS
from textkit.referee.rules.schema import RuleSet
from textkit.web.http.openapi import Refusal, openapi
from textkit.web.routes import routes_under
from tools.build_reference import all_commands

RECORD = Path(__file__).with_name("promised.json")
PACKAGE = Path(textkit.__file__).parent
# Many results hold these, and refer to their rows. Any other class is spelt out where it occurs.
HELD = ("Attribution", "Counts", "Finding", "Floor", "Match", "Metre", "Post", "Reuse", "Ruling", "Tally")
# Hosts build these themselves.
INPUTS = ("Ballot", "Floor", "RosterRow", "Source", "UnsignedPost")
# A command's JSON is that of its route. These have no route.
PRINTED = {
    "fengyun demo --json": PlayThrough,
    "fengyun demo --save --json": Saved,
    "an error": Refusal,
    "a rule file": RuleSet,
}


def promised():
    return json.loads(RECORD.read_text(encoding="utf-8"))


def current():
    surface = {"presets": PRESETS, "error codes": _error_codes()}
    for part in (_python(), _commands(), _routes()):
        surface.update(part)
    surface |= {name: _shape(result) for name, result in PRINTED.items()}
    return {name: sorted(set(items)) for name, items in sorted(surface.items())}


def _needs(names):
    return [f"needs {name}" for name in names]


def _parameters(function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    if parameters and parameters[-1].kind is parameters[-1].VAR_KEYWORD:
        for keywords in get_args(parameters.pop().annotation):  # Unpack[a TypedDict]
            yield from keywords.__annotations__
    for place, parameter in enumerate(parameters, 1):
        yield parameter.name
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{place}. {parameter.name}"
    yield from _needs(p.name for p in parameters if p.default is p.empty and p.kind is not p.VAR_POSITIONAL)


def _python():
    yield "textkit", textkit.__all__
    for name in textkit.__all__:
        value = getattr(textkit, name)
        if not is_dataclass(value) or name in INPUTS:
            yield f"textkit.{name}()", _parameters(value)
        if inspect.isclass(value):
            members = {key: getattr(value, key) for key in vars(value) if not key.startswith("_")}
            methods = {key: member for key, member in members.items() if inspect.isroutine(member)}
            yield from ((f"textkit.{name}.{key}()", _parameters(method)) for key, method in methods.items())
            properties = [key for key, member in members.items() if isinstance(member, property)]
            if held := [*properties, *(_fields(value) if is_dataclass(value) else ())]:
                yield f"textkit.{name}", held


def _commands():
    for path, command in all_commands():
        flags = [
            flag for p in command.params for flag in (*p.opts, *p.secondary_opts) if flag.startswith("-")
        ]
        arguments = [p for p in command.params if not p.opts[0].startswith("-")]
        places = {p.name: f"argument {place}" for place, p in enumerate(arguments, 1)}
        needed = (places.get(p.name, p.opts[0]) for p in command.params if p.required)
        yield path, [*flags, *places.values(), *_needs(needed)]


def _routes():
    schema = openapi()
    shapes = schema["components"]["schemas"]

    def named_in(part):
        return [name for name in shapes if f'/{name}"' in json.dumps(part)]

    def keys(name, prefix=""):
        yield from _needs(prefix + key for key in shapes[name].get("required", ()))
        for key, value in shapes[name]["properties"].items():
            yield prefix + key
            for inner in named_in(value):
                yield from keys(inner, f"{prefix}{key}.")

    for route in routes_under("v1"):
        operation = schema["paths"][route.path][route.method.lower()]
        query = [p for p in operation["parameters"] if p["in"] == "query"]
        body = [key for name in named_in(operation.get("requestBody")) for key in keys(name)]
        asked = [*(p["name"] for p in query), *_needs(p["name"] for p in query if p["required"]), *body]
        yield f"{route.method} {route.path}", [*asked, *(f"-> {item}" for item in _shape(route.result))]


def _fields(result, place=""):
    hints = get_type_hints(result)
    for field in fields(result):
        if not field.name.startswith("_"):
            yield from _shape(hints[field.name], f"{place}.{field.name}")


def _shape(hint, place=""):
    """Each key of a value's JSON, with each type that it may have."""
    origin, inner = get_origin(hint), [part for part in get_args(hint) if part is not Ellipsis]
    if is_dataclass(hint):
        held = any(hint is getattr(textkit, name) for name in HELD)
        return [f"{place}: textkit.{hint.__name__}"] if held else list(_fields(hint, place))
    if origin is Literal:
        return [f"{place}: {value!r}" for value in inner]
    if origin in (Union, UnionType):
        return [item for part in inner for item in _shape(part, place)]
    if origin in (Mapping, dict):
        return _shape(inner[1], place + "{}")
    if origin:
        return [item for part in inner for item in _shape(part, place + "[]")]
    return [f"{place}: {'null' if hint is NoneType else hint.__name__}"]


def _error_codes():
    """A code is raised by name, is passed as `code`, or leads a row of a table of (code, message, hint)."""
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "TextkitError":
                parts = node.args
            elif isinstance(node, ast.Tuple) and len(node.elts) == 3:
                parts = node.elts if _is_said(node.elts[1]) else []
            elif isinstance(node, ast.keyword) and node.arg == "code":
                parts = [node.value]
            else:
                continue
            if parts and isinstance(parts[0], ast.Constant):
                yield parts[0].value


def _is_said(node):
    return isinstance(node, ast.Constant) and str(node.value).endswith("。")


def record(surface):
    rows = (json.dumps({name: sorted(surface[name])}, ensure_ascii=False)[1:-1] for name in sorted(surface))
    RECORD.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    record(current())
