"""The patterns of tones that one line of a form takes, and how firmly each place keeps its tone."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textkit.prosody.books.rhymes import LEVEL, OBLIQUE
from tools.cipu.bodies import SIGNS, Body
from tools.cipu.lending import Loan
from tools.cipu.poets import is_model
from tools.cipu.samples import Sample
from tools.cipu.strictness import Chances, Contexts, Strictness, Tally
from tools.cipu.tunes import authors_of, may_ship

# A variant line needs this share of the poems, and two authors unless the poems are this few.
VARIANT_SHARE, FEW = 0.01, 8
MOST_VARIANTS = 3
# From this share of the poems a place has a tone to turn. Below this many poems, any one may be a model.
DECIDED, MANY = 0.8, 30
WELL_ATTESTED = 6
# The chance that a place obeys one rule in two forms of a tune, and in the two stanzas of a form.
SAME_IN_TUNE, SAME_IN_STANZAS = 0.95, 0.8
LONG_TUNE = 80
# Books free a place on the word of the masters: of this many, where this share of all poems are with them.
MASTERS, MASTERS_SHARE = 2, 0.03

Rows = NDArray[np.bool_]


@dataclass(frozen=True)
class Pool:
    """One line as all the poems have it, a row each: the form's own, then those lent.

    `sources` are the poems, each with where the line starts in it.
    """

    signs: NDArray[np.int8]
    weights: NDArray[np.float64]
    own: Rows
    agrees: Rows
    sources: list[tuple[Sample, int]]

    @classmethod
    def of(cls, body: Body, span: tuple[int, int], loans: Sequence[Loan]) -> "Pool":
        parts, size = [Loan(body, span[0], True), *loans], span[1] - span[0]
        poems = [len(part.body.samples) for part in parts]
        return cls(
            np.concatenate([part.body.signs[:, part.start : part.start + size] for part in parts]),
            np.concatenate([part.body.weights for part in parts]),
            np.arange(sum(poems)) < poems[0],
            np.repeat([part.agrees for part in parts], poems),
            [(sample, part.start) for part in parts for sample in part.body.samples],
        )

    def usual(self, rows: Rows) -> NDArray[np.int8]:
        return np.where(self.weights[rows] @ self.signs[rows] >= 0, 1, -1).astype(np.int8)

    def tallies(self, rows: Rows, usual: NDArray[np.int8]) -> list[Tally]:
        agreement, weights = self.signs[rows] * usual, self.weights[rows]
        return list(map(Tally, (weights @ (agreement > 0)).tolist(), (weights @ (agreement < 0)).tolist()))

    def samples(self, rows: Rows) -> list[Sample]:
        return [self.sources[row][0] for row in np.flatnonzero(rows)]


def _turned_together(pool: Pool, rows: Rows) -> Rows | None:
    """The most lines that turn two places at once, as 平平仄平仄 does for 平平平仄仄."""
    usual = pool.usual(rows)
    turned = ((pool.signs * usual < 0) & rows[:, None]).astype(float)
    shown = (pool.signs != 0).astype(float)
    both, one = turned.T @ turned, turned.T @ shown
    # The two must seldom turn apart, or they are only two free places.
    both[2 * both < one + one.T - both] = 0
    first, second = divmod(int(np.triu(both, 1).argmax()), len(usual))
    if first == second:
        return None
    found: Rows = (turned[:, first] > 0) & (turned[:, second] > 0)
    samples, total = pool.samples(found), rows.sum()
    attested = len(samples) >= VARIANT_SHARE * total and (authors_of(samples) > 1 or total <= FEW)
    # In so few poems, free places turn together by chance; the second and fourth do not.
    telling = total > 2 * FEW or first % 2 == second % 2 == 1 or second == len(usual) - 1
    if not (attested and telling and may_ship(samples)):
        return None
    # A two-tone character at one of the two places goes with the other.
    leaning = pool.signs[:, [first, second]] * usual[[first, second]]
    against: Rows = leaning.sum(axis=1) < 0
    return rows & against


def _oddities(pool: Pool, rows: Rows) -> Iterator[Rows]:
    """Lines that turn several settled places in a poem that a book may have taken for its model."""
    usual = pool.usual(rows)
    settled = [kept >= DECIDED * (kept + broken) for kept, broken in pool.tallies(rows, usual)]
    turned = (pool.signs * usual < 0) & settled & rows[:, None]
    found: dict[bytes, None] = {}
    for row in np.flatnonzero(turned.sum(axis=1) > 1):
        sample = pool.sources[row][0]
        telling = turned[row, 1::2].any() and not turned[row, -1]
        modelled = is_model(sample) or (sample.quotable and rows.sum() < MANY)
        if telling and modelled and turned[row].tobytes() not in found:
            found[turned[row].tobytes()] = None
            yield (turned == turned[row]).all(axis=1)


def split_patterns(pool: Pool) -> list[Rows]:
    """The lines of each pattern, first of the one that most of the form's own poems have."""
    rest = np.ones(len(pool.signs), dtype=bool)
    found: list[Rows] = []
    while len(found) < MOST_VARIANTS and (rows := _turned_together(pool, rest)) is not None:
        if not (rest & ~rows).any():
            break
        found.append(rows)
        rest = rest & ~rows
    for rows in list(_oddities(pool, rest)):
        found.append(rows)
        rest = rest & ~rows
    first, *others = sorted([rest, *found], key=lambda rows: -pool.weights[rows & pool.own].sum())
    # A line that ends on the other tone drops a rhyme, which only the form's own poems can allow.
    ending = pool.usual(first)[-1]
    return [first, *(rows for rows in others if pool.usual(rows)[-1] == ending or (rows & pool.own).any())]


