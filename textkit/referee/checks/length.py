"""Is the body long enough, without what it only repeats?"""

from collections.abc import Iterator
from typing import NamedTuple

from textkit.referee.checks.case import Case
from textkit.referee.ruling import Finding, Status
from textkit.referee.signs.padding import Padding, besides_han, find_padding
from textkit.text.genre import CLASSICAL, GENRE_LABELS, Genre


class _Length(NamedTuple):
    status: Status
    counted: int
    remark: str = ""
    is_padded: bool = False


def check_length(case: Case) -> Iterator[Finding]:
    rule = case.section.length
    if rule is None:
        if case.section_key == "check_in":
            message = f"{_figures(case)}；这套规则对报到帖没有字数要求"
            yield case.finding("length", "not_checked", message, measured=case.counts.han)
        return
    genre, rival = case.post.genre, case.post.rival_genre
    padding = find_padding(case.post.body, genre or "prose")
    limit = rule.limit(genre, case.make_up)
    length = _against_limit(case, padding, genre, limit)
    status = length.status
    message = f"{_figures(case)}，{'补交的' if case.make_up else ''}要求 {limit} 字以上{length.remark}"
    if rival and _against_limit(case, padding, rival, other := rule.limit(rival, case.make_up))[0] != status:
        # A text that is mostly repeats is short in any genre's terms that matter.
        status = status if length.is_padded else "review"
        basis = "只数汉字" if rival in CLASSICAL else "可能连标点算"
        message += f"；体裁难定，若算{GENRE_LABELS[rival]}则{basis if other == limit else f'要求 {other} 字'}"
    yield case.finding(
        "length",
        status,
        message,
        measured=length.counted,
        limit=limit,
        key=f"length.{rule.key_for(genre, case.make_up)}",
        spans=case.in_original(padding.spans) if length.is_padded else case.post.body_spans,
    )


def _figures(case: Case) -> str:
    return f"汉字 {case.counts.han}（连标点约 {case.counts.word_style}）"


def _against_limit(case: Case, padding: Padding, genre: Genre | None, limit: int) -> _Length:
    """A post that reaches the limit only by repeating itself is the referee's call, unless little is left."""
    is_poem = genre in CLASSICAL
    whole = _of_poems(case, limit) if is_poem else _of_text(case, case.counts.han, limit)
    left = padding.counted(limit)
    if whole.status == "fail" or left >= limit:
        return whole
    if is_poem and case.metre and any(poem.palindrome for poem in case.metre.poems) and 2 * left >= limit:
        return whole
    unpadded = _plainly(left, limit) if is_poem else _of_text(case, left, limit)
    if unpadded.status == "pass" or left == padding.han:
        return whole
    remark = f"；除去重复和凑字的部分只有 {left} 字，还差 {limit - left} 字"
    return _Length("fail" if 2 * left < limit else "review", left, remark, is_padded=True)


def _of_text(case: Case, han: int, limit: int) -> _Length:
    basis = case.rules.count_basis
    if basis == "han" or (han >= limit and basis != "word_style"):
        return _plainly(han, limit)
    words = han + besides_han(case.post.body, han)
    marks = "；成串的标点只算一个" if words < limit <= case.counts.word_style else ""
    if basis == "word_style":
        return _plainly(words, limit, f"，本规则连标点算{marks}")
    if words >= limit:
        return _Length("review", han, f"；只算汉字还差 {limit - han} 字，连标点则够数，规则没有说按哪种算")
    return _plainly(han, limit, marks)


def _of_poems(case: Case, limit: int) -> _Length:
    length = _of_verse(case, limit)
    held = sum(poem.stand_ins for poem in case.metre.poems) if case.metre else 0
    if length.status == "fail" and length.counted + held >= limit:
        return _Length("review", length.counted, f"{length.remark}；另有 {held} 个占位的符号，算上就够数")
    return length


def _of_verse(case: Case, limit: int) -> _Length:
    han, metre = case.counts.han, case.metre
    if metre is None or not metre.poems or metre.han >= han:
        return _plainly(han, limit)
    if any(poem.palindrome for poem in metre.poems):
        return _plainly(metre.han, limit, f"；回文只算一遍，计 {metre.han} 字")
    if metre.han < limit <= han:
        remark = f"；除去题序、注释和重复的部分只有 {metre.han} 字，还差 {limit - metre.han} 字"
        return _Length("review", metre.han, remark)
    return _plainly(metre.han, limit, f"；诗词本身 {metre.han} 字")


def _plainly(counted: int, limit: int, remark: str = "") -> _Length:
    if counted >= limit:
        return _Length("pass", counted, remark)
    return _Length("fail", counted, f"{remark}，还差 {limit - counted} 字")
