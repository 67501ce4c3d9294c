"""Prose or verse, told from the shape of a text."""

import math
import re
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from textkit.text.fold import fold, fold_name
from textkit.text.han import HAN_CLASS, HAN_RUN, INVISIBLE, STAND_IN_CLASS, han_count
from textkit.text.labels import is_footnote, label_of, labels_over

Genre = Literal["prose", "free_verse", "shi", "ci", "qu", "couplet"]
GENRE_LABELS: dict[Genre, str] = {
    "prose": "文章",
    "free_verse": "现代诗",
    "shi": "诗",
    "ci": "词",
    "qu": "曲",
    "couplet": "对联",
}
# Counted as 诗词. Shape alone tells only the first two; `prosody` names the others.
CLASSICAL: tuple[Genre, ...] = ("shi", "ci", "qu", "couplet")

# Common in modern Chinese or in 文言 prose, and rare in 诗词.
_VERNACULAR = re.compile("[的们么你她它很这着吗呢吧啊哪像给找妈]")
_PLAIN_WORDS = re.compile("[我是了在个他那就要没样些什让己现进体做叫每脸孩亮吃种会]")
_PARTICLES = re.compile("[之乎者也而其以曰矣焉于则乃哉所遂皆]")
# How a preface says when and why the poem was written, or which rhyme book it follows.
_OCCASION = re.compile(
    r"^[甲乙丙丁戊己庚辛壬癸][子丑寅卯辰巳午未申酉戌亥][年春夏秋冬岁初仲暮孟，元除中重端]|[0-9]年|平水韵|词林正韵|新韵$"
    r"|(?:有感|[而因遂戏乃][作赋填成记]|赋此|有作|[记志寄赠]之|是为序|[步依次用].{0,6}韵)[。）)]?$"
)
_NOTE_MARK = re.compile(r"[①-⑳]|[\[［(（【〔][^\[［(（【〔\]］)）】〕]{1,4}[\]］)）】〕]")
_SENTENCE_END = re.compile(r"[。．.！？!?…”」』\"：:~～][）)’]?$")
_STOP = re.compile("[，。！？；,!?;]")
_DIALOGUE = re.compile(r"^[“「『\"]|[：:，,][“「『\"]")
# Six lines of seven in two threes: the shape of no 诗, and of the commonest tune.
_HUANXISHA = re.compile(r"(?:\w{7}[，,。]\w{7}[，,。]\w{7}[。？！]){2}")
_MAY_STAND_IN = re.compile(f"[{STAND_IN_CLASS}*×]|[?？]\\w")
_LETTER = re.compile(r"[^\W\d_]")

_LONGEST_CLAUSE = 11
_SHORTEST_POEM = 14
_WHOLE_POEMS = (20, 28, 40, 56)  # typed without punctuation
_NARROWEST_WRAP = 30  # columns
_CLOSE_CALL = 1.5  # log odds


@dataclass(frozen=True)
class GenreCall:
    """`rival` is the other possible genre where the call is close."""

    genre: Genre | None
    rival: Genre | None = None


def detect_genre(text: str) -> Genre | None:
    return weigh_genre(text).genre


def weigh_genre(text: str) -> GenreCall:
    rows = [row.strip() for row in fold(INVISIBLE.sub("", text)).splitlines()]
    lines = [row for row in rows if _LETTER.search(row)]
    if not lines:
        return GenreCall(None)
    odds = _free_verse_odds(lines)
    modern: Genre = "free_verse" if odds > 0 else "prose"
    unlabelled = [
        row
        for row, label in zip(rows, labels_over(map(fold_name, rows)), strict=True)
        if _LETTER.search(row) and not label and not is_footnote(row)
    ]
    verse = _without_titles([line for line in unlabelled if _is_classical_line(line)])
    margin = _classical_margin(verse, unlabelled)
    if margin > 0:
        return GenreCall(_shi_or_ci(verse), modern if margin < 0.3 else None)
    if margin > -0.15:
        return GenreCall(modern, _shi_or_ci(verse))
    other: Genre = "prose" if odds > 0 else "free_verse"
    return GenreCall(modern, other if abs(odds) < _CLOSE_CALL else None)


def is_classical_line(line: str) -> bool:
    """Whether a line could be one of 诗词, and not of its preface or notes."""
    folded = fold_name(line.strip())
    return not (label_of(folded) or is_footnote(folded)) and _is_classical_line(fold(line.strip()))


def is_plain_speech(line: str) -> bool:
    """Whether a line is sentences of today's prose, though their clauses be as short as a 词's."""
    lengths, folded = clause_lengths(line), fold(line)
    plain = (len(_VERNACULAR.findall(folded)) + len(_PLAIN_WORDS.findall(folded))) / max(sum(lengths), 1)
    long = sum(length >= 8 for length in lengths)
    return len(set(lengths)) > 1 and ((plain > 0.08 and long >= 2) or (plain > 0.2 and long >= 1))


def clause_lengths(line: str) -> list[int]:
    """In Han characters, without note marks such as ① and （韵）. In even lines a stand-in counts."""
    plain = _NOTE_MARK.sub("", line)
    lengths = [len(clause) for clause in HAN_RUN.findall(plain)]
    if _MAY_STAND_IN.search(plain) and set(lengths) not in ({5}, {7}):
        for doubtful in ("", "?", "?？*×"):
            held = [len(clause) for clause in re.findall(f"[{HAN_CLASS}{STAND_IN_CLASS}{doubtful}]+", plain)]
            if lengths and set(held) in ({5}, {7}):
                return held
    return lengths


