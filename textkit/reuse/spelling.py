"""The usual form and the sound of each character. Without numpy, since every ruling needs them."""

import re
from functools import cache

from textkit.resources import CORPORA
from textkit.text.fold import fold_table


def entries_of(table: str) -> list[str]:
    """The words of a file in corpora/, without its comments."""
    lines = (CORPORA / table).read_text(encoding="utf-8").splitlines()
    return " ".join(line for line in lines if not line.startswith("#")).split()


@cache
def usual_forms() -> dict[int, int]:
    variants = {ord(pair[0]): ord(pair[1]) for pair in entries_of("variants.txt")}
    return variants | {code: variants.get(folded, folded) for code, folded in fold_table().items()}


def unified(text: str) -> str:
    """Folded to simplified characters, and variants to their usual forms."""
    return text.translate(usual_forms())


def any_spelling(words: str) -> re.Pattern[str]:
    """Finds the words in any script or letter case, much faster than unifying every text would."""
    forms = {character: re.escape(character) for character in unified(words)}
    for code, usual in usual_forms().items():
        if chr(usual) in forms:
            forms[chr(usual)] += chr(code)
    return re.compile("".join(f"[{forms[character]}]" for character in unified(words)), re.IGNORECASE)


def homophones() -> list[str]:
    """The characters of each toneless syllable."""
    return entries_of("pinyin.tsv")[1::2]


@cache
def _first_homophones() -> dict[int, str]:
    table: dict[int, str] = {}
    for group in homophones():
        table |= dict.fromkeys(map(ord, group), group[0])
    return table


def by_sound(characters: str) -> str:
    """Unified characters, with one and the same character for all that sound alike."""
    return characters.translate(_first_homophones())
