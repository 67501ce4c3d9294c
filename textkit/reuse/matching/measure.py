"""One post against some collections, from its text to its shares and the sentences worth a web search."""

from collections.abc import Sequence

from textkit.ingest.limits import MAX_POST_CHARACTERS
from textkit.reuse.index.collection import Collection
from textkit.reuse.index.syllables import HanText
from textkit.reuse.matching.chance import PATCHWORK_RELIEF_BITS, bits_needed
from textkit.reuse.matching.character_model import CharacterBits
from textkit.reuse.matching.claims import matches_of
from textkit.reuse.matching.leads import Holder, find_holders
from textkit.reuse.matching.stock_phrases import LONGEST_SAYING, sift
from textkit.reuse.ownership import OWN_ENTRY_COVERS, Ownership
from textkit.reuse.results import LeftOut, Passage, Reuse, checked_text
from textkit.reuse.rewrites.passages import find_rewrites
from textkit.text.sentences import sentences
from textkit.text.times import DAY, may_coincide

HINTS = 3
# Search engines cut a query off at about 38 characters.
SHORTEST, LONGEST = 10, 26


def search_hints(post: HanText, rarity: CharacterBits, copied: set[int]) -> tuple[str, ...]:
    """The most unusual sentence that was not found, from each part of the post."""
    best: dict[int, tuple[float, str]] = {}
    for sentence in sentences(post.text):
        start, end = post.offsets.searchsorted([sentence.start, sentence.end]).tolist()
        if end - start > LONGEST:
            whole_clauses = post.clause_start(start + LONGEST)
            end = whole_clauses if whole_clauses - start >= SHORTEST else start + LONGEST
        if end - start < SHORTEST // 2:
            continue
        first, last = post.span(start, end)
        if copied.isdisjoint(range(first, last)) and last - first <= 2 * LONGEST:
            oddness = rarity.between(start, end) / max(end - start, SHORTEST + 4)
            part = start * HINTS // len(post)
            best[part] = max(best.get(part, (0.0, "")), (oddness, post.text[first:last]))
    return tuple(dict.fromkeys(hint for _, hint in best.values()))


# A post's own entry may carry a header and a sign-off, and a few corrections.
OWN_ENTRY_EXTRA = 120


def measure(text: str, collections: Sequence[Collection], ownership: Ownership) -> Reuse:
    post = HanText(checked_text(text, "帖子", MAX_POST_CHARACTERS))
    segments = [segment for collection in collections for segment in collection.segments]
    searched = sum(len(segment.rows) for segment in segments)
    if not len(post):
        return Reuse(han=0, searched=searched)
    rarity = CharacterBits(post)
    library_han = sum(segment.han for segment in segments)
    needed = bits_needed(library_han)
    holders = find_holders(post, rarity, collections, ownership, needed - PATCHWORK_RELIEF_BITS)

    reasons = {holder: reason for holder in holders if (reason := ownership.barred(holder.head))}
    own_entries = _own_entries(holders, ownership)
    left_out = tuple(
        LeftOut(holder.head.id, reasons.get(holder, "own_entry"), holder.head.title, holder.head.date)
        for holder in holders
        if (holder in reasons and len(holder.covered) > LONGEST_SAYING) or holder in own_entries
    )
    holders = [holder for holder in holders if holder not in reasons and holder not in own_entries]
    stock = sift(holders, needed, library_han, len(post))
    itself = {holder.head for holder in own_entries}
    matches, rewrites = find_rewrites(
        post,
        collections,
        ownership,
        matches_of(holders, ownership, len(post)),
        lambda head: head in itself or bool(ownership.barred(head)),
    )
    passages: list[Passage] = [*matches, *rewrites]
    copied = {offset for passage in passages for offset in range(passage.start, passage.end)}
    spans = (post.span(*stretch) for stretch in stock)
    phrases = tuple(
        dict.fromkeys(text[start:end] for start, end in spans if (start + end) // 2 not in copied)
    )
    return Reuse(
        len(post), searched, matches, left_out, search_hints(post, rarity, copied), phrases, rewrites
    )


def _own_entries(holders: list[Holder], ownership: Ownership) -> list[Holder]:
    """The same text is this very post only if its date, or the caller, says so. Otherwise it is old."""
    copies = [holder for holder in holders if _could_be_the_post(holder, ownership)]
    if same_day := [holder for holder in copies if _same_day(holder.head.date, ownership.date)]:
        return same_day
    if not ownership.stored or any(ownership.barred(holder.head) == "excluded" for holder in copies):
        return []
    day = ownership.date and ownership.date[:DAY]
    undisputed = [holder for holder in copies if may_coincide(holder.head.date, day)]
    return sorted(undisputed, key=lambda h: (ownership.is_own(h.head), h.head.date or "9", h.order))[-1:]


def _could_be_the_post(holder: Holder, ownership: Ownership) -> bool:
    length, head = len(holder.pairing.post), holder.head
    anybody = ownership.stored and not ownership.keys
    return (
        (ownership.is_own(head) or head.author is None or anybody)
        and len(holder.covered) >= OWN_ENTRY_COVERS * length
        and head.han <= length + OWN_ENTRY_EXTRA
    )


def _same_day(first: str | None, second: str | None) -> bool:
    return min(len(first or ""), len(second or "")) >= DAY and may_coincide(first, second)
