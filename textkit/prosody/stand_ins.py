"""Signs that hold the place of a character that could not be typed, or that a forum could not store."""

import re
from collections.abc import Callable, Collection
from typing import TypeVar

from textkit.prosody.verse import LONGEST_LINE, LOST
from textkit.text.han import HAN_CLASS, STAND_IN_CLASS

_SIGNS = STAND_IN_CLASS.replace(LOST, "")
_WORD = f"[{HAN_CLASS}{LOST}]"
# Both are slow to compile, and most poems need neither.
_WITHIN_A_LINE = f"(?<={_WORD})[{_SIGNS}]{{1,2}}(?={_WORD})"
# At the edge of a line such a sign may be a bullet or an emoji. Anywhere, a question mark may be one, and
# brackets may hold a note or the parts of a character: （左日右召）.
_ANY = rf"[{_SIGNS}?？*＊×○_＿]|[(（\[][\w+＋]{{2,5}}[)）\]]"
_DOUBTFUL = f"(?<!{_WORD})(?=({_WORD}{{0,{LONGEST_LINE}}})({_ANY})({_WORD}*))"
_LONGEST_WITH_ONE = 9
MOST_DOUBTFUL, LONGEST_TEXT = 10, 1000

Result = TypeVar("Result")


def with_stand_ins(text: str, read: Callable[[str], Result], misfit: Callable[[Result], float]) -> Result:
    """`read` of the text with its stand-ins as LOST. A doubtful sign is one if that lessens the `misfit`."""
    if not re.search(_ANY, text):
        return read(text)
    text = re.sub(_WITHIN_A_LINE, lambda signs: LOST * len(signs[0]), text)
    best = read(text)
    if not misfit(best) or len(text) > LONGEST_TEXT:
        return best
    signs = [
        found
        for found in re.finditer(_DOUBTFUL, text)
        if 0 < len(found[1] + found[3]) < _LONGEST_WITH_ONE
        if not _is_punctuation(found[2]) or (misfit(best) >= 1 and not _ends_row(found))
    ][:MOST_DOUBTFUL]
    chosen: set[tuple[int, int]] = set()
    # Two signs in one poem may each leave it shapeless, so the likelier are first tried together.
    together = {found.span(2) for found in signs if not _is_punctuation(found[2]) and not _ends_row(found)}
    for change in (*[together] * (len(together) > 1), *({found.span(2)} for found in signs)):
        result = read(_held(text, chosen ^ change))
        if misfit(result) < misfit(best):
            best, chosen = result, chosen ^ change
    return best


def _is_punctuation(sign: str) -> bool:
    """Of those that are far more often what they seem."""
    return sign == "？" or len(sign) > 1


def _ends_row(found: re.Match[str]) -> bool:
    return found.string[found.end(2) : found.end(2) + 1] in ("", "\r", "\n")


def _held(text: str, spans: Collection[tuple[int, int]]) -> str:
    """Invisible characters keep the offsets."""
    for start, end in spans:
        text = text[:start] + LOST.ljust(end - start, "\u200b") + text[end:]
    return text
