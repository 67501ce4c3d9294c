"""Which characters each block of a segment's text holds. A rewrite keeps these when it keeps no phrase.

An inventory is an array of 32-bit words:

    head    CRC of the rest of the head; per slot, how many blocks hold it; per slot, its row's CRC;
            per block, how many slots it holds
    rows    per slot, a bit for each block

Characters share slots by hash. As in the rest of a segment, only what is read is verified.
"""

import zlib

import numpy as np
from numpy.typing import NDArray

from textkit.reuse.index.syllables import Codes

BLOCK = 256
SLOT_BITS = 11
SLOTS = 1 << SLOT_BITS
SIFTING_SLOTS, SIFTED = 96, 64

Likest = tuple[NDArray[np.intp], NDArray[np.float32]]


def slots_of(codes: Codes) -> NDArray[np.intp]:
    return (codes * np.uint32(0x9E3779B1) >> np.uint32(32 - SLOT_BITS)).astype(np.intp)


def _shape(han: int) -> tuple[int, int]:
    """The blocks, and the words of a row. An empty block ends them, so that there is a pair."""
    blocks = han // BLOCK + 2
    return blocks, -(-blocks // 32)


def inventory_size(han: int) -> int:
    blocks, width = _shape(han)
    return 1 + 2 * SLOTS + blocks + SLOTS * width


def build_inventory(codes: Codes) -> Codes:
    blocks, width = _shape(len(codes))
    held = np.zeros((32 * width, SLOTS), bool)
    for block in range(blocks):
        held[block, slots_of(codes[block * BLOCK : (block + 1) * BLOCK])] = True
    rows = np.ascontiguousarray(np.packbits(held, axis=0).T)
    checks = np.array([zlib.crc32(row.data) for row in rows], np.uint32)
    head = np.concatenate(
        [held.sum(axis=0), checks, held[:blocks].sum(axis=1)], dtype="<u4", casting="unsafe"
    )
    return np.concatenate([np.array([zlib.crc32(head.data)], "<u4"), head, rows.view("<u4").ravel()])


class Inventory:
    """Raises ValueError where it is damaged."""

    def __init__(self, words: Codes, han: int) -> None:
        self.blocks, width = _shape(han)
        head, rows = np.split(words[1:], [2 * SLOTS + self.blocks])
        if zlib.crc32(head.data) != words[0]:
            raise ValueError("head")
        self.holders, self._checks, variety = np.split(head, [SLOTS, 2 * SLOTS])
        self._spread = np.sqrt(variety[:-1] + variety[1:] + BLOCK // 8, dtype=np.float32)
        self._rows = rows.reshape(SLOTS, width).view(np.uint8)
        self._verified = np.zeros(SLOTS, bool)

    def likest(self, slots: NDArray[np.intp], weights: NDArray[np.float32]) -> Likest:
        """The blocks that, each with the next, hold most weight of the slots, against their variety.

        `slots` come rarest first. The first few choose the blocks that are weighed at all.
        """
        self._verify(slots)
        # Eight blocks to a word are added at once. No count is large enough to carry into its neighbour.
        lanes = np.unpackbits(self._rows[slots[:SIFTING_SLOTS]], axis=1).view(np.uint64)
        counts = lanes.sum(axis=0).view(np.uint8)[: self.blocks]
        rough = (counts[:-1] + counts[1:]) / self._spread
        last = min(SIFTED, len(rough)) - 1
        blocks = np.argpartition(-rough, last)[: last + 1]
        first, second = (
            self._rows[slots[:, None], b >> 3] << (b & 7).astype(np.uint8) for b in (blocks, blocks + 1)
        )
        return blocks, weights @ ((first | second) >> 7).astype(np.float32) / self._spread[blocks]

    def _verify(self, slots: NDArray[np.intp]) -> None:
        for slot in slots[~self._verified[slots]].tolist():
            if zlib.crc32(self._rows[slot].data) != self._checks[slot]:
                raise ValueError("row")
            self._verified[slot] = True
