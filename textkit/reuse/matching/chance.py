"""Whether a post and a source share more than chance explains, and which passages that covers.

Evidence is counted in bits: a passage of n bits would turn up at one given place by chance once in 2**n.
"""

from collections.abc import Iterator
from math import log2

from rapidfuzz.distance import Hamming, SmithWaterman

from textkit.reuse.matching.alignment import Pairing, Passage
from textkit.reuse.matching.character_model import is_classical
from textkit.reuse.matching.edges import SHORTEST_LINE, settled

# Chance alone explains log2(post × library) bits. The margin is for all that a bigram model does not know
# about the language: people write the same longer phrases far more often than it expects.
TYPICAL_POST = 1000
MARGIN_BITS = 48.0
WHOLE_CLAUSE_BITS = 6.0
LINE_BITS_A_CHARACTER, MOST_LINE_BITS = 5.5, 44.0
SAYING_BITS_A_CHARACTER = 3.5
LONG_LINE = 7  # a long line may have a character changed
FEWEST_CHARACTERS = 9  # of anything else: the bits of a rare name overstate what it proves
PATCHWORK_RELIEF_BITS = 14.0  # less is asked of each scrap of a post that is plainly made of scraps
WORTH_A_LOOK_BITS, WORTH_A_SEARCH_BITS = 28.0, 45.0
# Beside a passage, in the post and in the source, much less will do: sentences reordered or spaced out.
REACH, SOURCE_REACH = 48, 240
NEARBY_BITS, TOUCHING_BITS = 36.0, 16.0
PART_OF_CLAUSE_BITS = 24.0
SHORTEST_PART, MOST_OF_CLAUSE = 3, 0.7


def bits_needed(library_han: int) -> float:
    return log2(TYPICAL_POST * max(1, library_han)) + MARGIN_BITS


def strength(pairing: Pairing, passage: Passage) -> float:
    return (
        pairing.bits(passage)
        + WHOLE_CLAUSE_BITS * _is_whole_clauses(pairing, passage)
        + verse_bits(pairing, passage)
    )


def _is_whole_clauses(pairing: Pairing, passage: Passage) -> bool:
    post, source = pairing.post.breaks, pairing.source.breaks
    return all(
        (post[passage.start], post[passage.end], source[passage.source_start], source[passage.source_end])
    )


def verse_bits(pairing: Pairing, passage: Passage) -> float:
    """Poets share phrases, but hardly ever whole lines with the same characters in the same places."""
    written, original = pairing.both(passage)
    if (
        len(written) != len(original)
        or len(written) < SHORTEST_LINE
        or not _is_whole_clauses(pairing, passage)
    ):
        return 0.0
    changed = Hamming.distance(written, original)
    if changed > len(written) // SHORTEST_LINE - (len(written) < LONG_LINE):
        return 0.0
    is_saying = pairing.rarity.between(passage.start, passage.end) < SAYING_BITS_A_CHARACTER * len(passage)
    if is_saying or not is_classical(pairing.source, passage.source_start, passage.source_end):
        return 0.0
    return min(MOST_LINE_BITS, LINE_BITS_A_CHARACTER * (len(written) - changed))


def joint_strength(pairing: Pairing, passages: list[Passage]) -> float:
    """Of passages near each other: the best in full, and of the rest what chance does not explain nearby."""
    matched = sum(run.length for passage in passages for run in passage.runs)
    if matched < FEWEST_CHARACTERS and not any(verse_bits(pairing, passage) for passage in passages):
        return 0.0
    best, *rest = sorted((strength(pairing, passage) for passage in passages), reverse=True)
    return best + sum(max(0, bits - NEARBY_BITS) for bits in rest)


def gather(pairing: Pairing, grown: Passage, taken: set[int]) -> list[Passage]:
    """The passages in and around a grown one, leaving out positions of the post that are `taken`."""
    if pairing.bits(grown) < WORTH_A_LOOK_BITS:
        return []
    pieces = settled(pairing, grown)
    best = max(pieces, key=pairing.bits)
    if strength(pairing, best) < WORTH_A_SEARCH_BITS:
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
    if len(piece) < min(clauses, SHORTEST_PART):
        return False
    if len(piece) < MOST_OF_CLAUSE * clauses:
        needed += PART_OF_CLAUSE_BITS
    return pairing.bits(piece) >= needed
