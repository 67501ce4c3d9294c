"""One piece of the index: where each seed, four syllables in a row, occurs in some texts.

A segment is one array of little-endian 32-bit words, the same in memory and on disk:

    header    CRC of the rest of the head, format, fingerprint of the sounds, texts, bits of a place
    rows      each text's row in its collection
    starts    each text's first place, and one past the last
    buckets   per bucket, its first entry and a checksum; then one past the last entry
    entries   the low bits of a seed's hash above its place. The high bits are the bucket
    inventory which characters are where; see inventory.py

Every lookup verifies the buckets that it reads, so damage that could change an answer is noticed without
reading the whole file.

In a browser numpy's default integer has 32 bits, so hashes name their type, and counts are cast to `intp`.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from textkit.reuse.index.inventory import Inventory, Likest, build_inventory, inventory_size
from textkit.reuse.index.syllables import Codes, folded_han, tables

Integers = NDArray[np.int64]

FORMAT = 2
SEED = 4
SEGMENT_CHARACTERS = 6_000_000
HASH_BITS = 29
# A frequent seed keeps about this many places, drawn evenly, so that a text reposted a thousand times still
# keeps some of its seeds.
MOST_PLACES = 40
_HEADER = 5
_MIXER = 0x9E3779B97F4A7C15
_SMALL_MIXER = 0x9E3779B1


class DamagedSegmentError(Exception):
    """The segment of this name must be built again."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


def seed_hashes(sounds: Codes) -> NDArray[np.uint64]:
    hashes = np.zeros(max(0, len(sounds) - SEED + 1), np.uint64)
    for offset in range(SEED):
        hashes += sounds[offset : offset + len(hashes)]
        hashes *= np.uint64(_MIXER)
        hashes ^= hashes >> np.uint64(32)
    return hashes >> np.uint64(64 - HASH_BITS)


