"""From the index to leads: places in the texts where many of a post's seeds line up."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from textkit.reuse.collection import Collection, Head
from textkit.reuse.reading import Codes
from textkit.reuse.segment import SEED, Integers, Segment, seed_hashes

# A long post is looked up a window at a time, which keeps time linear and memory flat.
_WINDOW_BITS = 11
WINDOW = 1 << _WINDOW_BITS
BAND = 16  # how far edits may shift one seed against the next
WIDEST_GAP = 32
MOST_REPEATS = 12  # of one seed in a window
STRETCH, BEST_OF_STRETCH = 16, 2


@dataclass(frozen=True)
class Lead:
    """`seeds` are (position in the post, position in the text), in the post's order."""

    collection: Collection
    row: int
    head: Head
    seeds: list[tuple[int, int]]


def find_leads(sounds: Codes, start: int, collections: Sequence[Collection], wanted: int) -> list[Lead]:
    """The best leads for the window of a post that begins at `start`, best first."""
    hashes = seed_hashes(sounds[start : start + WINDOW + SEED - 1])
    asked = _first_few(hashes, MOST_REPEATS)
    segments = [(collection, segment) for collection in collections for segment in collection.segments]
    found = [segment.find(hashes[asked]) for _, segment in segments]
    if not any(len(seeds) for seeds, _ in found):
        return []
    positions = asked[np.concatenate([seeds for seeds, _ in found])]
    places = np.concatenate([places + (number << 32) for number, (_, places) in enumerate(found)])
    total = sum(segment.han for _, segment in segments)

    located, rows = [], defaultdict(set)
    for hits in _best_clusters(positions, places, total, wanted):
        collection, segment = segments[places[hits[0]] >> 32]
        for row, seeds in _by_text(segment, positions[hits] + start, places[hits] & 0xFFFFFFFF).items():
            located.append((collection, row, seeds))
            rows[collection].add(row)
    heads = {collection: collection.heads(wanted_rows) for collection, wanted_rows in rows.items()}
    return [Lead(collection, row, heads[collection][row], seeds) for collection, row, seeds in located]


def _by_text(segment: Segment, positions: Integers, places: Integers) -> dict[int, list[tuple[int, int]]]:
    """Neighbours in a segment can share a cluster, as short poems often do."""
    seeds = defaultdict(list)
    row = first = end = 0
    for position, place in zip(positions.tolist(), places.tolist(), strict=True):
        if not first <= place < end:
            row, first, end = segment.locate(place)
        seeds[row].append((position, place - first))
    return seeds


def _first_few(values: NDArray[np.unsignedinteger], few: int) -> Integers:
    """Where the first few of each value stand."""
    order = values.argsort(kind="stable")
    ordered = values[order]
    return order[np.arange(len(order)) - ordered.searchsorted(ordered) < few]


def _best_clusters(positions: Integers, places: Integers, total: int, wanted: int) -> list[Integers]:
    """Hits on one diagonal band and near each other, ranked by the rarity of the syllables they cover."""
    keys = (places + WINDOW - positions) // BAND << _WINDOW_BITS + 1 | positions
    order = keys.argsort()
    steps = np.diff(keys[order], prepend=-WINDOW)
    firsts = np.flatnonzero(steps > WIDEST_GAP)
    rarity = np.log2(WINDOW + total / np.bincount(positions).clip(min=1))
    scores = np.add.reduceat(steps.clip(max=SEED) * rarity[positions[order]], firsts)
    ranking = np.argsort(-scores, kind="stable")
    # A much-reposted passage would fill the top of the ranking, so every stretch keeps its own best too.
    stretches = (positions[order[firsts[ranking]]] // STRETCH).astype(np.uint16)
    kept = np.union1d(np.arange(min(wanted, len(ranking))), _first_few(stretches, BEST_OF_STRETCH))
    ends = np.append(firsts[1:], len(order))
    return [order[firsts[cluster] : ends[cluster]] for cluster in ranking[kept]]
