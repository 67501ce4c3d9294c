"""One hand's posts, weighed against the players."""

from collections import Counter
from dataclasses import dataclass

from textkit.style.features.sample import Sample
from textkit.style.features.views import Level
from textkit.style.players import Reading, Roster


@dataclass(frozen=True)
class Removed:
    """`shared` counts the Han characters that were also in each player's known text."""

    quotes: int
    names: int
    shared: Counter[str]


@dataclass(frozen=True, eq=False)
class Case:
    """`post` is None, and there are no `readings`, when nothing was left to judge by.

    `log_ratios` says how much likelier the post is from each player than from a stranger.
    """

    roster: Roster
    post: Sample | None
    level: Level
    removed: Removed
    readings: list[Reading]
    log_ratios: dict[str, float]