def in_batches(texts: Iterable[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    """Rows and their texts, a segment's worth at a time."""
    batch, size = [], 0
    for row, text in texts:
        batch.append((row, text))
        size += len(text)
        if size >= SEGMENT_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def build_segment(texts: Sequence[tuple[int, str]]) -> Codes:
    codes, starts = _characters(texts)
    inventory = build_inventory(codes)
    place_bits = max(8, int(starts[-1]).bit_length())
    keys = seed_hashes(tables().sound[codes]) << np.uint64(place_bits)
    del codes
    keys |= np.arange(len(keys), dtype=np.uint64)
    straddling = (starts[1:, None] - np.arange(1, SEED)).ravel()
    keys = np.delete(keys, straddling[(straddling >= 0) & (straddling < len(keys))])
    keys.sort()
    keys = _thinned(keys, place_bits)
    entries = keys.astype(np.uint32)
    sizes = np.bincount((keys >> np.uint64(32)).astype(np.intp), minlength=_bucket_count(place_bits))
    firsts = np.concatenate([[0], sizes.cumsum()])
    buckets = np.stack([firsts[:-1], _checksums(entries, sizes, np.arange(len(sizes)))], axis=1)
    rows = [row for row, _ in texts]
    head = np.array([FORMAT, tables().fingerprint, len(texts), place_bits, *rows, *starts], "<u4")
    parts = [np.array([zlib.crc32(head.tobytes())]), head, buckets.ravel(), firsts[-1:], entries, inventory]
    return np.concatenate(parts, dtype="<u4", casting="unsafe")


def _characters(texts: Sequence[tuple[int, str]]) -> tuple[Codes, Integers]:
    each = [folded_han(text) for _, text in texts]
    return np.concatenate(each), np.cumsum([0, *map(len, each)], dtype=np.int64)


def _bucket_count(place_bits: int) -> int:
    return 1 << (HASH_BITS + place_bits - 32)


def _thinned(keys: NDArray[np.uint64], place_bits: int) -> NDArray[np.uint64]:
    hashes = (keys >> np.uint64(place_bits)).astype(np.uint32)
    sizes = np.diff(np.flatnonzero(np.r_[True, hashes[1:] != hashes[:-1], True]))
    frequent = np.flatnonzero(np.repeat(sizes > MOST_PLACES, sizes))
    large = sizes[sizes > MOST_PLACES]
    lots = (keys[frequent] * np.uint64(_MIXER) >> np.uint64(33)).astype(np.int64)
    return np.delete(keys, frequent[lots % np.repeat(large, large) >= MOST_PLACES])


def _checksums(entries: Codes, sizes: Integers, buckets: Integers) -> Codes:
    """Never 0 for an empty bucket, so that a zeroed page does not pass for one."""
    sums = np.zeros(len(entries) + 1, np.uint32)
    np.cumsum(entries * np.uint32(_SMALL_MIXER) ^ entries >> 15, out=sums[1:])
    ends = sizes.cumsum()
    salt = (buckets + 1).astype(np.uint32) * np.uint32(_SMALL_MIXER) + sizes.astype(np.uint32)
    return np.asarray(sums[ends] - sums[ends - sizes] + salt, np.uint32)


class Segment:
    def __init__(self, name: str, words: Codes) -> None:
        self._name = name
        if len(words) < _HEADER:
            raise DamagedSegmentError(self._name)
        crc, version, fingerprint, texts, self._place_bits = words[:_HEADER].tolist()
        head_end = _HEADER + 2 * texts + 1
        if (version, fingerprint) != (FORMAT, tables().fingerprint) or crc != zlib.crc32(
            words[1:head_end].data
        ):
            raise DamagedSegmentError(self._name)
        self.rows = words[_HEADER : _HEADER + texts]
        self._starts = words[_HEADER + texts : head_end]
        self.han = int(self._starts[-1])
        buckets_end = head_end + 2 * _bucket_count(self._place_bits) + 1
        entries_end = len(words) - inventory_size(self.han)
        self._buckets, self._entries = words[head_end:buckets_end], words[buckets_end:entries_end]
        if entries_end < buckets_end or self._buckets[-1] != len(self._entries):
            raise DamagedSegmentError(self._name)
        with self._verified():
            self.inventory = Inventory(words[entries_end:], self.han)

    @contextmanager
    def _verified(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise DamagedSegmentError(self._name) from error

    def likest(self, slots: NDArray[np.intp], weights: NDArray[np.float32]) -> Likest:
        with self._verified():
            return self.inventory.likest(slots, weights)

    def find(self, hashes: NDArray[np.uint64]) -> tuple[Integers, Integers]:
        """Every occurrence of these seeds: which of them it is, and its place."""
        keys = hashes.astype(np.int64) << self._place_bits
        buckets = keys >> 32
        firsts, ends = (self._buckets[2 * buckets + offset].astype(np.int64) for offset in (0, 2))
        sizes = ends - firsts
        if ((sizes < 0) | (sizes > 100 * MOST_PLACES) | (ends > len(self._entries))).any():
            raise DamagedSegmentError(self._name)
        seeds = np.repeat(np.arange(len(keys)), sizes.astype(np.intp))
        entries = self._entries[np.arange(len(seeds)) + (ends - sizes.cumsum())[seeds]]
        if (_checksums(entries, sizes, buckets) != self._buckets[2 * buckets + 1]).any():
            raise DamagedSegmentError(self._name)
        places = entries ^ keys.astype(np.uint32)[seeds]
        found = places >> self._place_bits == 0
        return seeds[found], places[found].astype(np.int64)

    def locate(self, place: int) -> tuple[int, int, int]:
        """The row of the text that holds a place, and the places where that text starts and ends."""
        text = int(self._starts.searchsorted(np.uint32(place), "right")) - 1
        return int(self.rows[text]), int(self._starts[text]), int(self._starts[text + 1])
