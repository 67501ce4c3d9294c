"""What checking the metre of a text gives."""

from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from textkit.text.spans import Traced

Style = Literal["古风", "曲", "对联"]


@dataclass(frozen=True)
class Mark:
    """A fault, doubt or remark. `message` explains it in a sentence; `mend` says what would put it right.

    `line` and `column` count from 1 within the poem; a mark on a whole line or poem lacks one or both.
    """

    start: int
    end: int
    kind: str
    message: str
    mend: str = ""
    line: int | None = None
    column: int | None = None


@dataclass(frozen=True)
class ScannedLine:
    """One line for display. `tones`, `pattern` and `signs` have a character for each of `text`.

    `tones`: 平, 仄, 两 (either, and nothing settles it) or ？ (unknown). `pattern`: 平, 仄, 中 (free) or
    － (not checked). `signs`: × fault, ？ doubt, △ remark, or a full-width space.
    `rhyme` is the rhyme group of the last character, where the line should rhyme.
    """

    start: int
    end: int
    text: str
    tones: str
    pattern: str
    signs: str
    rhyme: str | None = None


@dataclass(frozen=True)
class Poem:
    """One poem of a text. Where `form` is None it was not checked, and `reason` says why.

    `pattern` names the pattern or the form of the tune that was used, and `rhyme` its rhyme groups.
    `false_claim`: the title names a regulated form of 诗 (`claimed`), and the poem is not of that form.
    `style` names verse that has no fixed metre under the rules, and so no `form`.
    `stand_ins` counts the signs such as □ that hold a character's place; `han` leaves them out.
    """

    start: int
    end: int
    han: int
    title: str | None = None
    genre: Literal["shi", "ci"] | None = None
    form: str | None = None
    reason: str | None = None
    pattern: str | None = None
    rhyme: str | None = None
    claimed: str | None = None
    false_claim: bool = False
    palindrome: bool = False
    faults: tuple[Mark, ...] = ()
    doubts: tuple[Mark, ...] = ()
    remarks: tuple[Mark, ...] = ()
    lines: tuple[ScannedLine, ...] = ()
    style: Style | None = None
    stand_ins: int = 0


@dataclass(frozen=True)
class Metre:
    """A whole text. The marks are those of all its poems, in order.

    `form` is None, with a `reason`, unless every poem was checked; poems of different forms give their
    names joined by 、. `han` counts the poems alone, and a 回文 written out both ways once.
    """

    form: str | None
    reason: str | None = None
    han: int = 0
    faults: tuple[Mark, ...] = ()
    doubts: tuple[Mark, ...] = ()
    remarks: tuple[Mark, ...] = ()
    poems: tuple[Poem, ...] = ()


@dataclass(frozen=True)
class RhymeReading:
    """One rhyme group of a character. `tone` is 平, 上, 去 or 入; `source` the traditional form it is of."""

    source: str
    tone: str
    pingshui: str
    cilin: tuple[str, ...]


@dataclass(frozen=True)
class Character:
    """What the rhyme books say of a character; no `readings` if they lack it.

    `level_uses` and `oblique_uses` count the places of the corpus where the metre demands 平 or 仄 of it,
    for a character that has both tones.
    """

    character: str
    pinyin: tuple[str, ...]
    readings: tuple[RhymeReading, ...]
    level_uses: int | None = None
    oblique_uses: int | None = None


@dataclass(frozen=True)
class Lookup:
    characters: tuple[Character, ...]


def in_original(metre: Metre, traced: Traced) -> Metre:
    """A result for `traced.text`, with every offset moved to the original of `traced`."""
    poems = (
        replace(_moved_marks(_moved(poem, traced), traced), lines=_all_moved(poem.lines, traced))
        for poem in metre.poems
    )
    return replace(_moved_marks(metre, traced), poems=tuple(poems))


_Spanned = TypeVar("_Spanned", Mark, ScannedLine, Poem)
_Marked = TypeVar("_Marked", Poem, Metre)


def _moved(item: _Spanned, traced: Traced) -> _Spanned:
    span = traced.original(item.start, item.end)
    return replace(item, start=span.start, end=span.end)


def _all_moved(items: tuple[_Spanned, ...], traced: Traced) -> tuple[_Spanned, ...]:
    return tuple(_moved(item, traced) for item in items)


def _moved_marks(item: _Marked, traced: Traced) -> _Marked:
    return replace(
        item,
        faults=_all_moved(item.faults, traced),
        doubts=_all_moved(item.doubts, traced),
        remarks=_all_moved(item.remarks, traced),
    )
