"""Where prose lies among the registers. Texts far apart say less about who wrote them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textkit.style.features.counts import Counts
from textkit.style.features.views import Floats, Ints, locate
from textkit.style.scoring.odds import Doubles

AXES = 3
# On the last axis, training line-ups from forums lie below 0.32 and literary ones above 0.48.
_IN_PRINT = 0.4


@dataclass(frozen=True, eq=False)
class Registers:
    """`weights` has a row for each of the sorted `keys`, and last the origin. Verse has no keys."""

    keys: Ints
    weights: Floats

    def rates(self, text: Counts) -> Floats:
        """In the posts, or in the chat of one who has no post."""
        posted = text.han - text.chat_han
        counts, han = (text.in_posts, posted) if posted else (text.in_chat, text.han)
        rates, (rows, columns) = np.zeros(len(self.keys), np.float32), locate(self.keys, text.keys)
        rates[rows] = counts[columns] / han
        return rates

    def place(self, text: Counts) -> Doubles:
        """How much it is a story, chat, and written for print: each from 0 to 1."""
        return np.asarray(self.rates(text) @ self.weights[:-1] + self.weights[-1], float).clip(0, 1)

    def on_forum(self, players: Sequence[Counts]) -> bool:
        """Whether they write prose as members of a forum do, and not for print."""
        return bool(len(self.keys) and np.mean([self.place(player)[-1] for player in players]) < _IN_PRINT)
