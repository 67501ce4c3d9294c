"""Where what is stated is deliberately more modest than the odds of a usual game."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from textkit.style.scoring.odds import Doubles, chances

# From this chance on, a reader is told that a player very likely wrote the post.
SURE = 0.8
SHORTLIST_COVERAGE = 0.9
# The discount sets in smoothly: a twelfth of it at 60%, half at `SURE`, nearly all at 95%.
_ONSET = 2.5
# Any more, and a player with better evidence would hardly get better odds.
LARGEST_DISCOUNT = 1.0


class Caution(NamedTuple):
    """Fitted on mock games that the odds were not fitted on.

    When the writer is not listed, a look-alike stands out just as the writer would, so a clear leader's
    log-ratio loses `discount`. A long shortlist may mean a change of register, which puts the writer far
    down more often than the odds say, so `margin` lengthens it. The odds of pooled posts are modest as they
    are, so from `usual_han` to twice as much the discount falls to `pooled_discount`.
    """

    discount: float = 0
    margin: float = 0
    pooled_discount: float = 0
    usual_han: float = 1

    def for_post(self, han: int) -> "Caution":
        discount = np.interp(han / self.usual_han, [1, 2], [self.discount, self.pooled_discount])
        return self._replace(discount=float(discount))

    def chances(
        self, log_ratios: Mapping[str, float], aliases: Sequence[str], candidates: Collection[str]
    ) -> Doubles:
        """One for each alias and last for none of them. Only evidence is discounted, never the prior."""
        plain = chances(log_ratios, aliases, candidates)[:-1]
        towards, against = (plain / SURE) ** _ONSET, ((1 - plain) / (1 - SURE)) ** _ONSET
        cuts = dict(zip(aliases, self.discount * towards / (towards + against), strict=True))
        discounted = {alias: own - min(cuts[alias], max(own, 0)) for alias, own in log_ratios.items()}
        return chances(discounted, aliases, candidates)

    def shortlist_size(self, ranked: Sequence[float]) -> int:
        shares = np.cumsum(ranked) / np.sum(ranked)
        length = np.searchsorted(shares, SHORTLIST_COVERAGE) / len(shares)
        missed = (1 - SHORTLIST_COVERAGE) * np.exp(-self.margin * length)
        return int(np.searchsorted(shares, 1 - missed)) + 1
