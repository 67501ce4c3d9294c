"""Which lines of a tune's other forms, and of a form's other stanza, answer to each of its lines."""

from collections.abc import Sequence
from typing import NamedTuple

from tools.cipu.bodies import Body

# How many characters a line may have moved, counted from the start of the poem or from its end.
DRIFT = 4
# Two forms lend only if this share of the shorter answers to the other.
KINSHIP = 0.5
# From this leaning on, a place has a tone of its own.
DECIDED = 0.7


class Loan(NamedTuple):
    """The line of `body` that begins at `start`. It `agrees` if it has the same pattern of tones."""

    body: Body
    start: int
    agrees: bool


def _clashes(one: Body, start: int, other: Body, other_start: int, size: int) -> int:
    """At the places that carry the rhythm: the last, and every second from the second."""
    found = 0
    for place in {*range(1, size, 2), size - 1}:
        ours, theirs = one.leaning[start + place], other.leaning[other_start + place]
        if ours * theirs < 0 and min(abs(ours), abs(theirs)) >= DECIDED:
            found += 2 if place == size - 1 else 1
    return found


def _answering(body: Body, other: Body) -> dict[int, Loan]:
    """By the number of the line. A line keeps its own bounds, for 4 + 5 allows other tones than 5 + 4."""
    stops = {0, *other.ends, *other.pauses}
    shift = len(other) - len(body)
    found = {}
    for number, (start, end) in enumerate(body.spans):
        size = end - start
        cuts = {stop - start for stop in body.pauses if start < stop < end}
        options = [
            (drift, _clashes(body, start, other, at, size), at)
            for at in stops
            if at + size in stops
            and (drift := min(abs(at - start), abs(at - start - shift))) <= DRIFT
            and all(stop - at in cuts for stop in other.ends if at < stop < at + size)
        ]
        if options:
            drift, clashes, at = min(options, key=lambda option: (option[0] + option[1], option))
            if clashes < 2 or not drift:
                found[number] = Loan(other, at, clashes < 2)
    agreeing = sum(body.spans[n][1] - body.spans[n][0] for n, loan in found.items() if loan.agrees)
    return found if agreeing >= KINSHIP * min(len(body), len(other)) else {}


def loans(body: Body, bodies: Sequence[Body]) -> list[dict[int, Loan]]:
    """What each related form lends."""
    return [found for other in bodies if other is not body and (found := _answering(body, other))]


def mirrors(body: Body) -> dict[int, int]:
    """Each line's twin in the other stanza: two stanzas end alike, though they often open differently."""
    sizes = [end - start for start, end in body.spans]
    best: dict[int, int] = {}
    for gap in range(2, len(sizes) - 1):
        twins = {
            number: number + gap
            for number, size in enumerate(sizes[:-gap])
            if size == sizes[number + gap]
            and 0.4 <= (body.spans[number + gap][0] - body.spans[number][0]) / len(body) <= 0.6
            and not _clashes(body, body.spans[number][0], body, body.spans[number + gap][0], size)
        }
        twins = {one: other for one, other in twins.items() if one - 1 in twins or one + 1 in twins}
        best = max(best, twins, key=len)
    return best | {other: one for one, other in best.items()}
