"""Counting a vote thread."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from textkit.errors import TextkitError
from textkit.ingest.document import Document, ThreadLike
from textkit.referee.rules.load import RulesLike
from textkit.referee.votes.ballots import Ballot
from textkit.referee.votes.clock import parse_closes
from textkit.referee.votes.pages import join_pages
from textkit.referee.votes.results import Tally
from textkit.referee.votes.tally import tally


def votes_in(
    text: ThreadLike | None, more_pages: Sequence[ThreadLike], ballots: Sequence[Ballot] | None
) -> Document | Sequence[Ballot]:
    if text is not None and ballots is None:
        return join_pages([text, *more_pages])
    if text is None and ballots is not None and not more_pages:
        return ballots
    raise TextkitError(
        "bad_request", "投票楼和选票要给出一样，也只能给一样。", "请给出投票楼，或者逐张的选票。"
    )


def votes(
    text: ThreadLike | None = None,
    *,
    alive: Iterable[str],
    more_pages: Sequence[ThreadLike] = (),
    ballots: Sequence[Ballot] | None = None,
    struck: Iterable[str] = (),
    seats: int = 1,
    votes_each: int = 1,
    closes: datetime | str | None = None,
    proxies: Mapping[str, Iterable[str]] | None = None,
    overtime_between: Iterable[str] = (),
    rules: RulesLike = "standard",
    suffix: str | None = None,
) -> Tally:
    """Count a vote. `text` is the thread, or its first page when `more_pages` holds the rest.

    A host that has collected the votes itself gives `ballots` instead.
    """
    return tally(
        votes_in(text, more_pages, ballots),
        rules=rules,
        alive=alive,
        struck=struck,
        seats=seats,
        votes_each=votes_each,
        closes=parse_closes(closes) if closes and isinstance(closes, str) else closes or None,
        suffix=suffix,
        proxies=proxies,
        overtime_between=overtime_between,
    )
