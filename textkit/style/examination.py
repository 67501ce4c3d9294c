"""One hand's posts, weighed against the players."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from textkit.style.evidence.explainer import Explainer
from textkit.style.features.sample import Sample
from textkit.style.features.views import Level
from textkit.style.profiles import GenreProfiles
from textkit.style.scoring.odds import Doubles


@dataclass(frozen=True)
class Omissions:
    """`shared` counts the Han characters also in each player's known text; `archived`, in a regular's."""

    quotes: int
    names: int
    shared: Counter[str]
    archived: int = 0


@dataclass(frozen=True, eq=False)
class Examination:
    """`post` is None, and there are no `log_ratios`, when nothing was left to judge by.

    `log_ratios` says how much likelier the post is from each player than from a stranger. `texts` has
    what was left of each post, with its cuts marked, and `explainer` finds the evidence in them.
    """

    profiles: GenreProfiles
    post: Sample | None
    level: Level
    removed: Omissions
    log_ratios: dict[str, float]
    texts: list[str]
    explainer: Explainer

    def chances(self, aliases: Sequence[str], candidates: Collection[str]) -> Doubles:
        """As they are stated: one for each alias, and last for none of them."""
        caution = self.profiles.caution.for_post(self.post.han if self.post else 0)
        return caution.chances(self.log_ratios, aliases, candidates)
