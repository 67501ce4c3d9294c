"""Likeness in learned spaces, where frequent features that go together in one writer lie near each other."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textkit.style.features.counts import Counts
from textkit.style.features.views import Floats, Ints, Level, locate, visible
from textkit.style.scoring.odds import Doubles

# A register with this many Han characters counts for half of what an endless one would.
_HALF_TRUST = 1000


def levelled_rates(counts: Floats, blocks: float, usual: Floats) -> Floats:
    """Counts for each block, on a scale where chance moves rare and frequent features about equally."""
    return np.asarray(np.log1p(counts * (2 / blocks) / (usual + 1)) * np.sqrt(usual + 1), np.float32)


@dataclass(frozen=True, eq=False)
class Space:
    """For each of the sorted `keys`: its usual count in a block, its mean in posts and in chat, its axes."""

    keys: Ints
    usual: Floats
    centres: Floats
    axes: Floats


class DenseKernel:
    def __init__(self, space: Space, players: Sequence[Counts], level: Level, block_han: int) -> None:
        seen = visible(space.keys, level)
        self._space, self._keys, self._block_han = space, space.keys[:seen], block_han
        self._origins = space.centres[:, :seen] @ space.axes[:seen]
        self._players = np.array([self._position(player) for player in players])
        self.gram: Doubles = self._players @ self._players.T

    def _position(self, text: Counts) -> Doubles:
        """Each register is taken from its own centre, so that chat does not resemble chat for being chat."""
        space, (rows, columns) = self._space, locate(self._keys, text.keys)
        position = np.zeros(space.axes.shape[1])
        registers = (text.in_posts, text.han - text.chat_han), (text.in_chat, text.chat_han)
        for (counts, han), origin in zip(registers, self._origins, strict=True):
            if han:
                used = counts[columns] > 0
                rates = levelled_rates(counts[columns[used]], han / self._block_han, space.usual[rows[used]])
                position += (rates @ space.axes[rows[used]] - origin) * (han / (han + _HALF_TRUST))
        return position

    def products(self, post: Counts) -> tuple[Doubles, float]:
        """With each player, and with itself."""
        position = self._position(post)
        return self._players @ position, float(position @ position)
