"""A whole `fengyun check` of a full-length post, as a share of merely importing scikit-learn."""

import sys
from statistics import median

from benchmarks.measure import Figure, process_cost, report
from textkit.resources import CORPORA

RUNS = 7
TARGET = 0.4
PEER = "import sklearn.svm"


def main() -> None:
    demo = CORPORA / "demo"
    poem, *_, post = map(str, sorted((demo / "posts").glob("*.txt"), key=lambda path: path.stat().st_size))
    fengyun = [sys.executable, "-m", "textkit"]
    # Each with its target. A search of sources has to import numpy, as the peer does.
    commands = {
        PEER: ([sys.executable, "-c", PEER], None),
        "count": ([*fengyun, "count", post], TARGET),
        "check": ([*fengyun, "check", post], TARGET),
        "check of a poem": ([*fengyun, "check", poem, "--rules", "poetry"], TARGET),
        "check --against": ([*fengyun, "check", post, "--against", str(demo / "archive")], 0.5),
    }
    seconds: dict[str, list[float]] = {name: [] for name in commands}
    # In turn, so that other load falls on all alike. The first turn also writes the bytecode.
    for _ in range(RUNS):
        for name, (command, _target) in commands.items():
            cost = process_cost(command)
            if cost.status == 2:
                raise SystemExit(f"{name} did not run")
            seconds[name].append(cost.cpu_seconds)
    peer = median(seconds.pop(PEER))
    shares = (
        Figure(f"{name}: {median(runs):.2f} s, as a share", median(runs) / peer, at_most=commands[name][1])
        for name, runs in seconds.items()
    )
    report([Figure(f"{PEER}, CPU seconds", peer), *shares])


if __name__ == "__main__":
    main()
