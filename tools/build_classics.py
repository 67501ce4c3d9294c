"""Build corpora/classics, whose format is in textkit/reuse/classics/fingerprints.py.

python -m tools.build_classics. Run it again whenever fold.tsv, variants.txt or pinyin.tsv changes.
"""

import gzip
import json
import re
import shutil
import tarfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any, TypeVar

import numpy as np

from textkit.reuse.classics import fingerprints as files
from textkit.reuse.classics.fingerprints import KEY_LENGTH, blanked_keys, hash_of, sketch_of
from textkit.reuse.index.syllables import HanText
from textkit.reuse.matching.character_model import bits_by_register, idiom_spans
from textkit.reuse.results import Source
from textkit.reuse.sources.chinese_poetry import classics_in_book
from textkit.reuse.spelling import by_sound, unified
from textkit.text.fold import fold
from textkit.text.han import HAN_RUN
from tools.poetry_corpus import CHINESE_POETRY

# In order of precedence, where two have the same poem. The anthologies have the wording that people know.
ANTHOLOGIES = (
    "mengxue/tangshisanbaishou|shuimotangshi/shuimotangshi|mengxue/qianjiashi|quantangshi/唐诗三百首",
    "songci/宋词三百首|wudaishici/nantang/poetrys|nalanxingde/纳兰性德诗集|caocaoshiji/caocao",
)
OLDEST = "shijing/shijing|chuci/chuci"
ESSAYS = "mengxue/guwenguanzhi"
TANG = r"quantangshi/(poet\.tang\.\d+|唐诗补录)|wudaishici/huajianji/huajianji-\w-juan"
SONG_CI, SONG_SHI, YUAN = r"songci/ci\.song\.\w+", r"quantangshi/poet\.song\.\d+", "yuanqu/yuanqu"
SEARCH_COUNTS = r"rank/(poet|ci)/.*"
# All of 全宋诗 would treble the size, so those most found by a web search are taken.
SONG_SHI_TAKEN = 10_000
FAMOUS_OF_EACH = 600  # of Tang verse, Song 词 and Song 诗, beside the anthologies
MOST_WORKS_A_KEY = 4
LONGEST_TITLE = 24
# A line that the model of modern Chinese finds this likely is everyday speech.
WORN_BITS_A_CHARACTER = 8.0
_EDITORS_NOTE = re.compile(r"（[^（）]*）|\([^()]*\)|〖[^〖〗]*〗|[\[\]［］〔〕]")
_DYNASTY = re.compile(r"^.*[：:]")

Books = dict[str, bytes]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Classic:
    author: str
    title: str
    lines: tuple[str, ...]
    famous: bool


