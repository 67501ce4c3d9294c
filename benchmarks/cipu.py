"""How a 词谱 induced from half the authors treats the other half, under each choice of thresholds.

    python -m benchmarks.cipu DATA

The held-out poems give three trials. They are checked as they are. A tone is turned where they all agree.
And they stand in for a printed book: a place that a tenth of their authors turn is free, and filled by lot.
"""

import argparse
import gc
import random
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from textkit.prosody.books.rhymes import OPPOSITE, rhymes_of
from textkit.prosody.books.tones import tones_in_context
from textkit.prosody.ci.choice import fit_named
from textkit.prosody.ci.fit import DOUBTS, CiFit, Words
from textkit.prosody.ci.forms import Form
from tools.cipu.bodies import Body, bodies_of
from tools.cipu.induce import Thresholds, drafts
from tools.cipu.samples import Sample, read_samples
from tools.cipu.tunes import Shapes, authors_of, sort_samples

CHOICES = [Thresholds(0.045, 0.95, 0.9), Thresholds(), Thresholds(0.08, 0.8, 0.7)]
BOOK_AUTHORS, FREE_SHARE, FIXED_SHARE = 4, 0.1, 0.02
POEMS_A_FORM = 3


class Trial(NamedTuple):
    tune: str
    words: Words
    planted: int | None = None


@dataclass
class Trials:
    real: list[Trial]
    planted: list[Trial]
    book: list[Trial]


def _half(tunes: Mapping[str, Shapes], which: int) -> dict[str, Shapes]:
    return {
        tune: {
            shape: some
            for shape, samples in shapes.items()
            if (some := [s for s in samples if zlib.crc32(s.author.encode()) % 2 == which])
        }
        for tune, shapes in tunes.items()
    }


def _words(sample: Sample, codes: str | None = None) -> Words:
    verse = sample.verse
    return Words(verse, codes or tones_in_context(verse.characters, verse.ends), rhymes_of)


def _turning(body: Body) -> list[tuple[float, int]]:
    """For each place, the weighted share of poems that turn its usual tone, and their authors."""
    return [
        ((1 - abs(leaning)) / 2, authors_of(s for s in body.samples if s.tones[place] == OPPOSITE[usual]))
        for place, (leaning, usual) in enumerate(zip(body.leaning, body.usual, strict=True))
    ]


def _trials(tunes: Mapping[str, Shapes], rng: random.Random) -> Trials:
    trials = Trials([], [], [])
    later = [
        (t, s) for t, shapes in tunes.items() for some in shapes.values() for s in some if not s.quotable
    ]
    trials.real += (Trial(tune, _words(sample)) for tune, sample in later[:: 1 + len(later) // 600])
    for tune, shapes in tunes.items():
        for body in (body for body in bodies_of(shapes, ()) if authors_of(body.samples) >= BOOK_AUTHORS):
            turning = _turning(body)
            inner = [place for place in range(len(body)) if place + 1 not in body.ends]
            fixed = [place for place in inner if turning[place][0] <= FIXED_SHARE]
            free = {place for place in inner if turning[place][0] >= FREE_SHARE and turning[place][1] > 1}
            for sample in rng.sample(body.samples, POEMS_A_FORM):
                tones = (rng.choice("平仄") if p in free else tone for p, tone in enumerate(body.usual))
                trials.book.append(Trial(tune, _words(sample, "".join(tones))))
            # Faults are planted where a poem is drawn from, so common tunes get more.
            for sample in rng.sample(body.samples, len(body.samples) // 8) if fixed else ():
                place = rng.choice(fixed)
                codes = sample.tones[:place] + OPPOSITE[body.usual[place]] + sample.tones[place + 1 :]
                trials.planted.append(Trial(tune, _words(sample, codes), place))
    return trials


def _faults(fit: CiFit | None, *, tones_only: bool = False) -> list[int | None]:
    flaws = fit.flaws if fit else []
    kinds = {kind for _, kind in flaws if kind not in DOUBTS and (kind == "平仄" or not tones_only)}
    return [fit.alignment.indices[place] for place, kind in flaws if fit and kind in kinds]


def _outcomes(trials: Trials, forms: Mapping[str, Sequence[Form]]) -> Iterator[tuple[str, float]]:
    def fits(some: list[Trial]) -> Iterator[tuple[Trial, CiFit | None]]:
        return ((trial, fit_named(trial.words, forms[trial.tune])) for trial in some if trial.tune in forms)

    for _, fit in fits(trials.real):
        yield "later poems passed", fit is not None and fit.faults <= 1
        yield "doubts a poem", sum(kind in DOUBTS for _, kind in fit.flaws) if fit else 0
    for trial, fit in fits(trials.planted):
        yield "planted found", trial.planted in _faults(fit)
    for _, fit in fits(trials.book):
        yield "book with a fault", len(_faults(fit, tones_only=True)) > 0
        yield "book rejected", len(_faults(fit, tones_only=True)) > 1


def compare(samples: Sequence[Sample], choices: Sequence[Thresholds]) -> None:
    tunes, _ = sort_samples(samples)
    results: dict[Thresholds, defaultdict[str, list[float]]] = {each: defaultdict(list) for each in choices}
    for which in (0, 1):
        induced = list(drafts(_half(tunes, which)))
        trials = _trials(_half(tunes, 1 - which), random.Random(which))
        for thresholds, figures in results.items():
            forms = defaultdict(list)
            for draft in induced:
                forms[draft.gathered.tune].append(draft.form(thresholds))
            for name, value in _outcomes(trials, forms):
                figures[name].append(value)
    for thresholds, figures in results.items():
        print(*thresholds, *(f"{name} {fmean(values):.3f}" for name, values in figures.items()), sep="  ")
    print(*(f"{name}: {len(values)}" for name, values in figures.items()), sep="  ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    gc.disable()
    compare(read_samples(parser.parse_args().data), CHOICES)


if __name__ == "__main__":
    main()
