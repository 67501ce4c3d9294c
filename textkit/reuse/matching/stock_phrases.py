"""Which short passages are theft, and which are stock phrases that no list has."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz

from textkit.reuse.index.syllables import HanText
from textkit.reuse.matching.alignment import Passage
from textkit.reuse.matching.chance import PATCHWORK_RELIEF_BITS, joint_strength, verse_bits
from textkit.reuse.matching.character_model import is_classical
from textkit.reuse.matching.edges import is_verbatim
from textkit.reuse.matching.leads import Holder
from textkit.reuse.ownership import author_key

# The longest passage that may be stock, when one or two unrelated texts have it, and when more do.
LONGEST_SAYING, LONGEST_SCRAP = 18, 30
OVERSHOOT = 2
CONTEXT = 24
SAME_CONTEXT = 55  # per cent
LONGEST_LINE_OF_VERSE = 16
SMALL_PART = 1 / 6
SAME_PHRASE = 0.7  # of a stretch, which another text must have to count as having it
# In this many characters some sayings are bound to turn up once; in an accuser's few sources, hardly.
ARCHIVE_HAN = 100_000
# So many scraps, making up so much of a post, are no coincidence.
PATCHWORK_SCRAPS, PATCHWORK_SHARE = 6, 0.05
MOST_IN_SAYINGS = 0.1  # of a post; beyond this, sentences found once get no benefit of the doubt
# A poet may hit on one short line that is in the classics, but not on so many, making up so much of a poem.
CENTO_LINES, CENTO_SHARE = 2, 0.2
_SENTENCE_MARKS = frozenset("。！？!?…\n“”「」")

Stretch = tuple[int, int]


@dataclass(frozen=True)
class _Use:
    holder: Holder
    passage: Passage

    @cached_property
    def contexts(self) -> tuple[str, str]:
        characters = self.holder.pairing.source.characters
        start, end = self.passage.source_start, self.passage.source_end
        return characters[max(0, start - CONTEXT) : start], characters[end : end + CONTEXT]

    @cached_property
    def is_origin(self) -> bool:
        """A line that many quote is still the poem's."""
        source, passage = self.holder.pairing.source, self.passage
        return (
            len(passage) > SMALL_PART * len(source)
            or len(source) < LONGEST_LINE_OF_VERSE * (source.text.count("\n") - source.text.count("\n\n"))
            or is_classical(source, passage.source_start, passage.source_end)
        )

    def is_copy_of(self, other: "_Use") -> bool:
        pairs = zip(self.contexts, other.contexts, strict=True)
        return any(ours and fuzz.ratio(ours, theirs) >= SAME_CONTEXT for ours, theirs in pairs)

    def stands_alone(self) -> bool:
        """A short sentence of the post that is whole clauses of the source, as a saying would be."""
        post, source, passage = self.holder.pairing.post, self.holder.pairing.source, self.passage
        # The next sentences of two texts often start alike, so the passage may overshoot a little.
        starts = [n for n in range(OVERSHOOT + 1) if _ends_sentence(post, passage.start + n)]
        ends = [n for n in range(OVERSHOOT + 1) if _ends_sentence(post, passage.end - n)]
        return (
            len(passage) > 2 * OVERSHOOT
            and any(source.breaks[min(len(source), passage.source_start + n)] for n in starts)
            and any(source.breaks[passage.source_end - n] for n in ends)
            and len(passage) - starts[0] - ends[0] <= LONGEST_SAYING
        )


