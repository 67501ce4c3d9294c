"""Idioms, proverbs and worn phrases: two texts that share one have not copied each other."""

from collections.abc import Iterator
from functools import cache

from textkit.reuse.reading import entries_of, unified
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
