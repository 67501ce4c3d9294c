"""How unlikely each character of a post is, in bits: what it proves when a source has it too."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from textkit.resources import MODELS
from textkit.reuse.index.syllables import TABLE_SIZE, HanText, tables
from textkit.reuse.spelling import entries_of, unified
from textkit.text.han import HAN_RUN, han_only

SHORTEST, LONGEST = 4, 24


@cache
def _phrases() -> tuple[frozenset[str], frozenset[str]]:
    """The phrases, and their openings."""
    phrases = entries_of("idioms.txt")
    for saying in map(unified, entries_of("sayings.txt")):
        phrases += [han_only(saying), *HAN_RUN.findall(saying)]
    return frozenset(phrases), frozenset(phrase[:SHORTEST] for phrase in phrases)


def idiom_spans(characters: str) -> Iterator[tuple[int, int]]:
    """In folded Han characters, the longest phrase that starts at each place."""
    phrases, openings = _phrases()
    for start in range(len(characters) - SHORTEST + 1):
        if characters[start : start + SHORTEST] in openings:
            for end in range(min(len(characters), start + LONGEST), start + SHORTEST - 1, -1):
                if characters[start:end] in phrases:
                    yield start, end
                    break


Bits = NDArray[np.float64]

STEPS_PER_BIT = 8
MOST_BITS = 13.0
IDIOM_BITS = 15.0  # of a whole idiom: about what it takes to pick one from the list
REPEAT_BITS = 1.0  # 哈哈哈哈
HOMOPHONE_COST = 3.0
AROUND = 400
LONGEST_LINE = 9
_CLAUSE_START, _UNLISTED = 0, 1


@dataclass(frozen=True)
class _Bigrams:
    alone: Bits
    backoff: Bits
    pairs: NDArray[np.uint32]
    paired: NDArray[np.uint8]

    def bits(self, before: NDArray[np.uint32], letters: NDArray[np.uint32]) -> Bits:
        wanted = before << 16 | letters
        places = self.pairs.searchsorted(wanted).clip(max=len(self.pairs) - 1)
        unpaired = self.backoff[before] + self.alone[letters]
        return np.where(self.pairs[places] == wanted, self.paired[places] / STEPS_PER_BIT, unpaired)


@dataclass(frozen=True)
class _Model:
    letter_of: NDArray[np.uint32]
    sound_bits: Bits  # by letter
    modern: _Bigrams
    classical: _Bigrams


@cache
def _model() -> _Model:
    with np.load(MODELS / "surprise.npz") as file:
        arrays = dict(file)
    alphabet = arrays["alphabet"]
    letters = np.arange(len(alphabet), dtype=np.uint32)
    letter_of = np.full(TABLE_SIZE, _UNLISTED, np.uint32)
    letter_of[alphabet] = letters

    def bigrams(register: str) -> _Bigrams:
        followers = arrays[f"{register}_followers"].astype(np.intp)
        pairs = np.repeat(letters << 16, followers) | arrays[f"{register}_second"]
        alone, backoff = (arrays[f"{register}_{name}"] / STEPS_PER_BIT for name in ("alone", "backoff"))
        return _Bigrams(alone, backoff, pairs, arrays[f"{register}_paired"])

    modern, sounds = bigrams("modern"), tables().sound[alphabet].astype(np.intp)
    sound_bits = -np.log2(np.bincount(sounds, 2**-modern.alone)[sounds])
    return _Model(letter_of, sound_bits.clip(max=10), modern, bigrams("classical"))


def bits_by_register(text: HanText, start: int, end: int) -> tuple[Bits, Bits]:
    """Of each character, read as modern and as classical Chinese."""
    model = _model()
    letters = model.letter_of[text.codes[start:end]]
    before = np.roll(letters, 1)
    before[np.frombuffer(b"\1" + text.breaks[start + 1 : end], bool)] = _CLAUSE_START
    return model.modern.bits(before, letters), model.classical.bits(before, letters)


def frequencies(codes: NDArray[np.uint32]) -> Bits:
    """The share of modern writing that each of these folded characters makes up."""
    return np.exp2(-_model().modern.alone[_model().letter_of[codes]])


def is_classical(text: HanText, start: int, end: int) -> bool:
    """Whether the text around a stretch is 诗词: in short lines, and unlike modern writing."""
    start, end = max(0, start - AROUND), min(len(text), end + AROUND)
    long_clauses = sum(len(run) for run in text.breaks[start:end].split(b"\1") if len(run) >= LONGEST_LINE)
    if long_clauses > (end - start) / 12:
        return False
    modern, classical = bits_by_register(text, start, end)
    return bool(classical.sum() < modern.sum())


class CharacterBits:
    """Of a post with at least one Han character. Each clause is read as modern or classical, as suits it."""

    def __init__(self, post: HanText) -> None:
        modern, classical = bits_by_register(post, 0, len(post))
        clause = np.frombuffer(post.breaks, np.uint8)[:-1].cumsum(dtype=np.intp) - 1
        bits = np.where(np.bincount(clause, modern - classical)[clause] > 0, classical, modern)
        bits = bits.clip(max=MOST_BITS)
        codes = post.codes
        bits[2:][(codes[2:] == codes[1:-1]) & (codes[2:] == codes[:-2])] = REPEAT_BITS
        for start, end in idiom_spans(post.characters):
            bits[start:end] *= min(1, IDIOM_BITS / max(1, bits[start:end].sum()))
        heard = _model().sound_bits[_model().letter_of[codes]] - HOMOPHONE_COST
        self.same: list[float] = bits.tolist()
        self.homophone: list[float] = np.minimum(bits, heard).tolist()
        self._sums = list(accumulate(self.same, initial=0.0))

    def between(self, start: int, end: int) -> float:
        return self._sums[end] - self._sums[start]
