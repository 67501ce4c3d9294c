"""What the benchmarks share: measuring, and holding figures against targets."""

import os
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NoReturn


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        too_low = self.at_least is not None and self.value < self.at_least
        return not (too_high or too_low)


@dataclass(frozen=True)
class ProcessCost:
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float
    status: int


def cpu_seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The least CPU time of several runs, which is the one that other load disturbed least."""

    def once() -> float:
        began = time.process_time()
        work()
        return time.process_time() - began

    return min(once() for _ in range(repeats))


def process_cost(command: Sequence[str]) -> ProcessCost:
    """Of a fresh process that may cache its bytecode, as an installed copy does. Linux only."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    wall = time.perf_counter() - began
    return ProcessCost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024, process.returncode)


def report(figures: Sequence[Figure]) -> NoReturn:
    """Print the figures, and exit 1 if any misses its target."""
    for figure in figures:
        bounds = (("at most", figure.at_most), ("at least", figure.at_least))
        target = "".join(f"  [{word} {bound:g}]" for word, bound in bounds if bound is not None)
        print(f"{'ok  ' if figure.met else 'MISS'} {figure.name}: {figure.value:.4g}{target}")
    raise SystemExit(0 if all(figure.met for figure in figures) else 1)
