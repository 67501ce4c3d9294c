"""The shipped demo game, and one play-through of it."""
