"""Mandarin readings: for showing, and for telling that a poem was written to 新韵. They never decide 平仄."""

from functools import lru_cache

from textkit.prosody.rhymes import LEVEL, OBLIQUE, Rhymes
from textkit.prosody.tones import EITHER, UNKNOWN

# The fourteen rhymes of 中华新韵, by their finals.
_FINALS = (
    "a ia ua", "o e uo", "ie ve ê", "ai uai", "ei uei", "ao iao", "ou iou", "an ian uan van",
    "en in uen vn", "ang iang uang", "eng ing ong iong ueng", "i er v", "-i", "u",
)  # fmt: skip
_RHYME_OF = {final: number for number, finals in enumerate(_FINALS, 1) for final in finals.split()}
_BUZZED = ("zhi", "chi", "shi", "ri", "zi", "ci", "si")


def pinyin_of(character: str) -> tuple[str, ...]:
    from pypinyin import pinyin

    found = pinyin(character, heteronym=True, errors="ignore")
    return tuple(found[0]) if found else ()


@lru_cache(maxsize=8192)
def modern_rhymes(character: str) -> Rhymes:
    from pypinyin.contrib.tone_convert import to_finals, to_normal, to_tone3

    parts: dict[str, set[int]] = {LEVEL: set(), OBLIQUE: set()}
    for syllable in pinyin_of(character):
        final = "-i" if to_normal(syllable) in _BUZZED else to_finals(syllable)
        if final in _RHYME_OF:
            parts[OBLIQUE if to_tone3(syllable)[-1] in "34" else LEVEL].add(_RHYME_OF[final])
    numbers = {tone: tuple(sorted(found)) for tone, found in parts.items()}
    return Rhymes(
        {tone: "".join(chr(ord("a") + n) for n in found) for tone, found in numbers.items()}, numbers
    )


def modern_tones(characters: str) -> str:
    def code(character: str) -> str:
        tones = [tone for tone, parts in modern_rhymes(character).parts.items() if parts]
        return EITHER if len(tones) == 2 else tones[0] if tones else UNKNOWN

    return "".join(map(code, characters))
