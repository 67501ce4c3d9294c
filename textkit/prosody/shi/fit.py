"""The reading of a 近体诗 that has the fewest faults, over all line types, rhyme groups and tones.

Places 1 to 5 are a line's last five characters. A type is named by the tones of places 2 and 5.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from textkit.prosody.books.rhymes import LEVEL, OBLIQUE, OPPOSITE, RhymeBook, Rhymes, are_neighbours
from textkit.prosody.books.tones import EITHER, LIKELY_OBLIQUE, RARELY, UNKNOWN
from textkit.prosody.scansion import FREE
from textkit.prosody.settings import MetreSettings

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


class Counting(NamedTuple):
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
def fit_line(codes: str, ending: str, rescuer: str | None, counting: Counting) -> tuple[LineFit, LineFit]:
    """As the type with 平 at place 2, and as that with 仄.

    `rescuer` is the code at place 3 of the next line, for a line whose 大拗 that line could rescue.
    """
    # Only a 仄 place 3 fails to rescue, and only a rare 平 there is a doubt.
    if rescuer not in (None, OBLIQUE, RARELY[LEVEL]):
        rescuer = LEVEL
    level, oblique = (_fit_five(codes[-5:], second, ending, rescuer, counting) for second in (LEVEL, OBLIQUE))
    if len(codes) == 5:
        return level, oblique
    return _with_lead(codes, OBLIQUE, level, counting), _with_lead(codes, LEVEL, oblique, counting)


def _with_lead(codes: str, wanted: str, five: LineFit, counting: Counting) -> LineFit:
    """The first two characters of 七言: one is free, and the other should be `wanted`."""
    # A flaw past the end lies in the next line, whose own lead moves it once more.
    flaws = tuple((index + (2 if index < 5 else 4), kind) for index, kind in five.flaws)
    cost, shown = five.cost, codes[1] if codes[1] in (UNKNOWN, *OPPOSITE) else wanted
    if kind := {OPPOSITE[wanted]: "失替", RARELY[wanted]: RARE}.get(codes[1]):
        cost, flaws = cost + counting.cost(kind), ((1, kind), *flaws)
    tones, pattern = codes[0] + shown + five.tones, FREE + wanted + five.pattern
    return LineFit(cost, flaws, tones, pattern, five.has_second, five.has_ending)


@lru_cache(maxsize=32768)
def _fit_five(codes: str, second: str, ending: str, rescuer: str | None, counting: Counting) -> LineFit:
    pattern = _PATTERNS[second + ending]
    best: tuple[int, list[tuple[int, str]], str] | None = None
    for reading in product(*(_READINGS.get(code, LEVEL + OBLIQUE) for code in codes)):
        tones = "".join(reading)
        flaws = [(i, RARE) for i, tone in enumerate(tones) if codes[i] == RARELY[tone]]
        flaws += [(place - 1, kind) for place, kind in _flaws(tones, second, ending, rescuer, counting)]
        if rescuer == RARELY[LEVEL] and (3, "拗救") in flaws:
            flaws.append((5 + 2, RARE))
        cost = sum(counting.cost(kind) for _, kind in flaws)
        # In a tie, blame a character that has no right reading rather than one that has.
        cost += sum(codes[i] not in OPPOSITE for i, kind in flaws if kind in counting.faults)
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
    tones: str, second: str, ending: str, rescuer: str | None, counting: Counting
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
    elif counting.level_rhyme:
        if tones[2:] == "平平平":
            yield 3, "三平尾"
        elif tones == "仄平仄仄平":
            yield 1, "孤平"
        elif tones == "仄平平仄平":
            yield 1, "孤平自救"


class ShiFit(NamedTuple):
    """`flaws` are (index in the poem, kind). `group` is None if no rhyme character has the rhyme's tone."""

    cost: int
    lines: list[LineFit]
    flaws: list[tuple[int, str]]
    rhyme_tone: str
    group: str | None
    first_rhymes: bool


class _Path(NamedTuple):
    """The best way on from one line to the end. `broken` are the lines that break a junction."""

    cost: int
    lines: tuple[LineFit, ...]
    broken: tuple[int, ...]


def fit_shi(characters: str, codes: str, width: int, counted: frozenset[str], book: RhymeBook) -> ShiFit:
    """Of an even number of lines of `width` characters, whose tones are `codes`."""
    last = [book(character) for character in characters[width - 1 :: width]]
    best = min(_fits(characters, codes, width, Counting(True, counted), last), key=_cost)
    oblique = sum(bool(rhymes.groups[OBLIQUE]) for rhymes in last[1::2])
    if best.cost >= FAULT and 4 * oblique >= len(last):
        return min(best, *_fits(characters, codes, width, Counting(False, counted), last), key=_cost)
    return best


