"""Is the body long enough?"""

from collections.abc import Iterator

from textkit.referee.checks.case import Case
from textkit.referee.rules.schema import LengthRule
from textkit.referee.ruling import Finding, Status
from textkit.text.genre import GENRE_LABELS, Genre


def check_length(case: Case) -> Iterator[Finding]:
    rule = case.section.length
    if rule is None:
        if case.section_key == "check_in":
            message = f"{_figures(case)}；这套规则对报到帖没有字数要求"
            yield case.finding("length", "not_checked", message, measured=case.counts.han)
        return
    genre, rival = case.post.genre, case.post.rival_genre
    limit = rule.limit(genre, case.make_up)
    status, measured, remark = _against_limit(case, rule, genre)
    message = f"{_figures(case)}，{'补交的' if case.make_up else ''}要求 {limit} 字以上{remark}"
    if rival and _against_limit(case, rule, rival)[0] != status:
        status = "review"
        other = rule.limit(rival, case.make_up)
        basis = "只数汉字" if rival in ("shi", "ci") else "可能连标点算"
        message += f"；体裁难定，若算{GENRE_LABELS[rival]}则{basis if other == limit else f'要求 {other} 字'}"
    key = f"length.{rule.key_for(genre, case.make_up)}"
    yield case.finding(
        "length", status, message, measured=measured, limit=limit, key=key, spans=case.post.body_spans
    )


def _figures(case: Case) -> str:
    return f"汉字 {case.counts.han}（连标点约 {case.counts.word_style}）"


def _against_limit(case: Case, rule: LengthRule, genre: Genre | None) -> tuple[Status, int, str]:
    limit, han, words = rule.limit(genre, case.make_up), case.counts.han, case.counts.word_style
    if genre in ("shi", "ci"):
        return _of_poems(case, limit)
    if case.rules.count_basis == "word_style":
        return _plainly(words, limit, "，本规则连标点算")
    if case.rules.count_basis == "han_then_review" and han < limit <= words:
        return "review", han, f"；只算汉字还差 {limit - han} 字，连标点则够数，规则没有说按哪种算"
    return _plainly(han, limit)


def _of_poems(case: Case, limit: int) -> tuple[Status, int, str]:
    han, metre = case.counts.han, case.metre
    if metre is None or not metre.poems or metre.han >= han:
        return _plainly(han, limit)
    if any(poem.palindrome for poem in metre.poems):
        return _plainly(metre.han, limit, f"；回文只算一遍，计 {metre.han} 字")
    if metre.han < limit <= han:
        return (
            "review",
            metre.han,
            f"；除去题序、注释和重复的部分只有 {metre.han} 字，还差 {limit - metre.han} 字",
        )
    return _plainly(metre.han, limit, f"；诗词本身 {metre.han} 字")


def _plainly(counted: int, limit: int, remark: str = "") -> tuple[Status, int, str]:
    if counted >= limit:
        return "pass", counted, remark
    return "fail", counted, f"{remark}，还差 {limit - counted} 字"
