"""All the scorers of one genre, set up for one group of players."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textkit.style.features.counts import BLOCK_HAN, Counts
from textkit.style.features.views import VALUE_BITS, Floats, Level, View
from textkit.style.results import Track
from textkit.style.scoring.choices import IS_FORM, ChoiceScorer
from textkit.style.scoring.contrast import Contrast
from textkit.style.scoring.dense import DenseKernel, Space
from textkit.style.scoring.fusion import Reading, setting_of
from textkit.style.scoring.overlap import OverlapScorer
from textkit.style.scoring.rates import RateScorer
from textkit.style.scoring.registers import Registers
from textkit.style.scoring.sparse import FAMILIES, HEAD_REGISTERS, RIDGE, FeatureWeights, SparseKernel
from textkit.style.scoring.verse_forms import VerseFormScorer

_DENSE_RIDGE, _DENSE_SLACK = 1.0, 0.1
_CONTENT_WORDS = np.array([View.CONTENT_WORD, View.CONTENT_WORD + 1], np.int64) << VALUE_BITS
# The chance that two content words are the same, and how many pairs of words it takes to doubt it.
_USUAL_MEETING, _FEW_PAIRS = 4e-4, 100_000


@dataclass(frozen=True, eq=False)
class Scorers:
    """What the training writers of one genre teach."""

    track: Track
    features: FeatureWeights
    spaces: tuple[Space, ...]
    usual_choices: Floats
    choice_weights: Floats
    registers: Registers


def kinship(players: Sequence[Counts]) -> float:
    """How often two players' content words are the same word, as a logarithm, whatever the amounts of text.

    Members of one forum differ in less than strangers do, and there a match of genre is an accident.
    """
    words = [slice(*np.searchsorted(each.keys, _CONTENT_WORDS)) for each in players]
    counts = [each.in_posts[own] + each.in_chat[own] for each, own in zip(players, words, strict=True)]
    _, columns = np.unique(
        np.concatenate([p.keys[own] for p, own in zip(players, words, strict=True)]), return_inverse=True
    )
    shared, sizes = np.concatenate(counts).astype(float), np.array([own.sum() for own in counts], float)
    meetings = (np.bincount(columns, shared) ** 2).sum() - shared @ shared
    pairs = sizes.sum() ** 2 - sizes @ sizes
    return float(np.log((meetings / _USUAL_MEETING + _FEW_PAIRS) / (pairs + _FEW_PAIRS)))


class Panel:
    def __init__(self, scorers: Scorers, players: Sequence[Counts], level: Level) -> None:
        self._level = level
        self._han = np.array([[p.han, p.han - p.chat_han, p.chat_han] for p in players], float)
        self._sparse = SparseKernel(scorers.features, players, level)
        self._overlap = OverlapScorer(self._sparse.postings, self._sparse.rare)
        self._dense = [DenseKernel(each, players, level, BLOCK_HAN[scorers.track]) for each in scorers.spaces]
        present = self._han.T[[*HEAD_REGISTERS, *[0] * FAMILIES]] > 0
        self._contrasts = [
            *(Contrast(gram, own, RIDGE) for gram, own in zip(self._sparse.gram, present, strict=True)),
            *(Contrast(each.gram, present[0], _DENSE_RIDGE, _DENSE_SLACK) for each in self._dense),
        ]
        typical = [self._contrasts[0], *self._contrasts[len(present) :]]
        self._typicality = np.vstack([each.typicality for each in typical])
        self._rates = RateScorer(
            scorers.spaces[1], scorers.features, players, level, BLOCK_HAN[scorers.track]
        )
        self._registers, self._kinship = scorers.registers, kinship(players)
        self._places = np.array([scorers.registers.place(player) for player in players])
        self._choices = ChoiceScorer(scorers.usual_choices, players)
        kinds = np.array([~IS_FORM, IS_FORM & (level == Level.MARKS)])
        self._choice_weights = scorers.choice_weights[:, :, None] * kinds.T
        self._forms = VerseFormScorer([p.folded for p in players]) if scorers.track == "classical" else None

    def read(self, post: Counts) -> Reading:
        products = [*zip(*self._sparse.products(post), strict=True), *(k.products(post) for k in self._dense)]
        rows = [contrast.scores(*each) for contrast, each in zip(self._contrasts, products, strict=True)]
        rows.append((self._choices.scores(post) @ self._choice_weights).sum(axis=0).T)
        place = self._registers.place(post)
        gaps = np.abs(self._places - place).T
        rows += [self._rates.scores(post), self._overlap.scores(post)]
        rows += [self._typicality, gaps - gaps.mean(axis=1, keepdims=True)]
        if self._forms:
            rows.append(self._forms.scores(post.folded)[None] * (self._level > Level.WORDS))
        setting = setting_of(self._han, post.han, self._level, self._kinship, place[0], gaps)
        return Reading(np.vstack(rows).T, setting)
