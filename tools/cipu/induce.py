"""From poems to forms: the evidence for each place, and the line between a fault, a doubt and freedom."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from textkit.prosody.books.rhymes import LEVEL, OBLIQUE
from textkit.prosody.books.tones import LIKELY_LEVEL, LIKELY_OBLIQUE
from textkit.prosody.ci.forms import Form, Variant
from textkit.prosody.scansion import FREE
from tools.cipu import lines
from tools.cipu.bodies import Body, bodies_of, line_endings
from tools.cipu.lending import Loan, loans, mirrors
from tools.cipu.lines import Pattern, Pool, Rows, Setting
from tools.cipu.rhymes import Endings, pairs, repeats, rhyme_groups
from tools.cipu.strictness import Chances, Contexts, Strictness, Tally, chance_below
from tools.cipu.tunes import COMMON, Shapes, may_ship

_POPULARITY = (15, 50)
_THIN = {LEVEL: LIKELY_LEVEL, OBLIQUE: LIKELY_OBLIQUE}


class Thresholds(NamedTuple):
    """A rule is one that at most `rate` of poems break. Breaking it is a fault if it is a rule with a chance
    of `sure`, and a doubt with a chance of `plausible`. Chosen with benchmarks/cipu.py.
    """

    rate: float = 0.045
    sure: float = 0.9
    plausible: float = 0.3


class Habit(NamedTuple):
    """Of a rhyme or a repeat: the chances of each rate of leaving it out, and the poems behind them."""

    rates: Chances
    counts: tuple[int, int]


@dataclass(frozen=True)
class Gathered:
    """A body with all that speaks for it."""

    tune: str
    body: Body
    loans: list[dict[int, Loan]]

    @cached_property
    def pools(self) -> list[Pool]:
        lent = ([found[n] for found in self.loans if n in found] for n in range(len(self.body.spans)))
        return [Pool.of(self.body, span, some) for span, some in zip(self.body.spans, lent, strict=True)]

    @cached_property
    def splits(self) -> list[list[Rows]]:
        return list(map(lines.split_patterns, self.pools))

    @cached_property
    def lent_endings(self) -> list[Endings]:
        found = []
        for lent in self.loans:
            agreeing = [(self.body.spans[n], loan) for n, loan in lent.items() if loan.agrees]
            samples = agreeing[0][1].body.samples
            for sample in samples[:: 1 + len(samples) // 150]:
                endings: Endings = {}
                for (start, end), loan in agreeing:
                    endings |= line_endings(sample, loan.start, loan.start + end - start, start - loan.start)
                found.append(endings)
        return found

    @cached_property
    def groups(self) -> list[list[int]]:
        return rhyme_groups(self.body.endings, self.lent_endings, self.body.usual)

    @cached_property
    def rhymed(self) -> set[int]:
        return {place for group in self.groups for place in group}

    def setting(self, number: int) -> Setting:
        start, end = self.body.spans[number]
        cuts = tuple(pause - start for pause in self.body.pauses if start < pause < end)
        poems = self.pools[number].weights.sum()
        return Setting(cuts, len(self.body) >= lines.LONG_TUNE, bisect(_POPULARITY, poems))

    def rhyme_tallies(self) -> Iterator[tuple[int, Contexts, Tally, Tally]]:
        """Each rhyme with its own poems and the lent. One that closes a sentence is seldom left out."""
        last = [end - 1 for end in self.body.ends]
        for group in self.groups:
            for place in group:
                number = next(n for n, index in enumerate(last) if index >= place)
                start, end = self.body.spans[number]
                before = last[number - 1] in self.rhymed if number else None
                after = last[number + 1] in self.rhymed if number + 1 < len(last) else None
                contexts = (
                    before,
                    (before, after, len(group) == 2),
                    (before, after, len(group) == 2, end - start),
                )
                own, lent = (
                    _tally([poem[place].echoed for poem in poems if place in poem])
                    for poems in (self.body.endings, self.lent_endings)
                )
                yield place, contexts, own, lent

    def repeat_tallies(self) -> Iterator[tuple[int, Contexts, Tally, Tally]]:
        for place, before in repeats(self.body.endings, self.groups).items():
            own, lent = (
                _tally([one == other for one, other in pairs(poems, before, place)])
                for poems in (self.body.endings, self.lent_endings)
            )
            yield place, ("repeat",) * 3, own, lent


def _tally(kept: Sequence[bool]) -> Tally:
    return Tally(sum(kept), len(kept) - sum(kept))


@dataclass(frozen=True)
class Draft:
    """A form before any threshold is applied. `patterns` are those of each line, the usual one first."""

    gathered: Gathered
    patterns: list[list[Pattern]]
    rhymes: dict[int, Habit]
    repeats: dict[int, Habit]

    def form(self, thresholds: Thresholds) -> Form:
        body, groups = self.gathered.body, self.gathered.groups
        loose_rhymes, loose_repeats = (
            tuple(p for p, habit in sorted(habits.items()) if not _is_sure(habit.rates, thresholds))
            for habits in (self.rhymes, self.repeats)
        )
        tones = [code for first, *_ in self.patterns for code in _codes(first, first, thresholds)]
        for place, leaning in enumerate(body.leaning):
            tone = _THIN[LEVEL if leaning < 0 else OBLIQUE]
            # A form never faults most of its own poems, whatever is lent to it.
            if leaning and tones[place] in (tone, OBLIQUE if leaning > 0 else LEVEL):
                tones[place] = tone
        for group in groups:
            for place in set(group) - set(loose_rhymes):
                tones[place] = _rhyme_tone(body, group, place) or tones[place]
        optional = {place for place in self.repeats if place - 1 in self.rhymes}
        return Form(
            self.gathered.tune,
            "",
            "".join(tones),
            tuple(end for end in body.ends if end not in optional),
            tuple(sorted({*body.pauses, *optional})),
            tuple(map(tuple, groups)),
            tuple(sorted(self.repeats)),
            loose_rhymes,
            loose_repeats,
            tuple(
                Variant(start, _codes(pattern, first, thresholds), pattern.rare)
                for (start, _), (first, *others) in zip(body.spans, self.patterns, strict=True)
                for pattern in others
            ),
            len(body.samples),
        )


def _is_sure(rates: Chances, thresholds: Thresholds) -> bool:
    return chance_below(rates, thresholds.rate) >= thresholds.sure


def _codes(pattern: Pattern, usual: Pattern, thresholds: Thresholds) -> str:
    codes = ""
    for place, tone in enumerate(pattern.tones):
        agreeing, shown = pattern.counts[place]
        rates = pattern.rates[place]
        if tone != usual.tones[place] and 0 < agreeing == shown:
            # What makes it a variant is fixed, or half of the turn would pass for the whole.
            codes += tone
        elif 3 * agreeing <= 2 * shown or chance_below(rates, thresholds.rate) < thresholds.plausible:
            codes += FREE
        elif _is_sure(rates, thresholds) and _is_sure(pattern.rates_with_swaps[place], thresholds):
            codes += tone
        else:
            codes += _THIN[tone]
    return codes


def _rhyme_tone(body: Body, group: Sequence[int], place: int) -> str | None:
    """A rhyme place that only two-tone characters fill takes the tone of the nearest other one."""
    known = [other for other in group if body.signs[:, other].any()]
    nearest = min(known, key=lambda other: abs(other - place), default=place)
    return body.usual[nearest] if abs(body.leaning[nearest]) >= 0.8 else None


def _habits(tallies: Iterator[tuple[int, Contexts, Tally, Tally]], prior: Strictness) -> dict[int, Habit]:
    return {
        place: Habit(
            prior.rates(contexts, Tally(max(own.kept - 1, 0), own.broken), [(lent, lines.SAME_IN_TUNE)]),
            (int(own.kept + lent.kept), int(sum(own) + sum(lent))),
        )
        for place, contexts, own, lent in tallies
    }


def _draft(gathered: Gathered, tones: Strictness, rhymes: Strictness) -> Draft:
    pools, splits = gathered.pools, gathered.splits
    twins = {one: (pools[other], splits[other][0]) for one, other in mirrors(gathered.body).items()}
    return Draft(
        gathered,
        [
            list(lines.patterns(pool, splits[number], twins.get(number), gathered.setting(number), tones))
            for number, pool in enumerate(pools)
        ],
        _habits(gathered.rhyme_tallies(), rhymes),
        _habits(gathered.repeat_tallies(), rhymes),
    )


def drafts(tunes: Mapping[str, Shapes]) -> Iterator[Draft]:
    """Tune by tune, the commonest form first."""
    common = {shape for shapes in tunes.values() for shape in shapes if len(shapes[shape]) >= COMMON}
    gathered = []
    for tune, shapes in sorted(tunes.items()):
        bodies = bodies_of(shapes, common)
        found = (Gathered(tune, body, loans(body, bodies)) for body in bodies if may_ship(body.samples))
        gathered.append([each for each in found if each.groups])
    # Only its commonest form teaches, so that 浣溪沙 teaches no more than any other tune.
    teachers = [forms[0] for forms in gathered if forms]
    tones = Strictness(
        lesson
        for teacher in teachers
        for number, (pool, split) in enumerate(zip(teacher.pools, teacher.splits, strict=True))
        for lesson in lines.lessons(pool, split[0], teacher.setting(number))
    )
    rhymes = Strictness(
        (contexts, Tally(own.kept + lent.kept, own.broken + lent.broken), 1)
        for teacher in teachers
        for _, contexts, own, lent in (*teacher.rhyme_tallies(), *teacher.repeat_tallies())
        if sum(own) + sum(lent) >= lines.WELL_ATTESTED
    )
    return (_draft(each, tones, rhymes) for forms in gathered for each in forms)
