"""Counting a vote among the players whom the game knows to be alive, and recording how it went."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.players.exits import add_exits, exit_change, players_named
from textkit.game.publishing.masking import Mask
from textkit.game.results import Exit, ExitChange, VoteCount
from textkit.game.rounds.choosing import round_of_vote
from textkit.game.rounds.progress import tied_players, voted_out
from textkit.game.store.file import GameFile
from textkit.game.store.state import State, reading, writing
from textkit.ingest.document import Document
from textkit.ingest.floors import require_thread
from textkit.referee.rules.schema import RoundPlan
from textkit.referee.votes.ballots import Ballot
from textkit.referee.votes.tally import tally
from textkit.storage import insert
from textkit.text.names import find_aliases, name_key


def count_votes(
    game: GameFile,
    thread: Document | str | Sequence[Ballot],
    *,
    seats: int | None = None,
    votes_each: int | None = None,
    round: int | None = None,
    closes: values.Moment | None = None,
    proxies: Mapping[str, Iterable[str]] | None = None,
    overtime_between: Iterable[str] = (),
    overtime: bool = False,
    record: bool = False,
    excused: Iterable[str] = (),
) -> VoteCount:
    """The seats and votes are the schedule's unless given; an `overtime` takes them from the recorded tie.

    Nothing is stored unless `record` is set. Then the absent are put out too, but for the `excused`.
    """
    votes = require_thread(thread) if isinstance(thread, str) else thread
    document = votes if isinstance(votes, Document) else None
    between = values.names(overtime_between, "加时的人")
    overtime = bool(overtime or between)
    with (writing if record else reading)(game) as state:
        round = (
            round_of_vote(state, document, overtime=overtime) if round is None else values.round_number(round)
        )
        plan, tied = state.plan(round) or RoundPlan(), list(map(state.player, between))
        open_seats = state.round_facts(round).open_seats
        if overtime and not tied and not (tied := tied_players(state, round)):
            raise TextkitError("no_tie", f"第 {round} 轮没有记下平票。", "请先记下计票结果，或写明加时的人。")
        counted = tally(
            _under_aliases(state, document) if document else votes,
            rules=state.rules,
            alive=_voters(state, round, tied),
            struck=[e.alias for e in state.gone.values() if (e.round, e.cause) == (round, "killed")],
            seats=seats if seats is not None else (open_seats or 1) if overtime else plan.seats,
            votes_each=votes_each if votes_each is not None else _votes_each(state, plan, overtime),
            closes=values.moment(closes, "截止"),
            suffix=state.suffix,
            proxies=proxies,
            overtime_between=tied,
            excused=list(map(state.player, values.names(excused, "免罚的人"))),
        )
        counted = Mask(state).tally(counted)
        if not record:
            return VoteCount(round, counted)
        whole = document is None or document.whole
        if not whole or not (counted.out or counted.open_seats):
            why = "无人得票" if whole else "这个楼没有读全"
            raise TextkitError("cannot_record", f"{why}，没有记下结果。", "请核对后再计一次，或直接记出局。")
        if overtime and not open_seats:
            _set_tie(state, round, tied, counted.seats)
        if not overtime:
            _set_tie(state, round, counted.overtime or counted.undecided, counted.open_seats)
        state.change_round(round, overtime_due=bool(counted.overtime))
        return VoteCount(round, counted, _record(state, round, counted.out, counted.absent, overtime))


def record_vote(
    game: GameFile,
    out: Iterable[str],
    *,
    absent: Iterable[str] = (),
    tied: Iterable[str] = (),
    open_seats: int = 0,
    overtime: bool = False,
    round: int | None = None,
) -> ExitChange:
    """Record a vote, or its `overtime`, in place of any earlier record. The `tied` go on to an overtime."""
    with writing(game) as state:
        voted, missing, level = (
            players_named(state, names, may_be_none=True) for names in (out, absent, tied)
        )
        if type(open_seats) is not int or not (0 < open_seats < len(level) or not (level or open_seats)):
            raise TextkitError("bad_value", "平票的人数和名额对不上。", "名额至少一个，且要比平票的人少。")
        if set(voted) & set(level) or not (voted or missing or level):
            raise TextkitError("bad_value", "出局和平票的名单不对。", "请至少写一人，且一人只写在一处。")
        round = round_of_vote(state, None, overtime=overtime) if round is None else values.round_number(round)
        if not overtime:
            _set_tie(state, round, level, open_seats)
        state.change_round(
            round, overtime_due=bool(level) and not overtime and "overtime" in state.rules.votes.tie
        )
        return _record(state, round, voted, missing, overtime)


def _under_aliases(state: State, thread: Document) -> Document:
    """A player whom the forum shows by another name votes, and is voted for, by that name.

    Not so a real account: the published count would say whose it is.
    """
    suffix = state.suffix
    aliases = {name_key(s, suffix): a for s, a in state.spellings.items() if not state.is_real_account(s)}

    def respelt(text: str) -> str:
        for name, span in reversed(find_aliases(text, [*state.roster, *state.spellings], suffix)):
            if alias := aliases.get(name_key(name, suffix)):
                text = text[: span.start] + alias + text[span.end :]
        return text

    floors = (
        replace(
            floor, alias=aliases.get(name_key(floor.alias, suffix), floor.alias), text=respelt(floor.text)
        )
        for floor in thread.floors
    )
    return replace(thread, floors=tuple(floors)) if aliases else thread


def _votes_each(state: State, plan: RoundPlan, overtime: bool) -> int:
    return 1 if overtime and state.rules.votes.overtime_one_vote else plan.votes_each


def _voters(state: State, round: int, tied: Sequence[str]) -> list[str]:
    """Those whom a vote put out were alive in it, so that it can be counted again. Not so in its overtime."""
    rows = state.db.execute("SELECT alias FROM exits WHERE round = ? AND source = 'count'", [round])
    by_count = {alias for (alias,) in rows}
    penalised = {e.alias for e in state.gone.values() if (e.round, e.cause) == (round, "penalty")}
    gone = {*penalised, *voted_out(state, round)} - set(tied) if tied else penalised - by_count
    return sorted(set(state.roster) - gone - set(state.gone_before(round)))


def _set_tie(state: State, round: int, tied: Sequence[str], seats: int) -> None:
    state.db.execute("DELETE FROM ties WHERE round = ?", [round])
    for alias in tied:
        insert(state.db, "ties", round=round, alias=alias)
    state.change_round(round, open_seats=seats if tied else 0)


def _record(
    state: State, round: int, out: Sequence[str], absent: Sequence[str], overtime: bool
) -> ExitChange:
    before, sources = state.gone, ("overtime", "overtime" if overtime else "count")
    revived = {exit.alias for exit in state.exits if exit.round == round and exit.alias not in before}
    rows = state.db.execute(
        "SELECT id, alias FROM exits WHERE round = ? AND source IN (?, ?)", [round, *sources]
    )
    earlier = {alias: id for id, alias in rows}
    # One who was voted out and then saved stays saved when the same vote is recorded again.
    saved = revived & earlier.keys() & {*out, *absent}
    state.db.executemany("DELETE FROM exits WHERE id = ?", [[earlier[a]] for a in earlier.keys() - saved])
    state.reload()
    exits = [Exit(alias, round, "voted") for alias in out]
    exits += (Exit(alias, round, "penalty") for alias in absent if alias not in out)
    new = [exit for exit in exits if exit.alias not in state.gone and exit.alias not in saved]
    add_exits(state, new, sources[1])
    state.change_round(round, counted=True, closed=state.round_facts(round).closed or None)
    notes = [f"{exit.alias}本来就已出局或已复活，没有再记。" for exit in exits if exit not in new]
    notes += (f"{alias}按这次的结果不再出局。" for alias in before if alias not in state.gone)
    said = "、".join(exit.alias for exit in new) or "无人"
    return exit_change(
        state, before, new, f"记下第 {round} 轮{'加时' if overtime else '投票'}的结果：{said}出局", notes
    )
