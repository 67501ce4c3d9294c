"""A 古风: its rhymes against 平水韵, and how far its lines are from regulated ones."""

from collections import Counter
from functools import cache
from itertools import pairwise

from textkit.prosody.books.rhymes import GROUP_NAMES, OPPOSITE, are_neighbours, rhymes_of
from textkit.prosody.books.tones import tones_in_context
from textkit.prosody.scansion import Note, Scansion
from textkit.prosody.settings import DEFAULT_SETTINGS
from textkit.prosody.shi.fit import FAULT, Counting, counted_kinds, fit_line
from textkit.prosody.verse import Verse

# Old-style verse joins these 入声 groups, as it joins 真文元, though 词林正韵 parts them.
_ALSO_NEIGHBOURS = "质物月"
# How many lines away a rhyme may find its fellow: a stray one may stand between them.
REACH = 4


def examine_old_style(scansion: Scansion) -> None:
    """Add the rhymes, and the count of odd lines. Where a rhyme falls is a guess, so a stray is a doubt."""
    verse = scansion.verse
    groups = ["".join(rhymes_of(verse.characters[end - 1]).groups.values()) for end in verse.ends]
    shared = [_shared(groups, number) for number in range(len(groups))]
    places = _rhyme_lines(verse, shared)
    strays = [number for number in places if groups[number] and not shared[number]]
    for number in places:
        scansion.rhymes[verse.ends[number]] = _said(shared[number] or groups[number]) or "不详"
    for number in strays:
        message = f"属{_said(groups[number])}，与前后的韵脚既不同韵，也不是邻韵。"
        scansion.notes.append(Note(verse.ends[number] - 1, "doubt", "出韵", message, "换成与前后同韵的字。"))
    used = dict.fromkeys(shared[number] for number in places if shared[number])
    scansion.rhyme = f"平水韵{_said(''.join(used))}" if used else None
    rhymes = f"有 {len(strays)} 个不合" if strays else "都合"
    scansion.reason = (
        f"{scansion.reason}全篇 {len(groups)} 句，{_odd_lines(verse)} 句不合任何一种律句；"
        f"{len(places)} 个韵脚{rhymes}平水韵（可用邻韵，可换韵）。"
    )


def _said(groups: str) -> str:
    return "、".join(map(GROUP_NAMES.__getitem__, groups))


@cache
def _are_akin(one: str, other: str) -> bool:
    return one == other or are_neighbours(one, other) or {one, other} <= {*_ALSO_NEIGHBOURS}


def _shared(groups: list[str], number: int) -> str:
    """The group by which a line's end rhymes with the most near it. The same group beats a neighbour."""
    near = (n for gap in (1, 2, REACH) for n in (number - gap, number + gap) if 0 <= n < len(groups))
    votes: Counter[str] = Counter()
    for other in "".join(groups[n] for n in near):
        votes.update({own: 1 + (own == other) for own in groups[number] if _are_akin(own, other)})
    return max(votes, key=votes.__getitem__, default="")


def _rhyme_lines(verse: Verse, shared: list[str]) -> list[int]:
    """The second of every couplet. Among uneven lines, each that rhymes, or the second of two that do not."""
    if len(shared) % 2 == 0 and len(set(verse.lengths)) == 1:
        return list(range(1, len(shared), 2))
    places = [-1]
    for number, group in enumerate(shared):
        if group or number + 1 == len(shared) or (number - places[-1] > 1 and not shared[number + 1]):
            places.append(number)
    return places[1:]


def _odd_lines(verse: Verse) -> int:
    """Those that are no type of 律句 with either ending, each taken alone."""
    codes = tones_in_context(verse.characters, verse.ends)
    counting = Counting(True, counted_kinds(DEFAULT_SETTINGS))
    return sum(
        end - start not in (5, 7)
        or all(
            fit.cost >= FAULT for tone in OPPOSITE for fit in fit_line(codes[start:end], tone, None, counting)
        )
        for start, end in pairwise((0, *verse.ends))
    )
