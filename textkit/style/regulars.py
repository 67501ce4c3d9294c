"""People of earlier games, who may be playing this one under new aliases. Their names stay in here."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from textkit.style.features.sample import Sample
from textkit.style.features.views import Level
from textkit.style.profiles import GenreProfiles, Writers
from textkit.style.results import Track
from textkit.style.scoring.matching import likeness_terms, matches
from textkit.style.scoring.models import load_model
from textkit.style.scoring.odds import Doubles

MOST_REGULARS, MOST_REGULAR_HAN = 200, 8000


def _as_posts(these: GenreProfiles, among: GenreProfiles) -> Doubles:
    return np.array([among.log_ratios(player.sample, Level.MARKS) for player in these.players])


def _reach(writers: Writers) -> Counter[Track]:
    """How many of them have written in each genre."""
    return Counter(
        track for own in writers.known.values() for track in dict.fromkeys(t.tracks[0] for t in own)
    )


class Regulars:
    """`aliases` are all of this game's, and `players` those of them with usable text."""

    def __init__(
        self, aliases: Sequence[str], players: Writers, archive: Writers, hunches: Mapping[str, str]
    ) -> None:
        self._players, self._archive = players, archive
        # Of a player with no text nothing is known but a hunch.
        hunches = {alias: name for alias, name in hunches.items() if name in archive.known}
        self._aliases = [*players.known, *(a for a in aliases if a in hunches and a not in players.known)]
        self._hunches = [(self._aliases.index(a), list(archive.known).index(n)) for a, n in hunches.items()]

    @cached_property
    def _chances(self) -> Doubles:
        """Matched in the genre that both sides have most of, whatever a post is in."""
        here, there = _reach(self._players), _reach(self._archive)
        track = max(here, key=lambda each: here[each] * there[each])
        players, archive = self._players.profiles(track), self._archive.profiles(track)
        han = np.array([player.sample.han for player in players.players], float)
        terms = likeness_terms(_as_posts(players, archive), _as_posts(archive, players).T, han)
        likeness = np.zeros((len(self._aliases), len(archive.players)))
        likeness[: len(han)] = terms @ load_model(track).matching.likeness
        return matches(likeness, self._hunches)

    def log_ratios(self, own: Doubles, post: Sample, level: Level, track: Track) -> dict[str, float]:
        """`own` are the players' log-ratios by their texts in this game."""
        theirs = self._archive.profiles(track).log_ratios(post, level)
        own = np.pad(own, (0, len(self._aliases) - len(own)))
        pooled = load_model(track).matching.log_ratios(self._chances, own, theirs)
        return dict(zip(self._aliases, pooled.tolist(), strict=True))
