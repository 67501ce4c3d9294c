"""The genre of a body, and for 诗词 the lines among the verse that do not count."""

import re
from collections import Counter

from textkit.referee.post import margins
from textkit.referee.post.lines import PostLine, text_of
from textkit.text.genre import GenreCall, clause_lengths, is_classical_line, weigh_genre
from textkit.text.labels import Label, is_footnote, is_tone_pattern, label_of, labels_over

_LEADING_TITLE = re.compile(
    r"(?:《[^《》]{1,24}》|【[^【】]{1,24}】)[ :]?"
    r"|\w{2,6}[·•・]\w{1,12}[ :]|[五七][绝律] \w{1,12}[ :]"
)
# No 诗词 post is this long, so a longer body never waits for the 词谱.
_LONGEST_VERSE = 3000


def split_leading_title(body: list[PostLine]) -> list[PostLine]:
    """The first line, in two if a poem begins on the line of its title."""
    line = body[0]
    title = _LEADING_TITLE.match(line.folded)
    follows = title and not label_of(line.folded) and re.search("[,。]", line.folded[title.end() :])
    if title and follows and weigh_genre(text_of(body)[title.end() :]).genre in ("shi", "ci"):
        return line.split(len(title[0].rstrip(" :")) if title[0][-1] != ":" else title.end())
    return [line]


def call_genre(body: list[PostLine], title: str | None) -> GenreCall:
    """The shape decides, but only the 词谱 can tell 玉楼春 from 七律, or a bare 词 from free verse."""
    text = text_of(body)
    call = weigh_genre(text)
    classical = {call.genre, call.rival} & {"shi", "ci"}
    short_lines = call.genre == "free_verse" and title is not None and len(text) < 400
    if len(text) > _LONGEST_VERSE or not (classical or short_lines):
        return call
    from textkit.prosody.check import style_of
    from textkit.prosody.poem import fits_tune, tune_in_title

    if classical and (style := style_of(text, title)):
        # The rules speak of 诗词 alone, so whether a 曲 or a 对联 has their length is the referee's call.
        return (
            GenreCall("shi") if style == "古风" else GenreCall("qu" if style == "曲" else "couplet", "prose")
        )
    if title and tune_in_title(title) and (classical or fits_tune(text)):
        named_shi = call.genre == "shi" and re.search("[五七][绝律古絕]|古[风風]", title)
        return call if named_shi or (call.genre == "shi" and not _is_tune_title(title)) else GenreCall("ci")
    if call.rival and "ci" in classical and fits_tune(text):
        return GenreCall("ci")
    return call


def _is_tune_title(title: str) -> bool:
    """A 诗 may be called 春晓曲 or 回乡偶书; a 词 puts its tune first and apart."""
    from textkit.prosody.poem import tune_in_title

    lead = re.split(r"\W+", re.sub("^调寄", "", title).strip("《》 "))[0]
    return len(lead) <= 7 and tune_in_title(lead) is not None


def mark_non_verse(body: list[PostLine], *, is_shi: bool) -> None:
    """Only the verse of 诗词 counts: not the titles within a set, nor a preface or notes."""
    stopped = [line for line in body if re.search("[,。!?;]", line.folded)]
    punctuated = sum(line.han for line in stopped) > 0.6 * sum(line.han for line in body)
    sizes = Counter(length for line in body for length in clause_lengths(line.text))
    usual = {length for length, times in sizes.items() if length >= 4 and (times >= 4 or length >= 10)}
    verse_seen = False
    for line, label in zip(body, _labels(body), strict=True):
        lengths = clause_lengths(line.text)
        fits = is_shi and bool(lengths) and set(lengths) <= usual
        if label in ("preface", "afterword"):
            line.aside = "preface"
        elif (
            label
            or is_footnote(line.folded)
            or is_tone_pattern(line.folded)
            or margins.is_bracketed(line.folded)
        ):
            line.aside = "note"
        elif _is_subtitle(line, punctuated, fits, is_shi):
            line.aside = "title"
        elif line.han and not fits and _is_prose(line, lengths, usual, is_shi):
            line.aside, line.guessed = "note" if verse_seen else "preface", True
        else:
            verse_seen |= line.han > 0
    if not verse_seen:
        for line in body:
            line.aside, line.guessed = None, False


def _labels(body: list[PostLine]) -> list[Label | None]:
    rows = [row for line in body for row in [""] * line.gap_before + [line.folded]]
    return [label for row, label in zip(rows, labels_over(rows), strict=True) if row]


def _is_subtitle(line: PostLine, punctuated: bool, fits: bool, is_shi: bool) -> bool:
    if margins.is_section_mark(line.folded) or re.fullmatch(
        r"《.+》|【.+】|.{1,8}[·•・].{1,14}", line.folded
    ):
        return True
    if re.search("[,。!?;]", line.folded) or not 0 < line.han <= 13:
        return False
    if is_shi:
        return not fits or (punctuated and line.gap_before)
    return punctuated and (line.gap_before or line.han <= 3 or " " in line.folded)


def _is_prose(line: PostLine, lengths: list[int], usual: set[int], is_shi: bool) -> bool:
    if not is_classical_line(line.text) or margins.talk_weight(line.folded) > 1:
        return True
    return is_shi and sum(length in usual for length in lengths) < 0.5 * len(lengths)
