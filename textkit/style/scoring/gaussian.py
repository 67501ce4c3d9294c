"""The dense scorers: two-covariance Gaussians (PLDA) on the rates of frequent features, or on themes."""

from collections.abc import Sequence

import numpy as np

from textkit.resources import MODELS
from textkit.style.features.sample import Sample
from textkit.style.features.views import Floats, Ints, Level, locate, views_of, visible
from textkit.style.scoring.background import Background, Selection

THEMES = MODELS / "style" / "themes.npz"
_SHRINKAGE = 0.75
# Authors' means are noisy, so their spread overstates how far authors differ.
_TRUE_SPREAD = 0.5
# The share of a block's noise that a longer text does not average away: its subject and mood.
_LASTING_NOISE = 0.15
_LEAST_VARIANCE = 1e-4


def _shrunk(covariance: Floats) -> Floats:
    diagonal = np.diag(np.diag(covariance) + _LEAST_VARIANCE)
    return np.asarray((1 - _SHRINKAGE) * covariance + _SHRINKAGE * diagonal, np.float32)


def _axes_of(between: Floats, within: Floats) -> tuple[Floats, Floats]:
    """The generalised eigenvalues and their vectors."""
    whitener = np.linalg.inv(np.linalg.cholesky(within))
    spread, axes = np.linalg.eigh(whitener @ between @ whitener.T)
    return spread, whitener.T @ axes


class Space:
    """Axes along which one writer's blocks scatter by 1 and writers by `spread`, independently.

    Where each feature is an axis of its own, `_axes` holds only their scales.
    """

    spread: Floats
    _axes: Floats

    def __init__(self, background: Background, rows: Ints) -> None:
        counts, han = background.counts[rows].toarray().T, background.block_han
        self.keys, self._block_han = background.keys[rows], float(han.mean())
        self._usual_rates = counts.sum(axis=0) / han.sum()
        blocks, authors = self._rates(counts, han), background.block_author
        means = np.stack([blocks[authors == author].mean(axis=0) for author in range(background.authors)])
        self._centre = means.mean(axis=0)
        noise = (blocks - means[authors]) / np.float32(np.sqrt(len(blocks) - len(means)))
        between = (means - self._centre) * np.float32(np.sqrt(_TRUE_SPREAD / (len(means) - 1)))
        spread, self._axes = self._fit(noise, between)
        self.spread = np.maximum(spread, 1e-6)

    def _rates(self, counts: Floats, han: Floats) -> Floats:
        return np.asarray(np.log1p(counts / han[:, None] / self._usual_rates), np.float32)

    def _fit(self, noise: Floats, between: Floats) -> tuple[Floats, Floats]:
        spread, axes = _axes_of(_shrunk(between.T @ between), _shrunk(noise.T @ noise))
        return np.asarray(spread, np.float32), np.asarray(axes, np.float32)

    def offsets(self, sample: Sample) -> Floats:
        """How far the sample's rate of each feature lies from the usual."""
        found, columns = locate(self.keys, sample.keys)
        counts = np.zeros((len(sample.block_han), len(self.keys)), np.float32)
        counts[:, found] = sample.blocks.toarray()[:, columns]
        return np.asarray(self._rates(counts, sample.block_han).mean(axis=0) - self._centre)

    def position(self, offsets: Floats) -> Floats:
        return offsets @ self._axes if self._axes.ndim == 2 else offsets * self._axes

    def slopes(self, direction: Floats) -> Floats:
        """What one unit of each offset adds to `position @ direction`."""
        return self._axes @ direction if self._axes.ndim == 2 else self._axes * direction

    def noise(self, sample: Sample) -> float:
        return _LASTING_NOISE + (1 - _LASTING_NOISE) * self._block_han / sample.han


class _Uncorrelated(Space):
    def _fit(self, noise: Floats, between: Floats) -> tuple[Floats, Floats]:
        within = (noise**2).sum(axis=0) + _LEAST_VARIANCE
        spread = (between**2).sum(axis=0) / within
        return (spread + spread.mean()) / 2, within**-0.5


class Themes(Space):
    """Characters that keep company in old poems count as alike, so that a short poem meets more of a poet."""

    def __init__(self, background: Background) -> None:
        with np.load(THEMES) as table:
            found, rows = locate(table["keys"], background.keys)
            self._themes = table["themes"][found].astype(np.float32)
        super().__init__(background, rows)

    def _rates(self, counts: Floats, han: Floats) -> Floats:
        return np.asarray(np.sqrt(counts) / han[:, None], np.float32)

    def _fit(self, noise: Floats, between: Floats) -> tuple[Floats, Floats]:
        noise, between = noise @ self._themes, between @ self._themes
        spread, axes = _axes_of(_shrunk(between.T @ between), noise.T @ noise)
        return spread, self._themes @ axes


def space_of(background: Background, level: Level, selection: Selection) -> Space:
    keys = background.keys[: visible(background.keys, level)]
    eligible = np.flatnonzero(np.isin(views_of(keys), selection.views))
    blocks_using = np.diff(background.counts.indptr)[eligible]
    rows = np.sort(eligible[np.argsort(-blocks_using, kind="stable")[: selection.size]])
    return (Space if selection.correlated else _Uncorrelated)(background, rows)


class GaussianScorer:
    """A score is how far the post lies in a writer's direction, in deviations of strangers' posts.

    Both sides are taken at unit length, so that text unlike all of the background cannot score without bound.
    """

    def __init__(self, space: Space, writers: Sequence[Sample]) -> None:
        self._space = space
        noise = np.array([space.noise(sample) for sample in writers], np.float32)
        trust = space.spread / (space.spread + noise[:, None])
        self._means = trust * space.position(np.stack([space.offsets(sample) for sample in writers]))
        self._doubts = space.spread * (1 - trust)
        self._last: tuple[Sample, Floats, Floats] | None = None

    def _place(self, post: Sample) -> tuple[Floats, Floats]:
        """The post's offsets, scaled, and each writer's direction. The evidence asks for them again."""
        if (last := self._last) and last[0] is post:
            return last[1:]
        space, noise = self._space, self._space.noise(post)
        offsets, scatter = space.offsets(post), space.spread + noise
        offsets /= np.sqrt((space.position(offsets) ** 2 / scatter).mean())
        directions = self._means / (self._doubts + noise)
        directions /= np.sqrt(directions**2 @ scatter)[:, None]
        self._last = post, offsets, directions
        return offsets, directions

    def scores(self, post: Sample) -> Floats:
        offsets, directions = self._place(post)
        return directions @ self._space.position(offsets)

    def parts(self, post: Sample, mixture: Floats) -> tuple[Ints, Floats]:
        offsets, directions = self._place(post)
        return self._space.keys, offsets * self._space.slopes(mixture @ directions)
