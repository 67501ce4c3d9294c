"""Fitting the fusion on mock games."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from textkit.style.features.views import Floats, Ints
from textkit.style.scoring.calibration import Fusion, design, presence_design, ranking_design
from tools.style.trials import KNOWN_KINDS, USUAL_KNOWN, Trial

Doubles = NDArray[np.float64]
_PENALTY = 5e-4
_PRESENCE_DRAWS = 4
# A forum is closer-knit than the corpus, so this share of the innocent come from the writer's own genre.
_PEER_SHARE = 0.5


def _kinds(authors: int, rng: np.random.Generator) -> Iterator[Ints]:
    """Line-ups in which all have one kind of known text, and uneven ones."""
    yield from (np.full(authors, kind) for kind in range(KNOWN_KINDS))
    yield rng.integers(len(USUAL_KNOWN), size=authors)
    yield rng.integers(KNOWN_KINDS, size=authors)


def _innocent(trial: Trial, rng: np.random.Generator) -> Ints:
    """Two or more, shuffled."""
    close = len(trial.peers) > 1 and rng.random() < _PEER_SHARE
    return rng.permutation(trial.peers if close else np.delete(np.arange(trial.authors), trial.writer))


def _fit_ranking(trials: Sequence[Trial], rng: np.random.Generator) -> Floats:
    """A conditional logit, which scikit-learn lacks. The writer stands first in each line-up."""
    size = min(trial.authors for trial in trials)
    lineups = np.array(
        [
            ranking_design(*trial.against((trial.writer + np.arange(size)) % trial.authors, kinds))
            for trial in trials
            for kinds in _kinds(size, rng)
        ]
    )
    lineups -= lineups[:, :1].copy()
    rows = lineups.reshape(-1, lineups.shape[2])

    def log_shares(weights: Doubles) -> Doubles:
        merits = (rows @ weights.astype(np.float32)).reshape(-1, size)
        return np.asarray(log_softmax(merits.astype(np.float64), axis=1))

    def loss(weights: Doubles) -> float:
        return float(_PENALTY * weights @ weights - log_shares(weights)[:, 0].mean())

    def slope(weights: Doubles) -> Doubles:
        shares = np.exp(log_shares(weights)).astype(np.float32)
        return np.asarray(shares.ravel() @ rows / len(lineups) + 2 * _PENALTY * weights)

    def curvature(weights: Doubles) -> Doubles:
        weighted = lineups * np.exp(log_shares(weights)).astype(np.float32)[:, :, None]
        expected = weighted.sum(axis=1)
        spread = (weighted.reshape(rows.shape).T @ rows - expected.T @ expected) / len(lineups)
        return np.asarray(spread + 2 * _PENALTY * np.eye(len(weights)))

    fitted = minimize(
        loss, np.zeros(rows.shape[1]), jac=slope, hess=curvature, method="trust-exact", tol=1e-4
    )
    return np.asarray(fitted.x, np.float32)


def _fit_pairs(rows: Sequence[Floats]) -> Floats:
    """Rows alternate: with the writer, and with another in their place."""
    model = LogisticRegression(C=0.5 / (_PENALTY * len(rows)), fit_intercept=False, solver="newton-cholesky")
    return np.asarray(model.fit(np.array(rows, float), np.arange(len(rows)) % 2 == 0).coef_[0], np.float32)


def _fit_lone(trials: Sequence[Trial], rng: np.random.Generator) -> Floats:
    rows: list[Floats] = []
    for trial in trials:
        pairs = np.array([[trial.writer, _innocent(trial, rng)[0]] for _ in range(KNOWN_KINDS)])
        rows += list(design(*trial.against(pairs.ravel(), np.arange(KNOWN_KINDS).repeat(2))))
    return _fit_pairs(rows)


def _fit_presence(trials: Sequence[Trial], ranking: Floats, lone: Floats, rng: np.random.Generator) -> Floats:
    """On line-ups of every size from two."""
    rows = []
    for trial in trials:
        for _ in range(_PRESENCE_DRAWS):
            size = int(np.exp(rng.uniform(np.log(2), np.log(2 * trial.authors))))
            others = _innocent(trial, rng)[:size]
            kinds = list(_kinds(len(others), rng))[rng.integers(KNOWN_KINDS + 2)]
            for authors in (np.append(trial.writer, others[1:]), others):
                scores, setting = trial.against(authors, kinds)
                merits, alone = ranking_design(scores, setting) @ ranking, design(scores, setting) @ lone
                rows.append(presence_design(merits, alone, setting))
    return _fit_pairs(rows)


def fit_fusion(trials: Sequence[Trial], seed: int, trust: float) -> Fusion:
    """`trust` scales the log-odds among the candidates."""
    rng = np.random.default_rng(seed)
    ranking, lone = _fit_ranking(trials, rng) * np.float32(trust), _fit_lone(trials, rng)
    return Fusion(ranking, lone, _fit_presence(trials, ranking, lone, rng))
