"""Mock stories by reviewers.

A player checks in with a remark and kills with a story, but no training writer left both. Games among them
alone teach that a rival in the post's register is the writer. So a review is "retold": its features are
thinned out or topped up from other people's stories until each is as frequent as in a story.
"""

import random
from collections.abc import Sequence

import numpy as np

from textkit.style.features.counts import runs
from textkit.style.features.views import Floats, Ints, locate
from tools.style.corpus import Stretch, Work

# Occurrences added to both sides of a ratio, so that a rare feature belongs to neither register.
_SMOOTHING = 3
# Features within so many Han characters stay or go together, as those of one phrase do.
_PHRASE_HAN = 4
_BORROWED_HAN = 300


class Reteller:
    def __init__(self, reviews: Sequence[Work], stories: Sequence[Work], rng: random.Random) -> None:
        self._stories, self._rng = [work for work in stories if work.han > _BORROWED_HAN], rng
        tallies = [runs(np.sort(np.concatenate([w.keys for w in works]))) for works in (reviews, stories)]
        self._keys = runs(np.sort(np.concatenate([keys for keys, _ in tallies])))[0]
        counts = np.zeros((2, len(self._keys)), np.float32)
        for row, (keys, times) in zip(counts, tallies, strict=True):
            row[np.searchsorted(self._keys, keys)] = times
        counts[0] *= sum(work.han for work in stories) / sum(work.han for work in reviews)
        self._ratios = (counts[1] + _SMOOTHING) / (counts[0] + _SMOOTHING)

    def __call__(self, review: Stretch, side: int) -> Stretch:
        """Sides 0 and 1 borrow from different stories, or a post could share a passage with a rival."""
        rng, han = self._rng, review.han
        # Only a share of what the registers have in common is kept. Beside their own chat, the few real
        # storytellers are as hard to find as reviewers who keep a quarter, so any share may be drawn.
        draws, kept = np.random.default_rng(rng.getrandbits(32)), rng.random()
        keys, places = review.occurrences()
        stay = draws.random(han)[places // _PHRASE_HAN] < kept * np.minimum(self._ratio(keys), 1)
        parts = [places[stay] << 32 | keys[stay]]
        for start in range(0, han, _BORROWED_HAN):
            story, size = rng.choice(self._stories[side::2]), min(_BORROWED_HAN, han - start)
            keys, places = Stretch(story, rng.randrange(story.han - size), size).occurrences()
            come = draws.random(size)[places // _PHRASE_HAN] > kept / np.maximum(self._ratio(keys), 1)
            parts.append(places[come] + start << 32 | keys[come])
        return Stretch(Work.packed(np.concatenate(parts), han, review.text), 0, han)

    def _ratio(self, keys: Ints) -> Floats:
        """How much more frequent each is in stories."""
        order, ratios = np.argsort(keys), np.ones(len(keys), np.float32)
        found, rows = locate(keys[order], self._keys)
        ratios[order[found]] = self._ratios[rows]
        return ratios
