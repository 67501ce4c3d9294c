"""The answers of 验帖, 查重 and 格律: the /v1 requests, with their results drawn.

A post is shown as it was read, without its markup, because `body_lines` counts the lines of that text.
"""

from functools import partial

from fastapi import APIRouter, Response

from textkit.ingest.document import removed_line
from textkit.referee.metre import metre_status
from textkit.referee.post.parser import parse_post
from textkit.referee.rules.schema import MetreRule
from textkit.referee.ruling import Finding, Ruling
from textkit.report import reuse as reuse_report
from textkit.report.reuse_diff import side_by_side
from textkit.report.ruling_forum import forum_text
from textkit.text.counts import count
from textkit.text.spans import Span
from textkit.web import inputs
from textkit.web.folder import Searchable
from textkit.web.inputs import Name, Names, Parts, Rules
from textkit.web.page.lines import cut_lines
from textkit.web.page.rendering import for_forum, rendered
from textkit.web.v1.metre import LookupRequest, MetreRequest
from textkit.web.v1.posts import CheckRequest
from textkit.web.v1.reuse import CompareRequest

router = APIRouter(prefix="/page")


class PreviewRequest(Parts):
    rules: Rules = "standard"
    roster: Names = []
    codenames: Names = []
    suffix: Name | None = None


def _pointed_at(ruling: Ruling) -> list[Finding]:
    """A short post's span is its whole body, which would drown the other marks."""
    return [f for f in ruling.findings if f.spans and f.status != "pass" and f.rule != "length"]


@router.post("/preview")
def preview(request: PreviewRequest) -> Response:
    document, rules = inputs.document(request.text), inputs.rule_set(request.rules)
    post = parse_post(
        document, rules=rules, **request.given("roster", "codenames", "suffix"), **request.overrides()
    )
    return rendered(
        "answers/preview.html",
        post=post,
        counts=count(post.body),
        lines=cut_lines(document.text, post.body_spans),
        removed=removed_line(document.removed),
    )


@router.post("/check")
def check(request: CheckRequest, archive: Searchable) -> Response:
    document = inputs.document(request.text)
    ruling = request.run(document, archive)
    findings = _pointed_at(ruling)
    return rendered(
        "answers/check.html",
        ruling=ruling,
        lines=cut_lines(document.text, ruling.post.body_spans, (span for f in findings for span in f.spans)),
        marked=[finding.label for finding in findings],
        forum=for_forum(partial(forum_text, ruling)),
    )


@router.post("/compare")
def compare(request: CompareRequest, archive: Searchable) -> Response:
    document = inputs.document(request.text)
    reuse = request.run(document, archive)
    return rendered(
        "answers/compare.html",
        reuse=reuse,
        pairs=side_by_side(reuse),
        notes=reuse_report.notes(reuse),
        text=document.text,
        copied=[Span(match.start, match.end) for match in reuse.matches if not match.struck],
    )


@router.post("/metre")
def metre(request: MetreRequest) -> Response:
    result, rule = request.run(), inputs.rule_set(request.rules).kill.metre or MetreRule()
    return rendered("answers/metre.html", metre=result, rule=rule, status=metre_status(result, rule))


@router.post("/lookup")
def lookup(request: LookupRequest) -> Response:
    return rendered("answers/lookup.html", lookup=request.run())
