"""The dense scorers: two-covariance Gaussians (PLDA) on the rates of frequent features."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh

from textkit.style.background import Background
from textkit.style.sample import Sample
from textkit.style.views import Floats, Level, View, locate, views_of, visible


class Recipe(NamedTuple):
    views: tuple[View, ...]
    size: int


_SHAPE = (
    *(
        View.DICTION,
        View.TONES,
        View.CLAUSE_LENGTH,
        View.CLAUSE_PATTERN,
        View.CADENCE,
        View.MARK,
        View.MARK_RUN,
    ),
    *(View.MARK_SEQUENCE, View.MARK_AND_LENGTH, View.SENTENCE_LENGTH, View.PARAGRAPH_LENGTH, View.NESTING),
)
_FREQUENT = (
    *(View.CHARACTER, View.FUNCTION_WORD, View.ROLE_PAIR, View.TAG_PAIR, View.DICTION, View.OPENING_WORD),
    *(View.CLOSING_WORD, View.CLAUSE_LENGTH, View.MARK, View.MARK_RUN, View.MARK_AND_WORD),
    *(View.SENTENCE_LENGTH, View.PARAGRAPH_LENGTH, View.NESTING),
)
RECIPES = (Recipe(_SHAPE, 450), Recipe(_FREQUENT, 800))

_SHRINKAGE = 0.75
# Authors' means are noisy, so their spread overstates how far authors differ.
_TRUE_SPREAD = 0.5
# The share of a block's noise that a longer text does not average away: its subject and mood.
_LASTING_NOISE = 0.15


def _shrunk(covariance: Floats) -> Floats:
    diagonal = np.diag(np.diag(covariance) + 1e-4)
    return np.asarray((1 - _SHRINKAGE) * covariance + _SHRINKAGE * diagonal, np.float32)


class Space:
    """Axes along which one writer's blocks scatter by 1 and writers by `spread`, independently."""

    def __init__(self, background: Background, level: Level, recipe: Recipe) -> None:
        keys = background.keys[: visible(background.keys, level)]
        eligible = np.flatnonzero(np.isin(views_of(keys), recipe.views))
        blocks_using = np.diff(background.counts.indptr)[eligible]
        rows = np.sort(eligible[np.argsort(-blocks_using, kind="stable")[: recipe.size]])
        counts, han = background.counts[rows].toarray().T, background.block_han
        self.keys, self._block_han = keys[rows], float(han.mean())
        self._usual_rates = counts.sum(axis=0) / han.sum()

        blocks, authors = self._rates(counts, han), background.block_author
        means = np.stack([blocks[authors == author].mean(axis=0) for author in range(background.authors)])
        self._centre = means.mean(axis=0)
        noise, between = blocks - means[authors], means - self._centre
        within = noise.T @ noise / (len(blocks) - len(means))
        across = between.T @ between * (_TRUE_SPREAD / (len(means) - 1))
        spread, self.axes = eigh(_shrunk(across), _shrunk(within), check_finite=False)
        self.spread: Floats = np.maximum(spread, 1e-6)

    def _rates(self, counts: Floats, han: Floats) -> Floats:
        return np.asarray(np.log1p(counts / han[:, None] / self._usual_rates), np.float32)

    def offsets(self, sample: Sample) -> Floats:
        """How far the sample's rate of each feature lies from the usual."""
        found, columns = locate(self.keys, sample.keys)
        counts = np.zeros((len(sample.block_han), len(self.keys)), np.float32)
        counts[:, found] = sample.blocks[:, columns].toarray()
        return np.asarray(self._rates(counts, sample.block_han).mean(axis=0) - self._centre)

    def noise(self, sample: Sample) -> float:
        return _LASTING_NOISE + (1 - _LASTING_NOISE) * self._block_han / sample.han


class GaussianPanel:
    """Scores are log likelihood ratios: this writer against a stranger."""

    def __init__(self, space: Space, writers: Sequence[Sample]) -> None:
        self.space = space
        noise = np.array([space.noise(sample) for sample in writers], np.float32)
        trust = space.spread / (space.spread + noise[:, None])
        self._means = trust * (np.stack([space.offsets(sample) for sample in writers]) @ space.axes)
        self._doubts = space.spread * (1 - trust)

    def _polynomial(self, post: Sample) -> tuple[Floats, Floats, Floats]:
        """The constant, linear and square terms of each writer's score in the post's position."""
        noise = self.space.noise(post)
        own, stranger = 1 / (self._doubts + noise), 1 / (self.space.spread + noise)
        constant = 0.5 * (np.log(own / stranger) - self._means**2 * own).sum(axis=1)
        return constant, self._means * own, 0.5 * (stranger - own)

    def scores(self, post: Sample) -> Floats:
        position = self.space.offsets(post) @ self.space.axes
        constant, linear, square = self._polynomial(post)
        return np.asarray(constant + linear @ position + square @ position**2)

    def parts(self, post: Sample, mixture: Floats) -> Floats:
        """What each of `space.keys` adds to `scores(post) @ mixture`, against a post of usual rates."""
        offsets = self.space.offsets(post)
        _, linear, square = self._polynomial(post)
        slopes = (linear + square * (offsets @ self.space.axes)).T @ mixture
        return np.asarray(offsets * (self.space.axes @ slopes))
