"""Mandarin readings: for showing, and for telling that a poem was written to 新韵. They never decide 平仄."""

from functools import cache, lru_cache

from textkit.prosody.books.rhymes import LEVEL, OBLIQUE, Rhymes
from textkit.prosody.books.tones import EITHER, UNKNOWN

# The fourteen rhymes of 中华新韵, by their finals.
_FINALS = (
    "a ia ua", "o e uo", "ie ve ê", "ai uai", "ei uei", "ao iao", "ou iou", "an ian uan van",
    "en in uen vn", "ang iang uang", "eng ing ong iong ueng", "i er v", "-i", "u",
)  # fmt: skip
_RHYME_OF = {final: number for number, finals in enumerate(_FINALS, 1) for final in finals.split()}
_BUZZED = ("zhi", "chi", "shi", "ri", "zi", "ci", "si")


def pinyin_of(character: str) -> tuple[str, ...]:
    from pypinyin.constants import PINYIN_DICT

    found = PINYIN_DICT.get(ord(character))
    return tuple(found.split(",")) if found else ()


@cache
def _tone_and_rhyme(syllable: str) -> tuple[str, int | None]:
    from pypinyin.contrib.tone_convert import to_finals, to_normal, to_tone3

    final = "-i" if to_normal(syllable) in _BUZZED else to_finals(syllable)
    return OBLIQUE if to_tone3(syllable)[-1] in "34" else LEVEL, _RHYME_OF.get(final)


@lru_cache(maxsize=8192)
def modern_rhymes(character: str) -> Rhymes:
    sounds = set(map(_tone_and_rhyme, pinyin_of(character)))
    parts = {tone: tuple(sorted(n for t, n in sounds if n and t == tone)) for tone in (LEVEL, OBLIQUE)}
    return Rhymes({tone: "".join(chr(ord("a") + n) for n in found) for tone, found in parts.items()}, parts)


def modern_tones(characters: str) -> str:
    def code(character: str) -> str:
        tones = [tone for tone, parts in modern_rhymes(character).parts.items() if parts]
        return EITHER if len(tones) == 2 else tones[0] if tones else UNKNOWN

    return "".join(map(code, characters))
