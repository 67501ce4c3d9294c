"""From the scorers' figures to odds that can be believed."""

from dataclasses import dataclass

import numpy as np

from textkit.style.views import Floats

# In Han characters. Nothing was fitted outside these, so nothing is extrapolated.
KNOWN_RANGE = (20, 9000)
POST_RANGE = (6, 3000)
# Brings the cosine, the Gaussians and the wording to like sizes, for the penalty on weights.
_SCORE_SCALES = np.array([1, 0.2, 0.2, 0.5], np.float32)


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
    inputs = np.column_stack([scores * _SCORE_SCALES, np.ones(len(scores), np.float32)])
    return np.asarray(inputs[:, :, None] * setting.terms()[:, None, :]).reshape(len(scores), -1)


def log_mean_exp(values: Floats) -> float:
    return float(np.logaddexp.reduce(values) - np.log(len(values)))


def presence_design(merits: Floats, setting: Setting) -> Floats:
    """Signs that the writer is among the candidates: one stands out from the rest, or from strangers."""
    _, known, post, *_ = setting.terms().mean(axis=0)
    best, mean, few = log_mean_exp(merits), merits.mean(), 1 / np.sqrt(len(merits))
    signs = np.array([best, mean, known, post, post**2, known * post])
    return np.concatenate([signs, signs * few, [few, 1]]).astype(np.float32)


@dataclass(frozen=True)
class Fusion:
    """A conditional logit among the candidates, and a logistic model of whether the writer is one of them."""

    ranking: Floats
    presence: Floats

    def merits(self, scores: Floats, setting: Setting) -> Floats:
        return design(scores, setting) @ self.ranking

    def score_weights(self, setting: Setting) -> Floats:
        """For each writer, what one unit of each score adds to their merit."""
        by_input = self.ranking.reshape(len(_SCORE_SCALES) + 1, -1)
        return np.asarray(setting.terms() @ by_input[:-1].T * _SCORE_SCALES)

    def log_ratios(self, merits: Floats, setting: Setting) -> Floats:
        """How much likelier the post is from each writer than from a stranger."""
        present = presence_design(merits, setting) @ self.presence
        return np.asarray(merits - log_mean_exp(merits) + present, np.float32)
