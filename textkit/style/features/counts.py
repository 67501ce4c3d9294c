"""How often a text shows each feature, in its posts and in its chat."""

from dataclasses import dataclass

import numpy as np

from textkit.style.features.views import Floats, Ints, Mask
from textkit.style.results import Track

_LONGEST_CHAT = 199
# Features are counted in blocks of about this many Han characters, so that a burst counts for little.
BLOCK_HAN: dict[Track, int] = {"prose": 400, "free_verse": 300, "classical": 112}
_IN_BLOCK_POWER = np.float32(0.45)
_BLOCK_BITS = 16


def is_chat(han: int, track: Track) -> bool:
    """Short prose is taken for chat, which is a register of its own."""
    return track == "prose" and han <= _LONGEST_CHAT


@dataclass(frozen=True, eq=False)
class Counts:
    """For each of the sorted `keys`, its damped counts. `folded` is the text, in simplified script."""

    folded: str
    keys: Ints
    in_posts: Floats
    in_chat: Floats
    han: int
    chat_han: int

    @staticmethod
    def tally(folded: str, keys: Ints, places: Ints, chat: Mask, track: Track) -> "Counts":
        """`places` count the Han characters before each occurrence; `chat` has a flag for each of those."""
        blocks = np.zeros(len(chat), np.int64)
        for register, own in enumerate((~chat, chat)):
            if size := int(own.sum()):
                rows = max(1, round(size / BLOCK_HAN[track]))
                blocks[own] = np.arange(size, dtype=np.int64) * rows // size * 2 + register
        cells, times = runs(np.sort(keys << _BLOCK_BITS | np.append(blocks, blocks[-1])[places]))
        distinct, sizes = runs(cells >> _BLOCK_BITS)
        columns = np.repeat(np.arange(len(distinct)), sizes)
        damped = times.astype(np.float32) ** _IN_BLOCK_POWER
        in_chat = damped * (cells & 1).astype(np.float32)
        sums = (np.bincount(columns, each).astype(np.float32) for each in (damped - in_chat, in_chat))
        return Counts(folded, distinct, next(sums), next(sums), len(chat), int(chat.sum()))


def runs(ordered: Ints) -> tuple[Ints, Ints]:
    """The distinct values of a sorted array, and how often each comes."""
    firsts = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1]]))[: len(ordered)]
    return ordered[firsts], np.diff(firsts, append=len(ordered))
