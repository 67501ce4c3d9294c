"""The answers of 查重, and the library under it. Changes to the library go through /v1."""

from textkit.operations.reuse import compare
from textkit.report import reuse as reuse_report
from textkit.report.reuse_diff import side_by_side
from textkit.reuse.records import Listing
from textkit.reuse.results import Reuse, Source
from textkit.text.spans import Span
from textkit.web.answers import Reply
from textkit.web.caller import Caller
from textkit.web.page.lines import as_shown
from textkit.web.page.rendering import rendered
from textkit.web.routing import Asked, Routes
from textkit.web.v1 import reuse as v1

routes = Routes("/page", referee=True)


@routes.on("POST", "/compare", asks=compare, referee=False)
def comparison(asked: Asked[Reuse]) -> Reply:
    document = as_shown(asked.arguments["text"])
    reuse = asked.run(text=document)
    return rendered(
        "answers/compare.html",
        reuse=reuse,
        pairs=side_by_side(reuse),
        notes=reuse_report.notes(reuse),
        text=document.text,
        copied=[Span(match.start, match.end) for match in reuse.matches if not match.struck],
    )


@routes.on("GET", "/library", asks=v1.entries)
def shelf(caller: Caller, asked: Asked[Listing]) -> Reply:
    search = {"query": "", "limit": 50, **asked.arguments}
    return rendered(
        "answers/library.html", listing=asked.run(), asked=search, groups=v1.aliases(caller).groups
    )


@routes.on("GET", "/library/text", asks=v1.show)
def text(asked: Asked[Source]) -> Reply:
    return rendered("answers/library_text.html", source=asked.run())
