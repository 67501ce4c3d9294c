"""The library at the size of a forum's whole archive, beside rapidfuzz and SQLite FTS5. Linux only.

The texts are drawn from the shipped bigram model, so this measures cost and not accuracy. A full run takes
about ten minutes and 3 GB of temporary disk.
"""

import argparse
import json
import random
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median

import numpy as np
from rapidfuzz import fuzz, process

from benchmarks.measure import Figure, cpu_seconds, process_cost, report
from textkit.resources import MODELS
from textkit.reuse.index.syllables import text_of
from textkit.reuse.library.library import Library
from textkit.reuse.matching.character_model import STEPS_PER_BIT
from textkit.reuse.results import Source
from textkit.reuse.search import search
from textkit.text.sentences import sentences

SMALL = 2_000
TEXT_LENGTH = 1_000
AT_ONCE = 2_000
POSTS = 30
FENGYUN = [sys.executable, "-m", "textkit"]


def made_up_texts(seed: int) -> Iterator[str]:
    model, rng = dict(np.load(MODELS / "surprise.npz")), np.random.default_rng(seed)
    first = np.repeat(np.arange(len(model["alphabet"])), model["modern_followers"])
    paired, alone = (2.0 ** (model[f"modern_{name}"] / -STEPS_PER_BIT) for name in ("paired", "alone"))
    mass = np.bincount(first, paired, len(alone))
    ladder, rung = paired.cumsum(), mass.cumsum() - mass
    alone[:2] = 0
    while True:
        columns = [np.zeros(AT_ONCE, int)]
        for _ in range(TEXT_LENGTH):
            last, luck = columns[-1], rng.random(AT_ONCE)
            follower = model["modern_second"].take(ladder.searchsorted(rung[last] + luck), mode="clip")
            letters = np.where(
                luck < mass[last], follower, rng.choice(len(alone), AT_ONCE, p=alone / alone.sum())
            )
            columns.append(np.where((rng.random(AT_ONCE) < 0.11) & (last > 0), 0, letters))
        codes = model["alphabet"][np.stack(columns[1:], axis=1)]
        marks = np.where(rng.random(codes.shape) < 0.3, ord("。"), ord("，"))
        yield from map(text_of, np.where(codes == 0, marks, codes))


def post_of(length: int, own: Iterator[str], archive: Sequence[str], rng: random.Random) -> str:
    """A fifth of it is copied, with every tenth character dropped."""
    pieces = []
    for _ in range(length // 400):
        start = rng.randrange(TEXT_LENGTH - 90)
        pieces += [next(own)[:320], re.sub("(.{9}).", r"\1", rng.choice(archive)[start : start + 89])]
    return "".join(pieces)


def write_table(path: Path, count: int) -> None:
    with path.open("w", encoding="utf-8") as file:
        for number, text in enumerate(islice(made_up_texts(0), count)):
            print(
                json.dumps({"id": number, "author": f"a{number % 997}", "text": text}, ensure_ascii=False),
                file=file,
            )


def fts5_import(table: Path, database: Path) -> None:
    with closing(sqlite3.connect(database)) as connection, table.open(encoding="utf-8") as file, connection:
        connection.execute("CREATE VIRTUAL TABLE texts USING fts5(text, tokenize='trigram')")
        connection.executemany("INSERT INTO texts VALUES (?)", ((json.loads(line)["text"],) for line in file))
    database.unlink()


def check_seconds(library: Library, posts: Sequence[str]) -> float:
    return median(cpu_seconds(partial(library.find_reuse, post), repeats=2) for post in posts)


def rapidfuzz_seconds(post: str, texts: Sequence[str]) -> float:
    ours, theirs = (
        [span.of(text) for text in group for span in sentences(text)] for group in ([post], texts)
    )
    return cpu_seconds(lambda: process.cdist(ours, theirs, scorer=fuzz.ratio, score_cutoff=60), repeats=3)


def private_megabytes(command: Sequence[str]) -> float:
    """The peak of anonymous memory, sampled. Mapped index pages are the system's to drop, and not counted."""
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        while child.poll() is None:
            found = re.search(
                r"RssAnon:\s+(\d+)", Path(f"/proc/{child.pid}/status").read_text(encoding="utf-8")
            )
            peak = max(peak, int(found[1]) if found else 0)
            time.sleep(0.001)
    if child.returncode not in (0, 1, 3):
        raise SystemExit(f"check ended with status {child.returncode}")
    return peak / 1024


def import_figures(folder: Path, count: int) -> Iterator[Figure]:
    table = folder / "texts.jsonl"
    write_table(table, count)
    cost = process_cost([*FENGYUN, "library", "add", str(table), "--library", str(folder / "large")])
    stats = Library(folder / "large", create=False).stats()
    fts5 = cpu_seconds(partial(fts5_import, table, folder / "fts5.sqlite3"))
    yield Figure("texts imported", stats.texts, at_least=count)
    yield Figure("import, CPU s", cost.cpu_seconds)
    yield Figure("FTS5 trigram import, CPU s", fts5)
    yield Figure("import, times faster than FTS5", fts5 / cost.cpu_seconds, at_least=3)
    yield Figure("import, peak MB", cost.peak_megabytes, at_most=1024)
    yield Figure("library on disk, MB", stats.disk_bytes / 2**20)


def check_figures(folder: Path, count: int) -> Iterator[Figure]:
    archive, own, rng = list(islice(made_up_texts(0), SMALL)), made_up_texts(1), random.Random(0)
    small, large = Library(folder / "small"), Library(folder / "large", create=False)
    small.add(Source(text=text) for text in archive)
    posts = [post_of(800, own, archive, rng) for _ in range(POSTS)]
    long_posts = [post_of(8000, own, archive, rng) for _ in range(POSTS // 6)]
    yield Figure("share found, of 0.2 copied", median(large.find_reuse(p).others for p in posts), 0.21, 0.19)

    at_small, at_large = check_seconds(small, posts), check_seconds(large, posts)
    peer = rapidfuzz_seconds(posts[0], archive) * count / SMALL
    yield Figure(f"check at {SMALL:,} texts, CPU ms", 1000 * at_small)
    yield Figure(f"check at {count:,} texts, CPU ms", 1000 * at_large)
    yield Figure("check, times slower in the large library", at_large / at_small, at_most=3)
    yield Figure(f"rapidfuzz sentence against sentence, scaled from {SMALL:,} texts, CPU ms", 1000 * peer)
    yield Figure("check, times faster than rapidfuzz", peer / at_large, at_least=50)
    yield Figure(
        "8,000 characters, times the cost of 800", check_seconds(large, long_posts) / at_large, at_most=15
    )

    (post := folder / "post.txt").write_text(long_posts[0], encoding="utf-8")
    command = [*FENGYUN, "check", str(post), "--kind", "杀帖", "--library", str(large.path)]
    yield Figure("check of 8,000 characters, private MB", private_megabytes(command), at_most=200)

    drone = "啊" * 8000
    large.add(Source(text=drone * 10))
    for name, work in (
        ("post and library text", partial(large.find_reuse, drone)),
        ("source", partial(search, long_posts[0], sources=[Source(text=drone * 10)])),
    ):
        yield Figure(
            f"one repeated character as {name}, times 800 characters", cpu_seconds(work, 2) / at_large, 15
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--texts", type=int, default=100_000, help="the targets are set for the default")
    count = max(SMALL, parser.parse_args().texts)
    with tempfile.TemporaryDirectory() as scratch:
        figures = [*import_figures(Path(scratch), count), *check_figures(Path(scratch), count)]
    report(figures)


if __name__ == "__main__":
    main()
