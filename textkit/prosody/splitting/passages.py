"""The poems of one section, found by trying the ways to cut it and letting the metre choose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from textkit.prosody.books.rhymes import LEVEL, entries
from textkit.prosody.ci.forms import Form, place_mask
from textkit.prosody.poem import FAMILIAR, LONGEST_CI, Scanner
from textkit.prosody.scansion import Note, Scansion
from textkit.prosody.splitting.sections import LONGEST_TITLE, SHORTEST_POEM, Section, VerseRow
from textkit.prosody.splitting.titles import CONTINUATION, NO_HEADING, Heading, read_title
from textkit.prosody.verse import Verse
from textkit.text.fold import fold
from textkit.text.genre import is_classical_line, is_uneven_shi
from textkit.text.han import han_only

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
    if not set(verse.lengths) <= {5, 7} and verse.usual_length not in (5, 7):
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
            if end not in reached or _cost_of_run(parts) < _cost_of_run(reached[end]):
                reached[end] = parts
    return reached.get(len(verse))


def _cost_of_run(parts: list[Scansion]) -> int:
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


# Costs, in faults. A cut must save more than one, so a 律诗 with one 失粘 is not two 绝句.
POEM_COST = 1.5
LEFT_OUT_COST = 0.3
DOUBT_COST = 0.3
MOST_STANZAS = 8


@dataclass(frozen=True)
class Passage:
    """A poem, checked or not; or without `scansion`, rows that are no poem."""

    verse: Verse
    scansion: Scansion | None = None
    title: str | None = None
    heading: Heading = NO_HEADING

    @property
    def cost(self) -> float:
        if self.scansion and self.scansion.form:
            return POEM_COST + self.scansion.faults + DOUBT_COST * self.scansion.doubts
        return LEFT_OUT_COST * len(self.verse) + 0.1


def cut_section(section: Section, inherited: Heading, scanner: Scanner) -> Iterator[Passage]:
    """`inherited` is what an earlier title said, for a section that has none or is called 其二."""
    title = section.title
    for own_title, rows in _under_plain_titles(section.rows):
        title = " ".join(filter(None, (title, own_title))) or None
        inherited = heading_for(title, inherited, scanner)
        heading = Heading(style="对联") if section.couplet else inherited
        yield from _Cutter(scanner, heading, title).cut(rows)
        title = None if rows else title


def heading_for(title: str | None, inherited: Heading, scanner: Scanner) -> Heading:
    if title is None or CONTINUATION.fullmatch(fold(han_only(title))):
        return inherited
    heading = read_title(title, scanner.cipu)
    if inherited.style and inherited.poems > 1 and heading == NO_HEADING:
        return inherited
    if inherited.firm and not (heading.tune or heading.claim):
        return replace(heading, tune=inherited.tune, firm=True)
    return inherited if inherited.firm and heading.tune else heading


def _under_plain_titles(rows: list[VerseRow]) -> Iterator[tuple[str | None, list[VerseRow]]]:
    """Among punctuated rows, a short bare one that follows a full stop or a blank is a title."""
    title, start = None, 0
    if 2 * sum(len(row.verse) for row in rows if not row.bare) > sum(len(row.verse) for row in rows):
        for number, row in enumerate(rows):
            after_end = number == start or row.gap or rows[number - 1].text[-1] in "。？！?!"
            if row.bare and after_end and len(row.verse) <= LONGEST_TITLE and not _is_line(rows, number):
                yield title, rows[start:number]
                title, start = row.text, number + 1
    yield title, rows[start:]


def _is_line(rows: list[VerseRow], number: int) -> bool:
    """A line whose writer left off its punctuation: the last of a poem, or a couplet."""
    row = rows[number]
    if number + 1 == len(rows):
        return not row.gap and number > 0 and len(row.verse) > 1
    lengths = row.verse.lengths
    return len(lengths) > 1 and set(lengths) in ({5}, {7})


@dataclass(frozen=True)
class _Cutter:
    scanner: Scanner
    heading: Heading
    title: str | None

    def cut(self, rows: list[VerseRow]) -> list[Passage]:
        if not rows:
            return []
        if self.heading.style:
            return self._of_style(rows)
        whole = self._read(rows)
        if len(whole) == 1 and whole[0].cost < POEM_COST + 1:
            return whole
        edges = _edges(rows)
        best: list[tuple[float, list[Passage]]] = [(0, [])]
        for last in range(1, len(edges)):
            options: list[tuple[float, list[Passage]]] = []
            for first in range(last - 1, max(-1, last - 1 - MOST_STANZAS), -1):
                span = rows[edges[first] : edges[last]]
                if options and sum(len(row.verse) for row in span) > LONGEST_CI:
                    break
                passages = whole if len(span) == len(rows) else self._read(span)
                options.append((best[first][0] + _cost(passages), best[first][1] + passages))
            best.append(min(reversed(options), key=lambda option: option[0]))
        cost, parts = best[-1]
        return whole if _cost(whole) <= cost or _shreds(parts, whole, rows) else parts

    def _of_style(self, rows: list[VerseRow]) -> list[Passage]:
        """The metre cannot show where such verse ends, so it is one poem unless its title counts several."""
        verse = [n for n, row in enumerate(rows) if is_classical_line(row.text)]
        first, last = (verse[0], verse[-1] + 1) if verse and self.heading.style == "古风" else (0, len(rows))
        body = rows[first:last]
        widest = max((row.gap for row in body[1:]), default=0)
        edges = [0, *(n for n, row in enumerate(body) if n and row.gap == widest), len(body)]
        if len(edges) != self.heading.poems + 1:
            edges = [0, len(body)]
        poems = (Verse.joined(row.verse for row in body[start:end]) for start, end in pairwise(edges))
        return [
            *(Passage(row.verse) for row in rows[:first]),
            *(
                Passage(poem, self.scanner.scan(poem, self.heading), self.title, self.heading)
                for poem in poems
            ),
            *(Passage(row.verse) for row in rows[last:]),
        ]

    def _read(self, rows: list[VerseRow]) -> list[Passage]:
        """As one poem, perhaps with a title or preface in its first rows, or a sign-off in its last."""
        best = self._passages(rows, self.title, self.heading)
        if len(best) == 1 and best[0].cost < POEM_COST + 1 and not (rows[0].bare and len(rows) > 1):
            return best
        for head, tail in _margins(rows):
            body = rows[head : len(rows) - tail]
            if not body or _belong(rows[:head] + rows[len(rows) - tail :], body):
                continue
            titles = [row.text for row in rows[:head] if row.bare and len(row.verse) <= LONGEST_TITLE]
            title = " ".join(filter(None, (self.title, *titles))) or None
            heading = heading_for(title, self.heading, self.scanner) if titles else self.heading
            poems = self._passages(body, title, heading)
            before = [Passage(row.verse) for row in rows[:head] if row.text not in titles]
            passages = [*before, *poems, *(Passage(row.verse) for row in rows[len(rows) - tail :])]
            checked = poems[0].scansion and poems[0].scansion.form
            stands_out = heading.tune or (_width(body) and not _width(rows))
            entitled = titles and (head, tail) == (1, 0) and stands_out
            cheaper = (checked or entitled) and _cost(passages) + 0.5 * len(titles) < _cost(best)
            unread = not any(passage.scansion and passage.scansion.form for passage in best)
            if cheaper or (unread and _is_one_uneven_shi(body)):
                best = passages
        return best

    def _passages(self, rows: list[VerseRow], title: str | None, heading: Heading) -> list[Passage]:
        verse = rows[0].verse if len(rows) == 1 else Verse.joined(row.verse for row in rows)
        if len(verse) < SHORTEST_POEM:
            return [Passage(verse)]
        whole = self.scanner.scan(verse, heading)
        if not heading.style and (parts := separate(whole, heading, self.scanner)):
            return [Passage(part.verse, part, title, heading) for part in parts]
        return [Passage(verse, whole, title, heading)]


def _shreds(parts: list[Passage], whole: list[Passage], rows: list[VerseRow]) -> bool:
    """Whether a cut only makes faulty 绝句 of one 古风. Any 古风 has four lines that come near one."""
    if not any(p.scansion and p.scansion.style == "古风" and not p.heading.claim for p in whole):
        return False
    poems = [part.scansion for part in parts if part.scansion]
    width = _width(rows)
    if width and any(part.scansion is None and len(part.verse.ends) > 1 for part in parts):
        return True
    if len(poems) < 2 or any(poem.genre == "ci" for poem in poems):
        return False
    sound = [poem for poem in poems if poem.form and poem.faults <= _allowance(poem)]
    if all(poem.form for poem in poems):
        return 2 * sum(len(poem.verse) for poem in sound) < sum(len(poem.verse) for poem in poems)
    apart = any(row.gap for row in rows[1:])
    return not (apart and any(len(poem.verse.ends) >= 8 and poem.wanted[-1] == LEVEL for poem in sound))


def _allowance(shi: Scansion) -> int:
    """The faults that leave a poem plainly regulated. 近体 is seldom rhymed in 仄."""
    return len(shi.verse.ends) // 4 if shi.wanted[-1] == LEVEL else 0


def _cost(passages: list[Passage]) -> float:
    return sum(passage.cost for passage in passages)


def _width(rows: Sequence[VerseRow]) -> int | None:
    """The length of every line of the rows, if they have one."""
    lengths = {length for row in rows for length in row.verse.lengths}
    return lengths.pop() if len(lengths) == 1 else None


def _margins(rows: list[VerseRow]) -> list[tuple[int, int]]:
    """How many rows may be left out above and below the poem.

    A line that lacks a character is no preface, and the lines left without it are no shorter poem.
    """
    ways = [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1)]
    uneven = (way for way in sorted(ways, key=sum) if _is_one_uneven_shi(rows[way[0] : len(rows) - way[1]]))
    above, below = next(uneven, ways[-1])
    return [(head, tail) for head, tail in ways[1:] if head <= above and tail <= below]


def _is_one_uneven_shi(rows: list[VerseRow]) -> bool:
    alike = len({(row.bare, len(row.verse.ends)) for row in rows}) == 1
    lengths = [length for row in rows for length in row.verse.lengths]
    whole = len(lengths) % 4 == 0 or _width((rows[0], rows[-1])) is not None
    return alike and whole and is_uneven_shi(lengths, slack=2)


def _belong(outer: list[VerseRow], body: list[VerseRow]) -> bool:
    """Rows cut like the poem's own lines are part of it, and their faults are not to be shed.

    One bare line is an exception: a title may be as long as a line by chance.
    """
    width = _width(body)
    alike = [row for row in outer if width and _width([row]) == width]
    return len(alike) > 1 or any(not row.bare or len(row.verse.ends) > 1 for row in alike)


def _edges(rows: list[VerseRow]) -> list[int]:
    """Where a poem may begin or end: at a wider gap than usual, or around a row long enough to be one."""
    usual = min((row.gap for row in rows[1:]), default=0)
    inner = (
        number
        for number, (above, row) in enumerate(pairwise(rows), 1)
        if row.gap > usual or _may_part(above, row)
    )
    return [0, *inner, len(rows)]


def _may_part(above: VerseRow, row: VerseRow) -> bool:
    """Among lines of one length, both rows must be whole poems, or a 绝句 could be cut out of any 古风."""
    if _width((above, row)):
        return min(len(above.verse.ends), len(row.verse.ends)) >= 4
    return max(len(above.verse), len(row.verse)) >= 16
