"""Where a form rhymes, which of its rhymes go together, and which repeat."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from textkit.prosody.books.rhymes import OPPOSITE
from tools.cipu.samples import loose_sounds

# The share of poems that must rhyme at a place, rhyme two places alike, and repeat the rhyme character.
RHYMED, TOGETHER, REPEATED = 0.6, 0.7, 0.6
# More poems than this change no share by much.
_ENOUGH = 120


class Ending(NamedTuple):
    """`rhymed` and `echoed` are as in `Sample`."""

    character: str
    tone: str
    rhymed: bool
    echoed: bool


# A poem's characters at the places of a form where it may rhyme.
Endings = dict[int, Ending]


def pairs(poems: Sequence[Endings], one: int, other: int) -> list[tuple[str, str]]:
    return [(poem[one].character, poem[other].character) for poem in poems if one in poem and other in poem]


def _affinity(poems: Sequence[Endings], place: int, group: list[int]) -> float:
    some = poems[:: 1 + len(poems) // _ENOUGH]
    found = [pair for other in group[-3:] for pair in pairs(some, place, other)]
    return fmean(bool(loose_sounds(one) & loose_sounds(other)) for one, other in found) if found else 1


def rhyme_groups(own: Sequence[Endings], lent: Sequence[Endings], tones: str) -> list[list[int]]:
    """Two places go together if they do in the form's own poems, and not by chance, as the `lent` tell."""
    places = [place for place in own[0] if fmean(poem[place].rhymed for poem in own) >= RHYMED]
    everyone = [*own, *lent]
    groups: list[list[int]] = []
    for place in places:
        scores = [min(_affinity(own, place, group), _affinity(everyone, place, group)) for group in groups]
        if scores and max(scores) >= TOGETHER:
            groups[scores.index(max(scores))].append(place)
        else:
            groups.append([place])
    return _without_strays(groups, tones)


def _without_strays(groups: list[list[int]], tones: str) -> list[list[int]]:
    """Within one long rhyme, a place or two that differ are the poet's dialect and no change of rhyme."""
    main = max(groups, key=len, default=[])
    for group in groups:
        alike = group is not main and {tones[place] for place in group} == {tones[place] for place in main}
        inside = main[0] < group[0] and group[-1] < main[-1]
        if alike and (len(group) == 1 or inside) and len(main) >= 3 * len(group):
            main += group
            main.sort()
            group.clear()
    return [group for group in groups if len(group) > 1]


def other_scheme(poem: Endings, groups: list[list[int]], tones: str) -> frozenset[int]:
    """The places where a poem leaves its groups by design: it turns their tone, or starts another rhyme."""
    found = set()
    for group in groups:
        rhymed = [place for place in group if poem[place].echoed]
        turned = {place for place in rhymed if poem[place].tone == OPPOSITE[tones[place]]}
        votes = Counter(sound for place in rhymed for sound in sorted(loose_sounds(poem[place].character)))
        usual = max(votes, key=votes.__getitem__, default=None)
        off = [place for place in rhymed if usual not in loose_sounds(poem[place].character)]
        characters = {poem[place].character for place in off}
        if len(characters) > 1 and frozenset.intersection(*map(loose_sounds, characters)):
            found |= set(off)
        if len({poem[place].character for place in turned}) > 1:
            found |= turned
    return frozenset(found)


def no_repeats(poem: Endings, repeated: dict[int, int]) -> frozenset[int]:
    """All of a form's repeats, if it has several and a poem rhymes there with new characters instead."""
    plain = all(poem[place].character != poem[before].character for place, before in repeated.items())
    return frozenset(repeated if plain and len(repeated) > 1 else ())


def repeats(poems: Sequence[Endings], groups: list[list[int]]) -> dict[int, int]:
    """Each place that usually repeats a rhyme character, with the place that it repeats."""
    return {
        place: before
        for group in groups
        for before, place in pairwise(group)
        if fmean(one == other for one, other in pairs(poems, before, place)) >= REPEATED
    }
