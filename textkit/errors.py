"""The one error that bad input raises."""

from collections.abc import Iterable
from difflib import get_close_matches


class TextkitError(Exception):
    """Bad input. `code` is stable; `message` names the cause and `hint` the way out, in Chinese."""

    def __init__(self, code: str, message: str, hint: str = "") -> None:
        super().__init__(code, message, hint)
        self.code = code
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.message} {self.hint}".strip()


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.5) -> str | None:
    """The choice that a misspelt word most resembles, for a hint."""
    return next(iter(get_close_matches(word, list(choices), n=1, cutoff=cutoff)), None)
