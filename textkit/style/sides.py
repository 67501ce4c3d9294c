"""A post and one suspect side by side, with the other players as the crowd."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from textkit.style.examples import example
from textkit.style.results import Clue, Pattern
from textkit.style.sample import Sample
from textkit.style.views import Floats
from textkit.text.spans import Span

# In standard deviations of a count. Both texts must stand out from the crowd by this much.
_NOTABLE = 0.8
# To go without a habit tells less than to have one.
_NOTABLY_SELDOM = 1.5
_FEW = 0.35


class Count(NamedTuple):
    """`others` are how many of the other players have the habit; `usual_rate` is in 1,000 Han characters."""

    post: int
    known: int
    others: int
    usual_rate: float


@dataclass(frozen=True)
class Sides:
    post: Sample
    players: Sequence[Sample]
    who: int

    @property
    def suspect(self) -> Sample:
        return self.players[self.who]

    def count(self, in_post: float, in_known: Floats | Sequence[int], among_strangers: float = 0.0) -> Count:
        """`in_known` has a count for each player. A lone suspect has only strangers for a crowd."""
        own = int(in_known[self.who])
        crowd_han = sum(sample.han for sample in self.players) - self.suspect.han
        rate = (float(np.sum(in_known)) - own) / crowd_han if crowd_han else among_strangers
        return Count(int(in_post), own, int(np.count_nonzero(in_known)) - bool(own), 1000 * rate)

    def pattern(self, count: Count, weight: float) -> Pattern | None:
        """What the counts show, or None if a reader could not see the weight in them.

        A weight may come through correlated features, or from a difference no larger than chance.
        """
        ours = _surprise(count.post, self.post.han, count.usual_rate)
        theirs = _surprise(count.known, self.suspect.han, count.usual_rate)
        if min(abs(ours), abs(theirs)) < _NOTABLE or (ours * theirs > 0) != (weight > 0):
            return None
        if weight < 0:
            return "post_more" if ours > 0 else "known_more"
        if ours < 0:
            return "both_seldom" if max(ours, theirs) <= -_NOTABLY_SELDOM else None
        return "shared" if count.others <= _FEW * (len(self.players) - 1) else "both_often"

    def clue(
        self,
        name: tuple[str, str],
        weight: float,
        pattern: Pattern,
        count: Count,
        places: tuple[Sequence[Span], Sequence[Span]],
    ) -> Clue:
        """`name` is the kind and label; `places` are all of the post's and some of the suspect's."""
        in_post, in_known = places
        return Clue(
            *name,
            weight=weight,
            pattern=pattern,
            post_count=count.post,
            known_count=count.known,
            post_rate=1000 * count.post / self.post.han,
            known_rate=1000 * count.known / self.suspect.han,
            others=count.others,
            compared=len(self.players) - 1,
            usual_rate=count.usual_rate,
            post_example=example(self.post.typed, in_post),
            known_example=example(self.suspect.typed, in_known),
            _places=tuple(in_post),
        )


def _surprise(count: int, han: int, usual_rate: float) -> float:
    expected = usual_rate * han / 1000
    return (count - expected) / math.sqrt(expected + 0.5)
