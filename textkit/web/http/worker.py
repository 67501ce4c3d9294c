"""Attribution runs in a process of its own, so that it holds neither the GIL nor a thread of the pool."""

from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from anyio import CapacityLimiter, to_process
from anyio.lowlevel import RunVar

from textkit.operations.folder import DataFolder
from textkit.web.answers import Reply
from textkit.web.caller import Caller
from textkit.web.routes import find
from textkit.web.routing import Route

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")
_one_at_a_time: RunVar[CapacityLimiter] = RunVar("attribution")


async def answer(route: Route, caller: Caller, sent: object) -> Reply:
    who = (caller.folder.path, caller.is_referee, caller.path)
    return await in_worker(_answer, route.method, route.path, *who, sent)


def _answer(
    method: str, address: str, data: Path, is_referee: bool, path: Mapping[str, str], sent: object
) -> Reply:
    route, _ = find(method, address)
    with closing(DataFolder(data)) as folder:
        return route.answer(Caller(folder, is_referee, path), sent)


async def in_worker(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """The process starts on first use and keeps its models loaded. Further calls wait their turn."""
    limiter = _one_at_a_time.get(None) or CapacityLimiter(1)
    _one_at_a_time.set(limiter)
    return await to_process.run_sync(work, *arguments, cancellable=True, limiter=limiter)
