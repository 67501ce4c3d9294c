"""The schedule of one game: changing a round's plan, and opening and closing rounds."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.rounds.dates import set_night
from textkit.game.rounds.progress import is_finished, progress
from textkit.game.rounds.results import GameSchedule, ScheduledRound
from textkit.game.rulings.changes import settle
from textkit.game.store.file import GameFile
from textkit.game.store.state import State, reading, writing
from textkit.ingest.limits import check_size
from textkit.referee.rules.kinds import canonical_kind
from textkit.referee.rules.schedule import DUE_KINDS, EITHER
from textkit.referee.rules.schema import DueKind, RoundPlan
from textkit.text.fold import fold_name
from textkit.text.names import checked_names

MAX_EACH_ROUND = 50


def game_schedule(game: GameFile) -> GameSchedule:
    with reading(game) as state:
        return schedule_of(state)


def set_schedule(
    game: GameFile,
    round: int,
    *,
    posts: Iterable[str] | None = None,
    votes_each: int | None = None,
    seats: int | None = None,
    night: date | str | None = None,
    reset: bool = False,
) -> GameSchedule:
    """Change what is given of one round. `reset` first goes back to the rule set's plan."""
    round = values.round_number(round)
    with writing(game) as state:
        if reset:
            state.change_round(round, plan=None)
        if (posts, votes_each, seats) != (None, None, None):
            old = state.plan(round) or RoundPlan()
            plan = RoundPlan(
                posts=old.posts if posts is None else _due_kinds(posts),
                votes_each=old.votes_each if votes_each is None else _count(votes_each, "每人的票数"),
                seats=old.seats if seats is None else _count(seats, "票出的人数"),
            )
            state.change_round(round, plan=plan)
        if night is not None:
            set_night(state, round, values.day(night, "交帖日"))
        return settled_schedule(state, f"调整第 {round} 轮的进程")


def open_round(game: GameFile, round: int | None = None) -> GameSchedule:
    """By default the next. One that has closed stays open again until it is closed or its vote recorded."""
    with writing(game) as state:
        now = progress(state)
        round = values.round_number(now.latest + 1 if round is None else round)
        again = now.state_of(round) == "closed" or is_finished(state, round)
        state.change_round(round, opened=True, closed=False if again else state.round_facts(round).closed)
        return settled_schedule(state, f"{'重新' if again else ''}开始第 {round} 轮")


def close_round(game: GameFile, round: int | None = None) -> GameSchedule:
    """By default the earliest that is open. The next one opens."""
    with writing(game) as state:
        now = progress(state)
        round = min(now.open, default=now.latest) if round is None else values.round_number(round, 0)
        if round > now.current:
            raise TextkitError("bad_value", f"第 {round} 轮还没有开始。", "请核对轮次，或先开始这一轮。")
        state.change_round(round, closed=True)
        return settled_schedule(state, f"结束第 {round} 轮" if round else "结束报到")


def reset_round(game: GameFile, round: int) -> GameSchedule:
    """Forget that a round was opened or closed by hand."""
    with writing(game) as state:
        state.change_round(values.round_number(round, 0), opened=False, closed=None)
        return settled_schedule(state, f"撤销第 {round} 轮的开始和结束")


def settled_schedule(state: State, event: str) -> GameSchedule:
    changes = settle(state, event)
    return replace(schedule_of(state), changes=changes)


def schedule_of(state: State) -> GameSchedule:
    now, usual = progress(state), state.rules.schedule
    last = max(len(usual.rounds), now.latest, *(n for n, facts in state.rounds.items() if facts.plan), 1)
    rounds = tuple(
        ScheduledRound(
            round=round,
            state=now.state_of(round),
            night=state.night(round),
            posts=(plan := state.plan(round) or RoundPlan()).posts,
            votes_each=plan.votes_each,
            seats=plan.seats,
            changed=state.round_facts(round).plan is not None,
        )
        for round in range(1, last + 1)
    )
    notes = []
    if not usual.rounds:
        notes.append("这套规则没有写进程，请逐轮设定。")
    elif state.roster and usual.players not in (None, len(state.roster)):
        notes.append(f"规则的进程是给 {usual.players} 人的，本局有 {len(state.roster)} 人，请逐轮核对。")
    return GameSchedule(usual.players, rounds, tuple(notes))


def _due_kinds(posts: Iterable[str]) -> tuple[DueKind, ...]:
    written = checked_names(posts, "应出的帖")
    check_size(len(written), MAX_EACH_ROUND, "一轮的帖", "篇")
    due: list[DueKind] = []
    for name in written:
        either = fold_name(name).replace("贴", "帖") in (EITHER, "杀刺")
        kind = EITHER if either else canonical_kind(name)
        if kind not in DUE_KINDS:
            raise TextkitError("bad_value", f"{kind}不排进进程。", f"可以排的有：{'、'.join(DUE_KINDS)}。")
        due += (known for known in DUE_KINDS if known == kind)
    return tuple(due)


def _count(value: object, what: str) -> int:
    if type(value) is not int or not 1 <= value <= MAX_EACH_ROUND:
        raise TextkitError("bad_value", f"{what}不对。", f"请写 1 到 {MAX_EACH_ROUND} 之间的整数。")
    return value
