"""Taking posts apart, measured on real texts: what the body loses, the genre, and the signs' false alarms.

    python -m benchmarks.posts --prose A.jsonl --free-verse B.jsonl --shi C.jsonl --ci D.jsonl

Each line of a file has a `text` (or `simplified`) that is all body. It is parsed bare, and again under a
header and a title, with a sign-off below.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.measure import Figure, report
from textkit import count, parse_post
from textkit.referee.checks.content import NOTABLE_FIGURES, NOTABLE_MANNER
from textkit.referee.rules.load import load_rules
from textkit.referee.signs.language import figure_signs, foreign_signs
from textkit.referee.signs.manner import argument_signs, chatter_signs, exposition_signs
from textkit.text.genre import GENRE_LABELS

FRAME = "第二轮杀帖：彩带帖杀青禾FY\n\n《无题》\n\n{}\n\n（全文完）"
FIELDS = ("杀帖", 2, "彩带", ("青禾",), "无题")


def texts_in(paths: Sequence[Path]) -> list[str]:
    lines = (line for path in paths for line in path.read_text(encoding="utf-8").split("\n") if line)
    return [row.get("text") or row["simplified"] for row in map(json.loads, lines)]


def parsing(genre: str, texts: Sequence[str]) -> Iterator[Figure]:
    sizes = [count(text).han for text in texts]
    bare = [parse_post(text) for text in texts]
    framed = [parse_post(FRAME.format(text), codenames=["彩带"]) for text in texts]
    name = f"{len(texts)} texts of {genre}"
    for form, posts in (("bare", bare), ("framed", framed)):
        whole = fmean(count(post.body).han == size for post, size in zip(posts, sizes, strict=True))
        yield Figure(f"{name}, {form}: share with the body's count exact", whole, at_least=0.97)
        kept = sum(count(post.body).han for post in posts) / sum(sizes)
        yield Figure(f"{name}, {form}: characters lost in 1,000", 1000 * (1 - kept), at_most=2)
    right = fmean(post.genre == genre for post in framed)
    yield Figure(f"{name}: share with the genre right", right, at_least=0.95)
    silent = fmean(genre not in (post.genre, post.rival_genre) for post in framed)
    yield Figure(f"{name}: share with the genre wrong and no doubt shown", silent, at_most=0.03)
    invented = sum(bool(post.kind or post.codename or post.target) for post in bare)
    yield Figure(f"{name}, bare: given a kind, codename or target", invented, at_most=0)
    misread = sum((p.kind, p.round, p.codename, p.targets, p.title) != FIELDS for p in framed)
    yield Figure(f"{name}, framed: header misread", misread, at_most=0)


def alarms(texts: Sequence[str]) -> Iterator[Figure]:
    """Published prose holds some real argument and exposition, so for those two this is an upper bound."""
    language = load_rules("standard").kill.language
    assert language is not None
    signs = {
        "a foreign language": (foreign_signs, language.review_above / 100),
        "figures": (figure_signs, NOTABLE_FIGURES),
        "argument": (argument_signs, NOTABLE_MANNER),
        "exposition": (exposition_signs, NOTABLE_MANNER),
        "chatter": (chatter_signs, NOTABLE_MANNER),
    }
    for name, (measure, threshold) in signs.items():
        flagged = fmean(measure(text).score >= threshold for text in texts)
        yield Figure(f"{len(texts)} texts of prose: share flagged for {name}", flagged, at_most=0.02)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for genre in GENRE_LABELS:
        parser.add_argument(f"--{genre.replace('_', '-')}", type=Path, nargs="+", default=[])
    texts = {genre: texts_in(paths) for genre, paths in vars(parser.parse_args()).items() if paths}
    if not texts:
        parser.error("give at least one file of texts")
    figures = [figure for genre, found in texts.items() for figure in parsing(genre, found)]
    report([*figures, *(alarms(texts["prose"]) if "prose" in texts else ())])


if __name__ == "__main__":
    main()
