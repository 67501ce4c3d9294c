"""Giving each copied character to one source, where several texts have the same passage."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from textkit.reuse.matching.alignment import Passage
from textkit.reuse.matching.edges import is_verbatim
from textkit.reuse.matching.leads import Holder
from textkit.reuse.ownership import Ownership
from textkit.reuse.results import Match
from textkit.text.times import earlier

# What is left of a passage once a better one has taken its share may be no more than a chance neighbour.
SHORTEST_REMAINDER = 4
_AFTER_ALL_DATES = "9"


@dataclass(frozen=True)
class _Claim:
    holder: Holder
    passage: Passage
    own: bool


def matches_of(holders: list[Holder], ownership: Ownership, length: int) -> tuple[Match, ...]:
    """The writer's own copy comes first, unless another's is dated earlier; then the best match."""
    claims = [
        _Claim(holder, passage, ownership.is_own(holder.head))
        for holder in holders
        for group in holder.groups
        for passage in group
    ]
    claims.sort(key=lambda claim: _rank(claim, ownership))
    free = np.ones(length, bool)
    granted = []
    for claim in claims:
        start, end = claim.passage.start, claim.passage.end
        wanted = free[start:end].copy()
        if claim.own and claim.holder.head.date:
            for rival in claims:
                if not rival.own and earlier(rival.holder.head.date, claim.holder.head.date):
                    wanted[max(0, rival.passage.start - start) : max(0, rival.passage.end - start)] = False
        for piece in _pieces(claim.passage, wanted):
            free[piece.start : piece.end] = False
            granted.append(_Claim(claim.holder, piece, claim.own))
    granted.sort(key=lambda claim: claim.passage.start)
    return tuple(_match(number, claim, ownership) for number, claim in enumerate(granted, 1))


def _rank(claim: _Claim, ownership: Ownership) -> tuple[object, ...]:
    head, bits = claim.holder.head, round(claim.holder.pairing.bits(claim.passage))
    return (
        not claim.own,
        -bits,
        ownership.is_unsure(head),
        head.author is None,
        head.date or _AFTER_ALL_DATES,
        claim.holder.order,
    )


def _pieces(passage: Passage, wanted: NDArray[np.bool_]) -> Iterator[Passage]:
    edges = np.flatnonzero(np.diff(wanted, prepend=False, append=False)) + passage.start
    for start, end in edges.reshape(-1, 2).tolist():
        piece = passage.clipped(start, end)
        if piece and len(piece) >= min(SHORTEST_REMAINDER, len(passage)):
            yield piece


def _match(number: int, claim: _Claim, ownership: Ownership) -> Match:
    head, pairing, passage = claim.holder.head, claim.holder.pairing, claim.passage
    start, end = pairing.post.span(passage.start, passage.end)
    source_start, source_end = pairing.source.span(passage.source_start, passage.source_end)
    return Match(
        number=number,
        start=start,
        end=end,
        source_id=head.id,
        source_start=source_start,
        source_end=source_end,
        han=len(passage),
        own=claim.own,
        verbatim=is_verbatim(pairing, passage),
        similarity=round(Levenshtein.normalized_similarity(*pairing.both(passage), score_hint=0.9), 3),
        text=pairing.post.text[start:end],
        source_text=pairing.source.text[source_start:source_end],
        author=head.author,
        title=head.title,
        date=head.date,
        link=head.link,
        unsure=ownership.is_unsure(head),
    )
