"""Whether a post and a source share more than chance explains, and which passages that covers."""

from collections.abc import Iterable, Iterator
from math import log2

from rapidfuzz.distance import SmithWaterman

from textkit.reuse.alignment import Pairing, Passage
from textkit.reuse.edges import is_verbatim, settled
from textkit.reuse.surprise import is_classical

# Chance alone explains log2(post × library) bits. The margin is for all that a bigram model does not know
# about the language: people write the same longer phrases far more often than it expects.
TYPICAL_POST = 1000
MARGIN_BITS = 48.0
WHOLE_CLAUSE_BITS = 6.0
WHOLE_LINE_BITS = 24.0  # of a classical poem, word for word
SHORTEST_LINE = 5
WORTH_A_LOOK_BITS = 45.0
# Beside a passage, in the post and in the source, much less will do: sentences reordered or spaced out.
REACH, SOURCE_REACH = 48, 240
NEARBY_BITS, TOUCHING_BITS = 36.0, 16.0
PART_OF_CLAUSE_BITS = 24.0


def bits_needed(library_han: int) -> float:
    return log2(TYPICAL_POST * max(1, library_han)) + MARGIN_BITS


def strength(pairing: Pairing, passage: Passage) -> float:
    bits, post, source = pairing.bits(passage), pairing.post.breaks, pairing.source.breaks
    if post[passage.start] & post[passage.end] & source[passage.source_start] & source[passage.source_end]:
        bits += WHOLE_CLAUSE_BITS
        if _is_line_of_verse(pairing, passage):
            bits += WHOLE_LINE_BITS
    return bits


def _is_line_of_verse(pairing: Pairing, passage: Passage) -> bool:
    return (
        len(passage) >= SHORTEST_LINE
        and is_verbatim(pairing, passage)
        and is_classical(pairing.source, passage.source_start, passage.source_end)
    )


def joint_strength(pairing: Pairing, passages: Iterable[Passage]) -> float:
    """Of passages near each other: the best in full, and of the rest what chance does not explain nearby."""
    best, *rest = sorted((strength(pairing, passage) for passage in passages), reverse=True) or [0.0]
    return best + sum(max(0, bits - NEARBY_BITS) for bits in rest)


def gather(pairing: Pairing, grown: Passage, taken: set[int]) -> list[Passage]:
    """The passages in and around a grown one, leaving out positions of the post that are `taken`."""
    if pairing.bits(grown) < WORTH_A_LOOK_BITS - WHOLE_CLAUSE_BITS:
        return []
    pieces = settled(pairing, grown)
    best = max(pieces, key=pairing.bits)
    if pairing.bits(best) < WORTH_A_LOOK_BITS - WHOLE_CLAUSE_BITS:
        return []
    found, covered = [best], set(range(best.start, best.end))
    for known in found:  # grows as neighbours are found
        for passage in _neighbours(pairing, known, pieces if known is best else [], covered, taken):
            found.append(passage)
            covered.update(range(passage.start, passage.end))
    return found


def _neighbours(
    pairing: Pairing, known: Passage, pieces: list[Passage], covered: set[int], taken: set[int]
) -> Iterator[Passage]:
    def is_new(passage: Passage) -> bool:
        return (
            sum(p not in covered and p not in taken for p in range(passage.start, passage.end))
            > len(passage) / 2
        )

    yield from (piece for piece in pieces if is_new(piece) and _belongs(pairing, piece, known, covered))
    for start, end in _clauses_near(pairing, known):
        free = [
            position for position in range(start, end) if position not in covered and position not in taken
        ]
        if len(free) >= 2 and (grown := _best_nearby(pairing, free[0], free[-1] + 1, known)):
            for piece in settled(pairing, grown):
                if is_new(piece) and _belongs(pairing, piece, known, covered):
                    yield piece


def _clauses_near(pairing: Pairing, known: Passage) -> Iterator[tuple[int, int]]:
    """Nearest first on each side. Text without punctuation is taken a stretch at a time."""
    post, start, end = pairing.post, known.start, known.end
    while end < min(len(post), known.end + REACH):
        last, end = end, min(post.clause_end(end + 1), end + REACH // 2)
        yield last, end
    while start > max(0, known.start - REACH):
        last, start = start, max(post.clause_start(start - 1), start - REACH // 2)
        yield start, last


def _best_nearby(pairing: Pairing, start: int, end: int, known: Passage) -> Passage | None:
    first = max(0, known.source_start - SOURCE_REACH)
    around = pairing.source.sounds[first : known.source_end + SOURCE_REACH]
    local = SmithWaterman.alignment(
        pairing.post.sounds[start:end], around, weights=(2, -1, -1), score_cutoff=4
    )
    return pairing.grow(start + local.src_start, first + local.dest_start) if local else None


def _belongs(pairing: Pairing, piece: Passage, known: Passage, covered: set[int]) -> bool:
    post, source = pairing.post, pairing.source
    clauses = post.clause_end(piece.end) - post.clause_start(piece.start)
    touching = piece.start - 1 in covered or piece.end in covered
    runs_on = piece.source_start == known.source_end or piece.source_end == known.source_start
    at_clause_edge = source.breaks[piece.source_start] or source.breaks[piece.source_end]
    needed = TOUCHING_BITS if runs_on or (touching and at_clause_edge) else NEARBY_BITS
    if len(piece) < 0.7 * clauses:
        needed += PART_OF_CLAUSE_BITS
    return pairing.bits(piece) >= needed
