"""The answers of 查重, and the library under it. Changes to the library go through /v1."""

from textkit.operations.reuse import rule_on_copying
from textkit.referee.ruling import Ruling
from textkit.report.reuse.page import comparison_values
from textkit.report.ruling.words import particulars
from textkit.reuse.records import Listing
from textkit.reuse.results import Source
from textkit.web.answers import Reply
from textkit.web.caller import Caller
from textkit.web.page.lines import as_shown
from textkit.web.page.rendering import for_forum, rendered
from textkit.web.routing import Asked, Routes
from textkit.web.v1 import reuse as v1

routes = Routes("/page", referee=True)


@routes.on("POST", "/compare", asks=rule_on_copying, referee=False)
def comparison(asked: Asked[Ruling]) -> Reply:
    document = as_shown(asked.arguments["text"])
    ruling = asked.run(text=document)
    assert ruling.reuse is not None
    return rendered(
        "answers/compare.html",
        ruling=ruling,
        particulars=[list(particulars(finding, evidence=False)) for finding in ruling.findings],
        forum=for_forum(ruling),
        **comparison_values(ruling.reuse, document.text),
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
