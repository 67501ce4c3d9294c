"""From an operation's signature to the JSON that asks for it, and from that JSON to its arguments.

Each parameter is one key, and its type decides the forms that the key takes. A type with no form here is
a programming error, so a parameter that takes a path can never be reached by a request.
"""

import inspect
import operator
import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from datetime import date, datetime
from functools import cache, reduce
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, Unpack, get_args, get_origin, get_type_hints

from pydantic import Discriminator, Field, Tag, create_model

from textkit.ingest.document import Document, Floor
from textkit.ingest.reader import as_document
from textkit.referee.rules.schema import RuleSet
from textkit.reuse.records import Skipped
from textkit.reuse.results import Source
from textkit.text.times import parse_date, parse_moment
from textkit.web import uploads
from textkit.web.caller import Caller
from textkit.web.threads import FileOrPages, Pages
from textkit.web.uploads import Body, Day, File, Name, shape_of

MAX_ITEMS = 1000
# A thread given as data has as many floors as one read from a page.
MAX_RECORDS = 100_000
Number = Annotated[int, Field(ge=0, le=10**9)]
Time = Annotated[
    Name, Field(description="China time, unless it has an offset.", examples=["2026-03-09 20:15"])
]
_LISTS = (Iterable, Collection, Sequence, list, tuple)
# Operations name these only for the type checker, since importing them loads numpy.
_UNLOADED = {name: type(name, (), {}) for name in ("Library", "Shelf", "Guesses")}
_LABELS = {"received": "收到的时间", "night": "交帖的日期"}

Convert = Callable[[Any, Caller], Any]


def _as_it_is(value: object, _: Caller) -> object:
    return value


@dataclass(frozen=True)
class Form:
    """What JSON holds for a parameter, and how that becomes the argument."""

    sent: Any
    convert: Convert = _as_it_is


@dataclass(frozen=True)
class Parameter:
    name: str
    hint: Any
    default: Any = inspect.Parameter.empty


def result_of(function: Callable[..., Any]) -> Any:
    from textkit.guessing.guess import Guesses

    return get_type_hints(function, localns=_UNLOADED | {"Guesses": Guesses})["return"]


def parameters_of(function: Callable[..., Any]) -> list[Parameter]:
    """With `**rest: Unpack[...]` spelt out."""
    hints = get_type_hints(function.__init__ if inspect.isclass(function) else function, localns=_UNLOADED)
    found: list[Parameter] = []
    for name, parameter in inspect.signature(function).parameters.items():
        if get_origin(hint := hints.get(name)) is Unpack:
            found += (Parameter(key, each, None) for key, each in get_type_hints(*get_args(hint)).items())
        else:
            found.append(Parameter(name, hint, parameter.default))
    return found


class Request:
    """The keys of one request, or of one record inside a request."""

    def __init__(self, name: str, parameters: Iterable[Parameter], about: str | None = None) -> None:
        self._forms: dict[str, Form] = {}
        fields: dict[str, Any] = {}
        for parameter in parameters:
            form = self._forms[parameter.name] = _form(parameter.hint, parameter.name)
            fields[parameter.name] = (form.sent, _shown_default(parameter.default, form))
        self.model: type[Body] = create_model(name, __base__=Body, __doc__=about, **fields)

    def arguments(self, sent: Body, caller: Caller) -> dict[str, Any]:
        """A key that was left out stays out, so that the operation's own default holds."""
        given = (key for key in self._forms if key in sent.model_fields_set)
        return {key: self._forms[key].convert(getattr(sent, key), caller) for key in given}


def _shown_default(default: Any, form: Form) -> Any:
    if default is inspect.Parameter.empty:
        return ...
    return False if form.sent is bool and not default else list(default) if default == () else default


def members_of(hint: Any) -> list[Any]:
    return list(get_args(hint)) if get_origin(hint) in (Union, UnionType) else [hint]


def is_library(hint: Any) -> bool:
    return any(getattr(member, "__name__", "") == "Library" for member in members_of(hint))


