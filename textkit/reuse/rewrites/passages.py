"""A post's reworded passages, each beside the source that it follows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from textkit.reuse.index.collection import Collection
from textkit.reuse.index.syllables import HanText
from textkit.reuse.matching.character_model import is_classical
from textkit.reuse.ownership import Ownership
from textkit.reuse.results import ClausePair, Head, Match, Rewrite, renumbered
from textkit.reuse.rewrites.clauses import Alignment, Clauses, alignments
from textkit.reuse.rewrites.nearest import nearest

# A long post is taken a part at a time. Parts overlap, so that a passage across a cut is whole in one.
PART, OVERLAP = 3000, 300
FEWEST_CHARACTERS = 60
OWN_FIRST = 1.3  # where the writer's own text fits nearly as well as another's, it is taken for the source
LOOSE = 0.5  # a match less similar than this, within a rewrite, is part of it


@dataclass(frozen=True)
class _Candidate:
    head: Head
    post: Clauses
    source: Clauses
    alignment: Alignment


def find_rewrites(
    post: HanText,
    collections: Sequence[Collection],
    ownership: Ownership,
    matches: Sequence[Match],
    is_left_out: Callable[[Head], bool],
) -> tuple[tuple[Match, ...], tuple[Rewrite, ...]]:
    """The `matches` that stand, and the rewrites, numbered on. No character is counted in both."""
    close = [match for match in matches if match.similarity >= LOOSE]
    found = _reworded(post, collections, ownership, _covered(post, close), is_left_out)
    standing = [
        match
        for match in matches
        if match.similarity >= LOOSE or not any(r.start < match.end and match.start < r.end for r in found)
    ]
    return renumbered(standing, found)


def _covered(post: HanText, matches: Sequence[Match]) -> NDArray[np.bool_]:
    covered = np.zeros(len(post), bool)
    for match in matches:
        covered[slice(*post.offsets.searchsorted([match.start, match.end]))] = True
    return covered


def _reworded(
    post: HanText,
    collections: Sequence[Collection],
    ownership: Ownership,
    copied: NDArray[np.bool_],
    is_left_out: Callable[[Head], bool],
) -> list[Rewrite]:
    if len(post) - copied.sum() < FEWEST_CHARACTERS:
        return []
    free, kept = np.ones(len(post), bool), []
    candidates = _candidates(post, collections, copied, is_left_out)
    for found in sorted(
        candidates, key=lambda c: -c.alignment.points * (OWN_FIRST if ownership.is_own(c.head) else 1)
    ):
        edges = found.post.edges
        pairs = [pair for pair in found.alignment.pairs if free[edges[pair[0]] : edges[pair[0] + 1]].all()]
        if pairs := _longest_unbroken(pairs):
            start, end = edges[pairs[0][0]], edges[pairs[-1][0] + 1]
            han = end - start - int(copied[start:end].sum())
            if han >= FEWEST_CHARACTERS and free[start:end].all() and not _both_classical(found):
                free[start:end] = False
                kept.append(_rewrite(found, pairs, han, ownership))
    return kept


def _candidates(
    post: HanText,
    collections: Sequence[Collection],
    copied: NDArray[np.bool_],
    is_left_out: Callable[[Head], bool],
) -> Iterator[_Candidate]:
    @lru_cache(maxsize=64)
    def text_at(collection: int, row: int) -> HanText:
        return HanText(collections[collection].text(row))

    for start in range(0, max(1, len(post) - OVERLAP), PART - OVERLAP):
        part = Clauses(post, start, min(len(post), start + PART))
        accounted = 2 * np.diff(np.append(0, copied.cumsum())[part.edges]) > part.lengths
        heads, sources = [], []
        for collection, row, first, last in nearest(part.codes, collections):
            head = collections[collection].heads([row])[row]
            if head.han >= FEWEST_CHARACTERS and not is_left_out(head):
                heads.append(head)
                sources.append(Clauses(text_at(collection, row), first, min(last, head.han)))
        for number, alignment in alignments(part, sources, accounted) if sources else ():
            yield _Candidate(heads[number], part, sources[number], alignment)


Pairs = list[tuple[int, int]]


def _longest_unbroken(pairs: Pairs) -> Pairs:
    """What is left of an alignment once better ones have taken their clauses."""
    cuts = [0, *(n for n in range(1, len(pairs)) if pairs[n][0] - pairs[n - 1][0] > 2), len(pairs)]
    return max((pairs[start:end] for start, end in pairwise(cuts)), key=len)


def _blocks(found: _Candidate, pairs: Pairs) -> list[tuple[range, range]]:
    """The Han characters of post and source, cut wherever both go on to a new clause."""
    starts = [pairs[0], *(now for last, now in pairwise(pairs) if now[0] != last[0] and now[1] != last[1])]
    ours, theirs = found.post.edges, found.source.edges
    return [
        (range(ours[top], ours[bottom]), range(theirs[left], theirs[right]))
        for (top, left), (bottom, right) in pairwise([*starts, (pairs[-1][0] + 1, pairs[-1][1] + 1)])
    ]


def _both_classical(found: _Candidate) -> bool:
    """Poems on the same rhymes share rare characters in order too, and answering in rhyme is a custom."""
    (top, left), (bottom, right) = found.alignment.pairs[0], found.alignment.pairs[-1]
    sides = ((found.post, top, bottom), (found.source, left, right))
    return all(
        is_classical(side.text, side.edges[first], side.edges[last + 1]) for side, first, last in sides
    )


def _rewrite(found: _Candidate, pairs: Pairs, han: int, ownership: Ownership) -> Rewrite:
    head, post, source, blocks = found.head, found.post.text, found.source.text, _blocks(found, pairs)
    start, end = post.span(blocks[0][0].start, blocks[-1][0].stop)
    source_start, source_end = source.span(blocks[0][1].start, blocks[-1][1].stop)

    def pieces(text: HanText, side: int, last: int) -> list[str]:
        cuts = [*(int(text.offsets[block[side].start]) for block in blocks), last]
        return [text.text[left:right] for left, right in pairwise(cuts)]

    return Rewrite(
        number=0,
        start=start,
        end=end,
        source_id=head.id,
        source_start=source_start,
        source_end=source_end,
        han=han,
        own=ownership.is_own(head),
        text=post.text[start:end],
        source_text=source.text[source_start:source_end],
        pairs=tuple(map(ClausePair, pieces(post, 0, end), pieces(source, 1, source_end))),
        author=head.author,
        title=head.title,
        date=head.date,
        link=head.link,
        unsure=ownership.is_unsure(head),
    )
