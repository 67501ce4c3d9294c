"""Stock phrases that no list has: short passages that unrelated texts of the library share too."""

from collections import defaultdict
from dataclasses import dataclass

from rapidfuzz import fuzz

from textkit.reuse.alignment import Passage
from textkit.reuse.evidence import joint_strength
from textkit.reuse.finding import Holder
from textkit.reuse.standing import name_key
from textkit.reuse.surprise import is_classical

# The longest passage that counts as stock, by the number of unrelated texts that have it.
LONGEST_IN_TWO, LONGEST_IN_THREE = 22, 30
CONTEXT = 24
SAME_CONTEXT = 55  # per cent
LONGEST_LINE_OF_VERSE = 16
SMALL_PART = 1 / 6


@dataclass(frozen=True)
class _Use:
    holder: Holder
    passage: Passage

    def contexts(self) -> tuple[str, str]:
        characters = self.holder.pairing.source.characters
        start, end = self.passage.source_start, self.passage.source_end
        return characters[max(0, start - CONTEXT) : start], characters[end : end + CONTEXT]

    def is_origin(self) -> bool:
        """A line that many quote is still the poem's."""
        source, passage = self.holder.pairing.source, self.passage
        return (
            len(passage) > SMALL_PART * len(source)
            or len(source) < LONGEST_LINE_OF_VERSE * len(source.text.split())
            or is_classical(source, passage.source_start, passage.source_end)
        )

    def is_copy_of(self, other: "_Use") -> bool:
        pairs = zip(self.contexts(), other.contexts(), strict=True)
        return any(ours and fuzz.ratio(ours, theirs) >= SAME_CONTEXT for ours, theirs in pairs)


def drop_commonplaces(holders: list[Holder], needed: float) -> None:
    """Take from each holder the groups that do not stand without their stock phrases."""
    uses_at = defaultdict(list)
    for holder in holders:
        for passage in (p for group in holder.groups for p in group if len(p) <= LONGEST_IN_THREE):
            for position in range(passage.start, passage.end):
                uses_at[position].append(_Use(holder, passage))

    def is_stock(passage: Passage) -> bool:
        uses = [
            use
            for use in uses_at[(passage.start + passage.end) // 2]
            if min(use.passage.end, passage.end) - max(use.passage.start, passage.start) >= 0.7 * len(passage)
        ]
        fewest = 2 if len(passage) <= LONGEST_IN_TWO else 3
        return _unrelated(uses) >= fewest and not any(use.is_origin() for use in uses)

    passages = {(p.start, p.end): p for holder in holders for group in holder.groups for p in group}
    stock = {
        span for span, passage in passages.items() if len(passage) <= LONGEST_IN_THREE and is_stock(passage)
    }
    for holder in holders:
        holder.groups = [
            group
            for group in holder.groups
            if joint_strength(holder.pairing, [p for p in group if (p.start, p.end) not in stock]) >= needed
        ]


def _unrelated(uses: list[_Use]) -> int:
    """How many writers came to it on their own. A repost adds none, whatever name it carries."""
    families: list[list[_Use]] = []
    for use in sorted(uses, key=lambda use: use.holder.order):
        family = next((family for family in families if use.is_copy_of(family[0])), None)
        if family is None:
            families.append([use])
        else:
            family.append(use)
    count, named = 0, set[object]()
    for family in families:
        names = {name_key(use.holder.head.author or "") or use.holder.order for use in family}
        count += names.isdisjoint(named)
        named |= names
    return count
