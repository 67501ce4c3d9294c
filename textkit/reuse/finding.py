"""Following leads into the texts, and keeping what holds up."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from textkit.reuse.alignment import Pairing, Passage
from textkit.reuse.candidates import WINDOW, Lead, find_leads
from textkit.reuse.collection import Collection, Head
from textkit.reuse.dates import earlier
from textkit.reuse.evidence import gather, joint_strength
from textkit.reuse.reading import Reading, tables
from textkit.reuse.segment import SEED
from textkit.reuse.standing import Standing
from textkit.reuse.surprise import Surprise

CHARACTERS_A_LEAD = 16
FEWEST_LEADS = 24
# Reposts of one passage must not use up the leads: so many texts of each standing are enough for it.
DEPTH = 8
SPARE_LEADS = 6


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
    holders: dict[tuple[int, int], Holder] = {}
    depths = defaultdict[object, np.ndarray](partial(np.zeros, len(post), int))
    sounds = tables().sound[post.codes]
    for start in range(0, len(post), WINDOW):
        budget = max(FEWEST_LEADS, min(WINDOW, len(post) - start) // CHARACTERS_A_LEAD)
        leads = find_leads(sounds, start, collections, SPARE_LEADS * budget)
        kind_of = _kinds(leads, standing)
        for lead in leads:
            kind, order = kind_of(lead.head), (collections.index(lead.collection), lead.row)
            depth = depths[kind][lead.seeds[0, 0] : lead.seeds[-1, 0] + SEED]
            if order in holders and holders[order].covered.issuperset(lead.seeds[:, 0].tolist()):
                continue
            if depth.min() >= DEPTH:
                continue
            if order not in holders:
                source = Reading(lead.collection.text(lead.row))
                holders[order] = Holder(lead.head, order, Pairing(post, surprise, source))
            holder = holders[order]
            added = _follow(lead, holder, needed)
            for passage in added:
                depths[kind][passage.start : passage.end] += 1
            if not holder.groups:
                del holders[order]
            budget -= not added
            if not budget:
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
    for position, source_position in lead.seeds.tolist():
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
