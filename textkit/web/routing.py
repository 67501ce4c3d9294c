"""Routes as plain values, so that the server and the browser build answer through the same ones."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from types import NoneType
from typing import Any, Generic, Literal, TypeVar, get_origin
from urllib.parse import unquote

from pydantic import ValidationError

from textkit.web.answers import Reply, answer
from textkit.web.caller import Caller
from textkit.web.requests import Parameter, Request, is_library, members_of, parameters_of, result_of
from textkit.web.validation import explained

Method = Literal["GET", "POST"]
Result = TypeVar("Result")
Handler = TypeVar("Handler", bound=Callable[..., object])


@dataclass(frozen=True)
class Asked(Generic[Result]):
    """An operation with a request's arguments, for a handler that does more than return its result."""

    operation: Callable[..., Result]
    arguments: Mapping[str, Any]

    def run(self, **changes: object) -> Result:
        return self.operation(**{**self.arguments, **changes})


@dataclass(frozen=True)
class Route:
    """The request's keys are the parameters of `handler` and of `asks`, the operation that it may wrap.

    These are no keys: a `Caller`, an `Asked`, the `self` of a `Game` method (the game in the address), a
    library that is not optional (the folder's), and those in `supplies`, which the handler gives itself.
    A `heavy` route runs apart from the server's process. `asks` may be another route, whose result this
    one shows in its own way.
    """

    method: Method
    path: str
    handler: Callable[..., object]
    asks: "Callable[..., object] | Route | None" = None
    supplies: tuple[str, ...] = ()
    referee: bool = False
    heavy: bool = False

    @property
    def name(self) -> str:
        words = re.findall(r"[a-z]+", self.path.removeprefix("/v1"))
        return "_".join([self.method.lower(), *words])

    @property
    def about(self) -> str | None:
        return inspect.getdoc(self.handler)

    @property
    def result(self) -> Any:
        return result_of(self.handler)

    @cached_property
    def request(self) -> Request:
        return Request(self.name.title().replace("_", ""), self._keys())

    def match(self, path: str) -> dict[str, str] | None:
        found = re.fullmatch(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", self.path), path)
        return found and {name: unquote(value) for name, value in found.groupdict().items()}

    def admit(self, caller: Caller) -> None:
        if self.referee:
            caller.require_referee("这一步")

    def answer(self, caller: Caller, sent: object) -> Reply:
        """`sent` is the parsed JSON of a POST, or the query of a GET, which holds only strings."""
        self.admit(caller)
        try:
            body = self.request.model.model_validate(sent, strict=self.method == "POST")
        except ValidationError as error:
            raise explained(error.errors()[0]) from error
        result = self._run(caller, **self.request.arguments(body, caller))
        return result if isinstance(result, Reply) else answer(result)

    def _run(self, caller: Caller, /, **given: object) -> object:
        own = self._arguments(self.handler, given, caller)
        if isinstance(self.asks, Route):
            own["asked"] = Asked(partial(self.asks._run, caller), given)
        elif self.asks:
            own["asked"] = Asked(self.asks, self._arguments(self.asks, given, caller))
        return self.handler(**own)

    def _keys(self) -> list[Parameter]:
        inner = self.asks._keys() if isinstance(self.asks, Route) else self._parameters(self.asks)
        return [each for each in (*self._parameters(self.handler), *inner) if not _supplier(each)]

    def _parameters(self, function: Callable[..., object] | None) -> Iterator[Parameter]:
        for parameter in parameters_of(function) if function else ():
            if parameter.name not in self.supplies and get_origin(parameter.hint) is not Asked:
                yield parameter

    def _arguments(
        self, function: Callable[..., object], given: Mapping[str, Any], caller: Caller
    ) -> dict[str, Any]:
        arguments = {}
        for parameter in self._parameters(function):
            if supply := _supplier(parameter):
                arguments[parameter.name] = supply(caller)
            elif parameter.name in given:
                arguments[parameter.name] = given[parameter.name]
        return arguments


def _supplier(parameter: Parameter) -> Callable[[Caller], object] | None:
    if parameter.name == "self":
        return Caller.game
    if parameter.hint is Caller:
        return lambda caller: caller
    if is_library(parameter.hint) and NoneType not in members_of(parameter.hint):
        return lambda caller: caller.folder.library_to_fill()
    return None


class Routes(list[Route]):
    def __init__(self, prefix: str, *, referee: bool = False) -> None:
        self._prefix = prefix
        self._referee = referee

    def on(
        self,
        method: Method,
        path: str,
        *,
        asks: Callable[..., object] | Route | None = None,
        supplies: tuple[str, ...] = (),
        referee: bool | None = None,
        heavy: bool = False,
    ) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            guarded = self._referee if referee is None else referee
            self.append(Route(method, self._prefix + path, handler, asks, supplies, guarded, heavy))
            return handler

        return add

    def at(self, method: Method, path: str) -> Route:
        return next(route for route in self if (route.method, route.path) == (method, self._prefix + path))
