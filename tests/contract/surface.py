"""Everything that a host may rely on, read off the code.

`python -m tests.contract.surface` adds what is new to promised.json. It never removes anything.
A result class that moves or is renamed takes its row along, by hand; its keys stay.
"""

import ast
import inspect
import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import textkit
from textkit.referee.rules.load import PRESETS
from textkit.referee.rules.schema import RuleSet
from textkit.web.access import Access
from textkit.web.app import create_app
from tools.build_reference import all_commands

RECORD = Path(__file__).with_name("promised.json")
PACKAGE = Path(textkit.__file__).parent
# What the commands and routes print, besides the classes that `textkit` exports. "*" is all of a module's.
PRINTED = {
    "demo.data": "Saved",
    "demo.play": "Night",
    "guessing.guess": "Guesses",
    "game.results": "*",
    "prosody.results": "Lookup",
    "referee.counting": "CountReport",
    "referee.rules.describe": "PresetList RulesDescription",
    "reuse.records": "*",
    "style.backtest": "Backtest",
    "style.results": "SameHand",
    "web.v1.games": "GameList",
    "web.schemas": "Refusal",
}


def promised():
    return json.loads(RECORD.read_text(encoding="utf-8"))


def current():
    surface = {"presets": PRESETS, "error codes": _error_codes()}
    for part in (_python(), _commands(), _routes(), _results()):
        surface.update(part)
    return {name: sorted(set(items)) for name, items in sorted(surface.items())}


def _needs(names):
    """As one item, so that asking for more than before reads as a loss."""
    return f"needs ({', '.join(names)})"


def _parameters(function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    if parameters and parameters[-1].kind is parameters[-1].VAR_KEYWORD:
        for keywords in get_args(parameters.pop().annotation):  # Unpack[a TypedDict]
            yield from keywords.__annotations__
    for place, parameter in enumerate(parameters, 1):
        yield parameter.name if parameter.kind is parameter.KEYWORD_ONLY else f"{place}. {parameter.name}"
    yield _needs(p.name for p in parameters if p.default is p.empty and p.kind is not p.VAR_POSITIONAL)


def _python():
    yield "textkit", textkit.__all__
    for name in textkit.__all__:
        value = getattr(textkit, name)
        if not is_dataclass(value) or name == "Source":
            yield f"textkit.{name}()", _parameters(value)
        if inspect.isclass(value):
            members = {key: member for key, member in vars(value).items() if not key.startswith("_")}
            methods = {key: member for key, member in members.items() if inspect.isfunction(member)}
            yield from ((f"textkit.{name}.{key}()", _parameters(method)) for key, method in methods.items())
            if properties := [key for key, member in members.items() if isinstance(member, property)]:
                yield f"textkit.{name}", properties


def _commands():
    for path, command in all_commands():
        flags = [
            flag for p in command.params for flag in (*p.opts, *p.secondary_opts) if flag.startswith("-")
        ]
        arguments = [p.name for p in command.params if not p.opts[0].startswith("-")]
        numbered = [f"{place}. {name}" for place, name in enumerate(arguments, 1)]
        yield path, [*flags, *numbered, _needs(p.opts[0] for p in command.params if p.required)]


def _routes():
    schema = create_app(Access.from_environment(lan=False), Path("never-opened")).openapi()
    shapes = schema["components"]["schemas"]

    def named_in(part):
        return [name for name in shapes if f'/{name}"' in json.dumps(part)]

    def keys(name, prefix=""):
        yield prefix + _needs(shapes[name].get("required", ()))
        for key, value in shapes[name]["properties"].items():
            yield prefix + key
            for inner in named_in(value):
                yield from keys(inner, f"{prefix}{key}.")

    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            query = [f"?{p['name']}" for p in operation.get("parameters", ()) if p["in"] == "query"]
            body = [key for name in named_in(operation.get("requestBody")) for key in keys(name)]
            answers = [f"-> {name.split('__')[-1]}" for name in named_in(operation["responses"]["200"])]
            yield f"{method.upper()} {path}", [*query, *body, *answers]


def _results():
    roots = [getattr(textkit, name) for name in textkit.__all__]
    for place, names in PRINTED.items():
        module = vars(import_module(f"textkit.{place}"))
        own = [
            name for name, value in module.items() if getattr(value, "__module__", "") == module["__name__"]
        ]
        roots += (module[name] for name in (own if names == "*" else names.split()))
    waiting, seen = [RuleSet, *filter(is_dataclass, roots)], set()
    while waiting:
        if (result := waiting.pop()) not in seen:
            seen.add(result)
            hints = get_type_hints(result)
            public = [field.name for field in fields(result) if not field.name.startswith("_")]
            yield _name(result), [f"{key}: {kind}" for key in public for kind in _kinds(hints[key], waiting)]


def _name(result):
    return f"{result.__module__.removeprefix('textkit.')}.{result.__name__}"


def _kinds(hint, found):
    """The JSON types that a value may have. Classes met on the way are added to `found`."""
    origin, inner = get_origin(hint), [part for part in get_args(hint) if part is not Ellipsis]
    if is_dataclass(hint):
        found.append(hint)
        return [_name(hint)]
    if origin is Literal:
        return [repr(value) for value in inner]
    if origin in (Union, UnionType):
        return [kind for part in inner for kind in _kinds(part, found)]
    if origin in (Mapping, dict):
        return [f"{{{kind}}}" for kind in _kinds(inner[1], found)]
    if origin:
        return [f"[{kind}]" for part in inner for kind in _kinds(part, found)]
    return ["null" if hint is NoneType else hint.__name__]


def _error_codes():
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            raised = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "TextkitError"
            if raised and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value


if __name__ == "__main__":
    old, new = promised() if RECORD.exists() else {}, current()
    merged = {name: sorted({*old.get(name, ()), *new.get(name, ())}) for name in sorted({*old, *new})}
    rows = (json.dumps({name: items}, ensure_ascii=False)[1:-1] for name, items in merged.items())
    RECORD.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8", newline="\n")
