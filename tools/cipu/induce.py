"""From poems to forms: the evidence for each place, and the line between a fault, a doubt and freedom."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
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

# Misprints seldom take away a rhyme, so it is held to a stricter rate than a tone.
STRICT_RATE, SURE_OF_RHYME = 0.045, 0.9
# A place that is no sure rule is a doubt if it keeps the strict rate with this chance, and otherwise free.
PLAUSIBLE = 0.3
# Few tunes repeat a rhyme, so they teach each other little, and each needs this many poems.
SURE_OF_REPEAT = 10
_POPULARITY = (15, 50)
_THIN = {LEVEL: LIKELY_LEVEL, OBLIQUE: LIKELY_OBLIQUE}


class Thresholds(NamedTuple):
    """A rule is one that at most `rate` of poems break, misprints included. Breaking it is a fault if it is a
    rule with a chance of `sure`, or of `sure_of_beat` where it carries the rhythm: 一三五不论，二四六分明.
    """

    rate: float = 0.08
    sure: float = 0.95
    sure_of_beat: float = 0.9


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

    def cuts(self, number: int) -> tuple[int, ...]:
        start, end = self.body.spans[number]
        return tuple(pause - start for pause in self.body.pauses if start < pause < end)

    def setting(self, number: int) -> Setting:
        poems = self.pools[number].weights.sum()
        return Setting(self.cuts(number), len(self.body) >= lines.LONG_TUNE, bisect(_POPULARITY, poems))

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
        # One poem that rhymes where its tune's other forms do not may have done so by chance.
        loose_rhymes = _loose(self.rhymes, 2 if self.gathered.loans else 1)
        loose_repeats = _loose(self.repeats, SURE_OF_REPEAT)
        codes = []
        for number, line in enumerate(self.patterns):
            codes.append([_codes(each, line[0], self.gathered.cuts(number), thresholds) for each in line])
        tones = [code for usual, *_ in codes for code in usual]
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
                Variant(start, written, pattern.rare)
                for (start, _), line, patterns in zip(body.spans, codes, self.patterns, strict=True)
                for written, pattern in zip(line[1:], patterns[1:], strict=True)
            ),
            len(body.samples),
        )


def _loose(habits: Mapping[int, Habit], least_poems: int) -> tuple[int, ...]:
    return tuple(
        place
        for place, habit in sorted(habits.items())
        if habit.counts[1] < least_poems or chance_below(habit.rates, STRICT_RATE) < SURE_OF_RHYME
    )


def _beats(tones: str, cuts: tuple[int, ...]) -> set[int]:
    """Each phrase's even places and its last, and the 平 that a final 平 leans on."""
    return {
        place
        for start, end in pairwise((0, *cuts, len(tones)))
        for place in range(start, end)
        if (place - start) % 2 or place == end - 1 or (place > start and tones[place:end] == LEVEL * 2)
    }


def _short_openings(tones: str, cuts: tuple[int, ...]) -> set[int]:
    """The 仄 of 仄平平 and 仄仄平. 词 has no rule against three 平, so a book may free it unasked."""
    phrases = pairwise((0, *cuts, len(tones)))
    return {start for start, end in phrases if tones[start:end:2] == OBLIQUE + LEVEL and end - start == 3}


def _codes(pattern: Pattern, usual: Pattern, cuts: tuple[int, ...], thresholds: Thresholds) -> str:
    beats = _beats(pattern.tones, cuts)
    licensed = pattern.licensed | _short_openings(pattern.tones, cuts)
    turned = {place for place, tone in enumerate(pattern.tones) if tone != usual.tones[place]}
    # What makes it a variant is fixed, or half of the turn would pass for the whole.
    defining = turned_beats if len(turned_beats := turned & beats) > 1 else turned
    codes = ""
    for place, tone in enumerate(pattern.tones):
        agreeing, shown = pattern.counts[place]
        chance = min(
            chance_below(r[place], thresholds.rate) for r in (pattern.rates, pattern.rates_with_swaps)
        )
        sure = thresholds.sure_of_beat if place in beats else thresholds.sure
        if place in defining and 0 < agreeing == shown:
            codes += tone
        elif 3 * agreeing <= 2 * shown:
            codes += FREE
        elif chance >= sure:
            codes += _THIN[tone] if place in licensed else tone
        else:
            codes += _THIN[tone] if chance_below(pattern.rates[place], STRICT_RATE) >= PLAUSIBLE else FREE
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
