"""How other authors write: feature counts over blocks of their text, which the scorers measure against."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from textkit.style.views import Floats, Ints, View, views_of

_VIEW_WEIGHTS = np.ones(len(View) + 1, np.float32)
for _view, _weight in {
    View.CHARACTER: 1.4,
    View.CHARACTER_PAIR: 1.5,
    View.CONTENT_WORD: 1.5,
    View.FUNCTION_WORD: 2.2,
    View.ROLE_PAIR: 0.8,
    View.ROLE_TRIPLE: 0.75,
    View.TAG_PAIR: 0.8,
    View.DICTION: 1.3,
    View.TONES: 0.3,
    View.CHARACTERS_AT_PAUSE: 0.9,
    View.ROLES_AT_PAUSE: 0.8,
    View.FUNCTION_PAIR: 0.8,
    View.CLAUSE_LENGTH: 1.5,
    View.CADENCE: 0.7,
    View.MARK: 2.0,
    View.MARK_RUN: 1.6,
    View.MARK_SEQUENCE: 1.3,
    View.SENTENCE_LENGTH: 1.5,
    View.PARAGRAPH_LENGTH: 1.5,
    View.NESTING: 1.5,
}.items():
    _VIEW_WEIGHTS[_view] = _weight
_RARITY_POWER = 0.4


def plain_weights(keys: Ints, users: Ints | int, authors: int) -> Floats:
    """By the view, and by how few of the background's authors use the feature."""
    rarity = (1 + np.log((authors + 1) / (users + 1))) ** _RARITY_POWER
    return np.asarray(_VIEW_WEIGHTS[views_of(keys)] * rarity, np.float32)


@dataclass(frozen=True, eq=False)
class Background:
    """`counts` has a row for each of the sorted `keys` and a column for each block.

    `weights` say how well each feature tells authors apart. `wording` and `forms` are the crowd's choices.
    """

    keys: Ints
    weights: Floats
    counts: "csr_array[np.float32]"
    block_han: Floats
    block_author: Ints
    wording: Floats
    forms: Floats

    @property
    def authors(self) -> int:
        return int(self.block_author.max()) + 1

    def save(self, path: Path) -> None:
        # Steps between blocks compress to half the size of the blocks' numbers.
        steps = np.diff(self.counts.indices, prepend=0) % self.counts.shape[1]
        np.savez_compressed(
            path,
            keys=self.keys,
            weights=self.weights.astype(np.float16),
            sizes=np.diff(self.counts.indptr).astype(np.uint16),
            steps=np.stack([steps & 0xFF, steps >> 8]).astype(np.uint8),
            counts=np.minimum(self.counts.data, 0xFF).astype(np.uint8),
            block_han=self.block_han,
            block_author=self.block_author,
            wording=self.wording,
            forms=self.forms,
        )

    @classmethod
    def load(cls, path: Path) -> "Background":
        with np.load(path) as stored:
            keys, block_han, (low, high) = stored["keys"], stored["block_han"], stored["steps"]
            blocks = (np.cumsum(high.astype(np.uint16) << 8 | low, dtype=np.int64) % len(block_han)).astype(
                np.int32
            )
            bounds = np.concatenate([[0], np.cumsum(stored["sizes"])]).astype(np.int32)
            counts = csr_array(
                (stored["counts"].astype(np.float32), blocks, bounds), (len(keys), len(block_han))
            )
            weights = stored["weights"].astype(np.float32)
            return cls(
                keys, weights, counts, block_han, stored["block_author"], stored["wording"], stored["forms"]
            )
