"""What the keeper of a game has told its guesses. It is said once, and goes into no copy."""

from collections.abc import Iterable, Mapping

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.guessing.results import GuessNotes
from textkit.game.store.file import GameFile
from textkit.game.store.state import State, reading
from textkit.guessing.naming import checked_pairs
from textkit.text.names import match_name, name_key


def guess_notes(game: GameFile) -> GuessNotes:
    with reading(game) as state:
        return kept_notes(state)


def kept_notes(state: State) -> GuessNotes:
    rows = state.db.execute("SELECT kind, alias, value FROM guess_notes ORDER BY rowid").fetchall()
    return GuessNotes(
        tuple(alias for kind, alias, _ in rows if kind == "exclude"),
        # A codename may have been corrected away since.
        tuple(name for kind, _, name in rows if kind == "shared" and name in codenames_in_use(state)),
        {alias: name for kind, alias, name in rows if kind == "hunch"},
    )


def amended(
    state: State,
    *,
    forget: Iterable[str],
    exclude: Iterable[str],
    shared: Iterable[str],
    hunches: Mapping[str, str] | None,
) -> GuessNotes:
    """The kept notes, less those on the players and codenames to `forget`, and then with the new ones."""
    kept, codenames, dropped = kept_notes(state), codenames_in_use(state), set[str]()
    for name in values.names(forget, "要取消的人或代号"):
        found = {match_name(name, codenames, ""), match_name(name, state.roster, state.suffix)}
        dropped.update(filter(None, found) if any(found) else [state.player(name)])
    excluded = map(state.player, values.names(exclude, "排除的人"))
    orphaned = (_codename(name, codenames) for name in values.names(shared, "代写的代号"))
    guessed = {
        state.player(alias): values.name(name, "常客的名字")
        for alias, name in checked_pairs(hunches, "对常客的猜想").items()
    }
    # One regular is one alias, so the later hunch stands.
    moved = {name_key(name, state.suffix) for name in guessed.values()}
    standing = {a: name for a, name in kept.hunches.items() if name_key(name, state.suffix) not in moved}
    return GuessNotes(
        tuple(dict.fromkeys([*(alias for alias in kept.exclude if alias not in dropped), *excluded])),
        tuple(dict.fromkeys([*(name for name in kept.shared if name not in dropped), *orphaned])),
        {alias: name for alias, name in standing.items() if alias not in dropped} | guessed,
    )


def keep_notes(state: State, notes: GuessNotes) -> None:
    rows = [
        *(("exclude", state.player(alias), "") for alias in notes.exclude),
        *(("shared", None, name) for name in notes.shared),
        *(("hunch", state.player(alias), name) for alias, name in notes.hunches.items()),
    ]
    state.db.execute("DELETE FROM guess_notes")
    state.db.executemany("INSERT INTO guess_notes (kind, alias, value) VALUES (?, ?, ?)", rows)


def codenames_in_use(state: State) -> list[str]:
    written = (kept.parts.codename for kept in state.posts.values())
    return list(dict.fromkeys([*state.codenames, *filter(None, written)]))


def _codename(name: str, in_use: Iterable[str]) -> str:
    if found := match_name(name, list(in_use), ""):
        return found
    raise TextkitError("bad_value", f"本局没有“{name}”这个代号。", "请核对代号的写法。")
