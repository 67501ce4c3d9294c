"""Who is out, in which round and why."""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.results import CAUSE_LABELS, Cause, Exit, ExitChange
from textkit.game.rounds.choosing import round_of_exit
from textkit.game.rounds.progress import progress
from textkit.game.rulings.changes import settle
from textkit.game.store.file import GameFile
from textkit.game.store.state import State, writing
from textkit.storage import insert


def mark_out(game: GameFile, aliases: Iterable[str], cause: str, *, round: int | None = None) -> ExitChange:
    """`cause` is "killed", "voted" or "penalty". Without `round`, it is the one being played."""
    why = _cause(cause)
    with writing(game) as state:
        before = state.gone
        exits = []
        for alias in players_named(state, aliases):
            _require_alive(state, alias)
            when = round_of_exit(state, alias, why) if round is None else values.round_number(round)
            exits.append(Exit(alias, when, why))
        add_exits(state, exits)
        return exit_change(state, before, exits, f"记出局：{'、'.join(map(_spoken, exits))}")


def revive(game: GameFile, aliases: Iterable[str]) -> ExitChange:
    """Bring players back in play, as when the post that killed them is void. The exit stays on record."""
    with writing(game) as state:
        before = state.gone
        exits = [Exit(alias, _exit_of(state, alias).round, None) for alias in players_named(state, aliases)]
        add_exits(state, exits)
        return exit_change(state, before, exits, f"复活：{'、'.join(exit.alias for exit in exits)}")


def edit_exit(
    game: GameFile,
    alias: str,
    *,
    round: int | None = None,
    cause: str | None = None,
    player: str | None = None,
) -> ExitChange:
    """Correct the round or the cause of an exit, or say that it was really another `player`'s."""
    with writing(game) as state:
        before = state.gone
        old = _exit_of(state, state.player(alias))
        new = Exit(
            old.alias if player is None else state.player(player),
            old.round if round is None else values.round_number(round),
            old.cause if cause is None else _cause(cause),
        )
        if new == old:
            raise TextkitError("bad_value", "没有要改的。", "请给出新的轮次、原因或马甲。")
        if new.alias != old.alias:
            _require_alive(state, new.alias)
        _delete(state, old.alias)
        add_exits(state, [new])
        return exit_change(state, before, [new], f"更正出局：{_spoken(old)} → {_spoken(new)}")


def remove_exit(game: GameFile, alias: str) -> ExitChange:
    """For an exit that never happened. Only the journal keeps it."""
    with writing(game) as state:
        before = state.gone
        old = _exit_of(state, state.player(alias))
        _delete(state, old.alias)
        return exit_change(state, before, [Exit(old.alias, old.round, None)], f"删去出局：{_spoken(old)}")


def players_named(state: State, aliases: Iterable[str], *, may_be_none: bool = False) -> list[str]:
    players = list(dict.fromkeys(map(state.player, values.names(aliases, "马甲"))))
    if not players and not may_be_none:
        raise TextkitError("bad_value", "没有写是谁。", "请给出至少一个马甲。")
    return players


def add_exits(state: State, exits: Iterable[Exit], source: str | None = None) -> None:
    for exit in exits:
        insert(state.db, "exits", alias=exit.alias, round=exit.round, cause=exit.cause, source=source)
    state.reload()


def exit_change(
    state: State, before: Mapping[str, Exit], exits: Sequence[Exit], event: str, notes: Iterable[str] = ()
) -> ExitChange:
    """`before` are those who were out when the write began."""
    changes, said = settle(state, event), list(notes)
    for round, facts in state.rounds.items():
        if facts.counted and _without_a_vote(before, round) != _without_a_vote(state.gone, round):
            said.append(f"第 {round} 轮的票已经记下，而那一轮谁的票算数有了变动；请再计一次核对。")
    current = progress(state).current
    for exit in (exit for exit in exits if exit.cause):
        if exit.round > current + 1:
            said.append(
                f"{exit.alias}记在第 {exit.round} 轮，可现在才到第 {current} 轮；若是写错了，请更正。"
            )
        for kept in state.standing():
            if kept.round > exit.round and state.target_of(kept) == exit.alias:
                said.append(f"{kept.label}（第 {kept.round} 轮）帖的正是{exit.alias}，请让出帖者另选对象。")
    return ExitChange(tuple(exits), tuple(sorted(set(state.roster) - set(state.gone))), tuple(said), changes)


def _without_a_vote(gone: Mapping[str, Exit], round: int) -> set[tuple[str, bool]]:
    """Each with whether their vote still counts in a tie."""
    exits = (e for e in gone.values() if e.round < round or (e.round, e.cause) == (round, "killed"))
    return {(exit.alias, exit.round == round) for exit in exits}


def _cause(cause: str) -> Cause:
    return cast(Cause, values.one_of(cause, CAUSE_LABELS, "出局的原因"))


def _spoken(exit: Exit) -> str:
    return f"{exit.alias}（第 {exit.round} 轮{CAUSE_LABELS[exit.cause or '']}）"


def _exit_of(state: State, alias: str) -> Exit:
    if alias not in state.gone:
        raise TextkitError("bad_value", f"{alias}没有出局。", "请核对马甲。")
    return state.gone[alias]


def _require_alive(state: State, alias: str) -> None:
    if earlier := state.gone.get(alias):
        raise TextkitError(
            "bad_value", f"{alias}在第 {earlier.round} 轮已经出局。", "要改原因或轮次，请更正那一条。"
        )


def _delete(state: State, alias: str) -> None:
    state.db.execute("DELETE FROM exits WHERE id = (SELECT max(id) FROM exits WHERE alias = ?)", [alias])
