"""The known texts of a group of writers as one genre's model sees them."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from textkit.style.features.counts import is_chat
from textkit.style.features.genre import level_of, tracks_of
from textkit.style.features.sample import Sample
from textkit.style.features.views import Level
from textkit.style.results import Track
from textkit.style.scoring.caution import Caution
from textkit.style.scoring.fusion import KNOWN_RANGE
from textkit.style.scoring.models import load_model
from textkit.style.scoring.odds import Doubles, log_mean_exp
from textkit.style.scoring.panel import Panel
from textkit.text.han import han_count

FEWEST_KNOWN_HAN, MOST_KNOWN_HAN = KNOWN_RANGE[0], 20_000
# With this much in the post's genre, or a quarter of all they wrote, a player's other genres are left out.
_ENOUGH_IN_GENRE = 200
_GENRE_SHARE = 0.25
# No training author wrote in two genres, so this is set and not fitted.
_TRUST_ACROSS_GENRES = 0.35
# One phrase shared by two scraps of prose looks like a great deal, so a log-ratio is bounded by their size.
_HAN_FOR_A_NAT = 30


class KnownText(NamedTuple):
    text: str
    han: int
    tracks: list[Track]


def usable(texts: Mapping[str, Iterable[str]]) -> dict[str, list[KnownText]]:
    """Of those writers who have enough."""
    sized = {
        name: [KnownText(text, han, tracks_of(text)) for text in own if (han := han_count(text))]
        for name, own in texts.items()
    }
    return {name: own for name, own in sized.items() if sum(text.han for text in own) >= FEWEST_KNOWN_HAN}


@dataclass(frozen=True, eq=False)
class Profile:
    alias: str
    sample: Sample
    level: Level
    in_genre: bool


def _within(texts: Iterable[KnownText], room: int) -> list[str]:
    chosen = []
    for text in texts:
        if room > 0:
            chosen.append(
                text.text if text.han <= room else text.text[: len(text.text) * room // text.han + 1]
            )
            room -= text.han
    return chosen


def _profile(alias: str, texts: Sequence[KnownText], track: Track, room: int) -> Profile:
    suited = [text for text in texts if track in text.tracks]
    enough = min(_ENOUGH_IN_GENRE, _GENRE_SHARE * sum(text.han for text in texts))
    in_genre = sum(text.han for text in suited) >= max(enough, FEWEST_KNOWN_HAN)
    # Posts tell more than chat, so they are the last to be left out.
    chosen = _within(sorted(suited if in_genre else texts, key=lambda text: is_chat(text.han, track)), room)
    return Profile(alias, Sample.of(chosen, track), level_of(chosen, track), in_genre)


class GenreProfiles:
    def __init__(
        self, known: Mapping[str, Sequence[KnownText]], track: Track, room: int = MOST_KNOWN_HAN
    ) -> None:
        self.track = track
        self.players = [_profile(alias, texts, track, room) for alias, texts in known.items()]
        self._panels: dict[Level, Panel] = {}
        self._building = threading.Lock()

    @cached_property
    def caution(self) -> Caution:
        model = load_model(self.track)
        return model.cautions[model.scorers.registers.on_forum([player.sample for player in self.players])]

    def log_ratios(self, post: Sample, level: Level) -> Doubles:
        """Each player is read at the level that both their text and the post allow."""
        levels = [min(level, player.level) for player in self.players]
        readings = {each: self._read(post, each) for each in set(levels)}
        ratios = np.array([readings[each][n] for n, each in enumerate(levels)])
        if self.track == "prose":
            most = np.minimum([player.sample.han for player in self.players], post.han) / _HAN_FOR_A_NAT
            ratios = most * np.tanh(ratios / most)
        strangers = np.array([not player.in_genre for player in self.players])
        if strangers.any():
            ratios[strangers] *= _TRUST_ACROSS_GENRES
            # Any post looks unlike text of another genre, which clears nobody.
            ratios[strangers] -= min(log_mean_exp(ratios[strangers]), 0)
        return ratios

    def _read(self, post: Sample, level: Level) -> Doubles:
        model = load_model(self.track)
        with self._building:
            if level not in self._panels:
                self._panels[level] = Panel(model.scorers, [player.sample for player in self.players], level)
        return model.fusion.log_ratios(self._panels[level].read(post))


class Writers:
    """A group of writers with usable text. Each genre's profiles are built when first asked for."""

    def __init__(self, known: Mapping[str, Sequence[KnownText]], room: int = MOST_KNOWN_HAN) -> None:
        self.known, self._room = known, room
        self._profiles: dict[Track, GenreProfiles] = {}
        self._building = threading.Lock()

    def profiles(self, track: Track) -> GenreProfiles:
        with self._building:
            if track not in self._profiles:
                self._profiles[track] = GenreProfiles(self.known, track, self._room)
            return self._profiles[track]
