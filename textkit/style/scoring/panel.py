"""All the scorers of one genre, set up for one group of players."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textkit.style.features.counts import BLOCK_HAN, Counts
from textkit.style.features.views import Floats, Level
from textkit.style.results import Track
from textkit.style.scoring.choices import IS_FORM, ChoiceScorer
from textkit.style.scoring.contrast import Contrast
from textkit.style.scoring.dense import DenseKernel, Space
from textkit.style.scoring.fusion import Reading, setting_of
from textkit.style.scoring.sparse import HEAD_REGISTERS, RIDGE, FeatureWeights, SparseKernel
from textkit.style.scoring.verse_forms import VerseFormScorer

_DENSE_RIDGE, _DENSE_SLACK = 1.0, 0.1


@dataclass(frozen=True, eq=False)
class Scorers:
    """What the training writers of one genre teach."""

    track: Track
    features: FeatureWeights
    spaces: tuple[Space, ...]
    usual_choices: Floats
    choice_weights: Floats


class Panel:
    def __init__(self, scorers: Scorers, players: Sequence[Counts], level: Level) -> None:
        self._level = level
        self._han = np.array([[p.han, p.han - p.chat_han, p.chat_han] for p in players], float)
        self._sparse = SparseKernel(scorers.features, players, level)
        self._dense = [DenseKernel(each, players, level, BLOCK_HAN[scorers.track]) for each in scorers.spaces]
        present = self._han.T[list(HEAD_REGISTERS)] > 0
        self._contrasts = [
            *(Contrast(gram, own, RIDGE) for gram, own in zip(self._sparse.gram, present, strict=True)),
            *(Contrast(each.gram, present[0], _DENSE_RIDGE, _DENSE_SLACK) for each in self._dense),
        ]
        self._choices = ChoiceScorer(scorers.usual_choices, players)
        kinds = np.array([~IS_FORM, IS_FORM & (level == Level.MARKS)])
        self._choice_weights = scorers.choice_weights[:, :, None] * kinds.T
        self._forms = VerseFormScorer([p.folded for p in players]) if scorers.track == "classical" else None

    def read(self, post: Counts) -> Reading:
        products = [*zip(*self._sparse.products(post), strict=True), *(k.products(post) for k in self._dense)]
        rows = [contrast.scores(*each) for contrast, each in zip(self._contrasts, products, strict=True)]
        rows.append((self._choices.scores(post) @ self._choice_weights).sum(axis=0).T)
        if self._forms:
            rows.append(self._forms.scores(post.folded)[None] * (self._level > Level.WORDS))
        return Reading(np.vstack(rows).T, setting_of(self._han, post.han, self._level))
