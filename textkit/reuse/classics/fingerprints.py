"""The files in corpora/classics, which say whose a line is without holding its text.

A browser fetches each file when it is first opened, so only the first is needed until something is found:

    filter.gz      works, famous works, the size of each bucket of keys; then one byte of each key's hash
    keys-NN.bin    for each key, in the same order, three bytes: more of its hash, and its work's number
    works-NNN.gz   for each work, its writer and title; then for each, its sketch

A key is the sound of the five characters with which a line starts. A famous work also has keys for each of
its lines with one character blanked. A sketch has one hexadecimal digit for each character, too little to
read it by and enough to compare it with.
"""

import gzip
import re
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import blake2b
from itertools import accumulate
from typing import NamedTuple

from textkit.resources import CORPORA

FOLDER = CORPORA / "classics"
FILTER_FILE, KEYS_FILE, WORKS_FILE = "filter.gz", "keys-{:02}.bin", "works-{:03}.gz"
HEADER = struct.Struct("<II")
BUCKETS = 1 << 20
WORK_BITS, KEY_BYTES = 17, 3
KEYS_A_FILE, WORKS_A_FILE = 16_384, 1024
KEY_LENGTH, LONGEST_BLANKED = 5, 9
# What ends a line in a sketch. A worn line is an idiom or everyday speech, which anybody may write.
PLAIN, WORN = " ", ","
_BLOCK = 128
_LINE = re.compile(f"([0-9a-f]+)([{PLAIN}{WORN}])")


class KeyHash(NamedTuple):
    bucket: int
    tag: int
    check: int


def hash_of(key: str) -> KeyHash:
    bits = int.from_bytes(blake2b(key.encode(), digest_size=5).digest())
    return KeyHash(bits % BUCKETS, bits >> 20 & 0xFF, bits >> 28 & 0x7F)


def blanked_keys(sounds: str) -> Iterator[str]:
    """Of a whole line. A change beyond its first five characters leaves the plain key as it was."""
    if KEY_LENGTH <= len(sounds) <= LONGEST_BLANKED:
        yield from (f"{sounds[:place]}_{sounds[place + 1 :]}" for place in range(KEY_LENGTH))


@cache
def _digit(character: str) -> str:
    return f"{zlib.crc32(character.encode()) % 65_521 % 16:x}"


def sketch_of(characters: str) -> str:
    return "".join(map(_digit, characters))


class SketchedLine(NamedTuple):
    start: int
    sketch: str
    worn: bool


@dataclass(frozen=True, eq=False)
class Work:
    """Works are numbered with the best known first."""

    number: int
    author: str
    title: str
    famous: bool
    lines: tuple[SketchedLine, ...]


class _Filter:
    def __init__(self) -> None:
        content = gzip.decompress((FOLDER / FILTER_FILE).read_bytes())
        self.works, self.famous = HEADER.unpack_from(content)
        self._sizes = content[HEADER.size : HEADER.size + BUCKETS]
        self._tags = content[HEADER.size + BUCKETS :]
        blocks = (sum(self._sizes[start : start + _BLOCK]) for start in range(0, BUCKETS, _BLOCK))
        self._firsts = list(accumulate(blocks, initial=0))

    def places(self, bucket: int, tag: int) -> list[int]:
        """Of the keys that may be this one. About one in 250 of the keys that are not here gets any."""
        block, within = divmod(bucket, _BLOCK)
        first = self._firsts[block] + sum(self._sizes[bucket - within : bucket])
        return [place for place in range(first, first + self._sizes[bucket]) if self._tags[place] == tag]


_filter = cache(_Filter)


@cache
def _keys(file: int) -> bytes:
    return (FOLDER / KEYS_FILE.format(file)).read_bytes()


@cache
def _works(file: int) -> list[bytes]:
    return gzip.decompress((FOLDER / WORKS_FILE.format(file)).read_bytes()).split(b"\n")


@lru_cache(maxsize=1024)
def _work(number: int) -> Work:
    file, place = divmod(number, WORKS_A_FILE)
    rows = _works(file)
    author, title = rows[place].decode().split("\t")
    lines = _LINE.findall(rows[len(rows) // 2 + place].decode())
    starts = accumulate((len(sketch) for sketch, _ in lines), initial=0)
    sketched = (
        SketchedLine(at, sketch, end == WORN) for at, (sketch, end) in zip(starts, lines, strict=False)
    )
    return Work(number, author, title, number < _filter().famous, tuple(sketched))


def works_with(key: str) -> Iterator[Work]:
    bucket, tag, check = hash_of(key)
    for place in _filter().places(bucket, tag):
        file, within = divmod(place, KEYS_A_FILE)
        entry = int.from_bytes(_keys(file)[within * KEY_BYTES : (within + 1) * KEY_BYTES])
        if entry >> WORK_BITS == check:
            yield _work(entry % (1 << WORK_BITS))


def work_count() -> int:
    return int(_filter().works)
