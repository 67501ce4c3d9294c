"""Attribution runs in a process of its own, so that it holds neither the GIL nor a thread of the pool."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from anyio import CapacityLimiter, to_process
from anyio.lowlevel import RunVar

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")
_one_at_a_time: RunVar[CapacityLimiter] = RunVar("attribution")


async def in_worker(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """The process starts on first use and keeps its models loaded. Further calls wait their turn."""
    limiter = _one_at_a_time.get(None) or CapacityLimiter(1)
    _one_at_a_time.set(limiter)
    return await to_process.run_sync(work, *arguments, cancellable=True, limiter=limiter)
