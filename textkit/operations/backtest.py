"""How well the guesses do on posts whose writers are known. Unlike a guess, this may load pandas."""

from textkit.guessing.backtest import evaluate

__all__ = ["evaluate"]
