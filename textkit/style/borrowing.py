"""Text that was pasted from elsewhere, whatever the marks, the script or small edits.

A passage that stands in two texts is the style of at most one of their writers, so it is never compared.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textkit.text.fold import fold
from textkit.text.han import han_count, han_offsets, han_only
from textkit.text.sentences import sentences
from textkit.text.spans import Span, merged

# Stands where something was cut, so that a quotation can show it. Unicode keeps it for a program's own use.
GAP = "\ufdd0"
# In Han characters. Shorter passages recur by chance, and as habits of speech they are evidence.
_DISTINCTIVE = 12
# A post that copied so much would be thrown out for it, so the copies are the other texts.
_PASTED_SHARE = 0.5
_SEED = 4
_MOST_SOURCES = 8
# An edit may skip this many characters, and add or drop this many.
_LONGEST_GAP, _LONGEST_SHIFT = 8, 3
# A chain with an edit in it is likelier to be chance, so it must be this much longer.
_EDIT_COST = 3
_TRAILING_MARKS = re.compile(r"[^\w\n“「]*")


class Passage(NamedTuple):
    """`han` leaves out what the passage before it has already."""

    span: Span
    owner: str
    han: int


@dataclass
class _Chain:
    start: int
    end: int
    shift: int
    matched: int = _SEED
    edited: bool = False


def _seeds(han: str) -> NDArray[np.int64]:
    codes = np.frombuffer(han.encode("utf-32-le"), np.uint32).astype(np.int64)
    count = max(len(codes) - _SEED + 1, 0)
    return np.asarray(sum(codes[n : n + count] << 15 * n for n in range(_SEED)))


def cut(text: str, spans: Iterable[Span]) -> str:
    edges = [0, *(edge for span in merged(spans) for edge in (span.start, span.end)), len(text)]
    return GAP.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def unmarked(text: str) -> str:
    return text.replace(GAP, "")


class KnownPassages:
    """Texts by their owners, indexed so that passages of them can be found in another text."""

    def __init__(self, known: Mapping[str, Sequence[str]]) -> None:
        texts = [han_only(fold("".join(own))) for own in known.values()]
        self._owners, self._ends = list(known), np.cumsum([len(text) for text in texts])
        seeds = _seeds("".join(texts))
        self._places = np.argsort(seeds, kind="stable")
        self._seeds = seeds[self._places]

    def find(self, text: str, shortest: int = _DISTINCTIVE) -> list[Passage]:
        passages, done, offsets = [], 0, list[int]()
        for chain in self._chains(han_only(fold(text))):
            if chain.matched >= shortest + _EDIT_COST * chain.edited and chain.end > done:
                offsets = offsets or han_offsets(text)
                marks = _TRAILING_MARKS.match(text, offsets[chain.end - 1] + 1)
                span = Span(offsets[chain.start], marks.end() if marks else len(text))
                owner = np.searchsorted(self._ends, chain.end - 1 + chain.shift, side="right")
                passages.append(Passage(span, self._owners[owner], chain.end - max(chain.start, done)))
                done = chain.end
        return passages

    def remove(self, text: str, shortest: int = _DISTINCTIVE) -> tuple[str, Counter[str]]:
        """The text without them, and how many Han characters went on account of each owner."""
        passages, taken = self.find(text, shortest), Counter[str]()
        for passage in passages:
            taken[passage.owner] += passage.han
        return cut(text, (passage.span for passage in passages)), taken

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


@dataclass(frozen=True)
class Separated:
    """`shared` counts, for each post, the Han characters that it lost on account of each player.

    `pasters` are the players who had copies of a post that was kept whole.
    """

    known: dict[str, list[str]]
    posts: list[str]
    shared: list[Counter[str]]
    pasters: list[str]


def separated(known: Mapping[str, Sequence[str]], posts: Sequence[str]) -> Separated:
    """Known texts and posts with no passage in common.

    A player may have quoted the post, or its writer may have copied the player to frame them, so the passage
    goes from both. Only a post that is mostly found there is plainly the original, and stays whole.
    """
    originals = KnownPassages({str(place): [post] for place, post in enumerate(posts)})
    kept: dict[str, list[str]] = {}
    copies: dict[str, list[str]] = {alias: [] for alias in known}
    quoters: list[set[str]] = [set() for _ in posts]
    for alias, texts in known.items():
        own = []
        for text in texts:
            passages = originals.find(text)
            own.append(cut(text, (passage.span for passage in passages)))
            for passage in passages:
                copies[alias].append(passage.span.of(text))
                quoters[int(passage.owner)].add(alias)
        kept[alias] = without_repeats(own)
    copied = KnownPassages(copies)
    left, shared, pasters = [], [], set[str]()
    for post, aliases in zip(posts, quoters, strict=True):
        rest, taken = copied.remove(post)
        is_original = taken.total() > _PASTED_SHARE * han_count(post)
        left.append(post if is_original else rest)
        shared.append(Counter[str]() if is_original else taken)
        pasters |= aliases if is_original else set()
    return Separated(kept, left, shared, [alias for alias in known if alias in pasters])


def without_repeats(texts: Iterable[str]) -> list[str]:
    """One writer's texts, each less the long sentences of those before it: a signature is said once."""
    said: set[str] = set()
    kept = []
    for text in texts:
        folded = fold(text)
        wordings = {span: han_only(span.of(folded)) for span in sentences(text)}
        repeats = [span for span, wording in wordings.items() if wording in said]
        said.update(wording for wording in wordings.values() if len(wording) >= _DISTINCTIVE)
        if unmarked(fresh := cut(text, repeats).strip(GAP + "\n")).strip():
            kept.append(fresh)
    return kept
