"""Which places of a line are fixed, judged from few poems or many.

A place is either fixed, and broken by one poem in a hundred, or free. How likely each is at first depends on
where the place stands in its line and on the tones around it, which the well-attested tunes teach.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import exp, log
from typing import NamedTuple

from textkit.prosody.books.rhymes import LEVEL, OBLIQUE, OPPOSITE
from textkit.prosody.books.tones import LIKELY_LEVEL, LIKELY_OBLIQUE
from textkit.prosody.scansion import FREE

# With many poems these put the line at about one in twenty, where the printed books begin to disagree.
BROKEN_IF_FIXED, BROKEN_IF_FREE = 0.01, 0.12
# How likely a place must be fixed for breaking it to be a fault, and a doubt.
SURE, PLAUSIBLE = 0.6, 0.35
# A variant line needs this share of the poems, and two at least.
VARIANT_SHARE = 0.015
WELL_ATTESTED = 12
_THIN = {LEVEL: LIKELY_LEVEL, OBLIQUE: LIKELY_OBLIQUE}

Context = tuple[int, int, str]


class Tally(NamedTuple):
    """Of one place: its commoner tone, the lines that have it, and the lines that show either tone."""

    tone: str
    agreeing: int
    total: int

    @property
    def share(self) -> float:
        return self.agreeing / self.total


def tallies(lines: Sequence[str]) -> list[Tally]:
    found = []
    joined, width = "".join(lines), len(lines[0])
    for column in (joined[place::width] for place in range(width)):
        level, oblique = column.count(LEVEL), column.count(OBLIQUE)
        found.append(Tally(LEVEL if level >= oblique else OBLIQUE, max(level, oblique), level + oblique))
    return found


def _contexts(line: str, place: int) -> tuple[Context, Context]:
    """A narrow view and a wide one."""
    return (len(line), place, line[place]), (len(line), place, f"^{line}$$"[place : place + 4])


class Strictness:
    def __init__(self, lines_of_places: Iterable[Sequence[str]]) -> None:
        """From the tones that many poems give each line of many forms."""
        self._seen: Counter[Context] = Counter()
        self._fixed: Counter[Context] = Counter()
        for lines in lines_of_places:
            # So that 浣溪沙 teaches no more than any other tune.
            if len(lines) >= WELL_ATTESTED:
                for place, (tone, agreeing, total) in enumerate(tallies(lines)):
                    for line in lines[:WELL_ATTESTED]:
                        self._seen.update(_contexts(line, place))
                        if line[place] == tone and 10 * agreeing >= 9 * total:
                            self._fixed.update(_contexts(line, place))

    def _prior(self, line: str, place: int) -> float:
        chance = 0.6
        for context in _contexts(line, place):
            chance = (self._fixed[context] + 20 * chance) / (self._seen[context] + 20)
        return min(max(chance, 0.01), 0.99)

    def pattern(self, lines: Sequence[str]) -> str:
        counted = tallies(lines)
        usual = "".join(tone for tone, _, _ in counted)
        codes = []
        for place, (tone, agreeing, total) in enumerate(counted):
            prior = self._prior(usual, place)
            # The prior has already seen one poem's tone.
            odds = log(prior / (1 - prior)) + (agreeing - 1) * log(
                (1 - BROKEN_IF_FIXED) / (1 - BROKEN_IF_FREE)
            )
            odds += (total - agreeing) * log(BROKEN_IF_FIXED / BROKEN_IF_FREE)
            chance = 1 / (1 + exp(-max(odds, -50))) if total and 3 * agreeing > 2 * total else 0
            codes.append(tone if chance >= SURE else _THIN[tone] if chance >= PLAUSIBLE else FREE)
        return "".join(codes)


def split_variant(lines: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """The usual lines, and those that turn two places together, as 平平仄平仄 does for 平平平仄仄."""
    turned = [
        {number for number, line in enumerate(lines) if line[place] == OPPOSITE[tone]}
        for place, (tone, _, _) in enumerate(tallies(lines))
    ]
    together = (a & b for a, b in combinations(turned, 2) if 2 * len(a & b) >= len(a | b))
    variant = max(together, key=len, default=set())
    if len(variant) < max(2, VARIANT_SHARE * len(lines)):
        return lines, []
    return [line for n, line in enumerate(lines) if n not in variant], [lines[n] for n in sorted(variant)]