def sift(holders: list[Holder], needed: float, library_han: int, post_han: int) -> list[Stretch]:
    """Take from each holder the groups that do not stand, and return the stock phrases among them."""
    scraps = _scraps(holders, needed)
    stock = {stretch for stretch, uses in scraps.items() if _is_widespread(stretch, uses)}
    rest = [stretch for stretch in scraps if stretch not in stock]
    if library_han >= ARCHIVE_HAN and _share(rest, post_han) <= MOST_IN_SAYINGS:
        sayings = {stretch for stretch in rest if any(use.stands_alone() for use in scraps[stretch])}
    else:
        sayings = set()
    odd = _apart([stretch for stretch in rest if stretch not in sayings])
    if len(odd) >= PATCHWORK_SCRAPS and _share(odd, post_han) >= PATCHWORK_SHARE:
        needed -= PATCHWORK_RELIEF_BITS
        stock = {
            stretch for stretch, uses in _scraps(holders, needed).items() if _is_widespread(stretch, uses)
        }
    else:
        stock |= sayings
    cento = _cento(holders, post_han)
    for holder in holders:
        holder.groups = [
            group
            for group in holder.groups
            if any((holder, passage) in cento for passage in group)
            or joint_strength(holder.pairing, [p for p in group if (p.start, p.end) not in stock]) >= needed
        ]
    return _apart(list(stock))


def _cento(holders: list[Holder], post_han: int) -> set[tuple[Holder, Passage]]:
    """The lines of a poem put together from other poems' lines, each too short to prove anything alone."""
    lines = {
        (holder, passage)
        for holder in holders
        for group in holder.groups
        for passage in group
        if is_verbatim(holder.pairing, passage) and verse_bits(holder.pairing, passage)
    }
    stretches = _apart([(passage.start, passage.end) for _, passage in lines])
    different = {holder.pairing.both(passage)[0] for holder, passage in lines}
    enough = min(len(stretches), len(different)) >= CENTO_LINES and _share(stretches, post_han) >= CENTO_SHARE
    return lines if enough else set()


def _share(stretches: list[Stretch], post_han: int) -> float:
    return sum(end - start for start, end in _apart(stretches)) / post_han


def _scraps(holders: list[Holder], needed: float) -> dict[Stretch, list[_Use]]:
    """Short stretches of the post, no poem's and part of nothing longer, with the texts that have them."""
    uses = [
        _Use(holder, passage)
        for holder in holders
        for group in holder.groups
        if len(group) <= 2
        and max(map(len, group)) <= LONGEST_SCRAP
        and joint_strength(holder.pairing, group) >= needed
        for passage in group
    ]
    uses_at = defaultdict(list)
    for use in uses:
        for position in range(use.passage.start, use.passage.end):
            uses_at[position].append(use)
    scraps = {
        (start, end): [
            use
            for use in uses_at[(start + end) // 2]
            if min(use.passage.end, end) - max(use.passage.start, start) >= SAME_PHRASE * (end - start)
        ]
        for start, end in {(use.passage.start, use.passage.end) for use in uses}
    }
    return {stretch: uses for stretch, uses in scraps.items() if not any(use.is_origin for use in uses)}


def _apart(stretches: list[Stretch]) -> list[Stretch]:
    """In order, without those that overlap an earlier one."""
    kept: list[Stretch] = []
    for start, end in sorted(stretches):
        if not kept or start >= kept[-1][1]:
            kept.append((start, end))
    return kept


def _ends_sentence(post: HanText, position: int) -> bool:
    if not 0 < position < len(post):
        return True
    return not _SENTENCE_MARKS.isdisjoint(post.text[post.offsets[position - 1] : post.offsets[position]])


def _is_widespread(stretch: Stretch, uses: list[_Use]) -> bool:
    """Whether several writers came to it on their own. A repost adds none, whatever name it carries."""
    families: list[list[_Use]] = []
    for use in sorted(uses, key=lambda use: use.holder.order):
        family = next((family for family in families if use.is_copy_of(family[0])), None)
        if family is None:
            families.append([use])
        else:
            family.append(use)
    writers, named = 0, set[object]()
    for family in families:
        names = {author_key(use.holder.head.author or "") or use.holder.order for use in family}
        writers += names.isdisjoint(named)
        named |= names
    return writers >= (2 if stretch[1] - stretch[0] <= LONGEST_SAYING + 2 * OVERSHOOT else 3)