def _cost(fit: ShiFit) -> int:
    return fit.cost


def _fits(
    characters: str, codes: str, width: int, counting: Counting, last: list[Rhymes]
) -> Iterator[ShiFit]:
    tone = LEVEL if counting.level_rhyme else OBLIQUE
    groups = [rhymes.groups[tone] for rhymes in last]
    onward = _paths(codes, width, tone, counting)
    for first_rhymes in (False, True):
        first = _fit_at(codes, width, 0, tone if first_rhymes else OPPOSITE[tone], tone, counting)
        if not first[0].has_ending:
            continue
        ahead, behind = _step(first, onward, 0, counting)
        path = behind if behind.cost < ahead.cost else ahead
        rhyming = [0] * first_rhymes + list(range(1, len(last), 2))
        group, off_rhyme = _rhyme_flaws(characters[width - 1 :: width], groups, rhyming, counting)
        flaws = [(n * width + i, kind) for n, line in enumerate(path.lines) for i, kind in line.flaws]
        flaws += [(n * width + width - 4, "失对" if n % 2 else "失粘") for n in path.broken]
        flaws += [(n * width + width - 1, kind) for n, kind in off_rhyme]
        cost = path.cost + sum(counting.cost(kind) for _, kind in off_rhyme)
        yield ShiFit(cost, list(path.lines), flaws, tone, group, first_rhymes)


def _fit_at(
    codes: str, width: int, number: int, ending: str, tone: str, counting: Counting
) -> tuple[LineFit, LineFit]:
    end = (number + 1) * width
    line = codes[end - width : end]
    if ending == tone:
        # That a rare reading rhymes is evidence enough for it.
        return fit_line(line[:-1] + EITHER if line[-1] == RARELY[tone] else line, ending, None, counting)
    return fit_line(line, ending, codes[end + width - 3] if counting.level_rhyme else None, counting)


def _paths(codes: str, width: int, tone: str, counting: Counting) -> tuple[_Path, _Path]:
    """From line 2 on, for 平 and for 仄 at its place 2; worked out backwards from the last line."""
    count = len(codes) // width
    level, oblique = _fit_at(codes, width, count - 1, tone, tone, counting)
    paths = _Path(level.cost, (level,), ()), _Path(oblique.cost, (oblique,), ())
    for number in range(count - 2, 0, -1):
        fits = _fit_at(codes, width, number, tone if number % 2 else OPPOSITE[tone], tone, counting)
        paths = _step(fits, paths, number, counting)
    return paths


def _step(
    fits: tuple[LineFit, LineFit], onward: tuple[_Path, _Path], number: int, counting: Counting
) -> tuple[_Path, _Path]:
    """Line `number` in front of the paths that follow it: 对 within a couplet, 粘 between two."""
    # The extra point gives a tie to 失替, which one character mends.
    penalty = counting.cost("失粘") + 1
    same, other = onward if number % 2 else onward[::-1]
    return _join(fits[0], same, other, number, penalty), _join(fits[1], other, same, number, penalty)


def _join(fit: LineFit, kept: _Path, broken: _Path, number: int, penalty: int) -> _Path:
    if broken.cost + penalty < kept.cost and broken.lines[0].has_second:
        return _Path(fit.cost + broken.cost + penalty, (fit, *broken.lines), (number + 1, *broken.broken))
    return _Path(fit.cost + kept.cost, (fit, *kept.lines), kept.broken)


def _rhyme_flaws(
    last: str, groups: list[str], rhyming: list[int], counting: Counting
) -> tuple[str | None, list[tuple[int, str]]]:
    """The group that leaves the least wrong, in a tie that of line 2, and (line, kind) for what is."""
    best: tuple[int, str | None, list[tuple[int, str]]] | None = None
    for group in dict.fromkeys("".join(groups[1::2])):
        flaws = []
        used = set()
        # A line whose end lacks the rhyme's tone is already a fault of 句脚.
        for number in (number for number in rhyming if groups[number]):
            if group not in groups[number]:
                flaws.append((number, "出韵" if number else _first_line_kind(group, groups[0], counting)))
            elif last[number] in used:
                flaws.append((number, "重韵"))
            used.add(last[number])
        cost = sum(counting.cost(kind) for _, kind in flaws)
        if best is None or cost < best[0]:
            best = cost, group, flaws
        if not cost:
            break
    return (best[1], best[2]) if best else (None, [])


def _first_line_kind(group: str, own: str, counting: Counting) -> str:
    if any(are_neighbours(group, other) for other in own):
        return "首句邻韵"
    # Tang poems rhymed in 仄 often open with an unrhymed 仄 (松下问童子); with 平 rhymes they never do.
    return "出韵" if counting.level_rhyme else "首句仄收"
