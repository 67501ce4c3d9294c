"""Counting a vote thread among the players that the game knows to be alive."""

from collections.abc import Iterable, Mapping
from datetime import timedelta

from textkit.game import values
from textkit.game.results import VoteCount
from textkit.game.rounds import round_of_night
from textkit.game.store.file import GameFile
from textkit.game.store.state import State, reading
from textkit.ingest.document import Document
from textkit.ingest.floors import require_thread
from textkit.referee.votes.tally import tally


def count_votes(
    game: GameFile,
    thread: Document | str,
    *,
    seats: int = 1,
    votes_each: int = 1,
    round: int | None = None,
    closes: values.Moment | None = None,
    proxies: Mapping[str, Iterable[str]] | None = None,
    overtime_between: Iterable[str] = (),
) -> VoteCount:
    """Nothing is stored: the host marks out whoever goes. Those voted out this round count as alive in it."""
    document, overtime_between = require_thread(thread), values.names(overtime_between, "加时的人")
    with reading(game) as state:
        round = (
            _round(state, document, bool(overtime_between)) if round is None else values.round_number(round)
        )
        exits = state.gone.values()
        out = {e.alias for e in exits if e.round < round or (e.round, e.cause) == (round, "penalty")}
        rules = state.rules
    counted = tally(
        document,
        rules=rules,
        alive=sorted(set(state.roster) - out),
        struck=[e.alias for e in exits if (e.round, e.cause) == (round, "killed")],
        seats=seats,
        votes_each=votes_each,
        closes=values.moment(closes, "截止"),
        suffix=state.suffix,
        proxies=proxies,
        overtime_between=overtime_between,
    )
    return VoteCount(round, counted)


def _round(state: State, thread: Document, overtime: bool) -> int:
    """The next round's posts are in before a vote closes, so the latest round is often not the one."""
    times = sorted(floor.time for floor in thread.floors if floor.time)
    if times and state.nights:
        middle = times[len(times) // 2]
        after_posts = middle.time() > state.rules.votes.closes and not overtime
        return round_of_night(state, middle.date() - timedelta(days=0 if after_posts else 1)) or 1
    last = max((exit.round for exit in state.exits), default=max(state.round, 1))
    decided = any((exit.round, exit.cause) == (last, "voted") for exit in state.gone.values())
    return last + (decided and not overtime)
