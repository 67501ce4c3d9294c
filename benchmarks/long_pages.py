"""Reading 300 floors in a real forum's full markup, made by repeating the replies of a saved page.

python -m benchmarks.long_pages PAGE.html ...
"""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmarks.measure import Figure, cpu_seconds, report
from textkit.ingest.limits import MEGABYTE
from textkit.ingest.reader import read, read_text

FLOORS = 300


def lengthened(source: str) -> bytes:
    """From the second floor's text to the third's is one floor's markup, whatever the skin."""
    page = read_text(source)
    start, end = (page._traced.original(floor.start, floor.end).start for floor in page.floors[1:3])
    # Each copy has ids and links of its own, as each real floor has.
    copies = (
        source[start:end].replace(' id="', f' n="{n}" id="').replace(' href="', f' href="{n}')
        for n in range(FLOORS - len(page.floors))
    )
    return (source[:start] + "".join(copies) + source[start:]).encode()


def figures(paths: Sequence[str]) -> Iterator[Figure]:
    for path in map(Path, paths):
        data = lengthened(path.read_text(encoding="utf-8"))
        if len(read(data).floors) != FLOORS:
            raise SystemExit(f"{path.name} was not read as {FLOORS} floors")
        name = f"{path.name}, {len(data) / MEGABYTE:.1f} MB: CPU seconds"
        yield Figure(name, cpu_seconds(partial(read, data), repeats=5), at_most=1)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    report(list(figures(sys.argv[1:])))
