"""The keeper's own notes on players and posts."""

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.results import Note
from textkit.game.store.file import GameFile
from textkit.game.store.state import State, reading, writing
from textkit.reuse.results import checked_text
from textkit.storage import insert


def set_note(
    game: GameFile, text: str, *, alias: str | None = None, number: int | None = None
) -> tuple[Note, ...]:
    """One note to a player, a post or the game. An empty text deletes it."""
    written = checked_text(text, "笔记", values.MAX_REMARK_CHARACTERS).strip()
    if alias is not None and number is not None:
        raise TextkitError("bad_value", "一条笔记只能记在一位玩家或一篇帖下。", "请只留一项。")
    with writing(game) as state:
        player = None if alias is None else state.player(alias)
        post = None if number is None else state.post(number).number
        state.db.execute("DELETE FROM notes WHERE alias IS ? AND post IS ?", [player, post])
        if written:
            insert(state.db, "notes", alias=player, post=post, text=written)
        return _notes(state)


def list_notes(game: GameFile) -> tuple[Note, ...]:
    with reading(game) as state:
        return _notes(state)


def _notes(state: State) -> tuple[Note, ...]:
    return tuple(Note(*row) for row in state.db.execute("SELECT alias, post, text FROM notes ORDER BY rowid"))
