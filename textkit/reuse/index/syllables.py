"""A text as the search sees it: Han characters only, folded, each with its sound and its place."""

import re
import zlib
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from textkit.resources import CORPORA
from textkit.text.fold import fold_table
from textkit.text.han import HAN_RUN, INVISIBLE

Codes = NDArray[np.uint32]

# Every Han character lies below this, so tables are looked up with higher code points clipped.
TABLE_SIZE = 0x40000


def codes_of(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def text_of(codes: Codes) -> str:
    return codes.astype("<u4", copy=False).tobytes().decode("utf-32-le", "surrogatepass")


def entries_of(table: str) -> list[str]:
    """The words of a file in corpora/, without its comments."""
    lines = (CORPORA / table).read_text(encoding="utf-8").splitlines()
    return " ".join(line for line in lines if not line.startswith("#")).split()


@cache
def _usual_forms() -> dict[int, int]:
    variants = {ord(pair[0]): ord(pair[1]) for pair in entries_of("variants.txt")}
    return variants | {code: variants.get(folded, folded) for code, folded in fold_table().items()}


def unified(text: str) -> str:
    """Folded to simplified characters, and variants to their usual forms."""
    return text.translate(_usual_forms())


def any_spelling(words: str) -> re.Pattern[str]:
    """Finds the words in any script or letter case, much faster than unifying every text would."""
    forms = {character: re.escape(character) for character in unified(words)}
    for code, usual in _usual_forms().items():
        if chr(usual) in forms:
            forms[chr(usual)] += chr(code)
    return re.compile("".join(f"[{forms[character]}]" for character in unified(words)), re.IGNORECASE)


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
    folded[list(_usual_forms())] = list(_usual_forms().values())
    for number, homophones in enumerate(entries_of("pinyin.tsv")[1::2], 1):
        everything[codes_of(homophones)] = number
    sound = everything[folded]
    return Tables(folded, sound, visible, zlib.crc32(sound.tobytes()))


def sounds_of(text: str) -> Codes:
    sounds = tables().sound.take(codes_of(text), mode="clip")
    return np.extract(sounds, sounds)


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
