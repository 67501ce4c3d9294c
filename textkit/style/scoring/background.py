"""What each genre's scorers look at, and how other authors use it: feature counts over blocks of text."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from textkit.style.features.rows import Rows
from textkit.style.features.sample import block_strengths
from textkit.style.features.views import Floats, Ints, View, views_of
from textkit.style.results import Track


@dataclass(frozen=True)
class Selection:
    """The `size` most frequent features of some views, modelled together or each on its own."""

    views: tuple[View, ...]
    size: int
    correlated: bool = True


@dataclass(frozen=True)
class Recipe:
    """`view_weights` are the cosine's, and each selection has a Gaussian.

    诗词 is scored on its themes and on its verse forms as well.
    """

    view_weights: Mapping[View, float]
    selections: tuple[Selection, ...]
    classical: bool = False


_LENGTHS = (View.CLAUSE_LENGTH, View.SENTENCE_LENGTH, View.PARAGRAPH_LENGTH, View.NESTING)
_SHAPE = (
    *(View.DICTION, View.TONES, View.CLAUSE_PATTERN, View.CADENCE, *_LENGTHS),
    *(View.MARK, View.MARK_RUN, View.MARK_SEQUENCE, View.MARK_AND_LENGTH),
)
_FREQUENT = (
    *(View.CHARACTER, View.FUNCTION_WORD, View.ROLE_PAIR, View.TAG_PAIR, View.DICTION, *_LENGTHS),
    *(View.OPENING_WORD, View.CLOSING_WORD, View.MARK, View.MARK_RUN, View.MARK_AND_WORD),
)
_SELECTIONS = (Selection(_SHAPE, 450), Selection(_FREQUENT, 800))

_MODERN = Recipe(
    view_weights=dict.fromkeys(View, 1.0)
    | dict.fromkeys(_LENGTHS, 1.5)
    | {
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
        View.CADENCE: 0.7,
        View.MARK: 2.0,
        View.MARK_RUN: 1.6,
        View.MARK_SEQUENCE: 1.3,
    },
    selections=(*_SELECTIONS, Selection(tuple(View), 3000, correlated=False)),
)
# jieba's parts of speech are for modern Chinese, and only add noise to the cosine of a short poem.
_CLASSICAL = Recipe(
    view_weights={
        View.CHARACTER: 1.4,
        View.CHARACTER_PAIR: 1.95,
        View.CHARACTER_TRIPLE: 1.0,
        View.CONTENT_WORD: 0.75,
        View.CHARACTERS_AT_PAUSE: 0.9,
        View.OPENING_WORD: 0.7,
        View.CLOSING_WORD: 0.7,
    },
    selections=_SELECTIONS,
    classical=True,
)
RECIPES: dict[Track, Recipe] = {"prose": _MODERN, "free_verse": _MODERN, "classical": _CLASSICAL}


_RARITY_POWER = 0.4
# A feature in more than this share of the blocks is quicker to multiply as a dense row.
_DENSE_SHARE = 1 / 25


def plain_weights(recipe: Recipe, keys: Ints, users: Ints | int, authors: int) -> Floats:
    """By the view, and by how few of the background's authors use the feature."""
    by_view = np.array([0, *(recipe.view_weights.get(view, 0) for view in View)], np.float32)
    rarity = (1 + np.log((authors + 1) / (users + 1))) ** _RARITY_POWER
    return np.asarray(by_view[views_of(keys)] * rarity, np.float32)


def unit_blocks(counts: Rows, weights: Floats) -> Rows:
    """Each block's column, damped and weighted as a sample is, at unit length."""
    values = block_strengths(counts.data) * np.repeat(weights[: counts.shape[0]], np.diff(counts.indptr))
    values /= np.sqrt(np.bincount(counts.indices, values**2), dtype=np.float32)[counts.indices]
    return replace(counts, data=values)


def overlaps_of(blocks: Rows) -> Floats:
    """The cosine of every two blocks."""
    return blocks.column_products(int(_DENSE_SHARE * blocks.width))


@dataclass(frozen=True, eq=False)
class Background:
    """`counts` has a row for each of the sorted `keys` and a column for each block.

    `weights` say how well each feature tells authors apart. `wording` and `forms` are the crowd's choices.
    `overlaps` is `overlaps_of` the blocks over all features, kept because it takes a second to work out.
    """

    keys: Ints
    weights: Floats
    counts: Rows
    overlaps: Floats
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
            overlaps=np.triu(self.overlaps, 1).astype(np.float16),
            block_han=self.block_han,
            block_author=self.block_author,
            wording=self.wording,
            forms=self.forms,
        )

    @classmethod
    def load(cls, path: Path) -> "Background":
        with path.open("rb") as file, np.load(file) as stored:
            keys, block_han, (low, high) = stored["keys"], stored["block_han"], stored["steps"]
            blocks = np.cumsum(high.astype(np.uint16) << 8 | low, dtype=np.int64) % len(block_han)
            bounds = np.concatenate([[0], np.cumsum(stored["sizes"])]).astype(np.int32)
            cells = (stored["counts"].astype(np.float32), blocks.astype(np.int32), bounds)
            upper = stored["overlaps"].astype(np.float32)
            return cls(
                keys=keys,
                weights=stored["weights"].astype(np.float32),
                counts=Rows(*cells, len(block_han)),
                overlaps=upper + upper.T + np.eye(len(upper), dtype=np.float32),
                block_han=block_han,
                block_author=stored["block_author"],
                wording=stored["wording"],
                forms=stored["forms"],
            )
