"""Following leads into the texts, and keeping what holds up."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from textkit.reuse.alignment import Pairing, Passage
from textkit.reuse.candidates import WINDOW, Lead, find_leads
from textkit.reuse.collection import Collection, Head
from textkit.reuse.dates import earlier
from textkit.reuse.evidence import gather, joint_strength
from textkit.reuse.reading import Reading, tables
from textkit.reuse.standing import Standing
from textkit.reuse.surprise import Surprise

# Leads are followed, best first, until so many have come to nothing.
CHARACTERS_A_MISS, FEWEST_MISSES = 16, 24
LEADS_A_MISS = 5
# Reposts of one passage must not use up the leads: so many texts of each standing are enough for it.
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
    post: Reading, surprise: Surprise, collections: Sequence[Collection], standing: Standing, needed: float
) -> list[Holder]:
    # False leads come back to a long book again and again.
    @lru_cache(maxsize=4)
    def pairing_with(collection: int, row: int) -> Pairing:
        return Pairing(post, surprise, Reading(collections[collection].text(row)))

    holders: dict[tuple[int, int], Holder] = {}
    depths = defaultdict[object, NDArray[np.int64]](lambda: np.zeros(len(post), np.int64))
    sounds = tables().sound[post.codes]
    for start in range(0, len(post), WINDOW):
        misses_left = max(FEWEST_MISSES, min(WINDOW, len(post) - start) // CHARACTERS_A_MISS)
        leads = find_leads(sounds, start, collections, LEADS_A_MISS * misses_left)
        kind_of = _kinds(leads, standing)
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


def _kinds(leads: list[Lead], standing: Standing) -> Callable[[Head], object]:
    """Texts that could rule differently on one passage must not crowd each other out."""
    own_dates = [lead.head.date for lead in leads if lead.head.date and standing.is_own(lead.head)]
    first_own = min(own_dates, default=None)
    return lambda head: (
        standing.barred(head),
        standing.is_own(head),
        head.author is None,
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
