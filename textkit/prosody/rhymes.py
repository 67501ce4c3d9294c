"""The rhyme books: which groups a character is in."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache

from textkit.prosody.groups import LEVEL_GROUPS, TONE_OF
from textkit.resources import CORPORA

LEVEL, OBLIQUE = "平", "仄"
OPPOSITE = {LEVEL: OBLIQUE, OBLIQUE: LEVEL}


@dataclass(frozen=True)
class Entry:
    """A reading: the written form it belongs to, its group in 平水韵 and its part in 词林正韵."""

    source: str
    group: str
    part: int

    @property
    def is_entering(self) -> bool:
        return TONE_OF[self.group] == "入"


@dataclass(frozen=True)
class Rhymes:
    """A character's groups and parts under 平 and under 仄, in the books' order."""

    groups: dict[str, str]
    parts: dict[str, tuple[int, ...]]


RhymeBook = Callable[[str], Rhymes]


@cache
def rhyme_table() -> dict[str, str]:
    """Rows are parsed only when they are asked for."""
    rows = (CORPORA / "rhymes.tsv").read_text(encoding="utf-8").splitlines()
    return {row[0]: row[2:] for row in rows[1:]}


def entries(character: str) -> list[Entry]:
    return [Entry(word[0], word[1], int(word[2:])) for word in rhyme_table().get(character, "").split()]


def tone_of(group: str) -> str:
    return LEVEL if group in LEVEL_GROUPS else OBLIQUE


@lru_cache(maxsize=16384)
def rhymes_of(character: str) -> Rhymes:
    found = entries(character)
    by_tone = {tone: [entry for entry in found if tone_of(entry.group) == tone] for tone in OPPOSITE}
    return Rhymes(
        {tone: "".join(dict.fromkeys(entry.group for entry in some)) for tone, some in by_tone.items()},
        {tone: tuple(sorted({entry.part for entry in some})) for tone, some in by_tone.items()},
    )
