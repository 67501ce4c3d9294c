"""From the scorers' figures to odds that can be believed."""

from dataclasses import dataclass

import numpy as np

from textkit.style.features.views import Floats

# In Han characters. Nothing was fitted outside these, so nothing is extrapolated.
KNOWN_RANGE = (20, 9000)
POST_RANGE = (6, 3000)
# Against strangers alone, two people of one circle look alike too, so those log-odds level off here.
_SUREST_ALONE = 8.0


@dataclass(frozen=True)
class Setting:
    """What decides how far a score can be trusted, for each writer.

    `chat_gap` is how much more like talk the known text is than the post.
    """

    known_han: Floats
    post_han: float
    chat_gap: Floats

    def terms(self) -> Floats:
        known = np.log(np.clip(self.known_han, *KNOWN_RANGE) / 1500) / 2
        post = np.full_like(known, np.log(np.clip(self.post_han, *POST_RANGE) / 400) / 2)
        gap = np.clip(self.chat_gap, 0, 0.1) * 10
        columns = [np.ones_like(known), known, post, known * post, known**2, post**2, gap]
        return np.array(columns, np.float32).T


def design(scores: Floats, setting: Setting) -> Floats:
    """For each writer, every score and a constant, times every term of the setting."""
    inputs = np.column_stack([scores, np.ones(len(scores), np.float32)])
    return np.asarray(inputs[:, :, None] * setting.terms()[:, None, :]).reshape(len(scores), -1)


def ranking_design(scores: Floats, setting: Setting) -> Floats:
    """With the line-up's mean scores: a post that resembles everyone must not favour the best known."""
    return design(np.hstack([scores, np.broadcast_to(scores.mean(axis=0), scores.shape)]), setting)


def log_mean_exp(values: Floats) -> float:
    return float(np.logaddexp.reduce(values) - np.log(len(values)))


def levelled(log_odds: Floats) -> Floats:
    return np.asarray(_SUREST_ALONE * np.tanh(log_odds / _SUREST_ALONE), np.float32)


def presence_design(merits: Floats, alone: Floats, setting: Setting) -> Floats:
    """Signs that the writer is among two or more candidates: one stands out from the rest, or from strangers.

    `alone` are the log-odds of each against a stranger.
    """
    _, known, post, *_ = setting.terms().mean(axis=0)
    best, rest = merits.argmax(), np.argsort(merits)[:-1]
    lead = levelled(np.array([log_mean_exp(merits) - log_mean_exp(merits[rest])]))[0]
    alone = levelled(alone)
    signs = np.array(
        [lead, log_mean_exp(alone), alone[best], alone[rest].mean(), known, post, known * post, 1]
    )
    return np.concatenate([signs, signs / np.sqrt(len(merits))]).astype(np.float32)


@dataclass(frozen=True)
class Fusion:
    """Three logistic models: which candidate it is, whether it is a lone one, whether it is any of many."""

    ranking: Floats
    lone: Floats
    presence: Floats

    def merits(self, scores: Floats, setting: Setting) -> Floats:
        if len(scores) == 1:
            return design(scores, setting) @ self.lone
        return ranking_design(scores, setting) @ self.ranking

    def score_weights(self, setting: Setting) -> Floats:
        """For each writer, what one unit of each of their own scores adds to their merit."""
        terms = setting.terms()
        weights = self.lone if len(terms) == 1 else self.ranking
        return terms @ weights[: len(self.lone)].reshape(-1, terms.shape[1])[:-1].T

    def log_ratios(self, merits: Floats, scores: Floats, setting: Setting) -> Floats:
        """How much likelier the post is from each writer than from a stranger."""
        if len(merits) == 1:
            return levelled(merits)
        present = presence_design(merits, design(scores, setting) @ self.lone, setting) @ self.presence
        return np.asarray(merits - log_mean_exp(merits) + present, np.float32)
