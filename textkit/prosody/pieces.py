"""The poems of one section, found by trying the ways to cut it and letting the metre choose."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from textkit.prosody.layout import LONGEST_TITLE, SHORTEST_POEM, Row, Section
from textkit.prosody.poem import LONGEST_CI, Scanner
from textkit.prosody.rhymes import entries
from textkit.prosody.scansion import Note, Scansion
from textkit.prosody.titles import CONTINUATION, Heading, read_title
from textkit.prosody.verse import Verse
from textkit.text.fold import fold
from textkit.text.han import han_only

# Costs, in faults. A cut must save more than one, so a 律诗 with one 失粘 is not two 绝句.
POEM_COST = 1.5
LEFT_OUT_COST = 0.3
DOUBT_COST = 0.3
MOST_STANZAS = 8


@dataclass(frozen=True)
class Piece:
    """A poem, checked or not; or without `scansion`, rows that are no poem."""

    verse: Verse
    scansion: Scansion | None = None
    title: str | None = None
    heading: Heading = Heading()

    @property
    def cost(self) -> float:
        if self.scansion and self.scansion.form:
            return POEM_COST + self.scansion.faults + DOUBT_COST * self.scansion.doubts
        return LEFT_OUT_COST * len(self.verse) + 0.1


def cut_section(section: Section, inherited: Heading, scanner: Scanner) -> Iterator[Piece]:
    """`inherited` is what an earlier title said, for a section that has none or is called 其二."""
    title = section.title
    for own_title, rows in _under_plain_titles(section.rows):
        title = " ".join(filter(None, (title, own_title))) or None
        inherited = heading_for(title, inherited, scanner)
        yield from _Cutter(scanner, inherited, title).cut(rows)
        title = None if rows else title


def heading_for(title: str | None, inherited: Heading, scanner: Scanner) -> Heading:
    if title is None or CONTINUATION.fullmatch(fold(han_only(title))):
        return inherited
    heading = read_title(title, scanner.cipu)
    if inherited.firm and not (heading.tune or heading.claim):
        return replace(heading, tune=inherited.tune, firm=True)
    return inherited if inherited.firm and heading.tune else heading


def _under_plain_titles(rows: list[Row]) -> Iterator[tuple[str | None, list[Row]]]:
    """Among punctuated rows, a short bare one that follows a full stop or a blank is a title."""
    title, start = None, 0
    if 2 * sum(len(row.verse) for row in rows if not row.bare) > sum(len(row.verse) for row in rows):
        for number, row in enumerate(rows):
            after_end = number == start or row.gap or rows[number - 1].text[-1] in "。？！?!"
            if row.bare and after_end and len(row.verse) <= LONGEST_TITLE and not _is_line(rows, number):
                yield title, rows[start:number]
                title, start = row.text, number + 1
    yield title, rows[start:]


def _is_line(rows: list[Row], number: int) -> bool:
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

    def cut(self, rows: list[Row]) -> list[Piece]:
        if not rows:
            return []
        whole = self._read(rows)
        if len(whole) == 1 and whole[0].cost < POEM_COST + 1:
            return whole
        edges = _edges(rows)
        best: list[tuple[float, list[Piece]]] = [(0, [])]
        for last in range(1, len(edges)):
            options = []
            for first in range(last - 1, max(-1, last - 1 - MOST_STANZAS), -1):
                span = rows[edges[first] : edges[last]]
                if options and sum(len(row.verse) for row in span) > LONGEST_CI:
                    break
                pieces = whole if len(span) == len(rows) else self._read(span)
                options.append((best[first][0] + _cost(pieces), best[first][1] + pieces))
            best.append(min(reversed(options), key=lambda option: option[0]))
        return whole if _cost(whole) <= best[-1][0] else best[-1][1]

    def _read(self, rows: list[Row]) -> list[Piece]:
        """As one poem, perhaps with a title or preface in its first rows, or a sign-off in its last."""
        best = [self._piece(rows, self.title, self.heading)]
        if best[0].cost < POEM_COST + 1 and not (rows[0].bare and len(rows) > 1):
            return best
        best = self._run_together(best[0]) or best
        for head, tail in ((1, 0), (2, 0), (0, 1), (1, 1), (2, 1)):
            body = rows[head : len(rows) - tail]
            if not body or any(_matches(row, body) for row in rows[:head] + rows[len(rows) - tail :]):
                continue
            titles = [row.text for row in rows[:head] if row.bare and len(row.verse) <= LONGEST_TITLE]
            title = " ".join(filter(None, (self.title, *titles))) or None
            piece = self._piece(
                body, title, heading_for(title, self.heading, self.scanner) if titles else self.heading
            )
            before = [Piece(row.verse) for row in rows[:head] if row.text not in titles]
            pieces = [*before, piece, *(Piece(row.verse) for row in rows[len(rows) - tail :])]
            if piece.scansion and piece.scansion.form and _cost(pieces) + 0.5 * len(titles) < _cost(best):
                best = pieces
        return best

    def _run_together(self, whole: Piece) -> list[Piece] | None:
        """Poems with nothing between them: as many as the title says, or sound ones whose rhymes differ."""
        verse, heading = whole.verse, self.heading
        lines = len(verse.ends)
        announced = heading.poems > 1
        count = heading.poems if announced else 2 if lines == 8 else lines // 8
        if count < 2 or lines % count or whole.cost < POEM_COST + 2 or len(verse) < count * SHORTEST_POEM:
            return None
        edges = (0, *verse.ends[lines // count - 1 :: lines // count])
        parts = [self.scanner.scan(verse.cut(start, end), heading) for start, end in pairwise(edges)]
        if not all(part.form for part in parts) or any(part.false_claim for part in parts):
            return None
        if not announced and (sum(part.faults for part in parts) > 1 or not _change_rhyme(parts)):
            return None
        if not announced:
            parts[0].notes.append(Note(None, "remark", "分首", f"中途换韵而各自合律，按 {count} 首核对。"))
        return [Piece(part.verse, part, self.title, heading) for part in parts]

    def _piece(self, rows: list[Row], title: str | None, heading: Heading) -> Piece:
        verse = rows[0].verse if len(rows) == 1 else Verse.joined(row.verse for row in rows)
        if len(verse) < SHORTEST_POEM:
            return Piece(verse)
        return Piece(verse, self.scanner.scan(verse, heading), title, heading)


def _cost(pieces: list[Piece]) -> float:
    return sum(piece.cost for piece in pieces)


def _change_rhyme(parts: list[Scansion]) -> bool:
    """Two rhymes that stray to a neighbouring group are two faults of one poem, not a second poem."""
    if any(
        part.genre != "shi" or any(index + 1 in part.rhymes for index, _ in part.broken) for part in parts
    ):
        return False
    endings = [{entry.part for entry in entries(part.verse.characters[-1])} for part in parts]
    return all(one.isdisjoint(other) for one, other in pairwise(endings))


def _matches(row: Row, body: list[Row]) -> bool:
    """A punctuated row cut like the poem's own lines is part of it, and its faults are not to be shed."""
    lengths = set(row.verse.lengths)
    alike = lengths == {length for other in body for length in other.verse.lengths} and len(lengths) == 1
    return alike and not (row.bare and len(row.verse.ends) == 1)


def _edges(rows: list[Row]) -> list[int]:
    """Where a poem may begin or end: at a wider gap than usual, or around a row long enough to be one."""
    usual = min((row.gap for row in rows[1:]), default=0)
    inner = (
        number
        for number, (above, row) in enumerate(pairwise(rows), 1)
        if row.gap > usual or max(len(above.verse), len(row.verse)) >= 16
    )
    return [0, *inner, len(rows)]
