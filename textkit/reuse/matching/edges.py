"""Where a passage begins and ends: exactly so when it is verbatim, and by its clauses when it was edited."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from rapidfuzz.distance import Hamming, Levenshtein

from textkit.reuse.matching.alignment import Pairing, Passage, Run
from textkit.reuse.matching.character_model import is_classical

OWN_WORDS = 5  # so many characters in a row, where the source has none, are the writer's own
OWN_CLAUSE = 5  # and so is a clause of this length with nothing of the source in it
# What must lie beyond a verbatim stretch to show that the copying went on, rather than chance.
BEYOND_VERBATIM_BITS = 12.0
CLAUSE_EDGE_BITS = 8.0
EDITS_AT_EDGE = 4
SPILL = 2
SHORTEST_LINE, COUPLET = 5, 14


def settled(pairing: Pairing, passage: Passage) -> list[Passage]:
    """A grown passage without the writer's own words inside it, and with its edges put right."""
    return [
        _same_lines(pairing, piece)
        or _verbatim_core(pairing, piece)
        or _snapped(pairing, _without_overshoot(pairing, piece, 3 * SPILL))
        for piece in _split(pairing, passage)
    ]


def is_verbatim(pairing: Pairing, passage: Passage) -> bool:
    written, original = pairing.both(passage)
    return written == original


def _split(pairing: Pairing, passage: Passage) -> Iterator[Passage]:
    runs = [passage.runs[0]]
    for before, after in pairwise(passage.runs):
        if _parted(pairing, before, after):
            yield Passage.of(runs)
            runs = []
        runs.append(after)
    yield Passage.of(runs)


def _parted(pairing: Pairing, before: Run, after: Run) -> bool:
    added, dropped = after.start - before.end, after.source_start - before.source_end
    if abs(added - dropped) >= OWN_WORDS and min(added, dropped) <= 1:
        return True
    clauses = pairing.post.clause_start(after.start) - pairing.post.clause_end(before.end)
    if clauses >= 2 and not dropped:
        return True
    written = pairing.post.sounds[before.end : after.start]
    original = pairing.source.sounds[before.source_end : after.source_start]
    return clauses >= OWN_CLAUSE and len(set(written) & set(original)) < 2


def _without_overshoot(pairing: Pairing, passage: Passage, longer_than: int) -> Passage:
    """Give back a character or two by which a passage spills into the next clause."""
    post, start, end = pairing.post, passage.start, passage.end
    if len(passage) > longer_than and post.clause_end(start) - start <= SPILL:
        start = post.clause_end(start)
    if len(passage) > longer_than and end - post.clause_start(end) <= SPILL:
        end = post.clause_start(end)
    return passage.clipped(start, end) or passage


def _same_lines(pairing: Pairing, passage: Passage) -> Passage | None:
    """A poem's line or couplet with a character changed near an end, or after a line that ends alike."""
    whole = _snapped(pairing, _without_overshoot(pairing, passage, SHORTEST_LINE))
    written, original = pairing.both(whole)
    if whole != passage and len(whole) <= COUPLET and len(written) == len(original):
        retouched = Hamming.distance(written, original) <= len(written) // 5
        if retouched and is_classical(pairing.source, whole.source_start, whole.source_end):
            return whole
    return None


def _verbatim_core(pairing: Pairing, passage: Passage) -> Passage | None:
    """The longest stretch of identical characters, if what lies around it may well be chance."""
    core = max(_identical_runs(pairing, passage), key=lambda run: run.length, default=None)
    if core is None:
        return None
    post, source = pairing.post, pairing.source
    sides = (
        (passage.clipped(passage.start, core.end), passage.start, passage.source_start),
        (passage.clipped(core.start, passage.end), passage.end, passage.source_end),
    )
    for side, edge, source_edge in sides:
        if side and len(side) > core.length:
            beyond = pairing.bits(side) - pairing.run_bits(core)
            if (
                beyond + CLAUSE_EDGE_BITS * (post.breaks[edge] & source.breaks[source_edge])
                >= BEYOND_VERBATIM_BITS
            ):
                return None
    return Passage.of([core])


def _identical_runs(pairing: Pairing, passage: Passage) -> Iterator[Run]:
    for run in passage.runs:
        done = 0
        for same, characters in groupby(map(str.__eq__, *pairing.both(run))):
            length = len(list(characters))
            if same:
                yield Run(run.start + done, run.source_start + done, length)
            done += length


def _snapped(pairing: Pairing, passage: Passage) -> Passage:
    """An edited passage takes in the rest of a clause when the source's clause has a like rest."""
    post, source = pairing.post, pairing.source
    start, source_start = post.clause_start(passage.start), source.clause_start(passage.source_start)
    if _alike(post.sounds[start : passage.start], source.sounds[source_start : passage.source_start]):
        passage = replace(passage, start=start, source_start=source_start)
    end, source_end = post.clause_end(passage.end), source.clause_end(passage.source_end)
    if _alike(post.sounds[passage.end : end], source.sounds[passage.source_end : source_end]):
        passage = replace(passage, end=end, source_end=source_end)
    return passage


def _alike(written: str, original: str) -> bool:
    if not 0 < len(written) <= 3 * EDITS_AT_EDGE or abs(len(written) - len(original)) > 2:
        return False
    edits = Levenshtein.distance(written, original)
    return edits <= EDITS_AT_EDGE + max(len(written), len(original)) - edits
