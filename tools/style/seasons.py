"""Fitting how aliases are matched with regulars, on mock games with an archive."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression

from textkit.style.features.counts import Counts
from textkit.style.features.views import Level, Mask
from textkit.style.scoring.fusion import Fusion, Reading
from textkit.style.scoring.matching import Matching, likeness_terms, matches
from textkit.style.scoring.odds import ABSENT_PRIOR, Doubles
from textkit.style.scoring.panel import Panel, Scorers
from tools.style.corpus import count
from tools.style.games import Season


@dataclass(frozen=True, eq=False)
class Played:
    """Readings of each alias among the regulars, each regular among the aliases, each post among both."""

    kind: str
    readings: tuple[list[Reading], ...]
    alias_han: Doubles
    same: Mask

    @classmethod
    def of(cls, season: Season, scorers: Scorers) -> "Played":
        known, posts, old = (
            [count(own, scorers.track) for own in texts]
            for texts in (season.known, season.posts, season.archive)
        )
        players, archive = (Panel(scorers, texts, Level.MARKS) for texts in (known, old))
        asked: list[tuple[Panel, list[Counts]]] = [
            (archive, known),
            (players, old),
            (players, posts),
            (archive, posts),
        ]
        return cls(
            season.kind,
            tuple([panel.read(text) for text in texts] for panel, texts in asked),
            np.array([text.han for text in known], float),
            np.arange(len(known))[:, None] == np.array(season.seats),
        )


def fit_matching(seasons: Sequence[Played], fusion: Fusion) -> Matching:
    read = [[np.array([fusion.log_ratios(each) for each in own]) for own in s.readings] for s in seasons]
    terms = [likeness_terms(own[0], own[1].T, s.alias_han) for own, s in zip(read, seasons, strict=True)]
    same = np.concatenate([season.same.ravel() for season in seasons])
    model = LogisticRegression(fit_intercept=False, C=10, max_iter=300)
    likeness = model.fit(np.concatenate([each.reshape(-1, each.shape[-1]) for each in terms]), same).coef_[0]
    # Less the odds that a pair drawn here is one person, the constant term leaves a ratio of likelihoods.
    likeness[2] -= np.log(same.mean() / (1 - same.mean()))
    chances = [matches(each @ likeness) for each in terms]

    def loss(pooling: Doubles) -> float:
        matching, total = Matching(likeness, pooling.astype(np.float32)), 0.0
        for (_, _, own, theirs), links in zip(read, chances, strict=True):
            ratios = matching.log_ratios(links, own, theirs) + np.log((1 - ABSENT_PRIOR) / len(own))
            total += np.sum(np.logaddexp(logsumexp(ratios, axis=1), np.log(ABSENT_PRIOR)) - np.diag(ratios))
        return total

    pooling = minimize(loss, [0.6, 0.8], method="Nelder-Mead", tol=0.02).x
    return Matching(likeness.astype(np.float32), pooling.astype(np.float32))
