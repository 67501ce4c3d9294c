"""A text cut into sections: a title, then the rows that may be verse, without bylines, prefaces and notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from textkit.prosody.ci.cipu import Cipu
from textkit.prosody.splitting.titles import CONTINUATION, read_title
from textkit.prosody.verse import Verse
from textkit.text.fold import fold, fold_name
from textkit.text.han import han_count, han_only
from textkit.text.labels import (
    is_couplets,
    is_footnote,
    is_tone_pattern,
    label_of,
    labels_over,
    strip_book_note,
)

_ROW = re.compile(r"[^\n\r\u2028\u2029\x85]*(?:\r\n|[\n\r\u2028\u2029\x85]|\Z)")
_NUMBER = r"(?:\d{1,2}|[一二三四五六七八九十])"
# A numbered row is a note or one of several poems.
_NUMBERED = re.compile(r"[*※]|\([0-9]+\)")
_BYLINE = re.compile(r"\s*(?:(?:文|作者|[词詞诗詩])\s*[/／:：|｜]|——|--|—)")
_STANZA_MARK = re.compile(rf"\s*(?:[上下][阕闋阙闕片]\s*[:：]|{_NUMBER}[.．、](?=\s*\w{{4}}))")
# A title in front of its poem on one row: in brackets, or before a colon or a space.
_LEADING_TITLE = re.compile(
    r"\s*([【《\[〔（(][^】》\]〕）)]{1,30}[】》\]〕）)]|[^，。？！,:：]{1,30}[:：]|[^，。？！,]{1,30}\s)"
)
_COUPLET_MARK = re.compile(
    r"\s*[【\[（(]?(?:([上出])|[下对對]|([横橫]))[联聯句批](?:[】\]）)]\s*[:：]?|\s*[:：]|\s|$)"
)
_ASIDE = re.compile(r"[（(\[【〔][^）)\]】〕\n]{0,200}[）)\]】〕]")
_BRACKETED = re.compile(r"\s*[【《\[〔（(].*[】》\]〕）)]\s*")
_SENTENCE_MARK = re.compile("[，。？！；,;?!]")
_TITLE_MARK = re.compile("[·•・‧．:：《【]")
_FOREIGN = re.compile("[A-Za-z0-9Ａ-Ｚａ-ｚ０-９]")
# The commonest text, which has no title or note to look for.
_BARE_POEM = re.compile("[\u4e00-\u9fff]{2,}[，。](?:[\u4e00-\u9fff]+[，。？！；、]){3,}\n?")
LONGEST_TITLE = 30
SHORTEST_POEM = 14


@dataclass(frozen=True)
class VerseRow:
    """`gap` counts the blank rows above. A `bare` row has no sentence punctuation, as a title has none."""

    verse: Verse
    text: str
    gap: int
    bare: bool


@dataclass
class Section:
    """It is a `couplet` if its rows are marked 上联 and 下联."""

    title: str | None = None
    rows: list[VerseRow] = field(default_factory=list)
    couplet: bool = False


def sections(text: str, cipu: Cipu) -> list[Section]:
    if _BARE_POEM.fullmatch(text) and not _is_labelled(text):
        return [Section(rows=[VerseRow(Verse.parse(text), text.strip(), 0, False)])]
    found = [Section()]
    gap = 0
    rows = list(_rows(text))
    folded_rows = [fold_name(row.strip()) for _, row in rows]
    for (start, row), folded, label in zip(rows, folded_rows, labels_over(folded_rows), strict=True):
        if not han_only(row):
            gap += 1 + bool(folded)
        elif is_tone_pattern(folded) or (len(row) <= LONGEST_TITLE and not han_only(strip_book_note(row))):
            continue
        elif mark := _COUPLET_MARK.match(row):
            if mark[1] and found[-1].rows:
                found.append(Section())
            found[-1].couplet = True
            if not mark[2] and (parsed := _row(row, start, mark.end(), gap)).verse:
                found[-1].rows.append(parsed)
            gap = 0
        elif label or _BYLINE.match(row) or _is_gloss(folded):
            gap += 2
        elif _is_title(row, cipu):
            _entitle(found, row.strip())
        else:
            skip = _lead(row, cipu, found)
            if (parsed := _row(row, start, skip, gap)).verse:
                found[-1].rows.append(parsed)
            gap = 0
    return [section for section in found if section.rows]


def _is_labelled(row: str) -> bool:
    return bool(label_of(fold_name(row[:8]))) or ("仄" in row and is_tone_pattern(fold(row)))


def _rows(text: str) -> Iterator[tuple[int, str]]:
    return ((match.start(), match[0].rstrip()) for match in _ROW.finditer(text) if match[0])


def _row(row: str, start: int, skip: int, gap: int) -> VerseRow:
    # Invisible characters in place of an aside keep the offsets and do not end a line.
    verse = Verse.parse(_ASIDE.sub(lambda aside: "\u200b" * len(aside[0]), row), skip)
    if len(verse.ends) == len(verse) > 4 and " " in row.replace("　", " "):
        verse = Verse.parse(re.sub(r"\s", "\u200b", row), skip)
    if start:
        verse = Verse(
            verse.characters, [start + offset for offset in verse.offsets], verse.ends, verse.pauses
        )
    return VerseRow(verse, row[skip:].strip(), gap, not _SENTENCE_MARK.search(row, skip))


def _is_gloss(folded: str) -> bool:
    return bool(is_footnote(folded) or _NUMBERED.match(folded)) and not is_couplets(folded)


def _is_title(row: str, cipu: Cipu) -> bool:
    if _BRACKETED.fullmatch(row) and not han_only(_ASIDE.sub("", row)):
        return True
    if _SENTENCE_MARK.search(_ASIDE.sub("", row)) or han_count(row) > LONGEST_TITLE:
        return False
    words = han_only(_ASIDE.sub("", row))
    if (
        _BRACKETED.fullmatch(row)
        or CONTINUATION.fullmatch(fold(words))
        or _FOREIGN.search(_ASIDE.sub("", row))
    ):
        return len(words) < SHORTEST_POEM
    # A tune's name alone may be a line of an unpunctuated poem (江南好), so the tones decide that.
    heading = read_title(row, cipu)
    styled = heading.style and (len(words) < 5 or not row.strip().isalpha())
    return bool(heading.claim or styled or (_TITLE_MARK.search(row) and len(words) < 20))


def _entitle(found: list[Section], title: str) -> None:
    """Start a section, or add a subtitle. The label of a stanza does neither."""
    last = found[-1]
    if re.fullmatch("[上下][阕阙片]", fold(han_only(title))):
        return
    if last.rows:
        found.append(Section(title))
    else:
        last.title = f"{last.title} {title}" if last.title else title


def _lead(row: str, cipu: Cipu, found: list[Section]) -> int:
    """Where the verse of a row begins. A title in front of it starts a section."""
    if mark := _STANZA_MARK.match(row):
        return mark.end()
    lead = _LEADING_TITLE.match(row)
    if lead and han_count(row[lead.end() :]) >= 4 and han_only(lead[1]):
        title = lead[1].strip().rstrip(":：")
        heading = read_title(title, cipu)
        spaced = lead[1][-1].isspace()
        named = (
            heading.claim or heading.tune or heading.style or CONTINUATION.fullmatch(fold(han_only(title)))
        )
        # The second half of a 对联 may open with a colon.
        above = found[-1].rows[-1].verse.lengths if found[-1].rows else None
        long = han_count(row[lead.end() :]) >= 20 and Verse.parse(row).lengths != above
        if (named and (not spaced or _SENTENCE_MARK.search(row))) or (not spaced and long):
            _entitle(found, title)
            return lead.end()
    return 0