class Setting(NamedTuple):
    """What is known of a line besides its tones. `cuts` are its pauses. The fewer its poems, which
    `popularity` grades, the more closely they follow one model.
    """

    cuts: tuple[int, ...]
    in_long_tune: bool
    popularity: int


def _contexts(tones: str, setting: Setting) -> Iterator[Contexts]:
    """For each place: its phrase and its tone, the tones beside it, then the kind of tune."""
    for start, end in zip((0, *setting.cuts), (*setting.cuts, len(tones)), strict=True):
        phrase = tones[start:end]
        for place, tone in enumerate(phrase):
            wide: tuple[Hashable, ...] = (len(phrase), place, tone, end == len(tones))
            beats = (*wide, phrase[1::2], phrase[-1])
            near = (*beats, f"^{phrase}$"[place : place + 3])
            kind = setting.in_long_tune, setting.popularity
            yield wide, beats, near, (*near, setting.in_long_tune), (*near, *kind)


def spelt(signs: NDArray[np.int8]) -> str:
    return "".join(LEVEL if sign == SIGNS[LEVEL] else OBLIQUE for sign in signs)


def lessons(pool: Pool, rows: Rows, setting: Setting) -> Iterator[tuple[Contexts, Tally, float]]:
    """What a few poems suggest of a well-attested line, against what all the others do."""
    numbers = np.flatnonzero(rows & pool.agrees)
    if pool.weights[numbers].sum() >= WELL_ATTESTED:
        for few in (numbers[:1], numbers[-1:], numbers[1:4], numbers[-5:]):
            seen = np.isin(np.arange(len(rows)), few)
            usual = pool.usual(seen)
            others = pool.tallies(rows & pool.agrees & ~seen, usual)
            for contexts, tally in zip(_contexts(spelt(usual), setting), others, strict=True):
                yield contexts, tally, 0.25


@dataclass(frozen=True)
class Pattern:
    """One way to write a line. For each place: the chances of each rate of departure among the pattern's
    `rows`, the same with the patterns that differ only by a swap, and the poems that agree and that show.
    `licensed` are the places that the masters turn.
    """

    tones: str
    rows: Rows
    rates: list[Chances]
    rates_with_swaps: list[Chances]
    counts: list[tuple[int, int]]
    licensed: set[int]
    rare: bool


def _is_near(one: NDArray[np.int8], other: NDArray[np.int8]) -> bool:
    """Books give a line that turns all its beats as a second form, but mark a swap as free places."""
    return int((one != other)[1::2].sum()) < 2


def _licensed(pool: Pool, rows: Rows, usual: NDArray[np.int8]) -> set[int]:
    turned = (pool.signs * usual < 0) & rows[:, None]
    common = np.flatnonzero(turned.sum(axis=0) >= max(MASTERS, MASTERS_SHARE * rows.sum())).tolist()
    return {
        place for place in common if authors_of(filter(is_model, pool.samples(turned[:, place]))) >= MASTERS
    }


def patterns(
    pool: Pool, split: Sequence[Rows], twin: tuple[Pool, Rows] | None, setting: Setting, prior: Strictness
) -> Iterator[Pattern]:
    """`twin` is the line of the other stanza, with the rows of its first pattern."""
    for rows in split:
        first = rows is split[0]
        rows = rows & pool.agrees if first and (rows & pool.agrees).any() else rows
        usual = pool.usual(rows)
        near = [other for other in split if _is_near(usual, pool.usual(other))]
        swaps = np.logical_or.reduce([rows, *(other for other in near if pool.usual(other)[-1] == usual[-1])])
        kin = np.logical_or.reduce([rows, *(other & pool.agrees for other in near)]) if first else rows
        own = pool.own if first else rows
        mirrored = twin[0].tallies(twin[1] & twin[0].agrees, usual) if twin and first else None
        within = _rates(pool, rows, own, usual, mirrored, setting, prior)
        alike = first and (swaps != rows).any()
        agreement = pool.signs[kin] * usual
        yield Pattern(
            spelt(usual),
            rows,
            within,
            _rates(pool, swaps, own, usual, mirrored, setting, prior) if alike else within,
            list(
                zip((agreement > 0).sum(axis=0).tolist(), (agreement != 0).sum(axis=0).tolist(), strict=True)
            ),
            _licensed(pool, kin, usual),
            rare=rows.sum() <= max(2, VARIANT_SHARE * len(rows)) and len(rows) >= MANY,
        )


def _rates(
    pool: Pool,
    rows: Rows,
    own: Rows,
    usual: NDArray[np.int8],
    mirrored: list[Tally] | None,
    setting: Setting,
    prior: Strictness,
) -> list[Chances]:
    ours, lent = pool.tallies(rows & own, usual), pool.tallies(rows & ~own, usual)
    found = []
    for place, contexts in enumerate(_contexts(spelt(usual), setting)):
        others = [(lent[place], SAME_IN_TUNE), *([(mirrored[place], SAME_IN_STANZAS)] if mirrored else [])]
        kept, broken = ours[place]
        # The context has already used one poem's tone.
        found.append(prior.rates(contexts, Tally(max(kept - 1, 0), broken), others))
    return found
