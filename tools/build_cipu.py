"""Build corpora/cipu.tsv and corpora/tune_names.tsv: a 词谱 induced from 全宋词 and the 词 of the 五代."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import fmean

from textkit.prosody.ci.forms import Form, notation
from tools.cipu_rhymes import Ending, Endings, repeats, rhyme_groups
from tools.cipu_samples import Sample, Shape, Shapes, are_related, shared_places, sorted_samples
from tools.cipu_tones import Strictness, split_variant, tallies
from tools.packages import ROOT

CIPU_HEADER = (
    "# Tune, characters, poems of this shape, the first one's author,"
    " the form (see textkit/prosody/ci/forms.py), variant lines by where they start,"
    " poems agreeing/counted at each place. See SOURCES.md."
)
NAMES_HEADER = "# A name, then the tunes that it may mean. See SOURCES.md."
COMMON_TUNE = 30
# The corpus drops rare characters, so two poems of a common tune may lack the same one by chance.
DAMAGE_RATE = 0.02


@dataclass(frozen=True)
class Evidence:
    """For one shape: the tones of each line and the line ends, in its own poems and in related ones."""

    lines: list[list[str]]
    endings: list[Endings]


def is_form(shape: Shape, shapes: Shapes, common: Collection[Shape]) -> bool:
    """A rare shape that is close to a usual one is taken for a damaged text.

    One that is a `common` shape of some other tune is taken for a poem under a wrong title.
    """
    count, length = len(shapes[shape]), sum(shape[0])
    for other, samples in shapes.items():
        lone = count == 1 and len(samples) >= COMMON_TUNE
        if lone and (shape in common or (shape[0] == other[0] and _rhymes_alike(shapes[shape][0], samples))):
            return False
        if len(samples) > count and are_related(shape, other):
            lacking = sum(other[0]) - length
            shortened = 0 < lacking <= 2 and len(other[0]) >= len(shape[0])
            if lone or (shortened and count <= max(1, DAMAGE_RATE * len(samples))):
                return False
    return True


def _rhymes_alike(lone: Sample, others: list[Sample]) -> bool:
    """Whether most rhymes have the usual tone. A poem that turns them, as from 仄 to 平, is a new form."""
    usual = tallies([sample.tones for sample in others])
    return 2 * sum(lone.tones[place] == usual[place].tone for place in lone.rhymed) > len(lone.rhymed)


def _agrees(own: Sequence[str], borrowed: Sequence[str]) -> bool:
    """Whether another shape's poems give a line the same tones, so that they can speak for it."""
    ours, theirs = tallies(own), tallies(borrowed)
    clashes = []
    for one, other in zip(ours, theirs, strict=True):
        if one.total and other.total and one.tone != other.tone and max(one.share, other.share) >= 0.9:
            larger = [one] * (len(own) > len(borrowed)) + [other] * (len(own) < len(borrowed))
            clashes += [one.agreeing] * all(tally.share >= 0.85 for tally in larger)
    ends_alike = ours[-1].tone == theirs[-1].tone or not clashes
    return ends_alike and (sum(clashes) < 2 or len(own) > len(borrowed))


def gather(shape: Shape, shapes: Shapes) -> Evidence:
    spans = list(pairwise((0, *accumulate(shape[0]))))
    own = shapes[shape]
    evidence = Evidence([[] for _ in spans], [])
    for other in [shape, *(other for other in shapes if other != shape and are_related(shape, other))]:
        places = shared_places(shape[0], other[0])
        endings: list[Endings] = [{} for _ in shapes[other]]
        for lines, (start, end) in zip(evidence.lines, spans, strict=True):
            if not all(place in places for place in range(start, end)):
                continue
            borrowed = ["".join(s.tones[places[p]] for p in range(start, end)) for s in shapes[other]]
            if other == shape or _agrees([sample.tones[start:end] for sample in own], borrowed):
                lines += borrowed
                for ending, sample in zip(endings, shapes[other], strict=True):
                    ending |= _endings(sample, places, start, end)
        evidence.endings.extend(endings)
    return evidence


