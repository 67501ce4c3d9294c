"""One writer's text, counted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from textkit.style.features.choices import FORMS, WORDING
from textkit.style.features.rows import Rows
from textkit.style.features.streams import parse
from textkit.style.features.views import Floats, Ints
from textkit.style.results import Track
from textkit.text.fold import fold, fold_table
from textkit.text.han import han_count
from textkit.text.spans import Span

# Features are counted in blocks of about this many Han characters, so that a burst counts for little.
BLOCK_HAN: dict[Track, int] = {"prose": 400, "free_verse": 300, "classical": 112}
_IN_BLOCK_POWER = 0.45
_ACROSS_BLOCKS_POWER = 0.6
_END_BITS = 32

_TRADITIONAL_SHARE, _SCRIPT_SAMPLE = 0.08, 1000
# What a one-for-one table cannot simplify, since these characters are simplified ones too.
_BY_CONTEXT = {
    re.compile("(?<![显名原土巨编卓昭论专])著(?![名作称述者])"): "着",
    re.compile("彷[佛彿]"): "仿佛",
    re.compile("甚(?=么)"): "什",
    re.compile("妳"): "你",
    re.compile("牠"): "它",
}
_CHATTY = re.compile("[我你您咱吧吗呢啊呀哦嘛啦哈]")


def is_traditional(text: str) -> bool:
    opening = text[:_SCRIPT_SAMPLE]
    changed = sum(map(_traditional_characters().__contains__, opening))
    return changed > 0 and changed > _TRADITIONAL_SHARE * han_count(opening)


@cache
def _traditional_characters() -> frozenset[str]:
    return frozenset(map(chr, fold_table()))


def simplified(text: str) -> str:
    """Of the same length."""
    folded = fold(text)
    if folded != text and is_traditional(text):
        for pattern, replacement in _BY_CONTEXT.items():
            folded = pattern.sub(replacement, folded)
    return folded


@dataclass(frozen=True, eq=False)
class Sample:
    """`blocks` has a row for each block and a column for each of the sorted `keys`."""

    typed: str
    folded: str
    han: int
    keys: Ints
    blocks: Rows
    block_han: Floats
    counts: Floats
    strengths: Floats
    wording: Floats
    forms: Floats
    chattiness: float
    traditional: bool
    _first_places: Ints

    @classmethod
    def of(cls, texts: Sequence[str], track: Track) -> "Sample":
        """The texts must hold some Han."""
        typed, folded = "\n".join(texts), "\n".join(map(simplified, texts))
        if track == "classical":
            # Where a poem's lines break is layout.
            folded = folded.replace("\n", " ")
        parsed = parse(folded)
        keys, starts, ends = parsed.occurrences
        order = np.argsort(keys)
        keys, starts, ends = keys[order], starts[order], ends[order]
        is_new = np.concatenate([[True], keys[1:] != keys[:-1]])
        firsts = np.flatnonzero(is_new)

        han = int(parsed.han_before[-1])
        rows = max(1, round(han / BLOCK_HAN[track]))
        row_at = np.minimum(parsed.han_before * rows // han, rows - 1).astype(np.int32)
        cells = (row_at[starts - parsed.margin], np.cumsum(is_new, dtype=np.int32) - 1)
        blocks = Rows.of(np.ones(len(keys), np.float32), *cells, (rows, len(firsts)))
        damped = np.bincount(blocks.indices, blocks.data**_IN_BLOCK_POWER)
        return cls(
            typed=typed,
            folded=folded,
            han=han,
            keys=keys[firsts],
            blocks=blocks,
            block_han=np.bincount(row_at[:-1][parsed.is_han]).astype(np.float32),
            counts=np.diff(firsts, append=len(keys)).astype(np.float32),
            strengths=damped.astype(np.float32) ** np.float32(_ACROSS_BLOCKS_POWER),
            wording=WORDING.counts(folded),
            # A switch of script brings other marks with it.
            forms=FORMS.counts("\n".join(text for text in texts if not is_traditional(text))),
            chattiness=len(_CHATTY.findall(folded)) / han,
            traditional=is_traditional(typed),
            _first_places=np.minimum.reduceat(starts.astype(np.int64) << _END_BITS | ends, firsts),
        )

    def first_place(self, column: int) -> Span:
        return Span(*divmod(int(self._first_places[column]), 1 << _END_BITS))

    def surfaces(self, columns: Ints) -> list[str]:
        """The text of each feature's first occurrence."""
        starts, ends = np.divmod(self._first_places[columns], 1 << _END_BITS)
        return [self.folded[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def block_strengths(counts: Floats) -> Floats:
    """What `Sample.strengths` is for a text of one block."""
    return counts ** np.float32(_IN_BLOCK_POWER * _ACROSS_BLOCKS_POWER)
