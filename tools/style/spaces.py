"""The spaces into which a text's frequent features are projected."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.linalg import eigh
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize as unit_rows
from sklearn.utils.extmath import randomized_svd
from torch.nn.functional import cross_entropy, normalize

from textkit.style.features.counts import BLOCK_HAN, Counts
from textkit.style.features.views import Floats, Ints, View, keys_of, locate, views_of
from textkit.style.results import Track
from textkit.style.scoring.dense import Space, levelled_rates
from textkit.style.scoring.sparse import FeatureWeights
from tools.style.corpus import FORUM, THEMES, Stretch, Writer, count
from tools.style.games import whole
from tools.style.recurrence import Traits, grouped

_PIECE_HAN: dict[Track, int] = {"prose": 800, "free_verse": 300, "classical": 112}
_CHAT_HAN, _CHAT = 1200, -1
# Storytellers and essayists are few beside the forum's reviewers, and the game's posts are stories.
_LITERARY_WEIGHT = 3


@dataclass(frozen=True, eq=False)
class Pieces:
    """Post-sized pieces of text. For each: its writer, its work or `_CHAT`, its circle and its weight."""

    track: Track
    counts: list[Counts]
    writers: Ints
    works: Ints
    circles: Ints
    weights: Floats

    @classmethod
    def of(cls, writers: Sequence[Writer], track: Track) -> "Pieces":
        size, found = _PIECE_HAN[track], []
        for number, writer in enumerate(writers):
            for work, group in enumerate(grouped(writer.works, BLOCK_HAN[track])):
                parts = max(1, round(group[0].han / size))
                step = group[0].han // parts
                cut = [[Stretch(group[0], n * step, step)] for n in range(parts)]
                found += [(own, number, work) for own in (cut if len(group) == 1 else [[*map(whole, group)]])]
            if (chat := writer.chat) and chat.han > BLOCK_HAN[track]:
                step = chat.han // (parts := max(1, min(3, chat.han // _CHAT_HAN)))
                found += [([Stretch(chat, n * step, step, True)], number, _CHAT) for n in range(parts)]
        stretches, owners, works = zip(*found, strict=True)
        circles = np.array([writers[n].circle for n in owners])
        return cls(
            track,
            [count(own, track) for own in stretches],
            np.array(owners),
            np.array(works),
            np.unique(circles, return_inverse=True)[1],
            np.where(circles == FORUM, 1, _LITERARY_WEIGHT).astype(np.float32),
        )

    def centred(self, keys: Ints, usual: Floats) -> tuple[Floats, Floats]:
        """A row for each piece, less the centre of its register; and those two centres."""
        table = np.zeros((len(self.counts), len(keys)), np.float32)
        for row, text in zip(table, self.counts, strict=True):
            found, columns = locate(keys, text.keys)
            damped = text.in_posts[columns] + text.in_chat[columns]
            row[found] = levelled_rates(damped, text.han / BLOCK_HAN[self.track], usual[found])
        chat = self.works == _CHAT
        centres = np.array(
            [(own * self.weights) @ table / max(own @ self.weights, 1) for own in (~chat, chat)]
        )
        return table - centres[chat.astype(int)], centres


def _means(table: Floats, groups: Ints) -> Floats:
    members = csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))))
    return np.asarray(members @ table / np.bincount(groups).clip(1)[:, None], np.float32)


def _covariance(rows: Floats, weights: NDArray[np.floating], shrinkage: float) -> Floats:
    scaled = (rows * np.sqrt(weights / weights.sum())[:, None]).astype(np.float32)
    full = scaled.T @ scaled
    return np.asarray((1 - shrinkage) * full + shrinkage * np.diag(np.diag(full) + 1e-4), np.float32)


def discriminant_space(pieces: Pieces, traits: Traits, features: int, axes: int, shrinkage: float) -> Space:
    """The axes along which writers differ most, beside how much one writer's pieces do."""
    rows = np.sort(np.argsort(-traits.rates * traits.steadiness**2)[:features])
    keys, usual = traits.keys[rows].astype(np.int64), traits.rates[rows]
    table, centres = pieces.centred(keys, usual)
    groups, writers = 2 * pieces.circles + (pieces.works == _CHAT), pieces.writers
    of_circle, sizes = _means(table, groups)[groups], np.bincount(writers)
    means = _means(table - of_circle, writers)
    # What sets circles apart is genre, which is as much noise as a writer's own moods.
    noise = (table - of_circle - means[writers]) * np.sqrt(sizes / (sizes - 1).clip(1))[writers, None]
    within = _covariance(noise + 0.5 * of_circle, pieces.weights, shrinkage)
    between = _covariance(
        means, _means(pieces.weights[:, None], writers)[:, 0] * sizes.clip(max=4), shrinkage
    )
    spreads, directions = (each[..., -axes:] for each in eigh(between, within))
    return Space(keys, usual, centres, (directions * np.sqrt(spreads / (2 + 2 * spreads))).astype(np.float32))


