"""Whether damage to a vote thread's pages can change who is out while the count still says `pass`.

    python -m benchmarks.damaged_pages FOLDER [TRIALS_A_KIND]

FOLDER has saved and copied pages, and an expected.jsonl that gives each one's `file` and `floors`.
Files whose names differ only in "page1", "page2" are one thread.
"""

import json
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from benchmarks.measure import Figure, report
from textkit.errors import TextkitError
from textkit.ingest.document import Document
from textkit.ingest.reader import read_text
from textkit.ingest.threads.lines import RELATIVE_TIME
from textkit.referee.votes.pages import join_pages
from textkit.referee.votes.results import Tally
from textkit.referee.votes.tally import tally
from textkit.text.times import STAMP_PATTERN

TRIALS = 8
STAMP = re.compile(f"{STAMP_PATTERN}|{RELATIVE_TIME}".replace(" ?", "(?: |&nbsp;|\xa0)?"))


@dataclass(frozen=True)
class Target:
    """One reply, by where its header starts and ends and its text ends in the source of its page."""

    source: str
    alias: slice
    stamp: slice
    end: int
    # Floor numbers or a count of replies show that a floor is gone.
    is_counted: bool


def without(source: str, start: int, end: int) -> str:
    """Whole lines of a copy, or the words between the tags of a saved page."""
    if source.lstrip().startswith("<"):
        cut = re.sub(r"(?:^|(?<=>))[^<>]+(?=<|$)", "", source[start:end])
        return source[:start] + cut + source[end:]
    return source[: source.rfind("\n", 0, start) + 1] + source[source.find("\n", end) + 1 or len(source) :]


def header_removed(target: Target, _: random.Random) -> tuple[str, bool]:
    return without(target.source, target.alias.start, target.stamp.stop), target.is_counted


def half_a_header_removed(target: Target, generator: random.Random) -> tuple[str, bool]:
    part = generator.choice((target.alias, target.stamp))
    return without(target.source, part.start, part.stop), target.is_counted


def floor_removed(target: Target, _: random.Random) -> tuple[str, bool]:
    return without(target.source, target.alias.start, target.end), target.is_counted


def class_renamed(target: Target, generator: random.Random) -> tuple[str, bool]:
    """One to three of the classes and ids around a floor, on the whole page or from that floor on."""
    around = target.source[max(target.alias.start - 600, 0) : target.end + 300]
    values = re.findall(r'(?:class|id)="([^"]+)"', around)
    names = sorted({name for value in values for name in re.findall(r"[a-z_]+", value)})
    start = generator.choice((0, max(target.alias.start - 600, 0)))
    rest = target.source[start:]
    for name in generator.sample(names, min(len(names), generator.randint(1, 3))):
        rest = re.sub(rf'((?:class|id)="(?:[^"]* )?){name}(?![a-z_])', r"\1skin", rest)
    return target.source[:start] + rest, True


def cut_short(target: Target, generator: random.Random) -> tuple[str, bool]:
    return target.source[: generator.randrange(target.alias.start - 20, target.end)], True


DAMAGE: list[Callable[[Target, random.Random], tuple[str, bool]]] = [
    header_removed,
    half_a_header_removed,
    floor_removed,
    class_renamed,
    cut_short,
]


def targets(source: str, page: Document, whole: Document) -> Iterator[Target]:
    last = max(floor.number for floor in whole.floors)
    has_count = any(extent.replies for extent in whole._extents)
    reached = 0
    for floor in page.floors:
        span = page._traced.original(floor.start, floor.end)
        stamps = list(STAMP.finditer(source, reached, span.start))
        alias = source.find(floor.alias, reached, span.start)
        if reached and stamps and alias >= 0:
            # A quote has a time too, and the sender's panel may give the day on which they joined.
            stamp = stamps[-2] if floor.quotes and len(stamps) > 1 else stamps[-1]
            is_counted = floor._shown.numbered and (has_count or floor.number < last)
            if alias < stamp.start():
                name = slice(alias, alias + len(floor.alias))
                yield Target(source, name, slice(*stamp.span()), span.end, is_counted)
        reached = span.end


def outcomes(folder: Path, trials: int) -> Iterator[tuple[str, str]]:
    threads = defaultdict(list)
    for line in (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        threads[re.sub(r"page\d+", "page", case["file"])].append(case)
    for name, cases in sorted(threads.items()):
        floors = [floor for case in cases for floor in case["floors"]]
        alive = {floor["alias"] for floor in floors} - {floors[0]["alias"]}
        closes = datetime.fromisoformat(floors[0]["time"]).replace(hour=21, minute=0, second=0)
        sources = [(folder / case["file"]).read_text(encoding="utf-8") for case in cases]
        pages = [read_text(source) for source in sources]
        whole = join_pages(pages)
        intact = tally(whole, alive=alive, closes=closes)
        if not any(intact.votes.values()):
            continue
        yield "intact", "whole" if whole.whole else "not whole"
        found = [(n, target) for n, page in enumerate(pages) for target in targets(sources[n], page, whole)]
        generator = random.Random(name)
        for damage in DAMAGE * trials:
            place, target = generator.choice(found)
            damaged, shows = damage(target, generator)
            if damaged == target.source:
                continue
            try:
                thread = join_pages([*pages[:place], damaged, *pages[place + 1 :]])
                verdict = judged(tally(thread, alive=alive, closes=closes), intact)
            except TextkitError:
                verdict = "refused"
            if verdict == "wrong" and shows:
                print(f"{cases[place]['file']}: {damage.__name__} at {target.alias.start}")
            yield damage.__name__ if shows else "unshown", verdict


def judged(result: Tally, intact: Tally) -> str:
    if result.status != "pass":
        return "review"
    same = (result.out, result.overtime, set(result.absent)) == (
        intact.out,
        intact.overtime,
        set(intact.absent),
    )
    return "same" if same else "wrong"


def figures(folder: Path, trials: int) -> Iterator[Figure]:
    counts = Counter(outcomes(folder, trials))

    def total(kind: str) -> int:
        return sum(count for (its, _), count in counts.items() if its == kind)

    yield Figure(
        f"of {total('intact')} intact threads, not read whole", counts["intact", "not whole"], at_most=0
    )
    for kind in (damage.__name__ for damage in DAMAGE):
        name = f"{kind.replace('_', ' ')}, of {total(kind)} ({counts[kind, 'same']} pass unchanged)"
        yield Figure(f"{name}: wrong on a pass", counts[kind, "wrong"], at_most=0)
    name = f"where no floor number or count shows the loss, of {total('unshown')}: wrong on a pass"
    yield Figure(name, counts["unshown", "wrong"])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    report(list(figures(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else TRIALS)))
