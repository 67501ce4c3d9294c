"""The tone of each character of a text, with two-tone characters settled from their neighbours.

A text's tones are one code a character. Where the corpus almost never gives a character one of its two
tones, the code says so: that reading still fits, but as a doubt.
"""

import re
from dataclasses import dataclass
from functools import cache

from textkit.prosody.books.rhymes import LEVEL, OBLIQUE, entries, rhymes_of
from textkit.resources import MODELS
from textkit.text.fold import fold

EITHER, UNKNOWN = "两", "？"
LIKELY_LEVEL, LIKELY_OBLIQUE = "p", "z"
# The code of a character that has this tone only in a rare reading.
RARELY = {LEVEL: LIKELY_OBLIQUE, OBLIQUE: LIKELY_LEVEL}

# A reading is rare below this share of a character's uses, or of a word's.
RARE_SHARE = 0.025
ENOUGH_FOR_CHARACTER = 40
ENOUGH_FOR_WORD = 25
# A word rescues a rare reading if this share of its uses, and two at least, have it.
ATTESTED_SHARE = 0.1

_TWO_TONED = re.compile(EITHER)


@dataclass(frozen=True)
class Usage:
    """How often regulated verse demands each tone of a character, alone or within `word`."""

    word: str
    level: int
    oblique: int

    def of(self, tone: str) -> int:
        return self.level if tone == LEVEL else self.oblique

    @property
    def total(self) -> int:
        return self.level + self.oblique


class _BookTones(dict[int, str]):
    """For `str.translate`; filled as characters are met."""

    def __missing__(self, code: int) -> str:
        groups = rhymes_of(chr(code)).groups
        tones = [tone for tone in groups if groups[tone]]
        self[code] = EITHER if len(tones) == 2 else tones[0] if tones else UNKNOWN
        return self[code]


_BOOK_TONES = _BookTones()


def book_tones(characters: str) -> str:
    """By the rhyme books alone: 平, 仄, EITHER or UNKNOWN."""
    return characters.translate(_BOOK_TONES)


@cache
def usage_table() -> dict[str, str]:
    rows = (MODELS / "readings.tsv").read_text(encoding="utf-8").splitlines()
    return {row[0]: row[2:] for row in rows[1:]}


class _Contexts:
    """One character's uses: in all, after each character that precedes it, before each that follows."""

    def __init__(self, character: str) -> None:
        # A spelling that the corpus never has, such as 她, is read as the word that it stands for.
        spellings = (character, *(fold(entry.source) for entry in entries(character)))
        row = next(filter(None, map(usage_table().get, spellings)), "0/0\t\t")
        overall, before, after = row.split("\t")
        self.overall = _usage(character, overall)
        self.before = {word[0]: _usage(word[0] + character, word[1:]) for word in before.split()}
        self.after = {word[0]: _usage(character + word[0], word[1:]) for word in after.split()}
        self.alone = _likely(self.overall, ENOUGH_FOR_CHARACTER)

    def settle(self, previous: str, following: str) -> tuple[str, Usage]:
        """The code, and the counts that it rests on."""
        first, second = self.before.get(previous), self.after.get(following)
        if first is None and second is None:
            return self.alone, self.overall
        words = [word for word in (first, second) if word]
        for word in words:
            code = _likely(word, ENOUGH_FOR_WORD)
            if code != EITHER and not _attested(words, code):
                return code, word
        return EITHER if _attested(words, self.alone) else self.alone, self.overall


def _usage(word: str, counts: str) -> Usage:
    level, oblique = counts.split("/")
    return Usage(word, int(level), int(oblique))


def _likely(usage: Usage, enough: int) -> str:
    if usage.total < enough or min(usage.level, usage.oblique) > RARE_SHARE * usage.total:
        return EITHER
    return LIKELY_LEVEL if usage.level > usage.oblique else LIKELY_OBLIQUE


def _attested(words: list[Usage], code: str) -> bool:
    rare = OBLIQUE if code == LIKELY_LEVEL else LEVEL
    return any(word.of(rare) >= max(2, ATTESTED_SHARE * word.total) for word in words)


_contexts = cache(_Contexts)


def tones_in_context(characters: str, ends: tuple[int, ...]) -> str:
    """The codes of a poem whose lines end at `ends`. No word spans two lines."""
    codes, folded = list(book_tones(characters)), fold(characters)
    for match in _TWO_TONED.finditer("".join(codes)):
        codes[match.start()] = _settle(folded, match.start(), ends)[0]
    return "".join(codes)


def usage_in_context(characters: str, ends: tuple[int, ...], index: int) -> Usage:
    return _settle(fold(characters), index, ends)[1]


def _settle(folded: str, index: int, ends: tuple[int, ...]) -> tuple[str, Usage]:
    previous = "" if index == 0 or index in ends else folded[index - 1]
    following = "" if index + 1 in ends else folded[index + 1]
    return _contexts(folded[index]).settle(previous, following)


def usage_of(character: str) -> Usage:
    return _contexts(fold(character)).overall
