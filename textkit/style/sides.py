"""A post and one suspect side by side, with the other players as the crowd."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from textkit.style.examples import example
from textkit.style.results import Clue, Pattern
from textkit.style.sample import Sample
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

    def count(self, in_post: int, in_known: Sequence[int], among_strangers: float = 0.0) -> Count:
        """`in_known` has a count for each player. A lone suspect has only strangers for a crowd."""
        own = in_known[self.who]
        rate = (sum(in_known) - own) / self._crowd_han if self._crowd_han else among_strangers
        return Count(in_post, own, len(in_known) - in_known.count(0) - bool(own), 1000 * rate)

    @cached_property
    def _crowd_han(self) -> int:
        return sum(sample.han for sample in self.players) - self.suspect.han

    def pattern(self, count: Count, weight: float) -> Pattern | None:
        """What the counts show, or None if a reader could not see the weight in them.

        A weight may come through correlated features, or from a difference no larger than chance.
        """
        ours = _surprise(count.post, self.post.han, count.usual_rate)
        theirs = _surprise(count.known, self.suspect.han, count.usual_rate)
        if min(abs(ours), abs(theirs)) < _NOTABLE or (ours * theirs > 0) != (weight > 0):
            return None
        if weight < 0:
            # Any post has words that a suspect happens not to have used.
            pattern: Pattern = "post_more" if ours > 0 else "known_more"
            return pattern if (count.post if ours > 0 else count.known) > 1 else None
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
            _places=tuple(in_post),
            _known_places=tuple(in_known),
        )

    def illustrated(self, clue: Clue) -> Clue:
        """Kept apart from `clue`, since most clues are never shown."""
        ours, theirs = example(self.post.typed, clue._places), example(self.suspect.typed, clue._known_places)
        return replace(clue, post_example=ours, known_example=theirs)


def _surprise(count: int, han: int, usual_rate: float) -> float:
    expected = usual_rate * han / 1000
    return (count - expected) / math.sqrt(expected + 0.5)
