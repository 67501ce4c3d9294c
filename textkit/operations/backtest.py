"""How well the guesses do on posts whose writers are known. Unlike a guess, this may load scikit-learn."""

import os

from textkit.errors import TextkitError
from textkit.game.players.known_text import known_text
from textkit.game.store.file import GameFile
from textkit.game.store.state import reading
from textkit.guessing.backtest import RevealedGame, evaluate

__all__ = ["RevealedGame", "evaluate", "revealed_game"]


def revealed_game(path: str | os.PathLike[str]) -> RevealedGame:
    """A finished game's file, as `evaluate` takes it. A copied post says nothing of its sender's style."""
    game = GameFile(path)
    with reading(game) as state:
        if not state.revealed:
            raise TextkitError("not_revealed", f"{game.path.name} 还没有揭晓。", "只有揭晓了的对局可以回测。")
        posts: dict[str, list[str]] = {}
        for kept in state.standing():
            if kept.writer and not kept.is_check_in and "plagiarism" not in kept.decision.failed:
                posts.setdefault(kept.writer, []).append(kept.post.body)
        return RevealedGame(posts, known_text(state))
