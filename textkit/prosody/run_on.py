"""Poems written one after another with nothing between them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from textkit.prosody.forms import Form, place_mask
from textkit.prosody.layout import SHORTEST_POEM
from textkit.prosody.poem import FAMILIAR, LONGEST_CI, Scanner
from textkit.prosody.rhymes import entries
from textkit.prosody.scansion import Note, Scansion
from textkit.prosody.titles import Heading
from textkit.prosody.verse import Verse

# With nothing to show where a poem ends, a cut must mend at least this many faults.
LEAST_GAIN = 2


def separate(whole: Scansion, heading: Heading, scanner: Scanner) -> list[Scansion] | None:
    """The poems of a text that scans badly as one, or that its title says is several."""
    verse = whole.verse
    sound = whole.form is not None and whole.faults < LEAST_GAIN
    if heading.poems > 1 and (whole.false_claim or not sound):
        parts = _equal_parts(verse, heading.poems, heading, scanner)
        if parts and (whole.false_claim or _is_better(parts, whole)):
            return parts
    if sound or not verse.has_short_lines:
        return None
    parts = _shi_by_rhyme(verse, heading, scanner) or _ci_by_shape(verse, heading, scanner)
    if not parts or not _is_better(parts, whole):
        return None
    parts[0].notes.append(Note(None, "remark", "分首", f"连写在一起而各自成篇，按 {len(parts)} 首核对。"))
    return parts


def _is_better(parts: Sequence[Scansion], whole: Scansion) -> bool:
    return whole.form is None or _faults(parts) + LEAST_GAIN <= whole.faults


def _faults(parts: Sequence[Scansion]) -> int:
    return sum(part.faults for part in parts)


def _equal_parts(verse: Verse, count: int, heading: Heading, scanner: Scanner) -> list[Scansion] | None:
    lines = len(verse.ends)
    if count < 2 or lines % count or len(verse) < count * SHORTEST_POEM:
        return None
    edges = (0, *verse.ends[lines // count - 1 :: lines // count])
    parts = [scanner.scan(verse.cut(start, end), heading) for start, end in pairwise(edges)]
    return parts if all(part.form and not part.false_claim for part in parts) else None


def _shi_by_rhyme(verse: Verse, heading: Heading, scanner: Scanner) -> list[Scansion] | None:
    """古风 also changes its rhyme every four lines, so 绝句 must be nearly faultless to be taken for such."""
    if not set(verse.lengths) <= {5, 7}:
        return None
    for lines in (8, 4):
        if len(verse.ends) % lines or not _changes_rhyme(verse, lines):
            continue
        parts = _equal_parts(verse, len(verse.ends) // lines, heading, scanner)
        if parts and _faults(parts) <= (2 * len(parts) if lines == 8 else 1) and all(map(_rhymes, parts)):
            return parts
    return None


def _changes_rhyme(verse: Verse, lines: int) -> bool:
    """Two rhymes that stray to a neighbouring group are two faults of one poem, not a second poem."""
    last = (verse.characters[end - 1] for end in verse.ends[lines - 1 :: lines])
    sounds = [{entry.part for entry in entries(character)} for character in last]
    return all(one.isdisjoint(other) for one, other in pairwise(sounds))


def _rhymes(part: Scansion) -> bool:
    stray = sum(index + 1 in part.rhymes for index, _ in part.broken)
    return part.genre == "shi" and 4 * stray <= len(part.rhymes)


def _ci_by_shape(verse: Verse, heading: Heading, scanner: Scanner) -> list[Scansion] | None:
    """The cut with the fewest faults into poems that each have just the lines of a tune."""
    if verse.usual_length and not heading.tune:
        return None
    reached: dict[int, list[Scansion]] = {0: []}
    for start in (0, *verse.ends[:-1]):
        if start not in reached:
            continue
        for part in _openings(verse, start, heading, scanner):
            parts, end = [*reached[start], part], start + len(part.verse)
            if end not in reached or _cost(parts) < _cost(reached[end]):
                reached[end] = parts
    return reached.get(len(verse))


def _cost(parts: list[Scansion]) -> int:
    return _faults(parts) + len(parts)


def _openings(verse: Verse, start: int, heading: Heading, scanner: Scanner) -> Iterator[Scansion]:
    named = scanner.cipu.named(heading.tune) if heading.tune else []
    for end in verse.ends:
        if SHORTEST_POEM <= end - start <= LONGEST_CI and end - start < len(verse):
            part = verse.cut(start, end)
            forms = named or [
                form for form in scanner.cipu.forms_of_length(len(part)) if not 0 < form.samples < FAMILIAR
            ]
            if any(_has_shape(part, form) for form in forms):
                scansion = scanner.scan(part, heading)
                if scansion.form and scansion.genre == "ci":
                    yield scansion


def _has_shape(verse: Verse, form: Form) -> bool:
    if len(form.tones) != len(verse):
        return False
    _, _, ends, stops = form.masks
    return not (place_mask(verse.ends) & ~stops or ends & ~place_mask({*verse.ends, *verse.pauses}))
