"""Does the post itself declare more of other people's text than the rules allow? That needs no source."""

from collections.abc import Iterator

from textkit.referee.checks.case import Case
from textkit.referee.checks.shares import percent
from textkit.referee.rules import wording
from textkit.referee.ruling import Finding
from textkit.referee.signs.quotation import declared_quotations, is_open_ended
from textkit.text.han import han_offsets
from textkit.text.spans import Span

_CREDITING_ASIDES = ("header", "title", "talk", "note", "sign_off", "furniture")
_OPENING = 16
# Where a quotation's end is not marked, this much of the paragraph may be the writer going on.
_BENEFIT_OF_DOUBT = 1 / 3


def check_quotation(case: Case) -> Iterator[Finding]:
    rule, post, total = case.section.plagiarism, case.post, case.counts.han
    if rule is None or not total:
        return
    asides = (part.text for part in post.set_aside if part.kind in _CREDITING_ASIDES)
    passages = declared_quotations(post.body, asides)
    declared, found = _characters(case, passages)
    stated = [rule.prose_quote_limit if post.genre == "prose" else None]
    stated.append(rule.fail_above if wording.is_stated(rule) else None)
    limit = min(share for share in (*stated, rule.review_above, rule.fail_above) if share is not None)
    han = len(declared | found)
    unsure, _ = _characters(case, [span for span in passages if is_open_ended(post.body, span)])
    if not declared or (han - _BENEFIT_OF_DOUBT * len(unsure - found)) * 100 <= limit * total:
        return
    # What the search alone puts over the limit is the plagiarism finding's to report.
    if declared <= found:
        return
    figure = f"帖里写明是引用的有 {percent(len(declared), total, limit)}（{len(declared)}/{total} 字）"
    if han > len(declared):
        figure += f"，连同查到的雷同共 {percent(han, total, limit)}"
    public = f"{figure}，上限 {limit}%" if limit in stated else figure
    penalty, remedy = case.consequence("plagiarism", rule)
    if han * 100 <= rule.fail_above * total:
        remedy = "规则对引用过多没有规定处罚，建议退回改写。"
    yield case.finding(
        "quotation",
        "review",
        f"{public}；注明出处的引用也算他人文字，若是虚构的引文则不算",
        public=public,
        measured=han / total,
        limit=limit / 100,
        spans=case.in_original(passages),
        details=(f"引文：{''.join(span.of(post.body).split())[:_OPENING]}……" for span in passages),
        key="plagiarism",
        basis=wording.statement("plagiarism", rule),
        consequence=(penalty, remedy),
    )


def _characters(case: Case, passages: list[Span]) -> tuple[set[int], set[int]]:
    """The declared and the found Han characters, by place in the original. A struck one is in neither."""
    body = case.post._traced_body
    han = {body.origins[offset] for offset in han_offsets(body.text)}

    def within(spans: list[Span]) -> set[int]:
        return han.intersection(place for span in spans for place in range(span.start, span.end))

    matches = case.reuse.matches if case.reuse else ()
    excused = within([Span(match.start, match.end) for match in matches if match.struck or match.own])
    found = within([Span(match.start, match.end) for match in matches]) - excused
    return within(case.in_original(passages)) - excused, found