def is_uneven_shi(lengths: list[int], *, slack: int) -> bool:
    """Whether these are the lines of a 诗, of which a few have lost or gained up to `slack` characters."""
    if len(lengths) < 4 or len(lengths) % 2:
        return False
    width = max((5, 7), key=lengths.count)
    stray = [length for length in lengths if length != width]
    return 0 < len(stray) <= len(lengths) // 4 and all(abs(length - width) <= slack for length in stray)


def _is_classical_line(line: str) -> bool:
    lengths = clause_lengths(line)
    if not lengths:
        return False
    if len(lengths) == 1 and lengths[0] in _WHOLE_POEMS:
        return not _VERNACULAR.search(line)
    if max(lengths) > _LONGEST_CLAUSE and not set(lengths) <= {14}:
        return False
    if len(lengths) > 1 and set(lengths) in ({5}, {7}):
        return True
    is_remark = len(lengths) > 1 and line[-1].isalnum() and len(_PLAIN_WORDS.findall(line)) > 1
    if is_remark or (sum(lengths) <= 40 and _OCCASION.search(line)):
        return False
    return _markers(line) <= 3 + sum(lengths) / 20


def _without_titles(verse: list[str]) -> list[str]:
    """Among punctuated lines, a short one without a stop is a title."""
    kept = [line for line in verse if _STOP.search(line) or han_count(line) > 13]
    return kept if han_count("".join(kept)) > 0.7 * han_count("".join(verse)) else verse


def _markers(text: str) -> float:
    return 1.5 * len(_VERNACULAR.findall(text)) + len(_PARTICLES.findall(text)) + 2 * text.count("：“")


def _classical_margin(verse: list[str], lines: list[str]) -> float:
    """How well the weakest test for 诗词 is met: above 0 passes, and 1 is beyond doubt."""
    lengths = [length for line in verse for length in clause_lengths(line)]
    size = sum(lengths)
    if size < _SHORTEST_POEM:
        return -1
    # A preface stands before the verse and notes after it. Unlabelled lines within it count against it.
    last = len(lines) - lines[::-1].index(verse[-1])
    text = "".join(lines[lines.index(verse[0]) : last])
    share = (size / sum(map(han_count, lines)) - 0.5) / 0.3
    if _even_share(verse) > 0.75:
        return min(share, 1 - len(re.findall("[的们么]", text)) / size / 0.05)
    # Against free verse in short lines: 词 has older diction, punctuation, and few odd lengths.
    diction = (_markers(text) + text.count("的") + 0.5 * len(_PLAIN_WORDS.findall(text)) - 1) / size
    odd = sum(1 if length > 9 else 0.3 for length in lengths if not 3 <= length <= 7) / len(lengths)
    bare = sum(han_count(line) for line in verse if line[-1].isalnum()) / size
    return min(share, 1 - diction / min(0.035 + 4 / size, 0.075) - odd / 0.4 - 0.55 * bare)


def _even_share(verse: list[str]) -> float:
    """The share of the verse that lies in stretches of 诗: four or more clauses of one length."""
    lengths = [length for line in verse for length in clause_lengths(line)]
    even = 0
    for length, group in groupby(lengths):
        size = length * len(list(group))
        if length in _WHOLE_POEMS or (length in (4, 5, 6, 7, 10, 14) and size >= min(4 * length, 20)):
            even += size
    return even / sum(lengths)


def _shi_or_ci(verse: list[str]) -> Genre:
    if _HUANXISHA.fullmatch("".join("".join(verse).split())):
        return "ci"
    lengths = [length for line in verse for length in clause_lengths(line)]
    return "shi" if _even_share(verse) > 0.9 or is_uneven_shi(lengths, slack=1) else "ci"


def _columns(line: str) -> int:
    return 2 * len(line) - len(line.encode("ascii", "ignore"))


def _unwrapped(lines: list[str]) -> list[str]:
    """Paragraphs, if a mail program or a PDF has broken the text at a fixed width."""
    broken = [line for line in lines if not _SENTENCE_END.search(line)]
    stops = sum(len(re.findall("[，。！？,!?.]", line[:-1])) for line in broken)
    if len(broken) < 2 or stops < 0.6 * len(broken):
        return lines
    for measure in (_columns, lambda line: 2 * len(line)):
        width = sorted(map(measure, broken))[len(broken) * 3 // 4]
        # The first line of a paragraph may have lost its indent of four columns.
        full = sum(-1 <= width - measure(line) <= 1 or width - measure(line) == 4 for line in broken)
        nearly = sum(-3 <= width - measure(line) <= 5 for line in broken)
        if width >= _NARROWEST_WRAP and full >= 0.6 * len(broken) and nearly >= 0.75 * len(broken):
            return "".join(line + "\n" * (measure(line) < width - 5) for line in lines).splitlines()
    return lines


def _free_verse_odds(lines: list[str]) -> float:
    """Log odds against prose. Verse has short lines that end inside a sentence, and little dialogue."""
    if len(lines) < 3:
        return -5
    lines = _unwrapped(lines)
    size = sum(map(len, lines))
    typical_length = min(max(sum(len(line) ** 2 for line in lines) / size, 12), 150)
    unended = sum(len(line) for line in lines if not _SENTENCE_END.search(line)) / size
    dialogue = sum(bool(_DIALOGUE.search(line)) for line in lines) / len(lines)
    return -1 - 3 * math.log(typical_length / 25) + 6 * unended - 6 * dialogue
