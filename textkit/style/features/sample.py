"""One writer's text, counted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from textkit.style.features.counts import Counts, is_chat
from textkit.style.features.streams import TextStreams
from textkit.style.results import Track
from textkit.text.fold import fold, fold_table
from textkit.text.han import han_count

_TRADITIONAL_SHARE, _SCRIPT_SAMPLE = 0.08, 1000
# What a one-for-one table cannot simplify, since these characters are simplified ones too.
_BY_CONTEXT = {
    re.compile("(?<![显名原土巨编卓昭论专])著(?![名作称述者])"): "着",
    re.compile("彷[佛彿]"): "仿佛",
    re.compile("甚(?=么)"): "什",
    re.compile("妳"): "你",
    re.compile("牠"): "它",
    # A switch of script brings other quotation marks with it.
    **{re.compile(corner): curly for corner, curly in zip("「」『』", "“”‘’", strict=True)},
}
_SPACE_AFTER_MARK = re.compile(r"(?<=[^\w\s])\s+")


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
class Sample(Counts):
    traditional: bool

    @classmethod
    def of(cls, texts: Sequence[str], track: Track) -> "Sample":
        """The texts must hold some Han."""
        folded, sizes = as_read(texts, track), [han_count(text) for text in texts]
        chat = np.repeat([is_chat(size, track) for size in sizes], sizes)
        counts = Counts.tally(folded, *TextStreams(folded).occurrences(), chat, track)
        return cls(**vars(counts), traditional=is_traditional("\n".join(texts)))


def as_read(texts: Sequence[str], track: Track) -> str:
    folded = "\n".join(map(simplified, texts))
    # Where a classical poem's lines break is layout.
    return _SPACE_AFTER_MARK.sub("", folded).replace("\n", " ") if track == "classical" else folded
