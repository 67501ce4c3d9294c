"""The answers of 验帖.

A post is shown as it was read, without its markup, because `body_lines` counts the lines of that text.
"""

from textkit.ingest.document import removed_line
from textkit.operations import posts
from textkit.referee.post.results import Post
from textkit.referee.ruling import Finding, Ruling
from textkit.report.ruling.words import withheld
from textkit.text.counts import count
from textkit.web.answers import Reply
from textkit.web.page.lines import as_shown, cut_lines
from textkit.web.page.rendering import for_forum, rendered
from textkit.web.routing import Asked, Routes

routes = Routes("/page")


def _pointed_at(ruling: Ruling) -> list[Finding]:
    """A short post's span is its whole body, which would drown the other marks."""
    unsettled = (f for f in ruling.findings if f.spans and f.status != "pass")
    return [f for f in unsettled if (f.rule, f.spans) != ("length", ruling.post.body_spans)]


@routes.on("POST", "/preview", asks=posts.parts)
def preview(asked: Asked[Post]) -> Reply:
    document = as_shown(asked.arguments["text"])
    post = asked.run(text=document)
    return rendered(
        "answers/preview.html",
        post=post,
        counts=count(post.body),
        lines=cut_lines(document.text, post.body_spans),
        removed=removed_line(document.removed),
    )


@routes.on("POST", "/check", asks=posts.check)
def check(asked: Asked[Ruling]) -> Reply:
    document = as_shown(asked.arguments["text"])
    ruling = asked.run(text=document)
    findings = _pointed_at(ruling)
    return rendered(
        "answers/check.html",
        ruling=ruling,
        lines=cut_lines(document.text, ruling.post.body_spans, (span for f in findings for span in f.spans)),
        marked=[finding.label for finding in findings],
        forum=for_forum(ruling),
        withheld=withheld(ruling),
    )
