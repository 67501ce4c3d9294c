"""A 律诗 or 绝句 in which a line has lost or gained a character."""

from dataclasses import replace
from itertools import pairwise

from textkit.prosody.books.rhymes import rhymes_of
from textkit.prosody.books.tones import book_tones, tones_in_context
from textkit.prosody.scansion import UNCHECKED, Note, Scansion
from textkit.prosody.settings import MetreSettings
from textkit.prosody.shi.fit import counted_kinds, fit_shi
from textkit.prosody.shi.scan import form_name, scan_shi
from textkit.prosody.verse import LOST, Verse

MOST_STRAY_LINES, MOST_LINES = 2, 24
# The index of each character of a line as it should be, or None where one is missing.
Line = list[int | None]


def scan_miscounted(verse: Verse, settings: MetreSettings) -> Scansion | None:
    """With one fault for each such line. None if the other lines are too faulty to show the form."""
    width, count = verse.usual_length, len(verse.ends)
    if width is None or not form_name(width, count) or count > MOST_LINES:
        return None
    stray = {number: length for number, length in enumerate(verse.lengths) if length != width}
    if not 0 < len(stray) <= MOST_STRAY_LINES or any(abs(length - width) > 1 for length in stray.values()):
        return None
    lines: list[Line] = [_mendings(start, end, width)[0] for start, end in pairwise((0, *verse.ends))]
    for number in stray:
        options = _mendings(verse.ends[number] - stray[number], verse.ends[number], width)
        lines[number] = min(
            options, key=lambda line: _cost(verse, [*lines[:number], line, *lines[number + 1 :]], settings)
        )
    shi = scan_shi(_mended(verse, lines), settings)
    faulty = {index // width for index, _ in shi.broken}
    if 4 * len(faulty) > count:
        return None
    shi = _as_written(shi, verse, [index for line in lines for index in line])
    for number, length in stray.items():
        more = length > width
        message = f"有 {length} 字，{shi.form}应为 {width} 字，{'多' if more else '少'}了 1 字。"
        mend = f"{'删去' if more else '补上'} 1 字。"
        shi.notes.append(Note(verse.ends[number] - length, "fault", "字数", message, mend, whole_line=True))
    return shi


def _mendings(start: int, end: int, width: int) -> list[Line]:
    line: Line = list(range(start, end))
    if len(line) == width:
        return [line]
    if len(line) > width:
        return [line[:at] + line[at + 1 :] for at in range(len(line))]
    return [[*line[:at], None, *line[at:]] for at in range(width)]


def _mended(verse: Verse, lines: list[Line]) -> Verse:
    characters = "".join(
        LOST if index is None else verse.characters[index] for line in lines for index in line
    )
    return Verse(characters, list(range(len(characters))), ()).in_lines_of(len(lines[0]))


def _cost(verse: Verse, lines: list[Line], settings: MetreSettings) -> int:
    mended = _mended(verse, lines)
    codes = tones_in_context(mended.characters, mended.ends)
    return fit_shi(mended.characters, codes, len(lines[0]), counted_kinds(settings), rhymes_of).cost


def _as_written(shi: Scansion, verse: Verse, indices: Line) -> Scansion:
    """A scansion of the mended poem, moved onto the characters that were written."""
    places = {index: place for place, index in enumerate(indices)}

    def moved(codes: str, otherwise: str) -> str:
        return "".join(codes[places[i]] if i in places else otherwise[i] for i in range(len(verse)))

    notes = [
        note if note.at is None else note._replace(at=indices[note.at])
        for note in shi.notes
        if note.at is None or indices[note.at] is not None
    ]
    ends = dict(zip(shi.verse.ends, verse.ends, strict=True))
    return replace(
        shi,
        verse=verse,
        tones=moved(shi.tones, book_tones(verse.characters)),
        wanted=moved(shi.wanted, UNCHECKED * len(verse)),
        notes=notes,
        rhymes={ends[end]: label for end, label in shi.rhymes.items() if indices[end - 1] == ends[end] - 1},
        broken=[(index, kind) for at, kind in shi.broken if (index := indices[at]) is not None],
        recount=None,
    )
