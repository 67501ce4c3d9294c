"""Build corpora/cipu/: a 词谱 induced from the 词 of the Tang to the late Qing, with its evidence."""

import argparse
import gc
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from textkit.prosody.ci.forms import Form, notation
from textkit.prosody.scansion import FREE
from tools.cipu.examples import example
from tools.cipu.induce import Draft, Habit, Thresholds, drafts
from tools.cipu.lines import Pattern
from tools.cipu.poets import poet, rank
from tools.cipu.samples import LATER_CI, Sample, read_samples
from tools.cipu.tunes import sort_samples
from tools.packages import ROOT

_SHARED = "Tune, its distinct entries, then for each form the entry of each line and of each variant line."
HEADERS = {
    "forms": "Tune, characters, number within the tune, poems, the best-known author,"
    " the form (see textkit/prosody/ci/forms.py), variant lines by where they start,"
    " with ? for a rare one.",
    "names": "A name, then the tunes that it may mean.",
    "counts": f"{_SHARED} An entry has poems agreeing/counted at each place: of tones; rhymes; repeats.",
    "examples": f"{_SHARED} An entry is an author and a line.",
}


class Line(NamedTuple):
    number: int
    start: int
    pattern: Pattern
    codes: str


def _lines(draft: Draft, form: Form) -> list[Line]:
    """The form's lines, then its variants. Lines that the form joins, as 错错错, have no one pattern."""
    spans = draft.gathered.body.spans
    first = {
        end: Line(number, start, patterns[0], form.tones[start:end])
        for number, ((start, end), patterns) in enumerate(zip(spans, draft.patterns, strict=True))
    }
    others = ((n, pattern) for n, patterns in enumerate(draft.patterns) for pattern in patterns[1:])
    variants = (
        Line(n, at, pattern, codes)
        for (n, pattern), (at, codes, _) in zip(others, form.variants, strict=True)
    )
    return [*(first[end] for end in form.ends), *variants]


def _count(counts: tuple[int, int]) -> str:
    return f"{counts[0]}/{counts[1]}".removeprefix(f"{counts[1]}/") if counts[1] else ""


def _counts(draft: Draft, form: Form) -> Iterator[str]:
    def of_habits(habits: Mapping[int, Habit], places: range) -> list[str]:
        return [_count(habits[place].counts) if place in habits else "" for place in places]

    ends = (0, *form.ends)
    for line in _lines(draft, form):
        end = line.start + len(line.codes)
        places = range(ends[ends.index(end) - 1] if end in ends else line.start, end)
        counted = zip(line.codes, line.pattern.counts, strict=True)
        tones = [""] * (line.start - places.start) + [_count(n) * (code != FREE) for code, n in counted]
        fields = (tones, of_habits(draft.rhymes, places), of_habits(draft.repeats, places))
        yield ";".join(",".join(words).rstrip(",") for words in fields)


def _examples(draft: Draft, form: Form) -> Iterator[str]:
    """Only where a fault can fall."""
    for line in _lines(draft, form):
        end = line.start + len(line.codes)
        if line.start in (0, *form.ends) and end in form.ends and {"平", "仄"} & set(line.codes):
            rhymed = end - 1 in draft.rhymes and line.codes[-1] == form.tones[end - 1]
            yield example(draft.gathered.pools[line.number], line.pattern, line.codes, rhymed)
        else:
            yield ""


def _shared_row(tune: str, forms: Iterable[Iterable[str]]) -> str:
    numbers: dict[str, int] = {}
    lists = [" ".join(str(numbers.setdefault(entry, len(numbers))) for entry in form) for form in forms]
    return "\t".join([tune, "|".join(numbers), *lists])


def _form_row(number: int, draft: Draft, form: Form) -> str:
    named = min((s for s in draft.gathered.body.samples if s.quotable), key=rank, default=None)
    variants = " ".join(f"{start}{'?' if rare else ':'}{tones}" for start, tones, rare in form.variants)
    fields = (form.tune, len(form.tones), number, form.samples, poet(named) if named else "")
    return "\t".join(map(str, (*fields, notation(form), variants)))


def tables(samples: Sequence[Sample], thresholds: Thresholds) -> dict[str, list[str]]:
    tunes, meanings = sort_samples(samples)
    rows: dict[str, list[str]] = {name: [] for name in HEADERS}
    known = set()
    for tune, some in groupby(drafts(tunes), key=lambda draft: draft.gathered.tune):
        forms = [(draft, draft.form(thresholds)) for draft in some]
        rows["forms"] += (_form_row(number, *pair) for number, pair in enumerate(forms))
        rows["counts"].append(_shared_row(tune, (_counts(*pair) for pair in forms)))
        rows["examples"].append(_shared_row(tune, (_examples(*pair) for pair in forms)))
        known.add(tune)
    names = ([name, *(tune for tune in meanings[name] if tune in known)] for name in sorted(meanings))
    rows["names"] = ["\t".join(row) for row in names if len(row) > 1]
    return rows


def write(rows: Mapping[str, list[str]]) -> None:
    for name, header in HEADERS.items():
        text = "\n".join([f"# {header} See ../SOURCES.md.", *rows[name], ""])
        (ROOT / "corpora/cipu" / f"{name}.tsv").write_text(text, encoding="utf-8", newline="\n")
    print(f"{len(rows['counts'])} tunes, {len(rows['forms'])} forms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help=f"the folder that holds {LATER_CI}")
    # Millions of small objects and no cycles: collecting would only take time.
    gc.disable()
    write(tables(read_samples(parser.parse_args().data), Thresholds()))


if __name__ == "__main__":
    main()
