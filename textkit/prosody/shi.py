"""The reading of a 近体诗 that has the fewest faults, over all patterns, rhyme groups and readings."""

from collections.abc import Iterator
from typing import NamedTuple

from textkit.prosody.groups import are_neighbours
from textkit.prosody.rhymes import LEVEL, OBLIQUE, OPPOSITE, RhymeBook, Rhymes
from textkit.prosody.shi_lines import FAULT, LineFit, Rules, fit_line
from textkit.prosody.tones import EITHER, RARELY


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
    best = min(_fits(characters, codes, width, Rules(True, counted), last), key=_cost)
    oblique = sum(bool(rhymes.groups[OBLIQUE]) for rhymes in last[1::2])
    if best.cost >= FAULT and 4 * oblique >= len(last):
        return min(best, *_fits(characters, codes, width, Rules(False, counted), last), key=_cost)
    return best


def _cost(fit: ShiFit) -> int:
    return fit.cost


def _fits(characters: str, codes: str, width: int, rules: Rules, last: list[Rhymes]) -> Iterator[ShiFit]:
    tone = LEVEL if rules.level_rhyme else OBLIQUE
    groups = [rhymes.groups[tone] for rhymes in last]
    onward = _paths(codes, width, tone, rules)
    for first_rhymes in (False, True):
        first = _fit_at(codes, width, 0, tone if first_rhymes else OPPOSITE[tone], tone, rules)
        if not first[0].has_ending:
            continue
        ahead, behind = _step(first, onward, 0, rules)
        path = behind if behind.cost < ahead.cost else ahead
        rhyming = [0] * first_rhymes + list(range(1, len(last), 2))
        group, off_rhyme = _rhyme_flaws(characters[width - 1 :: width], groups, rhyming, rules)
        flaws = [(n * width + i, kind) for n, line in enumerate(path.lines) for i, kind in line.flaws]
        flaws += [(n * width + width - 4, "失对" if n % 2 else "失粘") for n in path.broken]
        flaws += [(n * width + width - 1, kind) for n, kind in off_rhyme]
        cost = path.cost + sum(rules.cost(kind) for _, kind in off_rhyme)
        yield ShiFit(cost, list(path.lines), flaws, tone, group, first_rhymes)


def _fit_at(
    codes: str, width: int, number: int, ending: str, tone: str, rules: Rules
) -> tuple[LineFit, LineFit]:
    end = (number + 1) * width
    line = codes[end - width : end]
    if ending == tone:
        # That a rare reading rhymes is evidence enough for it.
        return fit_line(line[:-1] + EITHER if line[-1] == RARELY[tone] else line, ending, None, rules)
    return fit_line(line, ending, codes[end + width - 3] if rules.level_rhyme else None, rules)


def _paths(codes: str, width: int, tone: str, rules: Rules) -> tuple[_Path, _Path]:
    """From line 2 on, for 平 and for 仄 at its place 2; worked out backwards from the last line."""
    count = len(codes) // width
    level, oblique = _fit_at(codes, width, count - 1, tone, tone, rules)
    paths = _Path(level.cost, (level,), ()), _Path(oblique.cost, (oblique,), ())
    for number in range(count - 2, 0, -1):
        fits = _fit_at(codes, width, number, tone if number % 2 else OPPOSITE[tone], tone, rules)
        paths = _step(fits, paths, number, rules)
    return paths


def _step(
    fits: tuple[LineFit, LineFit], onward: tuple[_Path, _Path], number: int, rules: Rules
) -> tuple[_Path, _Path]:
    """Line `number` in front of the paths that follow it: 对 within a couplet, 粘 between two."""
    # The extra point gives a tie to 失替, which one character mends.
    penalty = rules.cost("失粘") + 1
    same, other = onward if number % 2 else onward[::-1]
    return _join(fits[0], same, other, number, penalty), _join(fits[1], other, same, number, penalty)


def _join(fit: LineFit, kept: _Path, broken: _Path, number: int, penalty: int) -> _Path:
    if broken.cost + penalty < kept.cost and broken.lines[0].has_second:
        return _Path(fit.cost + broken.cost + penalty, (fit, *broken.lines), (number + 1, *broken.broken))
    return _Path(fit.cost + kept.cost, (fit, *kept.lines), kept.broken)


def _rhyme_flaws(
    last: str, groups: list[str], rhyming: list[int], rules: Rules
) -> tuple[str | None, list[tuple[int, str]]]:
    """The group that leaves the least wrong, in a tie that of line 2, and (line, kind) for what is."""
    best: tuple[int, str | None, list[tuple[int, str]]] | None = None
    for group in dict.fromkeys("".join(groups[1::2])):
        flaws = []
        used = set()
        # A line whose end lacks the rhyme's tone is already a fault of 句脚.
        for number in (number for number in rhyming if groups[number]):
            if group not in groups[number]:
                flaws.append((number, "出韵" if number else _first_line_kind(group, groups[0], rules)))
            elif last[number] in used:
                flaws.append((number, "重韵"))
            used.add(last[number])
        cost = sum(rules.cost(kind) for _, kind in flaws)
        if best is None or cost < best[0]:
            best = cost, group, flaws
        if not cost:
            break
    return (best[1], best[2]) if best else (None, [])


def _first_line_kind(group: str, own: str, rules: Rules) -> str:
    if any(are_neighbours(group, other) for other in own):
        return "首句邻韵"
    # Tang poems rhymed in 仄 often open with an unrhymed 仄 (松下问童子); with 平 rhymes they never do.
    return "出韵" if rules.level_rhyme else "首句仄收"
