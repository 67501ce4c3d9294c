"""A stretch of text as the characters and lines that the metre sees."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from textkit.text.han import HAN_CLASS, INVISIBLE_CLASS

LOST = "□"  # stands for a lost character, and holds its place
LONGEST_LINE = 11
_RUN = re.compile(f"[{HAN_CLASS}{LOST}]+")
_NO_BREAK = re.compile(f"[{INVISIBLE_CLASS}“”‘’\"'「」『』《》〈〉*①-⑳⑴-⒇¹²³⁴-⁹]+")
_PAUSE = "、"


@dataclass(frozen=True)
class Verse:
    """`offsets` are the characters' places in the text. `ends` and `pauses` (顿号) count characters."""

    characters: str
    offsets: list[int]
    ends: tuple[int, ...]
    pauses: tuple[int, ...] = ()

    @classmethod
    def parse(cls, text: str, start: int = 0, end: int | None = None) -> "Verse":
        runs: list[str] = []
        offsets: list[int] = []
        ends: list[int] = []
        pauses: list[int] = []
        for run in _RUN.finditer(text, start, len(text) if end is None else end):
            if offsets:
                gap = text[offsets[-1] + 1 : run.start()]
                if gap in "，。":
                    ends.append(len(offsets))
                elif gap := _NO_BREAK.sub("", gap):
                    (pauses if gap.strip() == _PAUSE else ends).append(len(offsets))
            runs.append(run[0])
            offsets += range(*run.span())
        return cls("".join(runs), offsets, (*ends, len(offsets)) if offsets else (), tuple(pauses))

    @classmethod
    def joined(cls, parts: Iterable["Verse"]) -> "Verse":
        characters = ""
        offsets: list[int] = []
        ends: list[int] = []
        pauses: list[int] = []
        for part in parts:
            ends += (len(offsets) + end for end in part.ends)
            pauses += (len(offsets) + pause for pause in part.pauses)
            characters += part.characters
            offsets += part.offsets
        return cls(characters, offsets, tuple(ends), tuple(pauses))

    def __len__(self) -> int:
        return len(self.characters)

    @property
    def lengths(self) -> list[int]:
        return [end - start for start, end in pairwise((0, *self.ends))]

    @property
    def usual_length(self) -> int | None:
        """The length of at least three lines in four, if there are four lines and it is one that 诗 has."""
        lengths = self.lengths
        usual = max(set(lengths), key=lengths.count)
        even = len(lengths) >= 4 and 4 * lengths.count(usual) >= 3 * len(lengths)
        return usual if even and 4 <= usual <= 7 else None

    @property
    def has_short_lines(self) -> bool:
        return max(self.lengths) <= LONGEST_LINE

    @property
    def is_classical(self) -> bool:
        """Nearly free of the particles of the spoken language."""
        return 30 * sum(map(self.characters.count, "的了们們这這吗嗎呢吧你她")) <= len(self)

    def cut(self, start: int, end: int) -> "Verse":
        ends = (*(place - start for place in self.ends if start < place < end), end - start)
        pauses = tuple(place - start for place in self.pauses if start < place < end)
        return Verse(self.characters[start:end], self.offsets[start:end], ends, pauses)

    def in_lines_of(self, length: int) -> "Verse":
        return replace(self, ends=tuple(range(length, len(self) + 1, length)), pauses=())