def _form(hint: Any, key: str) -> Form:
    if is_library(hint):
        return Form(bool, lambda wanted, caller: caller.library() if wanted else None)
    members = members_of(hint)
    if NoneType in members:
        form = _form(reduce(operator.or_, (member for member in members if member is not NoneType)), key)
        return Form(
            form.sent | None, lambda sent, caller: None if sent is None else form.convert(sent, caller)
        )
    forms = _forms_by_shape(members, key)
    if len(forms) == 1:
        return next(iter(forms.values()))
    branches = (Annotated[form.sent, Tag(shape)] for shape, form in forms.items())
    return Form(
        Annotated[reduce(operator.or_, branches), Discriminator(shape_of)],
        lambda sent, caller: forms[shape_of(sent)].convert(sent, caller),
    )


def _forms_by_shape(members: list[Any], key: str) -> dict[str, Form]:
    if RuleSet in members:
        shapes = {"[string]": uploads.PresetName, "[object]": uploads.RuleFile}
        return {shape: Form(sent, lambda rules, _: uploads.rule_set(rules)) for shape, sent in shapes.items()}
    if any((get_origin(member) or member) is os.PathLike for member in members):
        if Document not in members:
            raise TypeError(f"{key} takes a path")
        # The operation would open a string as a path.
        return {
            "[string]": Form(str, lambda text, _: as_document(text) if text else None),
            "[object]": Form(File, lambda file, _: as_document(file.readable())),
        }
    forms: dict[str, Form] = {}
    if Document in members and Sequence[Floor] in members:
        forms = {"[string]": Form(str), "[object]": Form(FileOrPages, lambda sent, _: sent.readable())}
    elif Document in members:
        forms = {"[string]": Form(str), "[object]": Form(File, lambda file, _: file.readable())}
    elif bytes in members:
        forms = {"[string]": Form(str), "[object]": Form(File, lambda file, _: file.content())}
    for member in members:
        is_read_by_the_operation = member in (date, datetime) and str in members
        if member in (Document, bytes) or is_read_by_the_operation or member.__name__ == "Shelf":
            continue
        shape, form = _simple_form(member, key)
        forms.setdefault(shape, form)
    return forms


def _simple_form(hint: Any, key: str) -> tuple[str, Form]:
    origin, inner = get_origin(hint), get_args(hint)
    if origin is tuple and inner == (int, int):
        pair = Annotated[list[Number], Field(min_length=2, max_length=2)]
        return "[list]", Form(pair, lambda ends, _: tuple(ends))
    if origin in _LISTS:
        return "[list]", _list_form(inner[0], key)
    if origin in (Mapping, dict):
        value = _form(inner[1], key)
        return "[object]", Form(
            dict[Name, value.sent],  # type: ignore[name-defined]
            lambda sent, caller: {name: value.convert(each, caller) for name, each in sent.items()},
        )
    if is_dataclass(hint):
        return "[object]", _record_form(hint)  # type: ignore[arg-type]
    if hint in (File, Pages):
        return "[object]", Form(hint)
    if hint is datetime:
        where = _LABELS.get(key, "时间")
        return "[string]", Form(Time, lambda sent, _: parse_moment(sent, where=where) if sent else None)
    if hint is date:
        where = _LABELS.get(key, "日期")
        return "[string]", Form(Day, lambda sent, _: parse_date(sent, where=where) if sent else None)
    if origin is Literal:
        return "[string]", Form(hint)
    return "[string]", Form({str: str if key == "text" else Name, int: Number, bool: bool}[hint])


def _list_form(item: Any, key: str) -> Form:
    members = members_of(item)
    if Source in members:
        read = uploads.sources_or_skipped if Skipped in members else uploads.sources_in
        return Form(
            Annotated[list[uploads.SourceText], Field(max_length=MAX_ITEMS)], lambda sent, _: read(sent)
        )
    form = _form(item, key)
    most = MAX_RECORDS if getattr(item, "__name__", "") in ("Floor", "Ballot") else MAX_ITEMS
    return Form(
        Annotated[list[form.sent], Field(max_length=most)],  # type: ignore[name-defined]
        lambda sent, caller: tuple(form.convert(each, caller) for each in sent),
    )


@cache
def _record_form(kind: type) -> Form:
    public = (parameter for parameter in parameters_of(kind) if not parameter.name.startswith("_"))
    request = Request(f"{kind.__name__}Input", public, inspect.getdoc(kind))
    return Form(request.model, lambda sent, caller: kind(**request.arguments(sent, caller)))
