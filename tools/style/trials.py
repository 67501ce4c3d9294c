"""Mock games among authors whom the background has not seen."""

import math
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from textkit.style.features.sample import Sample
from textkit.style.features.views import Floats, Ints, Level
from textkit.style.results import Track
from textkit.style.scoring.calibration import KNOWN_RANGE, POST_RANGE, Setting
from textkit.style.scoring.scorers import PlayerScorers, Scorers
from textkit.text.han import han_count, han_offsets, han_only

POST_HAN: dict[Track, int] = {"prose": 800, "free_verse": 300, "classical": 56}
USUAL_KNOWN = (300, 1500, 5000)
# Each author has known text of the usual sizes, of a small size, and of talk where they write dialogue.
KNOWN_KINDS = len(USUAL_KNOWN) + 2
_MOST_POOLED = 4
_PIECE_HAN = 800
DIALOGUE = re.compile("“([^“”]{6,})”")


@dataclass(frozen=True)
class Author:
    genre: str
    works: Sequence[str]


@dataclass(frozen=True)
class Trial:
    """One post's scores against every kind of known text of every author; rows run kind by kind.

    `peers` are the other authors of the writer's genre, who are the hardest to tell from them.
    """

    writer: int
    peers: Ints
    scores: Floats
    setting: Setting

    @property
    def authors(self) -> int:
        return len(self.scores) // KNOWN_KINDS

    def against(self, authors: Ints, kinds: Ints) -> tuple[Floats, Setting]:
        rows, whole = kinds * self.authors + authors, self.setting
        return self.scores[rows], Setting(whole.known_han[rows], whole.post_han, whole.chat_gap[rows])


def stretch(text: str, size: int, rng: random.Random) -> str:
    offsets = [*han_offsets(text), len(text)]
    start = rng.randrange(max(1, len(offsets) - size))
    return text[offsets[start] : offsets[min(start + size, len(offsets) - 1)]]


def gather(works: Sequence[str], size: int, piece: int, rng: random.Random) -> list[str]:
    """Stretches of different works, of `size` Han characters in all if there are so many."""
    pieces = []
    piece = max(piece, math.ceil(size / len(works)))
    for work in rng.sample(list(works), len(works)):
        if size > 0:
            pieces.append(stretch(work, min(piece, size), rng))
            size -= han_count(pieces[-1])
    return pieces


def _log_uniform(low: float, high: float, rng: random.Random) -> int:
    return round(low * math.pow(high / low, rng.random()))


def _known_texts(works: Sequence[str], track: Track, rng: random.Random) -> Iterator[list[str]]:
    for size in USUAL_KNOWN:
        yield gather(works, _log_uniform(size / 1.4, size * 1.4, rng), _PIECE_HAN, rng)
    yield gather(works, _log_uniform(KNOWN_RANGE[0], USUAL_KNOWN[0], rng), _PIECE_HAN, rng)
    talk = "\n".join(line for work in works for line in DIALOGUE.findall(work))
    size = _log_uniform(USUAL_KNOWN[0], USUAL_KNOWN[1], rng)
    chatty = track == "prose" and han_count(talk) >= USUAL_KNOWN[0] / 2
    yield gather([talk] if chatty else works, size, _PIECE_HAN, rng)


def _set_apart(
    works: Sequence[str], size: int, usual: int, rng: random.Random
) -> tuple[list[str], list[str]]:
    """Works enough for posts of `size`, and at least two others."""
    order = rng.sample(list(works), len(works))
    supply = np.cumsum([min(han_count(work), usual) for work in order])
    taken = max(1, min(int(np.searchsorted(supply, size)) + 1, len(order) - 2))
    return order[:taken], order[taken:]


def play_round(
    authors: Sequence[Author], track: Track, models: Sequence[Scorers], rng: random.Random
) -> dict[Level, list[Trial]]:
    """Each author writes a post of the usual size, a shorter one, and another that may pool several."""
    usual = POST_HAN[track]
    posts: list[tuple[int, list[str]]] = []
    known = []
    for writer, author in enumerate(authors):
        sizes = [usual, _log_uniform(POST_RANGE[0], usual, rng)]
        sizes.append(rng.choice([usual, _log_uniform(usual, _MOST_POOLED * usual, rng)]))
        spent, rest = _set_apart(author.works, max(sizes), usual, rng)
        posts += [(writer, gather(spent, size, usual, rng)) for size in sizes]
        known.append([Sample.of(texts, track) for texts in _known_texts(rest, track, rng)])
    writers = [samples[kind] for kind in range(KNOWN_KINDS) for samples in known]
    marked = [(writer, Sample.of(texts, track)) for writer, texts in posts]
    bare = [(writer, Sample.of([han_only("".join(texts))], track)) for writer, texts in posts]

    genres = np.array([author.genre for author in authors])
    peers = [np.setdiff1d(np.flatnonzero(genres == genre), number) for number, genre in enumerate(genres)]
    trials = {}
    for scorers in models:
        panel = PlayerScorers(scorers, writers)
        samples = bare if scorers.level == Level.WORDS else marked
        trials[scorers.level] = [
            Trial(w, peers[w], panel.scores(post), panel.setting(post)) for w, post in samples
        ]
    return trials
