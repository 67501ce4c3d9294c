"""Fitting the fusion on mock games."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression

from textkit.style.fusion import Fusion, design, presence_design
from textkit.style.views import Floats, Ints
from tools.style.trials import KNOWN_KINDS, USUAL_KNOWN, Trial

Doubles = NDArray[np.float64]
_PENALTY = 5e-4
_PRESENCE_DRAWS = 8


def _kinds(authors: int, rng: np.random.Generator) -> Iterator[Ints]:
    """Line-ups in which all have one kind of known text, and uneven ones."""
    yield from (np.full(authors, kind) for kind in range(KNOWN_KINDS))
    yield rng.integers(len(USUAL_KNOWN), size=authors)
    yield rng.integers(KNOWN_KINDS, size=authors)


def _fit_ranking(trials: Sequence[Trial], rng: np.random.Generator) -> Floats:
    """A conditional logit, which scikit-learn lacks. The writer stands first in each line-up."""
    size = min(trial.authors for trial in trials)
    lineups = np.array(
        [
            design(*trial.against((trial.writer + np.arange(size)) % trial.authors, kinds))
            for trial in trials
            for kinds in _kinds(size, rng)
        ],
        np.float64,
    )
    rows, writers = lineups.reshape(-1, lineups.shape[2]), lineups[:, 0].mean(axis=0)

    def loss(weights: Doubles) -> tuple[float, Doubles]:
        merits = (rows @ weights).reshape(-1, size)
        totals = logsumexp(merits, axis=1, keepdims=True)
        expected = np.exp(merits - totals).ravel() @ rows / len(lineups)
        value = totals.mean() - writers @ weights + _PENALTY * weights @ weights
        return float(value), expected - writers + 2 * _PENALTY * weights

    return minimize(loss, np.zeros(len(writers)), jac=True, method="L-BFGS-B").x.astype(np.float32)


def _fit_presence(trials: Sequence[Trial], ranking: Floats, rng: np.random.Generator) -> Floats:
    """On line-ups of every size, each once with the writer and once with another in their place."""
    rows = []
    for trial in trials:
        for _ in range(_PRESENCE_DRAWS):
            size = min(int(np.exp(rng.uniform(0, np.log(1.5 * trial.authors)))), trial.authors - 1)
            others = rng.permutation(np.delete(np.arange(trial.authors), trial.writer))[:size]
            kinds = list(_kinds(size, rng))[rng.integers(KNOWN_KINDS + 2)]
            for authors in (np.append(trial.writer, others[1:]), others):
                scores, setting = trial.against(authors, kinds)
                rows.append(presence_design(design(scores, setting) @ ranking, setting))
    present = np.arange(len(rows)) % 2 == 0
    model = LogisticRegression(fit_intercept=False, solver="newton-cholesky").fit(
        np.array(rows, float), present
    )
    return np.asarray(model.coef_[0], np.float32)


def fit_fusion(trials: Sequence[Trial], seed: int) -> Fusion:
    rng = np.random.default_rng(seed)
    ranking = _fit_ranking(trials, rng)
    return Fusion(ranking, _fit_presence(trials, ranking, rng))
