"""Padding, declared quotation and signatures on real texts: false alarms, and cheats made from them.

    python -m benchmarks.rulings --prose A.jsonl --free-verse B.jsonl --poems C.jsonl D.jsonl

Each line of a file has a `text` (or `simplified`) that is all body; rows with a `disguise` count only if it
begins with "none". The classics are measured by the search's own benchmark.
"""

import argparse
import json
import random
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.measure import Figure, report
from textkit import count, parse_post
from textkit.referee.circumstances import Circumstances
from textkit.referee.judge import rule_on
from textkit.referee.rules.load import load_rules
from textkit.referee.ruling import Ruling
from textkit.text.han import han_offsets

HEADER = "【第二轮杀帖】代号：彩带 杀：青禾FY\n《无题》\n\n"
MOST_TEXTS = 1500
CHEATS_TRIED = 60


def texts_in(paths: Sequence[Path]) -> list[str]:
    lines = (line for path in paths for line in path.read_text(encoding="utf-8").split("\n") if line)
    rows = (row for row in map(json.loads, lines) if row.get("disguise", "none").startswith("none"))
    texts = [row.get("text") or row["simplified"] for row in rows]
    return random.Random(0).sample(texts, min(len(texts), MOST_TEXTS))


def ruled(body: str, rules: str) -> Ruling:
    rule_set = load_rules(rules)
    return rule_on(parse_post(HEADER + body, rules=rule_set), rule_set, Circumstances())


def opening(text: str, han: int) -> str:
    return text[: han_offsets(text)[:han][-1] + 1] + "。"


def is_padded(ruling: Ruling) -> bool:
    return any(f.rule == "length" and f.status != "pass" and "除去重复" in f.message for f in ruling.findings)


def false_alarms(
    name: str, texts: Sequence[str], rules: str, most: float | None, *, may_quote: bool = False
) -> Iterator[Figure]:
    """`may_quote`: some of the texts really do quote more than the limit, so that share has no target."""
    rulings = [ruled(text, rules) for text in texts]
    name = f"{len(texts)} {name}, {rules}"
    yield Figure(f"{name}: share held up for padding", fmean(map(is_padded, rulings)), at_most=most)
    for rule in ("quotation", "anonymity"):
        bound = None if may_quote and rule == "quotation" else most
        raised = fmean(any(finding.rule == rule for finding in ruling.findings) for ruling in rulings)
        yield Figure(f"{name}: share held up for {rule}", raised, at_most=bound)
    whole = fmean(r.counts.han == count(text).han for r, text in zip(rulings, texts, strict=True))
    yield Figure(f"{name}: share with the whole text counted", whole)


def _changed(text: str, rng: random.Random) -> str:
    return re.sub(r"\w", lambda c: rng.choice("的了是在有风雨山水") if rng.random() < 0.15 else c[0], text)


def _shuffled(text: str, rng: random.Random) -> str:
    clauses = re.findall(r"\w+\W*", text)
    return "".join(rng.sample(clauses, len(clauses)))


CHEATS: dict[str, Callable[[str, random.Random], str]] = {
    "as it is": lambda text, _: text,
    "with one character in seven changed": _changed,
    "with its clauses shuffled": _shuffled,
    "backwards": lambda text, _: text[::-1],
}


def cheats(texts: Sequence[str]) -> Iterator[Figure]:
    rng = random.Random(0)
    long = [text for text in texts if count(text).han >= 800][:CHEATS_TRIED]
    for name, disguise in CHEATS.items():
        bodies = (f"{opening(text, 600)}\n{disguise(opening(text, 240), rng)}" for text in long)
        caught = fmean(is_padded(ruled(body, "standard")) for body in bodies)
        yield Figure(f"600 characters, and 240 of them again {name}: share caught", caught, at_least=0.95)


def framed(poems: Sequence[str], prose: Sequence[str]) -> Iterator[Figure]:
    """Real poems under or above a paragraph of real prose."""
    paragraphs = [line.strip() for text in prose for line in text.split("\n") if 40 <= count(line).han <= 200]
    pairs = list(zip([poem for poem in poems if count(poem).han >= 55][:300], paragraphs, strict=False))
    for name, frame in (("preface", "{1}\n\n{0}"), ("afterword", "{0}\n\n{1}")):
        bodies = (parse_post(HEADER + frame.format(*pair), rules="poetry").body for pair in pairs)
        right = fmean(count(body) == count(poem) for body, (poem, _) in zip(bodies, pairs, strict=True))
        yield Figure(f"{len(pairs)} poems with an unlabelled {name}: share read exactly", right, at_least=0.9)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("prose", "free-verse", "poems"):
        parser.add_argument(f"--{name}", type=Path, nargs="+", required=True)
    prose, free_verse, poems = map(texts_in, vars(parser.parse_args()).values())
    at_the_limit = [opening(text, 800) for text in prose if count(text).han >= 800]
    report(
        [
            *false_alarms("prose posts", prose, "standard", 0),
            *false_alarms("prose posts", prose, "poetry", 0, may_quote=True),
            *false_alarms("prose posts cut to 800", at_the_limit, "standard", 0.01, may_quote=True),
            *false_alarms("poems in free verse", free_verse, "poetry", 0.01),
            *false_alarms("modern 诗词", poems, "poetry", 0.01),
            *cheats(prose),
            *framed(poems, prose),
        ]
    )


if __name__ == "__main__":
    main()
