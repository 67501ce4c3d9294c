"""All the scorers, set up for one group of writers."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import Protocol

import numpy as np

from textkit.style.features.choices import FORMS, WORDING
from textkit.style.features.sample import Sample
from textkit.style.features.views import Floats, Ints, Level, View, locate, views_of
from textkit.style.scoring.background import Background, Recipe
from textkit.style.scoring.calibration import Setting
from textkit.style.scoring.cosine import CosineScorer, Whitener
from textkit.style.scoring.gaussian import GaussianScorer, Themes, space_of
from textkit.text.han import HAN_RUN

# The share of a poet's posts in a form that their known work does not show.
_UNSEEN = 0.03


def _runs(sample: Sample) -> dict[tuple[int, ...], float]:
    """The share of each run of three line lengths."""
    lengths = [len(line) for line in HAN_RUN.findall(sample.folded)]
    counts = Counter(zip(lengths, lengths[1:], lengths[2:], strict=False))
    return {run: count / (len(lengths) - 2) for run, count in counts.items()}


class VerseFormScorer:
    def __init__(self, writers: Sequence[Sample]) -> None:
        self._writers = [_runs(sample) for sample in writers]

    def scores(self, post: Sample) -> Floats:
        runs = _runs(post).items()
        overlaps = [sum(sqrt(share * own.get(run, 0)) for run, share in runs) for own in self._writers]
        return np.asarray(np.log1p(np.array(overlaps) ** 2 / _UNSEEN), np.float32)

    def parts(self, post: Sample, mixture: Floats) -> tuple[Ints, Floats]:
        """A form is not made of features, so its weight is spread over the post's line patterns."""
        keys = post.keys[views_of(post.keys) == View.CLAUSE_PATTERN]
        return keys, np.full(len(keys), self.scores(post) @ mixture / max(len(keys), 1), np.float32)


# The training texts have uniform marks, so this weight is set and not fitted. Forms are easy to fake,
# so together they move the odds by a factor of 20 at most.
_FORM_WEIGHT = 0.5
_MOST_FROM_FORMS = 3.0


class Scorer(Protocol):
    def scores(self, post: Sample) -> Floats:
        """One for each writer."""

    def parts(self, post: Sample, mixture: Floats) -> tuple[Ints, Floats]:
        """Sorted keys, and what each adds to `scores(post) @ mixture`."""


class Scorers:
    """What a background teaches at one level."""

    def __init__(self, background: Background, recipe: Recipe, level: Level) -> None:
        self.background, self._recipe, self.level = background, recipe, level
        self._whitener = Whitener(background, recipe, level)
        self._spaces = [space_of(background, level, selection) for selection in recipe.selections]
        if recipe.classical:
            self._spaces.append(Themes(background))

    def for_writers(self, writers: Sequence[Sample]) -> list[Scorer]:
        scorers: list[Scorer] = [CosineScorer(self._whitener, writers)]
        scorers += [GaussianScorer(space, writers) for space in self._spaces]
        if self._recipe.classical and self.level > Level.WORDS:
            scorers.append(VerseFormScorer(writers))
        return scorers


class PlayerScorers:
    def __init__(self, scorers: Scorers, writers: Sequence[Sample]) -> None:
        self._han = np.array([sample.han for sample in writers], np.float32)
        self._chattiness = np.array([sample.chattiness for sample in writers], np.float32)
        self._scorers = scorers.for_writers(writers)
        self._writers = writers
        self._background = background = scorers.background
        self._wording = WORDING.leanings(np.stack([s.wording for s in writers]), background.wording)
        forms = FORMS.leanings(np.stack([s.forms for s in writers]), background.forms)
        self._forms = forms * np.float32(_FORM_WEIGHT * (scorers.level == Level.MARKS))

    def setting(self, post: Sample) -> Setting:
        return Setting(self._han, post.han, self._chattiness - post.chattiness)

    def scores(self, post: Sample) -> Floats:
        """A row for each writer and a column for each scorer, the choices of wording last."""
        columns = [scorer.scores(post) for scorer in self._scorers]
        return np.stack([*columns, self.wording(post).sum(axis=1)], axis=1)

    def parts(self, post: Sample, weights: Floats) -> tuple[Ints, Floats]:
        """Keys, and what each adds to the weighted sum of all `scores` but the wording.

        The post's own keys come first, then the frequent features that it lacks.
        """
        own = np.zeros(len(post.keys), np.float32)
        other_keys, other_parts = [], []
        for number, scorer in enumerate(self._scorers):
            keys, parts = scorer.parts(post, weights[:, number])
            found, columns = locate(keys, post.keys)
            own[columns] += parts[found]
            other_keys.append(np.delete(keys, found))
            other_parts.append(np.delete(parts, found))
        lacking, places = np.unique(np.concatenate(other_keys), return_inverse=True)
        sums = np.bincount(places, np.concatenate(other_parts)).astype(np.float32)
        return np.concatenate([post.keys, lacking]), np.concatenate([own, sums])

    def counts(self, keys: Ints) -> Floats:
        """A row for each key and a column for each writer."""
        table = np.zeros((len(keys), len(self._writers)), np.float32)
        for number, writer in enumerate(self._writers):
            found, columns = locate(keys, writer.keys)
            table[found, number] = writer.counts[columns]
        return table

    def usual_rates(self, keys: Ints) -> Floats:
        """For each Han character of the background."""
        rates = np.zeros(len(keys), np.float32)
        found, rows = locate(keys, self._background.keys)
        rates[found] = self._background.counts[rows].toarray().sum(axis=1) / self._background.block_han.sum()
        return rates

    def wording(self, post: Sample) -> Floats:
        """A row for each writer and a column for each option."""
        return self._wording * WORDING.votes(post.wording)

    def forms(self, post: Sample) -> Floats:
        """Like `wording`, but in log-odds already."""
        parts = self._forms * np.minimum(FORMS.votes(post.forms), 2)
        excess = np.abs(parts.sum(axis=1, keepdims=True)) / _MOST_FROM_FORMS
        return np.asarray(parts / np.maximum(excess, 1), np.float32)
