"""The players' known texts as one genre's model sees them."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from textkit.style.features.genre import level_of
from textkit.style.features.sample import Sample
from textkit.style.features.views import Floats, Level
from textkit.style.results import Track
from textkit.style.scoring.calibration import KNOWN_RANGE, Fusion, log_mean_exp
from textkit.style.scoring.models import load_model
from textkit.style.scoring.scorers import PlayerScorers

MOST_KNOWN_HAN = 20_000
# With this much in the post's genre, or a quarter of all they wrote, a player's other genres are left out.
_ENOUGH_IN_GENRE = 200
_GENRE_SHARE = 0.25
# No training author wrote in two genres, so this is set and not fitted.
_TRUST_ACROSS_GENRES = 0.35


class KnownText(NamedTuple):
    text: str
    han: int
    tracks: list[Track]


@dataclass(frozen=True, eq=False)
class Profile:
    alias: str
    sample: Sample
    level: Level
    in_genre: bool


@dataclass(frozen=True, eq=False)
class LevelScores:
    """One post against every player at one level."""

    panel: PlayerScorers
    fusion: Fusion
    merits: Floats
    log_ratios: Floats


def _player(alias: str, texts: Sequence[KnownText], track: Track) -> Profile:
    suited = [text for text in texts if track in text.tracks]
    enough = min(_ENOUGH_IN_GENRE, _GENRE_SHARE * sum(text.han for text in texts))
    in_genre = sum(text.han for text in suited) >= max(enough, KNOWN_RANGE[0])
    chosen, room = [], MOST_KNOWN_HAN
    for text in suited if in_genre else texts:
        if room > 0:
            chosen.append(
                text.text if text.han <= room else text.text[: len(text.text) * room // text.han + 1]
            )
            room -= text.han
    return Profile(alias, Sample.of(chosen, track), level_of(chosen, track), in_genre)


class GenreProfiles:
    def __init__(self, known: Mapping[str, Sequence[KnownText]], track: Track) -> None:
        self.track = track
        self.players = [_player(alias, texts, track) for alias, texts in known.items()]
        self.trust = np.array([1 if p.in_genre else _TRUST_ACROSS_GENRES for p in self.players], np.float32)
        self._panels: dict[Level, PlayerScorers] = {}
        self._building = threading.Lock()

    def read(self, post: Sample, level: Level) -> list[LevelScores]:
        """For each player, the reading at the level that both their text and the post allow."""
        levels = [min(level, player.level) for player in self.players]
        readings = {each: self._reading(post, each) for each in set(levels)}
        return [readings[each] for each in levels]

    def log_ratios(self, readings: Sequence[LevelScores]) -> Floats:
        ratios = np.array([reading.log_ratios[n] for n, reading in enumerate(readings)]) * self.trust
        strangers = self.trust < 1
        if strangers.any():
            # Any post looks unlike text of another genre, which clears nobody.
            ratios[strangers] -= min(log_mean_exp(ratios[strangers]), 0)
        return np.asarray(ratios, np.float32)

    def _reading(self, post: Sample, level: Level) -> LevelScores:
        scorers, fusion = load_model(self.track, level)
        with self._building:
            if level not in self._panels:
                self._panels[level] = PlayerScorers(scorers, [player.sample for player in self.players])
        panel = self._panels[level]
        scores, setting = panel.scores(post), panel.setting(post)
        merits = fusion.merits(scores, setting) + panel.forms(post).sum(axis=1)
        return LevelScores(panel, fusion, merits, fusion.log_ratios(merits, scores, setting))