_BATCH, _DROPPED, _SHARPNESS, _RATE = 160, 0.4, 10, 2e-3
# The plain cosine stands beside the space in training, so that the space learns what that one misses.
_COSINE_WEIGHT = 0.8
_OTHER_CIRCLE_PENALTY = 2.0


def contrastive_space(
    pieces: Pieces, traits: Traits, weights: FeatureWeights, features: int, axes: int, steps: int, seed: int
) -> Space:
    """Trained to find, for a piece, the one by the same writer from another work."""
    rows = np.sort(np.argsort(-traits.rates)[:features])
    keys, usual = traits.keys[rows].astype(np.int64), traits.rates[rows]
    table, centres = pieces.centred(keys, usual)
    scales = np.sqrt(weights.typical(keys, usual))
    scales /= scales.mean()
    inputs, circles = torch.from_numpy(table * scales), torch.from_numpy(pieces.circles)
    owned = [np.flatnonzero(pieces.writers == writer) for writer in np.unique(pieces.writers)]
    owned = [own for own in owned if len(set(pieces.works[own])) > 1]
    odds = np.array([pieces.weights[own].sum(dtype=float) for own in owned])
    rng, size = np.random.default_rng(seed), min(_BATCH, len(owned))
    torch.manual_seed(seed)
    projection = torch.nn.Parameter(0.01 * torch.randn(len(keys), axes))
    optimiser, truth = (
        torch.optim.AdamW([projection], _RATE, weight_decay=0.1, fused=True),
        torch.arange(size),
    )
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = _RATE * (1 - step / steps)
        chosen = [owned[n] for n in rng.choice(len(owned), size, replace=False, p=odds / odds.sum())]
        firsts = [own[rng.integers(len(own))] for own in chosen]
        others = [own[pieces.works[own] != pieces.works[n]] for own, n in zip(chosen, firsts, strict=True)]
        seconds = [own[rng.integers(len(own))] for own in others]
        batch = inputs[firsts + seconds]
        kept = (torch.rand(16, len(keys)) > _DROPPED)[torch.randint(16, (2 * size,))]
        placed, plain = normalize((batch * kept) @ projection), normalize(batch)
        cosines = plain[:size] @ plain[size:].T
        logits = _SHARPNESS * placed[:size] @ placed[size:].T + _COSINE_WEIGHT * cosines / cosines.std()
        logits = logits - _OTHER_CIRCLE_PENALTY * (circles[firsts, None] != circles[seconds])
        optimiser.zero_grad()
        (cross_entropy(logits, truth) + cross_entropy(logits.T, truth)).backward()
        optimiser.step()
    return Space(keys, usual, centres, projection.detach().numpy() * scales[:, None])


def _principal_space(
    pieces: Pieces, keys: Ints, usual: Floats, scales: Floats, axes: int, seed: int
) -> Space:
    table, centres = pieces.centred(keys, usual)
    rows = unit_rows(table * scales) * pieces.weights[:, None]
    directions = randomized_svd(rows, axes, random_state=seed)[2]
    return Space(keys, usual, centres, (directions.T * scales[:, None] / scales.mean()).astype(np.float32))


def background_space(
    pieces: Pieces, traits: Traits, weights: FeatureWeights, features: int, axes: int, seed: int
) -> Space:
    """The ways in which many texts are alike, such as genre and period: a look-alike matches in these."""
    rows = np.sort(np.argsort(-traits.rates)[:features])
    keys, usual = traits.keys[rows].astype(np.int64), traits.rates[rows]
    return _principal_space(pieces, keys, usual, np.sqrt(weights.typical(keys, usual)), axes, seed)


def subject_space(pieces: Pieces, traits: Traits, features: int, axes: int, seed: int) -> Space:
    """Content words that keep company count as alike, so that two texts on one subject need share none."""
    words = np.flatnonzero(views_of(traits.keys) == View.CONTENT_WORD)
    rows = np.sort(words[np.argsort(-traits.rates[words])[:features]])
    keys, usual = traits.keys[rows].astype(np.int64), traits.rates[rows]
    return _principal_space(pieces, keys, usual, np.log1p(1 / usual), axes, seed)


def theme_space(pieces: Pieces, traits: Traits) -> Space:
    """Characters that keep company in old poems count as alike, so that a short poem meets more of a poet."""
    with np.load(THEMES) as stored:
        found, rows = locate(keys_of(View.CHARACTER, stored["codes"]), traits.keys)
        themes = stored["themes"][found].astype(np.float32)
    keys, usual = traits.keys[rows].astype(np.int64), traits.rates[rows]
    table, centres = pieces.centred(keys, usual)
    table = table @ themes
    means = _means(table, pieces.writers)
    within = _covariance(table - means[pieces.writers], pieces.weights, 0)
    spreads, directions = eigh(_covariance(means, np.ones(len(means)), 0.75), within)
    return Space(
        keys, usual, centres, (themes @ directions * np.sqrt(spreads / (1 + spreads))).astype(np.float32)
    )
