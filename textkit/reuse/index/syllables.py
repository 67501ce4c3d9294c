"""A text as the search sees it: Han characters only, folded, each with its sound and its place."""

import zlib
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from textkit.reuse.spelling import homophones, usual_forms
from textkit.text.han import HAN_RUN, INVISIBLE

Codes = NDArray[np.uint32]

# Every Han character lies below this, so tables are looked up with higher code points clipped.
TABLE_SIZE = 0x40000


def codes_of(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def text_of(codes: Codes) -> str:
    return codes.astype("<u4", copy=False).tobytes().decode("utf-32-le", "surrogatepass")


@dataclass(frozen=True)
class Tables:
    """By code point. `folded` and `sound` are 0 for what is not Han; a rare character is its own sound."""

    folded: Codes
    sound: Codes
    visible: NDArray[np.bool_]
    fingerprint: int


@cache
def tables() -> Tables:
    everything = np.arange(TABLE_SIZE, dtype=np.uint32)
    characters = text_of(everything)
    folded, visible = np.zeros_like(everything), np.ones(TABLE_SIZE, bool)
    for run in HAN_RUN.finditer(characters):
        folded[slice(*run.span())] = everything[slice(*run.span())]
    for run in INVISIBLE.finditer(characters):
        visible[slice(*run.span())] = False
    folded[list(usual_forms())] = list(usual_forms().values())
    for number, group in enumerate(homophones(), 1):
        everything[codes_of(group)] = number
    sound = everything[folded]
    return Tables(folded, sound, visible, zlib.crc32(sound.tobytes()))


def folded_han(text: str) -> Codes:
    folded = tables().folded.take(codes_of(text), mode="clip")
    return np.extract(folded, folded)


class HanText:
    """The Han characters of a text. `characters[i]` sounds like `sounds[i]` and stands at
    `text[offsets[i]]`. `breaks[i]` is 1 where a clause starts at character i, and at the very end.
    """

    def __init__(self, text: str) -> None:
        table, codes = tables(), codes_of(text)
        folded = table.folded.take(codes, mode="clip")
        self.text = text
        self.offsets = np.flatnonzero(folded)
        self.codes = folded[self.offsets]
        self.characters = text_of(self.codes)
        self.sounds = text_of(table.sound[self.codes])
        self.backwards = self.sounds[::-1]
        places = table.visible.take(codes, mode="clip").cumsum()[self.offsets]
        self.breaks: bytes = b"\1" + (places[1:] - places[:-1] > 1).tobytes() + b"\1"

    def __len__(self) -> int:
        return len(self.characters)

    def clause_start(self, position: int) -> int:
        return self.breaks.rfind(1, 0, position + 1)

    def clause_end(self, position: int) -> int:
        """The first break at or after a position."""
        return self.breaks.find(1, position)

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where these characters stand in the text."""
        return int(self.offsets[start]), int(self.offsets[end - 1]) + 1
