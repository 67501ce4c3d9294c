"""Where a form rhymes, which of its rhymes go together, and which repeat."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from statistics import fmean

from textkit.prosody.books.rhymes import rhymes_of

# The share of poems that must rhyme at a place, rhyme two places alike, and repeat the rhyme character.
RHYMED, TOGETHER, REPEATED = 0.85, 0.7, 0.8
# Song poets rhymed across these parts of 词林正韵, which must not be mistaken for a change of rhyme.
_MERGED = {5: 3, 11: 6, 13: 6, 14: 7, 18: 17, 19: 17, 10: 9}


@dataclass(frozen=True)
class Ending:
    character: str
    rhymed: bool


# A poem's characters at the places of a form where it may rhyme.
Endings = dict[int, Ending]


@cache
def _sounds(character: str) -> set[int]:
    return {_MERGED.get(part, part) for parts in rhymes_of(character).parts.values() for part in parts}


def _pairs(poems: Sequence[Endings], one: int, other: int) -> list[tuple[str, str]]:
    return [(poem[one].character, poem[other].character) for poem in poems if one in poem and other in poem]


def rhyme_groups(poems: Sequence[Endings], tones: str) -> list[list[int]]:
    """The first poem has every place."""
    places = [p for p in poems[0] if fmean(poem[p].rhymed for poem in poems if p in poem) >= RHYMED]
    groups: list[list[int]] = []
    for place in places:

        def affinity(group: list[int], place: int = place) -> float:
            pairs = (pair for other in group[-3:] for pair in _pairs(poems, place, other))
            return fmean(bool(_sounds(one) & _sounds(other)) for one, other in pairs)

        best = max(groups, key=affinity, default=None)
        if best and affinity(best) >= TOGETHER:
            best.append(place)
        else:
            groups.append([place])
    return _without_strays(groups, tones)


def _without_strays(groups: list[list[int]], tones: str) -> list[list[int]]:
    """Within one long rhyme, a place or two that differ are the poet's dialect and no change of rhyme."""
    main = max(groups, key=len, default=[])
    for group in groups:
        alike = group is not main and {tones[place] for place in group} == {tones[place] for place in main}
        inside = main[0] < group[-1] and group[0] < main[-1]
        if alike and (len(group) == 1 or inside) and len(main) >= 2 * len(group):
            main += group
            main.sort()
            group.clear()
    return [group for group in groups if len(group) > 1]


def repeats(poems: Sequence[Endings], groups: list[list[int]]) -> list[int]:
    found = []
    for group in groups:
        for before, place in pairwise(group):
            pairs = _pairs(poems, before, place)
            if len(pairs) > 1 and fmean(one == other for one, other in pairs) >= REPEATED:
                found.append(place)
    return sorted(found)
