"""What the checks of 诗 and 词 both arrive at, and how it becomes a `Poem`."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from textkit.prosody.books.rhymes import LEVEL, OBLIQUE, OPPOSITE, RhymeBook, entries, tone_of
from textkit.prosody.books.tones import LIKELY_LEVEL, LIKELY_OBLIQUE, UNKNOWN, usage_in_context
from textkit.prosody.results import Mark, Poem, ScannedLine, Style
from textkit.prosody.verse import LOST, Verse
from textkit.text.fold import fold

Severity = Literal["fault", "doubt", "remark"]
FREE, UNCHECKED = "中", "－"
_SIGNS: dict[Severity, str] = {"remark": "△", "doubt": "？", "fault": "×"}
_RANKS = {sign: rank for rank, sign in enumerate(("　", *_SIGNS.values()))}
_SHOWN = str.maketrans({LIKELY_LEVEL: LEVEL, LIKELY_OBLIQUE: OBLIQUE})


class Note(NamedTuple):
    """About the character with the index `at` or its line, whose place opens the sentence; or the poem.

    `evidence` gives sentences to follow the message. It opens tables, so it waits until the note is shown.
    """

    at: int | None
    severity: Severity
    kind: str
    message: str
    mend: str = ""
    whole_line: bool = False
    evidence: Callable[[], str] | None = None


@dataclass
class Scansion:
    """`tones` and `wanted` have a code for each character; `rhymes` labels lines by where they end.

    `broken` holds (index, kind) of the faults, even of a 诗 with too many to be taken for 近体, and `recount`
    counts them again under other tones and another rhyme book.
    """

    verse: Verse
    tones: str
    wanted: str
    notes: list[Note]
    genre: Literal["shi", "ci"] | None = None
    form: str | None = None
    reason: str | None = None
    pattern: str | None = None
    rhyme: str | None = None
    rhymes: dict[int, str] = field(default_factory=dict)
    claimed: str | None = None
    false_claim: bool = False
    palindrome: bool = False
    style: Style | None = None
    broken: Sequence[tuple[int, str]] = ()
    recount: Callable[[str, RhymeBook], int] | None = None

    @property
    def faults(self) -> int:
        return [note.severity for note in self.notes].count("fault")

    @property
    def doubts(self) -> int:
        return [note.severity for note in self.notes].count("doubt")

    def poem(self, title: str | None) -> Poem:
        verse = self.verse
        marks: dict[Severity, list[Mark]] = {"fault": [], "doubt": [], "remark": []}
        signs = ["　"] * len(verse)
        for note in sorted(self.notes + self._unknown(), key=lambda n: -1 if n.at is None else n.at):
            marks[note.severity].append(self._mark(note))
            if note.at is not None and _RANKS[_SIGNS[note.severity]] > _RANKS[signs[note.at]]:
                signs[note.at] = _SIGNS[note.severity]
        return Poem(
            start=verse.offsets[0],
            end=verse.offsets[-1] + 1,
            han=len(verse) - verse.characters.count(LOST),
            title=title,
            genre=self.genre,
            form=self.form,
            reason=self.reason,
            pattern=self.pattern,
            rhyme=self.rhyme,
            claimed=self.claimed,
            false_claim=self.false_claim,
            palindrome=self.palindrome,
            faults=tuple(marks["fault"]),
            doubts=tuple(marks["doubt"]),
            remarks=tuple(marks["remark"]),
            lines=self._lines("".join(signs)),
            style=self.style,
            stand_ins=verse.characters.count(LOST),
        )

    def _unknown(self) -> list[Note]:
        if UNKNOWN not in self.tones or self.style in ("曲", "对联"):
            return []
        message, mend = "韵书里查不到，这个字没有核对。", "请人工核对，或换成通行的写法。"
        unknown = (index for index, tone in enumerate(self.tones) if tone == UNKNOWN)
        held = "是占位的符号，按一个字算句式，没有核对平仄。"
        return [
            Note(index, "remark", "生僻字", held if self.verse.characters[index] == LOST else message, mend)
            for index in unknown
        ]

    def _mark(self, note: Note) -> Mark:
        verse = self.verse
        if note.at is None:
            return Mark(verse.offsets[0], verse.offsets[-1] + 1, note.kind, note.message, note.mend)
        line = bisect_right(verse.ends, note.at)
        opening = verse.ends[line - 1] if line else 0
        start, end = (opening, verse.ends[line]) if note.whole_line else (note.at, note.at + 1)
        column = None if note.whole_line else start - opening + 1
        place = f"第{line + 1}句{f'第{column}字' if column else ''}“{verse.characters[start:end]}”"
        message = f"{place}{note.message}{note.evidence() if note.evidence else ''}"
        span = verse.offsets[start], verse.offsets[end - 1] + 1
        return Mark(*span, note.kind, message, note.mend, line + 1, column)

    def _lines(self, signs: str) -> tuple[ScannedLine, ...]:
        text, offsets, wanted = self.verse.characters, self.verse.offsets, self.wanted
        tones, rhyme = self.tones.translate(_SHOWN), self.rhymes.get
        return tuple(
            ScannedLine(
                offsets[i], offsets[j - 1] + 1, text[i:j], tones[i:j], wanted[i:j], signs[i:j], rhyme(j)
            )
            for i, j in pairwise((0, *self.verse.ends))
        )


def tone_said(character: str, wanted: str) -> str:
    """“是仄声” for a character that should have been `wanted`, naming the 入声 that Mandarin has lost."""
    if wanted == LEVEL and all(entry.is_entering for entry in entries(character)):
        return "是入声字，属仄声"
    return f"是{OPPOSITE[wanted]}声"


def tone_mend(character: str, wanted: str) -> str:
    """Machine conversion often picks the wrong traditional form, as 幹 for 乾."""
    siblings = (e.source for e in entries(fold(character)) if tone_of(e.group) == wanted)
    sibling = next((form for form in siblings if form != character), None)
    aside = f"若是繁简转换弄错了，本字当是“{sibling}”，改回即可。" if sibling else ""
    return f"换一个{wanted}声字。{aside}"


def rare_reading(verse: Verse, index: int, wanted: str) -> Note:
    usage = usage_in_context(verse.characters, verse.ends, index)
    subject = f"“{usage.word}”里的这个字" if len(usage.word) > 1 else "这个字"
    few = f"只有 {usage.of(wanted)} 例" if usage.of(wanted) else "一例也没有"
    message = (
        f"须读{wanted}声才合律；韵书有此读音，但唐宋律诗中{subject}共 {usage.total} 例，读{wanted}声的{few}。"
    )
    return Note(
        index, "doubt", "罕见读音", message, f"请确认字义是否读{wanted}声；若不是，换一个{wanted}声字。"
    )