def _endings(sample: Sample, places: dict[int, int], start: int, end: int) -> Endings:
    """Of one line. In 错错错 all three characters rhyme."""
    line = [sample.verse.characters[places[place]] for place in range(start, end)]
    rhymed = places[end - 1] in sample.rhymed
    echo = len(line) in (2, 3) and len(set(line)) == 1
    first = start if len(line) in (2, 3) else end - 1
    return {p: Ending(line[p - start], rhymed and (echo or p == end - 1)) for p in range(first, end)}


def induce(tune: str, samples: list[Sample], evidence: Evidence, strictness: Strictness) -> Form:
    tones, usual, counts, variants = "", "", [], []
    for lines in evidence.lines:
        main, variant = split_variant(lines)
        if variant:
            variants.append((len(tones), strictness.pattern(variant)))
        tones += strictness.pattern(main)
        usual += "".join(tone for tone, _, _ in tallies(main))
        counts += [f"{agreeing}/{total}".removeprefix(f"{total}/") for _, agreeing, total in tallies(main)]
    usual = _with_rhyme_tones(usual, counts, evidence.endings[0])
    groups = rhyme_groups(evidence.endings, usual)
    rhymed = {place for group in groups for place in group}
    ends = samples[0].verse.ends
    pauses = {
        p for s in samples for p in s.verse.pauses if fmean(p in t.verse.pauses for t in samples) >= 0.1
    }
    repeated = repeats(evidence.endings, groups)
    optional = {place for place in repeated if place - 1 in rhymed}
    return Form(
        tune,
        samples[0].author,
        "".join(usual[place] if place in rhymed else tone for place, tone in enumerate(tones)),
        tuple(end for end in ends if end not in optional),
        tuple(sorted(pauses | optional)),
        tuple(map(tuple, groups)),
        tuple(repeated),
        tuple(variants),
        len(samples),
        " ".join(counts),
    )


def _with_rhyme_tones(usual: str, counts: list[str], endings: Endings) -> str:
    """A rhyme place that only two-tone characters fill takes the tone of the nearest other one."""
    known = [place for place, ending in endings.items() if ending.rhymed and counts[place] != "0"]
    return "".join(
        usual[min(known, key=lambda other: abs(other - place))] if known and counts[place] == "0" else tone
        for place, tone in enumerate(usual)
    )


def forms(tunes: dict[str, Shapes]) -> Iterator[Form]:
    """Each tune's commonest shape comes first."""
    common = {shape for shapes in tunes.values() for shape in shapes if len(shapes[shape]) >= COMMON_TUNE}
    gathered = {
        tune: [
            (shapes[shape], gather(shape, shapes))
            for shape in sorted(shapes, key=lambda shape: (-len(shapes[shape]), shape))
            if is_form(shape, shapes, common)
        ]
        for tune, shapes in sorted(tunes.items())
    }
    strictness = Strictness(lines for (_, commonest), *_ in gathered.values() for lines in commonest.lines)
    for tune, found in gathered.items():
        induced = (induce(tune, samples, evidence, strictness) for samples, evidence in found)
        yield from (form for form in induced if form.rhymes)


def _row(form: Form) -> str:
    variants = " ".join(f"{start}:{tones}" for start, tones in form.variants)
    fields = (form.tune, len(form.tones), form.samples, form.source, notation(form), variants, form.counts)
    return "\t".join(map(str, fields))


def _write(name: str, rows: list[str]) -> None:
    (ROOT / "corpora" / name).write_text("\n".join([*rows, ""]), encoding="utf-8", newline="\n")


def main() -> None:
    tunes, meanings = sorted_samples()
    induced = list(forms(tunes))
    known = {form.tune for form in induced}
    names = ([name, *(tune for tune in meanings[name] if tune in known)] for name in sorted(meanings))
    _write("cipu.tsv", [CIPU_HEADER, *map(_row, induced)])
    _write("tune_names.tsv", [NAMES_HEADER, *("\t".join(row) for row in names if len(row) > 1)])
    print(f"{len(known)} tunes, {len(induced)} forms")


if __name__ == "__main__":
    main()
