"""Passages that a post shares with a player's known text, whatever the marks, the script or small edits."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from textkit.style.features.cleaning import without
from textkit.style.features.sample import simplified
from textkit.style.features.views import Ints
from textkit.text.han import han_offsets, han_only
from textkit.text.spans import Span

_SEED = 4
_MOST_SOURCES = 8
# An edit may skip this many characters, and add or drop this many.
_LONGEST_GAP, _LONGEST_SHIFT = 8, 3
# A chain with an edit in it is likelier to be chance, so it must be this much longer.
_EDIT_COST = 3
_TRAILING_MARKS = re.compile(r"[^\w\n“「]*")


@dataclass
class _Chain:
    start: int
    end: int
    shift: int
    matched: int = _SEED
    edited: bool = False


def _seeds(han: str) -> Ints:
    codes = np.frombuffer(han.encode("utf-32-le"), np.uint32).astype(np.int64)
    count = max(len(codes) - _SEED + 1, 0)
    return np.asarray(np.sum([codes[n : n + count] << 15 * n for n in range(_SEED)], axis=0))


class KnownPassages:
    def __init__(self, known: Mapping[str, Sequence[str]]) -> None:
        texts = [han_only("".join(map(simplified, own))) for own in known.values()]
        self._authors, self._ends = list(known), np.cumsum([len(text) for text in texts])
        seeds = _seeds("".join(texts))
        self._places = np.argsort(seeds, kind="stable")
        self._seeds = seeds[self._places]

    def remove(self, post: str, shortest: int) -> tuple[str, Counter[str]]:
        """The post without them, and how many Han characters went on account of each player."""
        offsets = han_offsets(post)
        spans, taken, done = [], Counter[str](), 0
        for chain in self._chains(han_only(simplified(post))):
            if chain.matched >= shortest + _EDIT_COST * chain.edited and chain.end > done:
                marks = _TRAILING_MARKS.match(post, offsets[chain.end - 1] + 1)
                spans.append(Span(offsets[chain.start], marks.end() if marks else len(post)))
                owner = np.searchsorted(self._ends, chain.end - 1 + chain.shift, side="right")
                taken[self._authors[owner]] += chain.end - max(chain.start, done)
                done = chain.end
        return without(post, spans), taken

    def _matches(self, han: str) -> Iterator[tuple[int, int]]:
        seeds = _seeds(han)
        firsts, lasts = np.searchsorted(self._seeds, seeds), np.searchsorted(self._seeds, seeds, side="right")
        for at in np.flatnonzero(lasts > firsts).tolist():
            for place in self._places[firsts[at] : lasts[at]][:_MOST_SOURCES].tolist():
                yield at, place - at

    def _chains(self, han: str) -> list[_Chain]:
        """In order of their starts."""
        chains: list[_Chain] = []
        latest: dict[int, _Chain] = {}
        steps = sorted(range(-_LONGEST_SHIFT, _LONGEST_SHIFT + 1), key=abs)
        for at, shift in self._matches(han):
            nearby = (latest.get(shift + step) for step in steps)
            chain = next((c for c in nearby if c and at - c.end <= _LONGEST_GAP), None)
            if chain:
                chain.edited |= at > chain.end or shift != chain.shift
                chain.matched += min(_SEED, at + _SEED - chain.end)
                chain.end, chain.shift = at + _SEED, shift
            else:
                chains.append(chain := _Chain(at, at + _SEED, shift))
            latest[shift] = chain
        return chains
