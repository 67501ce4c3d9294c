"""How likely a player's rates of frequent features make a post, against the crowd's: gamma-Poisson."""

from collections.abc import Sequence

import numpy as np

from textkit.style.features.counts import Counts
from textkit.style.features.views import Floats, Level, locate, visible
from textkit.style.scoring.contrast import standardised
from textkit.style.scoring.dense import Space
from textkit.style.scoring.odds import Doubles
from textkit.style.scoring.sparse import FeatureWeights

# In occurrences: how many it takes to believe that a player's rate is not the crowd's. Each gives a score.
_DOUBTS = np.array([0.5, 3, 15], np.float32)[:, None, None]
_CHAT_WORTH = 0.5
# The training writers' rates count for so many blocks of the line-up's text.
_STRANGERS = 20


class RateScorer:
    def __init__(
        self, space: Space, model: FeatureWeights, players: Sequence[Counts], level: Level, block_han: int
    ) -> None:
        seen = visible(space.keys, level)
        self._keys, self._block_han, usual = space.keys[:seen], block_han, space.usual[:seen]
        counts = np.array([self._counts(player) for player in players])
        blocks = np.array([self._blocks(player) for player in players], np.float32)[:, None]
        crowd = (counts.sum(axis=0) + _STRANGERS * usual) / (blocks.sum() + _STRANGERS)
        weights = np.sqrt(model.typical(self._keys, usual) * np.sqrt(crowd))
        weights /= np.sqrt(np.mean(weights**2))
        ratios = (_DOUBTS + counts) / (_DOUBTS + blocks * crowd)
        self._for_each_use, self._for_each_block = np.log(ratios) * weights, (ratios - 1) @ (crowd * weights)

    def _counts(self, text: Counts) -> Floats:
        counts, (rows, columns) = np.zeros(len(self._keys), np.float32), locate(self._keys, text.keys)
        counts[rows] = text.in_posts[columns] + _CHAT_WORTH * text.in_chat[columns]
        return counts

    def _blocks(self, text: Counts) -> float:
        return (text.han - (1 - _CHAT_WORTH) * text.chat_han) / self._block_han

    def scores(self, post: Counts) -> Doubles:
        """Rows: each doubt's score against the line-up's mean, then the same in its deviations."""
        blocks = self._blocks(post)
        logs = (self._for_each_use @ self._counts(post) - blocks * self._for_each_block).astype(float)
        return np.vstack(
            [(logs - logs.mean(axis=1, keepdims=True)) / np.sqrt(blocks + 1), standardised(logs)]
        )
