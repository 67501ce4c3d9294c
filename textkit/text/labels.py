"""Labels such as 序, 注 and 译文, which mark what stands beside a work and is no part of it.

Every function reads lines that have been through `fold_name`.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from textkit.text.han import HAN_RUN, han_count, han_only

Label = Literal["preface", "afterword", "note"]

_OPEN = r"[\s(【\[〔*※]{0,3}"
_CLOSE = r"[:)】\]〕]|$"
_NOTES = (
    r"(?:作者|笔者)?[自原附备小]?注[释解]?|p\.?s|附言?|又及|说明|声明|(?:勺子?|哨子?|编者)[注按]|[自原附]?按"
    r"|(?:评委)?点评|评语|(?:白话|参考)?(?:译文|翻译)|今译|[赏简浅]析"
)
_LABELS: dict[Label, re.Pattern[str]] = {
    "preface": re.compile(rf"{_OPEN}(?:[小自原并]?(?:序[言曰]?|引言?)|[题前]记|前言)(?:[ ,.、]|{_CLOSE})"),
    "afterword": re.compile(rf"{_OPEN}(?:[后附]记|跋|创作(?:[手札]记|背景)|写在后面)(?:[ ,]|{_CLOSE})"),
    "note": re.compile(
        rf"{_OPEN}(?:{_NOTES})[0-9一二三四五六七八九十①-⑳]{{0,2}} ?(?:{_CLOSE})|\(?p\.?s[. ,]"
    ),
}
_FOOTNOTE = re.compile(r"[①-⑳⑴-⒇]|[\[〔【]注?[0-9]{1,2}[\]〕】]")
_TONE_PATTERN = re.compile("(?=.*[平仄]{2})[平仄中韵句读叶叠]{2,}")
_SENTENCE_MARK = re.compile("[,。?!;:]")
# What a poet says of the books that a poem follows: （平水韵）, 依词林正韵第三部, 下平十一尤, 龙谱.
_BOOK = (
    "(?:[依用押按照]|依照)?(?:(?:平水[韵韻]?|[词詞]林(?:正[韵韻])?|中原音[韵韻]|(?:中[华華])?(?:[新通旧舊][韵韻]|新[声聲][韵韻]))"
    "|第[一二三四五六七八九十0-9]{1,3}部|(?:[上下]平|[上去入][声聲])[一二三四五六七八九十]{0,3}\\w[韵韻]?"
    "|[一二三四五六七八九十]{1,3}\\w[韵韻]|(?<=[韵韻])[一二三四五六七八九十]{1,3}\\w"
    "|(?:[龙龍钦欽]|[钦欽]定[词詞]|白香[词詞]?)[谱譜]|唐宋[词詞]格律|[正变變定][体體格])"
)
_BOOKS = rf"{_BOOK}(?:[\s,，、·/]?{_BOOK}){{0,3}}"
_BOOK_NOTE = re.compile(rf"[(（\[【〔]\s?{_BOOKS}\s?[)）\]】〕]|(?:^|[\s·•・/—-]{{1,3}}){_BOOKS}(?=[》】]?$)")
_LONGEST_TITLE = 13
# In Han characters. Past this, what follows a note is more likely the work going on.
_LONGEST_RUN_ON = 400


def label_of(folded: str) -> Label | None:
    """What the label that opens a line announces."""
    return _opening(folded)[0]


def is_footnote(folded: str) -> bool:
    return bool(_FOOTNOTE.match(folded))


def is_tone_pattern(folded: str) -> bool:
    """Writers often copy the pattern out under each line."""
    return bool(_TONE_PATTERN.fullmatch(han_only(folded)))


def strip_book_note(title: str) -> str:
    """A title, folded or not, without words such as （平水韵）. Empty if it is nothing else."""
    return _BOOK_NOTE.sub("", title).strip()


def labels_over(lines: Iterable[str]) -> Iterator[Label | None]:
    """For each line of a text of verse, blank ones too, the label that it stands under.

    A label covers its own line, or the next if it stands alone. Below the verse, notes run on until a
    blank line, a title or a couplet.
    """
    current: Label | None = None
    waiting = verse_seen = False
    room = 0
    for line in lines:
        label, end = _opening(line)
        if label:
            current, waiting = label, not han_count(line[end:])
            room = _LONGEST_RUN_ON if verse_seen and label != "preface" else 0
        elif not han_count(line):
            current = current if waiting or line.strip() else None
        elif waiting:
            waiting = False
        else:
            room -= han_count(line)
            if room < 0 or is_couplets(line) or _is_title(line):
                current = None
            verse_seen |= current is None and not _is_title(line)
        yield current


def is_couplets(folded: str) -> bool:
    """Whether a line is nothing but two or more lines of 诗."""
    lengths = [len(clause) for clause in HAN_RUN.findall(folded)]
    return len(lengths) > 1 and set(lengths) in ({5}, {7}) and ":" not in folded


def _is_title(folded: str) -> bool:
    return han_count(folded) <= _LONGEST_TITLE and not _SENTENCE_MARK.search(folded)


def _opening(folded: str) -> tuple[Label | None, int]:
    for label, pattern in _LABELS.items():
        if found := pattern.match(folded):
            return label, found.end()
    return None, 0