def batched(items: list[Item], size: int) -> Iterator[list[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def read_books() -> Books:
    patterns = (*ANTHOLOGIES, OLDEST, ESSAYS, TANG, SONG_CI, SONG_SHI, YUAN, SEARCH_COUNTS)
    wanted = re.compile(rf"package/dist/({'|'.join(patterns)})\.json")
    with tarfile.open(CHINESE_POETRY.archive(), "r|gz") as archive:
        return {
            name[1]: file.read()
            for member in archive
            if (name := wanted.fullmatch(member.name)) and (file := archive.extractfile(member))
        }


def named(books: Books, pattern: str) -> list[str]:
    """In the order of the pattern's alternatives, then of the volumes."""
    names = [name for name in books if re.fullmatch(pattern, name)]
    return sorted(names, key=lambda name: (max(0, pattern.find(name)), len(name), name))


def poems_in(books: Books, pattern: str) -> list[Source]:
    return [poem for name in named(books, pattern) for poem in classics_in_book(books[name], f"{name}.json")]


def essays_in(books: Books) -> Iterator[Source]:
    for volume in json.loads(books[ESSAYS])["content"]:
        for essay in volume["content"]:
            author = _DYNASTY.sub("", essay["author"])
            yield Source(author=author, text="\n".join(essay["paragraphs"]), title=essay["chapter"])


def best_known_first(books: Books, poems: list[Source]) -> list[Source]:
    """By the results that 360 Search had for poet and title, the only count that tracks fame at all."""
    records: Iterable[dict[str, Any]] = (r for n in named(books, SEARCH_COUNTS) for r in json.loads(books[n]))
    counts = {(r["author"], r.get("title") or r.get("rhythmic")): r["so360"] for r in records}
    # Loose couplets are all called 句, which any search finds.
    counts = {name: count for name, count in counts.items() if not re.match(r"句\b", name[1] or "")}
    return sorted(poems, key=lambda poem: -counts.get((poem.author, poem.title), 0))


def chosen(books: Books) -> list[Classic]:
    """The famous first. A work is dropped if its writer's earlier ones have all its lines."""
    tang, ci, shi = (poems_in(books, pattern) for pattern in (TANG, SONG_CI, SONG_SHI))
    ranked = [best_known_first(books, poems) for poems in (tang, ci, shi)]
    famous = [
        *(poem for pattern in ANTHOLOGIES for poem in poems_in(books, pattern)),
        *(poem for poems in ranked for poem in poems[:FAMOUS_OF_EACH]),
    ]
    taken = set(ranked[2][:SONG_SHI_TAKEN])
    others = [*poems_in(books, OLDEST), *essays_in(books), *tang, *ci, *filter(taken.__contains__, shi)]
    seen, classics = defaultdict[str, set[str]](set), []
    for number, poem in enumerate([*famous, *others, *poems_in(books, YUAN)]):
        author, lines = (
            fold(poem.author or "佚名"),
            HAN_RUN.findall(unified(_EDITORS_NOTE.sub("", poem.text))),
        )
        if sum(map(len, lines)) >= KEY_LENGTH and not seen[author].issuperset(lines):
            seen[author].update(lines)
            classics.append(Classic(author, title_of(poem), tuple(lines), number < len(famous)))
    return classics


def title_of(poem: Source) -> str:
    title = " ".join(fold(poem.title or "无题").split()).replace("《", "〈").replace("》", "〉")
    return title if len(title) <= LONGEST_TITLE else title[: LONGEST_TITLE - 1] + "…"


def keys_of(classic: Classic) -> Iterator[tuple[str, str]]:
    """Each with the line that it stands for. A short line needs none if a long one follows it."""
    sounds = by_sound("".join(classic.lines))
    edges = list(pairwise(accumulate(map(len, classic.lines), initial=0)))
    for (start, end), following in zip(edges, [*classic.lines[1:], ""], strict=True):
        if end - start >= KEY_LENGTH or (len(following) < KEY_LENGTH and start + KEY_LENGTH <= len(sounds)):
            line = sounds[start : max(end, start + KEY_LENGTH)]
            yield line[:KEY_LENGTH], line
        if classic.famous:
            yield from ((key, key) for key in blanked_keys(sounds[start:end]))


def write_keys(classics: list[Classic]) -> None:
    entries, uses, keyed = set(), Counter[str](), set()
    for number, classic in enumerate(classics):
        for key, line in keys_of(classic):
            if uses[key] < MOST_WORKS_A_KEY and (classic.author, line) not in keyed:
                uses[key] += 1
                keyed.add((classic.author, line))
                bucket, tag, check = hash_of(key)
                entries.add((bucket, tag, number, check))
    ordered = sorted(entries)
    sizes = np.bincount([bucket for bucket, *_ in ordered], minlength=files.BUCKETS).astype(np.uint8)
    header = files.HEADER.pack(len(classics), sum(classic.famous for classic in classics))
    tags = bytes(tag for _, tag, *_ in ordered)
    (files.FOLDER / files.FILTER_FILE).write_bytes(
        packed_noise(header + sizes.tobytes()) + packed_noise(tags)
    )
    for file, batch in enumerate(batched(ordered, files.KEYS_A_FILE)):
        words = ((check << files.WORK_BITS | number).to_bytes(files.KEY_BYTES) for *_, number, check in batch)
        (files.FOLDER / files.KEYS_FILE.format(file)).write_bytes(b"".join(words))


def packed_noise(content: bytes) -> bytes:
    """A gzip member. Hashes repeat nothing, so looking for repeats would only make it larger."""
    packer = zlib.compressobj(9, wbits=31, memLevel=9, strategy=zlib.Z_HUFFMAN_ONLY)
    return packer.compress(content) + packer.flush()


def sketches(classics: list[Classic]) -> Iterator[str]:
    lines = [line for classic in classics for line in classic.lines]
    text = HanText(" ".join(lines))
    starts = list(accumulate(map(len, lines), initial=0))[:-1]
    bits = iter(np.add.reduceat(bits_by_register(text, 0, len(text))[0], starts))
    for classic in classics:
        worn = [is_worn(line, next(bits), famous=classic.famous) for line in classic.lines]
        ends = (files.WORN if each else files.PLAIN for each in worn)
        yield "".join(sketch_of(line) + end for line, end in zip(classic.lines, ends, strict=True))


def is_worn(line: str, modern_bits: float, *, famous: bool) -> bool:
    """A famous line is common in modern writing because it is quoted."""
    is_idiom = any(end - start >= len(line) - 1 for start, end in idiom_spans(line))
    if len(line) < KEY_LENGTH:
        return is_idiom
    return not famous and (is_idiom or modern_bits < WORN_BITS_A_CHARACTER * len(line))


def write_works(classics: list[Classic]) -> None:
    for file, batch in enumerate(batched(classics, files.WORKS_A_FILE)):
        names = "".join(f"{classic.author}\t{classic.title}\n" for classic in batch)
        content = gzip.compress(names.encode(), mtime=0) + packed_noise("\n".join(sketches(batch)).encode())
        (files.FOLDER / files.WORKS_FILE.format(file)).write_bytes(content)


def main() -> None:
    classics = chosen(read_books())
    if len(classics) > 1 << files.WORK_BITS:
        raise SystemExit(f"{len(classics)} works cannot be numbered in {files.WORK_BITS} bits")
    shutil.rmtree(files.FOLDER, ignore_errors=True)
    files.FOLDER.mkdir()
    write_keys(classics)
    write_works(classics)
    size = sum(file.stat().st_size for file in files.FOLDER.iterdir())
    print(f"{len(classics):,} works, {sum(c.famous for c in classics):,} of them famous, in {size:,} bytes")


if __name__ == "__main__":
    main()
