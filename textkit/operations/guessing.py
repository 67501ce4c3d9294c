"""Who wrote it."""

from textkit.guessing.guess import guess, same_hand

__all__ = ["guess", "same_hand"]
