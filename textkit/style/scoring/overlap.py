"""How many features a post shares with a player, against what so much of anyone's text would share."""

import numpy as np

from textkit.style.features.counts import Counts
from textkit.style.features.views import Ints, Mask, locate
from textkit.style.scoring.odds import Doubles
from textkit.style.scoring.sparse import FAMILIES, Postings, families_of

# Features that the training writers seldom use are one band. The rest go by their users in the line-up.
_BAND_STARTS = np.array([1, 2, 4, 9])
_GROUPS = (len(_BAND_STARTS) + 1) * FAMILIES
# Added to what is shared and to what is expected, so that one feature in common is no surprise.
_SMOOTHING = 2


class OverlapScorer:
    """`rare` has a flag for each of the postings' keys."""

    def __init__(self, postings: Postings, rare: Mask) -> None:
        self._postings = postings
        bands = np.searchsorted(_BAND_STARTS, postings.users, side="right") * ~rare
        self._groups = (bands * FAMILIES + families_of(postings.keys)).astype(np.int8)
        owned = self._tally(np.repeat(self._groups, postings.users), postings.owners) + 1
        self._shares = owned / owned.sum(axis=1, keepdims=True)

    def _tally(self, groups: Ints, owners: Ints) -> Ints:
        size = self._postings.players
        return np.bincount(groups.astype(np.int32) * size + owners, minlength=_GROUPS * size).reshape(
            -1, size
        )

    def scores(self, post: Counts) -> Doubles:
        """A row of log-ratios for each band and family."""
        _, features = locate(post.keys, self._postings.keys)
        entries, columns = self._postings.entries(features)
        shared = self._tally(self._groups[features][columns], self._postings.owners[entries])
        expected = shared.sum(axis=1, keepdims=True) * self._shares
        return np.asarray(np.log((shared + _SMOOTHING) / (expected + _SMOOTHING)))
