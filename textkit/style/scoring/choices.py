"""How likely a player's options make a post's, against the crowd's: a Dirichlet model for each choice."""

from collections.abc import Sequence

import numpy as np

from textkit.style.features.choices import FORMS, WORD_CHOICES, WORDING
from textkit.style.features.counts import Counts
from textkit.style.features.views import Floats, keys_of, locate

KEYS = np.concatenate(
    [keys_of(each.view, np.arange(len(each.options), dtype=np.int64)) for each in (WORDING, FORMS)]
)
_FIRSTS = np.flatnonzero([option == 0 for each in (WORDING, FORMS) for _, option in each.options])
_SIZES = np.diff(_FIRSTS, append=len(KEYS))
CHOICES = len(_FIRSTS)
IS_FORM = np.arange(CHOICES) >= len(WORD_CHOICES)
# In votes. Some choices are settled habits and some mere leanings, so each is read both ways and weighted.
STEADINESS = np.array([0.7, 5], np.float32)
_STRANGERS = 10
_MOST_TELLING = 3


def _totals(options: Floats) -> Floats:
    return np.repeat(np.add.reduceat(options, _FIRSTS, axis=-1), _SIZES, axis=-1)


def shares(votes: Floats) -> Floats:
    return votes / _totals(votes)


def votes_of(text: Counts) -> Floats:
    """In posts and in chat. A habit shown ten times is not ten habits."""
    taken = np.zeros((2, len(KEYS)), np.float32)
    found, columns = locate(KEYS, text.keys)
    taken[:, found] = text.in_posts[columns], text.in_chat[columns]
    totals = _totals(taken)
    return np.asarray(taken * np.log2(1 + totals) / np.maximum(totals, 1), np.float32)


class ChoiceScorer:
    """`usual` is each option's share among the training writers, in posts and in chat."""

    def __init__(self, usual: Floats, players: Sequence[Counts]) -> None:
        votes = np.stack([votes_of(player) for player in players])
        crowd = shares(votes.sum(axis=0) + _STRANGERS * usual)
        # Each register is held against its own crowd: nearly everyone drops full stops in chat.
        expected, prior = (_totals(votes) * crowd).sum(axis=1), STEADINESS[:, None, None] * crowd[0]
        ratios = (votes.sum(axis=1) + prior) / (expected + prior)
        self._leanings = np.log(ratios / _totals(ratios * crowd[0])).clip(-_MOST_TELLING, _MOST_TELLING)

    def scores(self, post: Counts) -> Floats:
        """By steadiness, player and choice."""
        return np.add.reduceat(self._leanings * votes_of(post).sum(axis=0), _FIRSTS, axis=-1)
