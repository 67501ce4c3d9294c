"""Counting a vote thread."""

from typing import Any

from fastapi import APIRouter, Response

from textkit.ingest.document import Document
from textkit.referee.votes.clock import parse_closes
from textkit.referee.votes.pages import join_pages
from textkit.referee.votes.results import Tally
from textkit.referee.votes.tally import tally
from textkit.web import inputs
from textkit.web.answers import answer
from textkit.web.inputs import Body, Name, Names, Number, Rules, Text, Texts, Time
from textkit.web.schemas import returns

router = APIRouter()


class Poll(Body):
    """`text` is the thread, or its first page when `more_pages` holds the rest."""

    text: Text
    more_pages: Texts = []
    seats: Number = 1
    votes_each: Number = 1
    closes: Time | None = None
    proxies: dict[Name, Names] = {}
    overtime_between: Names = []

    def thread(self) -> Document:
        return join_pages([inputs.readable(page) for page in (self.text, *self.more_pages)])

    def terms(self) -> dict[str, Any]:
        closes = parse_closes(self.closes) if self.closes else None
        return {"closes": closes, **self.given("seats", "votes_each", "proxies", "overtime_between")}


class VotesRequest(Poll):
    """The arguments of `textkit.tally`, with the thread as `text`."""

    alive: Names
    struck: Names = []
    rules: Rules = "standard"
    suffix: Name | None = None


@router.post("/votes", responses=returns(Tally))
def votes(request: VotesRequest) -> Response:
    """Count a vote thread, as `fengyun votes` does."""
    rules, players = inputs.rule_set(request.rules), request.given("alive", "struck", "suffix")
    return answer(tally(request.thread(), rules=rules, **players, **request.terms()))
