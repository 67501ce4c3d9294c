"""One line of 近体诗 against one line type.

Places 1 to 5 are a line's last five characters. A type is named by the tones of places 2 and 5.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from textkit.prosody.rhymes import LEVEL, OBLIQUE, OPPOSITE
from textkit.prosody.scansion import FREE
from textkit.prosody.settings import MetreSettings
from textkit.prosody.tones import EITHER, LIKELY_OBLIQUE, RARELY, UNKNOWN

# The best reading has the fewest faults, then the fewest doubts, then the fewest remarks.
FAULT, DOUBT, REMARK = 1_000_000, 1000, 1
RARE = "罕见读音"
SPECIAL_OBLIQUE_FIRST = "特拗仄起"
_PATTERNS = {"仄仄": "中仄中平仄", "仄平": "中仄仄平平", "平仄": "中平平仄仄", "平平": "平平中仄平"}
_READINGS = {LEVEL: LEVEL, OBLIQUE: OBLIQUE, LIKELY_OBLIQUE: OBLIQUE + LEVEL}
_ALWAYS_FAULTS = ("失替", "句脚", "孤平", "三平尾", "大拗", "出韵")
_KINDS_OF_SETTING = {
    "broken_junction": ("失对", "失粘"),
    "repeated_rhyme": ("重韵",),
    "rescued_major": ("拗救",),
    "special": ("特拗",),
    "special_oblique_first": (SPECIAL_OBLIQUE_FIRST,),
    "rescued_lone_level": ("孤平自救",),
    "minor": ("小拗",),
    "three_oblique": ("三仄尾",),
}


class Rules(NamedTuple):
    """`faults` are the kinds that count."""

    level_rhyme: bool
    faults: frozenset[str]

    def cost(self, kind: str) -> int:
        return FAULT if kind in self.faults else DOUBT if kind == RARE else REMARK


class LineFit(NamedTuple):
    """`flaws` are (index in the line, kind). A rescue's doubt lies past the end, in the next line."""

    cost: int
    flaws: tuple[tuple[int, str], ...]
    tones: str
    pattern: str
    has_second: bool
    has_ending: bool


@lru_cache(maxsize=64)
def counted_kinds(settings: MetreSettings) -> frozenset[str]:
    chosen = (kinds for name, kinds in _KINDS_OF_SETTING.items() if getattr(settings, name) == "fault")
    return frozenset(_ALWAYS_FAULTS).union(*chosen)


@lru_cache(maxsize=32768)
def fit_line(codes: str, ending: str, rescuer: str | None, rules: Rules) -> tuple[LineFit, LineFit]:
    """As the type with 平 at place 2, and as that with 仄.

    `rescuer` is the code at place 3 of the next line, for a line whose 大拗 that line could rescue.
    """
    # Only a 仄 place 3 fails to rescue, and only a rare 平 there is a doubt.
    if rescuer not in (None, OBLIQUE, RARELY[LEVEL]):
        rescuer = LEVEL
    level, oblique = (_fit_five(codes[-5:], second, ending, rescuer, rules) for second in (LEVEL, OBLIQUE))
    if len(codes) == 5:
        return level, oblique
    return _with_lead(codes, OBLIQUE, level, rules), _with_lead(codes, LEVEL, oblique, rules)


def _with_lead(codes: str, wanted: str, five: LineFit, rules: Rules) -> LineFit:
    """The first two characters of 七言: one is free, and the other should be `wanted`."""
    # A flaw past the end lies in the next line, whose own lead moves it once more.
    flaws = tuple((index + (2 if index < 5 else 4), kind) for index, kind in five.flaws)
    cost, shown = five.cost, codes[1] if codes[1] in (UNKNOWN, *OPPOSITE) else wanted
    if kind := {OPPOSITE[wanted]: "失替", RARELY[wanted]: RARE}.get(codes[1]):
        cost, flaws = cost + rules.cost(kind), ((1, kind), *flaws)
    tones, pattern = codes[0] + shown + five.tones, FREE + wanted + five.pattern
    return LineFit(cost, flaws, tones, pattern, five.has_second, five.has_ending)


@lru_cache(maxsize=32768)
def _fit_five(codes: str, second: str, ending: str, rescuer: str | None, rules: Rules) -> LineFit:
    pattern = _PATTERNS[second + ending]
    best: tuple[int, list[tuple[int, str]], str] | None = None
    for reading in product(*(_READINGS.get(code, LEVEL + OBLIQUE) for code in codes)):
        tones = "".join(reading)
        flaws = [(i, RARE) for i, tone in enumerate(tones) if codes[i] == RARELY[tone]]
        flaws += [(place - 1, kind) for place, kind in _flaws(tones, second, ending, rescuer, rules)]
        if rescuer == RARELY[LEVEL] and (3, "拗救") in flaws:
            flaws.append((5 + 2, RARE))
        cost = sum(rules.cost(kind) for _, kind in flaws)
        # In a tie, blame a character that has no right reading rather than one that has.
        cost += sum(codes[i] not in OPPOSITE for i, kind in flaws if kind in rules.faults)
        if best is None or cost < best[0]:
            best = cost, flaws, tones
        if not cost:
            break
    assert best is not None
    cost, flaws, tones = best
    shown = "".join(
        code if code == UNKNOWN or (code == EITHER and wanted == FREE) else tone
        for code, tone, wanted in zip(codes, tones, pattern, strict=True)
    )
    return LineFit(cost, tuple(flaws), shown, pattern, tones[1] == second, tones[4] == ending)


def _flaws(
    tones: str, second: str, ending: str, rescuer: str | None, rules: Rules
) -> Iterator[tuple[int, str]]:
    """Of the last five characters, each with one tone: (place, kind)."""
    if tones[1] != second:
        yield 2, "失替"
    if tones[4] != ending:
        yield 5, "句脚"
    sound = tones[1] == second and tones[4] == ending
    if tones[3] == second:
        # A 拗 keeps its licence beside another fault, so that one wrong character counts once.
        if second == LEVEL and ending == OBLIQUE and tones[2] == OBLIQUE:
            yield from [(4, "特拗" if tones[0] == LEVEL else SPECIAL_OBLIQUE_FIRST)] * sound
        elif second == ending == OBLIQUE and rescuer not in (None, OBLIQUE):
            yield from [(4, "拗救")] * sound
        else:
            yield 4, "大拗" if sound and second == ending == OBLIQUE and rescuer else "失替"
    elif ending == OBLIQUE:
        if sound and tones[2] == OBLIQUE:
            yield 3, "三仄尾" if second == LEVEL else "小拗"
    elif rules.level_rhyme:
        if tones[2:] == "平平平":
            yield 3, "三平尾"
        elif tones == "仄平仄仄平":
            yield 1, "孤平"
        elif tones == "仄平平仄平":
            yield 1, "孤平自救"
