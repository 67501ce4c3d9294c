"""Recording who is out. The host decides; the game only keeps the record."""

from collections.abc import Iterable, Iterator
from typing import cast

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.results import CAUSE_LABELS, Cause, Exit, ExitChange
from textkit.game.state import KeptPost, State, writing
from textkit.game.store import GameFile, insert
from textkit.referee.names import match_name


def mark_out(game: GameFile, aliases: Iterable[str], cause: str, *, round: int | None = None) -> ExitChange:
    """`cause` is "killed", "voted" or "penalty". Without `round`, the likeliest is taken, and reported."""
    why = cast(Cause, values.one_of(cause, CAUSE_LABELS, "出局的原因"))
    with writing(game) as state:
        exits = []
        for alias in _players(state, aliases):
            if earlier := state.gone.get(alias):
                hint = "要改原因或轮次，请先让其复活（revive）再重记。"
                raise TextkitError("bad_value", f"{alias}在第 {earlier.round} 轮已经出局。", hint)
            when = _likely_round(state, alias, why) if round is None else values.round_number(round)
            exits.append(Exit(alias, when, why))
        return _recorded(state, exits, list(_wasted_posts(state, exits)))


def revive(game: GameFile, aliases: Iterable[str]) -> ExitChange:
    """Bring players back, as when the post that killed them is void, or an exit was marked by mistake."""
    with writing(game) as state:
        players = _players(state, aliases)
        if living := [alias for alias in players if alias not in state.gone]:
            raise TextkitError("bad_value", f"{'、'.join(living)}没有出局。", "只有出局的人才能复活。")
        return _recorded(state, [Exit(alias, state.gone[alias].round, None) for alias in players], [])


def _players(state: State, aliases: Iterable[str]) -> list[str]:
    if players := list(dict.fromkeys(map(state.player, values.names(aliases, "马甲")))):
        return players
    raise TextkitError("bad_value", "没有写是谁。", "请给出至少一个马甲。")


def _likely_round(state: State, alias: str, cause: Cause) -> int:
    """The latest, unless its posts came in while the round before was still being played out."""
    latest = max(state.round, 1)
    if cause == "killed":
        named = [kept.round for kept in _aimed_at(state, alias) if kept.status != "fail"]
        return max((round for round in named if round >= latest - 1), default=latest)
    begun = any(exit.round == latest for exit in state.exits)
    return latest - 1 if cause == "voted" and latest > 1 and not begun else latest


def _aimed_at(state: State, alias: str) -> list[KeptPost]:
    return [
        k for k in state.standing() if match_name(k.post.target or "", state.roster, state.suffix) == alias
    ]


def _wasted_posts(state: State, exits: list[Exit]) -> Iterator[str]:
    for exit in exits:
        for kept in _aimed_at(state, exit.alias):
            if kept.round > exit.round:
                yield f"{kept.label}（第 {kept.round} 轮）帖的正是{exit.alias}，请让出帖者另选对象。"


def _recorded(state: State, exits: list[Exit], notes: list[str]) -> ExitChange:
    for exit in exits:
        insert(state.db, "exits", alias=exit.alias, round=exit.round, cause=exit.cause)
    state.exits += exits
    return ExitChange(tuple(exits), tuple(sorted(set(state.roster) - set(state.gone))), tuple(notes))
