"""The stretches of texts that are worth aligning with part of a post."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from textkit.reuse.index.collection import Collection
from textkit.reuse.index.inventory import BLOCK, slots_of
from textkit.reuse.index.segment import Segment
from textkit.reuse.index.syllables import Codes
from textkit.reuse.rewrites.clauses import KEPT_BY_REWORDING

# So few texts with so few characters are read whole: what an accuser supplies, or a young library.
MOST_READ_WHOLE, MOST_TEXTS_READ_WHOLE = 40_000, 40
# Elsewhere, each piece of the post is set beside the few places that hold most of its rarer characters.
PIECE, STEP, PLACES_A_PIECE = 400, 250, 10
COMMONEST = 0.55  # the share of blocks that a character may be in, and still be looked for


class Stretch(NamedTuple):
    """`start` and `end` count the text's Han characters, and `end` may lie beyond them."""

    collection: int
    row: int
    start: int
    end: int


def nearest(codes: Codes, collections: Sequence[Collection]) -> Iterator[Stretch]:
    for number, collection in enumerate(collections):
        segments = collection.segments
        rows = [int(row) for segment in segments for row in segment.rows[: MOST_TEXTS_READ_WHOLE + 1]]
        if len(rows) <= MOST_TEXTS_READ_WHOLE and sum(s.han for s in segments) <= MOST_READ_WHOLE:
            yield from (Stretch(number, row, 0, MOST_READ_WHOLE) for row in rows)
        else:
            yield from _joined(sorted(Stretch(number, *found) for found in _likest(codes, segments)))


def _likest(codes: Codes, segments: Sequence[Segment]) -> Iterator[tuple[int, int, int]]:
    blocks = sum(segment.inventory.blocks for segment in segments)
    shares = (np.sum([segment.inventory.holders for segment in segments], axis=0) + 1) / blocks
    for start in range(0, max(1, len(codes) - PIECE + STEP), STEP):
        slots = np.unique(slots_of(codes[start : start + PIECE]))
        slots = slots[shares[slots].argsort(kind="stable")]
        slots = slots[shares[slots] <= COMMONEST]
        # How much likelier the source is to hold a slot, rather than lack it, than any other place is.
        odds = KEPT_BY_REWORDING / (1 - KEPT_BY_REWORDING)
        weights = np.log2(1 + odds / shares[slots]).astype(np.float32)
        best = [
            (score, number, block)
            for number, segment in enumerate(segments)
            for block, score in zip(
                *(found.tolist() for found in segment.likest(slots, weights)), strict=True
            )
        ]
        for _, number, block in sorted(best, reverse=True)[:PLACES_A_PIECE]:
            yield from _texts_at(segments[number], block * BLOCK, (block + 2) * BLOCK)


def _texts_at(segment: Segment, start: int, end: int) -> Iterator[tuple[int, int, int]]:
    """With a margin, since the passage may go on either way."""
    place = start
    while place < min(end, segment.han):
        row, first, place = segment.locate(place)
        yield row, max(0, start - first - PIECE), end - first + PIECE


def _joined(stretches: list[Stretch]) -> list[Stretch]:
    joined: list[Stretch] = []
    for stretch in stretches:
        if joined and joined[-1][:2] == stretch[:2] and stretch.start <= joined[-1].end:
            joined[-1] = joined[-1]._replace(end=max(stretch.end, joined[-1].end))
        else:
            joined.append(stretch)
    return joined
