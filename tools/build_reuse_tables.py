"""Build the tables of the reuse search: corpora/pinyin.tsv, corpora/idioms.txt and models/surprise.npz.

python -m tools.build_reuse_tables STYLE_FOLDER, where the folder holds prose.train.jsonl and
verse.train.jsonl (`author`, `text`). Run it again whenever corpora/fold.tsv or variants.txt changes.
"""

import argparse
import json
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pypinyin import lazy_pinyin
from pypinyin.constants import PHRASES_DICT, PINYIN_DICT

from textkit.reuse.matching.character_model import STEPS_PER_BIT
from textkit.reuse.sources.chinese_poetry import classics_in_archive
from textkit.reuse.spelling import unified
from textkit.text.han import HAN_RUN, han_only, is_han
from tools.packages import ROOT
from tools.poetry_corpus import CHINESE_POETRY

MAXIMS = "package/dist/mengxue/zengguangxianwen.json"
FEWEST_AUTHORS = 3
FEWEST_IN_CLASSICS = 12
DISCOUNT = 0.75
CLAUSE_START = "\0"
UNLISTED = "\1"

Writing = list[tuple[str, str]]  # author, folded text


def write_lines(name: str, header: str, lines: Iterable[str]) -> None:
    text = "\n".join([f"# {header} See SOURCES.md.", *lines, ""])
    (ROOT / "corpora" / name).write_text(text, encoding="utf-8", newline="\n")


def build_pinyin() -> None:
    by_syllable = defaultdict(list)
    for character in map(chr, sorted(PINYIN_DICT)):
        if is_han(character) and unified(character) == character:
            by_syllable[lazy_pinyin(character)[0]].append(character)
    rows = (f"{syllable}\t{''.join(characters)}" for syllable, characters in sorted(by_syllable.items()))
    write_lines("pinyin.tsv", "Toneless syllable, characters mostly read so. From pypinyin.", rows)


def maxims() -> Iterator[str]:
    with tarfile.open(CHINESE_POETRY.archive()) as archive:
        file = archive.extractfile(MAXIMS)
        assert file is not None
        book = json.load(file)
    for chapter in book["content"]:
        for paragraph in chapter["paragraphs"]:
            yield from HAN_RUN.findall(unified(paragraph))


def build_idioms(classics: Writing) -> None:
    entries = map(str.split, files("jieba").joinpath("dict.txt").read_text(encoding="utf-8").splitlines())
    phrases = {word for word, _, tag in entries if tag in ("i", "l")}
    phrases |= {phrase for phrase in PHRASES_DICT if len(phrase) >= 6}
    phrases = {unified(phrase) for phrase in phrases if han_only(phrase) == phrase} | set(maxims())
    # The dictionaries also list famous lines of verse, and to use one of those is to quote.
    lines = {line for _, text in classics for line in HAN_RUN.findall(text) if len(line) >= 5}
    kept = (p for p in phrases if len(p) >= 4 and not {p, p[:5], p[:7], p[-5:], p[-7:]} & lines)
    write_lines("idioms.txt", "Idioms and set phrases. From jieba, pypinyin and 增广贤文.", sorted(kept))


def pairs_of(text: str) -> Iterator[str]:
    for clause in HAN_RUN.findall(text):
        yield from map(str.__add__, CLAUSE_START + clause, clause)


def shared_pairs(writing: Writing, fewest: int) -> tuple[Counter[str], set[str]]:
    """How often each pair occurs, and the pairs that are common enough, among enough authors, to ship."""
    by_author = defaultdict(list)
    for author, text in writing:
        by_author[author].append(text)
    counts, authors = Counter[str](), Counter[str]()
    for texts in by_author.values():
        own = Counter(pairs_of(" ".join(texts)))
        counts.update(own)
        authors.update(own.keys())
    return counts, {p for p, n in counts.items() if n >= fewest and authors[p] >= FEWEST_AUTHORS}


def steps(probabilities: Iterable[float]) -> NDArray[np.uint8]:
    bits = -np.log2(np.fromiter(probabilities, float))
    return np.asarray(np.clip(np.rint(bits * STEPS_PER_BIT), 0, 255), np.uint8)


def bigram_model(counts: Counter[str], kept: set[str], alphabet: list[str]) -> dict[str, NDArray[np.generic]]:
    """Absolute discounting, interpolated with single characters, which also get the dropped pairs' mass."""
    number = {character: n for n, character in enumerate(alphabet)}
    singles, contexts, held = Counter[str](), Counter[str](), defaultdict[str, float](float)
    for pair, count in counts.items():
        singles[pair[1]] += count
        contexts[pair[0]] += count
        held[pair[0]] += count - DISCOUNT if pair in kept else 0
    total = singles.total()
    alone = {character: (singles[character] + 1) / total for character in alphabet}
    spare = {c: 1 - held[c] / contexts[c] if contexts[c] else 1 for c in alphabet}
    pairs = sorted(kept)
    return {
        "alone": steps(alone.values()),
        "backoff": steps(spare.values()),
        "followers": np.bincount([number[pair[0]] for pair in pairs], minlength=len(alphabet)),
        "second": np.array([number[pair[1]] for pair in pairs], np.uint16),
        "paired": steps((counts[p] - DISCOUNT) / contexts[p[0]] + spare[p[0]] * alone[p[1]] for p in pairs),
    }


def build_surprise(modern: Writing, classics: Writing) -> None:
    counted = {
        "modern": shared_pairs(modern, FEWEST_AUTHORS),
        "classical": shared_pairs(classics, FEWEST_IN_CLASSICS),
    }
    seen = {character for _, kept in counted.values() for pair in kept for character in pair}
    alphabet = sorted(seen | {CLAUSE_START, UNLISTED})
    arrays = {
        f"{register}_{name}": array
        for register, (counts, kept) in counted.items()
        for name, array in bigram_model(counts, kept, alphabet).items()
    }
    (ROOT / "models").mkdir(exist_ok=True)
    codes = np.array([ord(character) for character in alphabet], np.uint32)
    np.savez_compressed(ROOT / "models/surprise.npz", allow_pickle=False, alphabet=codes, **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("style_folder", type=Path)
    folder = parser.parse_args().style_folder
    modern = [
        (row["author"], unified(row["text"]))
        for name in ("prose.train.jsonl", "verse.train.jsonl")
        for row in map(json.loads, (folder / name).read_bytes().splitlines())
    ]
    with CHINESE_POETRY.archive().open("rb") as archive:
        poems = classics_in_archive(archive, CHINESE_POETRY.name)
        classics = [(poem.author or "", unified(poem.text)) for poem in poems]
    build_pinyin()
    build_idioms(classics)
    build_surprise(modern, classics)


if __name__ == "__main__":
    main()
