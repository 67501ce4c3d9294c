"""A whole `fengyun check` of a full-length post, beside merely importing scikit-learn."""

import sys

from benchmarks.measure import Figure, process_cost, report
from textkit.resources import CORPORA

RUNS = 5


def main() -> None:
    demo = CORPORA / "demo"
    post = max((demo / "posts").glob("*.txt"), key=lambda path: path.stat().st_size)
    fengyun = [sys.executable, "-m", "textkit"]
    commands = {
        "import sklearn.svm": [sys.executable, "-c", "import sklearn.svm"],
        "count": [*fengyun, "count", str(post)],
        "check": [*fengyun, "check", str(post)],
        "check --against": [*fengyun, "check", str(post), "--against", str(demo / "archive")],
    }
    seconds = {}
    for name, command in commands.items():
        costs = [process_cost(command) for _ in range(RUNS)]
        if any(cost.status == 2 for cost in costs):
            raise SystemExit(f"{name} did not run")
        seconds[name] = min(cost.cpu_seconds for cost in costs)
    peer = seconds["import sklearn.svm"]
    report(
        [Figure(f"{name}, seconds", s, at_most=None if s is peer else peer) for name, s in seconds.items()]
    )


if __name__ == "__main__":
    main()
