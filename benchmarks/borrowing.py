"""The built-in classics and the search for rewrites, on real poems and prose.

DATA is the folder of evaluation texts that docs/figures.md describes.
"""

import argparse
import json
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.measure import Figure, cpu_seconds, report
from textkit import Source, judge
from textkit.referee.ruling import Ruling
from textkit.reuse.index.collection import Shelf
from textkit.reuse.index.syllables import HanText
from textkit.reuse.ownership import Ownership
from textkit.reuse.rewrites.passages import find_rewrites
from textkit.reuse.search import search
from textkit.text.han import HAN_RUN, han_offsets, han_only

RULES = ("plagiarism", "quotation")
CENTOS = 200
SOURCE_CHARACTERS = 10_000
Rows = list[dict[str, Any]]


def rows_in(data: Path, *names: str) -> Rows:
    lines = (line for name in names for line in (data / f"{name}.jsonl").read_text("utf-8").splitlines())
    return list(map(json.loads, lines))


def statuses(ruling: Ruling) -> set[str]:
    return {finding.status for finding in ruling.findings if finding.rule in RULES}


def ruled(text: str, rules: str) -> set[str]:
    return statuses(judge(text, rules=rules, kind="杀帖"))


def changed(poem: str, count: int, others: str, rng: random.Random) -> str:
    characters = list(poem)
    for place in rng.sample(list(han_offsets(poem)), count):
        characters[place] = rng.choice(others)
    return "".join(characters)


def cento(poems: list[str], rng: random.Random) -> str:
    """Four lines of one length, each from another poem."""
    length = rng.choice((5, 7))
    pools = [lines for poem in poems if (lines := [s for s in HAN_RUN.findall(poem) if len(s) == length])]
    return "{}，{}。{}，{}。".format(*(rng.choice(pool) for pool in rng.sample(pools, 4)))


def classics_figures(data: Path) -> Iterator[Figure]:
    rng = random.Random(0)
    canon = rows_in(data, "prosody/shi_canon", "prosody/ci_canon", "prosody/shi_guti")
    poems = [row["simplified"] for row in canon]
    others = han_only("".join(poems))
    for name, texts in {
        "as they are": poems,
        "traditional": [row["traditional"] for row in canon],
        "two characters changed": [changed(poem, 2, others, rng) for poem in poems],
        "as centos": [cento(poems, rng) for _ in range(CENTOS)],
    }.items():
        caught = fmean(search(text).others > 0.5 for text in texts)
        yield Figure(f"{len(texts)} classics, {name}: over half found", caught, at_least=0.95)
    yield Figure("classics failed", fmean("fail" in ruled(poem, "poetry") for poem in poems), at_least=0.95)
    modern = [row["simplified"] for row in rows_in(data, "prosody/shi_modern", "prosody/ci_modern")]
    troubled = fmean(bool(ruled(poem, "poetry") & {"review", "fail"}) for poem in modern)
    yield Figure(f"{len(modern)} modern poems: review or fail", troubled, at_most=0.01)
    clean = [row["text"] for row in rows_in(data, "reuse/posts") if row["disguise"].startswith("none")]
    troubled = sum(bool(ruled(post, "standard") & {"review", "fail"}) for post in clean)
    yield Figure(f"{len(clean)} clean posts: review or fail", troubled, at_most=0)


def rewrite_figures(data: Path) -> Iterator[Figure]:
    library = {row["id"]: row["text"] for row in rows_in(data, "reuse/library")}
    reworded = [row for row in rows_in(data, "reuse/rewrites") if row["kind"] != "honest"]
    shelf = Shelf(Source(id, text=text) for id, text in library.items())
    found = fmean(
        any(passage.source_id == row["source_id"] for passage in search(row["text"], sources=shelf).rewrites)
        for row in reworded
    )
    yield Figure(f"{len(reworded)} rewrites traced among {len(library):,} texts", found, at_least=0.75)
    pieces = [piece["text"] for member in rows_in(data, "style/forum.dev") for piece in member["pieces"]]
    forum = Shelf(Source(str(number), text=text) for number, text in enumerate(pieces))
    suspected = sum(
        bool(search(text, sources=forum, exclude=str(number)).rewrites) for number, text in enumerate(pieces)
    )
    yield Figure(f"{len(pieces)} posts of one forum, each among the rest: taken for rewrites", suspected)
    prose = "\n".join(text for text in library.values() if len(text) > 500)
    source = Shelf([Source(text=(library[reworded[0]["source_id"]] + prose)[:SOURCE_CHARACTERS])])
    post = HanText("\n".join(row["text"] for row in reworded[:2]))
    nobody = Ownership.of(None, None, (), None, (), stored=False)
    seconds = cpu_seconds(partial(find_rewrites, post, [source], nobody, (), lambda _: False), repeats=3)
    yield Figure(f"rewrites of {len(post)} characters in {SOURCE_CHARACTERS:,}, CPU s", seconds, at_most=0.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    data = parser.parse_args().data
    report([*classics_figures(data), *rewrite_figures(data)])


if __name__ == "__main__":
    main()
