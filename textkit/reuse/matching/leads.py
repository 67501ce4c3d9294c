"""Finding the texts that share passages with a post.

A seed is four syllables in a row, looked up in the index. A lead is a place in a text where several of the
post's seeds line up. Leads are followed, best first, to see which grow into passages.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from textkit.reuse.index.collection import Collection
from textkit.reuse.index.segment import SEED, Integers, Segment, seed_hashes
from textkit.reuse.index.syllables import Codes, HanText, tables
from textkit.reuse.matching.alignment import Pairing, Passage
from textkit.reuse.matching.chance import gather, joint_strength
from textkit.reuse.matching.character_model import CharacterBits
from textkit.reuse.ownership import Ownership
from textkit.reuse.results import Head
from textkit.text.times import earlier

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


# Leads are followed, best first, until so many have come to nothing.
CHARACTERS_A_MISS, FEWEST_MISSES = 16, 24
LEADS_A_MISS = 5
# Reposts of one passage must not use up the leads: so many texts of each kind are enough for it.
DEPTH = 8


@dataclass(eq=False)
class Holder:
    """A text that shares passages with the post. Passages of one group lie near each other in both."""

    head: Head
    order: tuple[int, int]
    pairing: Pairing
    groups: list[list[Passage]] = field(default_factory=list)
    covered: set[int] = field(default_factory=set)


def find_holders(
    post: HanText,
    rarity: CharacterBits,
    collections: Sequence[Collection],
    ownership: Ownership,
    needed: float,
) -> list[Holder]:
    # False leads come back to a long book again and again.
    @lru_cache(maxsize=4)
    def pairing_with(collection: int, row: int) -> Pairing:
        return Pairing(post, rarity, HanText(collections[collection].text(row)))

    holders: dict[tuple[int, int], Holder] = {}
    depths = defaultdict[object, NDArray[np.int64]](lambda: np.zeros(len(post), np.int64))
    sounds = tables().sound[post.codes]
    for start in range(0, len(post), WINDOW):
        misses_left = max(FEWEST_MISSES, min(WINDOW, len(post) - start) // CHARACTERS_A_MISS)
        leads = find_leads(sounds, start, collections, LEADS_A_MISS * misses_left)
        kind_of = _kinds(leads, ownership)
        for lead in leads:
            order, depth = (collections.index(lead.collection), lead.row), depths[kind_of(lead.head)]
            positions = [position for position, _ in lead.seeds]
            holder = holders.get(order)
            if depth[positions].min() >= DEPTH or (holder and holder.covered.issuperset(positions)):
                continue
            holder = holder or Holder(lead.head, order, pairing_with(*order))
            added = _follow(lead, holder, needed)
            for passage in added:
                holders[order] = holder
                depth[passage.start : passage.end] += 1
            misses_left -= not added
            if not misses_left:
                break
    return list(holders.values())


def _kinds(leads: list[Lead], ownership: Ownership) -> Callable[[Head], object]:
    """Texts that could rule differently on one passage must not crowd each other out."""
    own_dates = [lead.head.date for lead in leads if lead.head.date and ownership.is_own(lead.head)]
    first_own = min(own_dates, default=None)
    return lambda head: (
        ownership.barred(head),
        ownership.is_own(head),
        head.author is None,
        ownership.is_unsure(head),
        earlier(head.date, first_own),
    )


def _follow(lead: Lead, holder: Holder, needed: float) -> list[Passage]:
    added, tried = [], 0
    for position, source_position in lead.seeds:
        if position < tried or position in holder.covered:
            continue
        if grown := holder.pairing.grow(position, source_position):
            tried = grown.end
            group = gather(holder.pairing, grown, holder.covered)
            if joint_strength(holder.pairing, group) >= needed:
                holder.groups.append(group)
                holder.covered.update(p for passage in group for p in range(passage.start, passage.end))
                added += group
    return added
