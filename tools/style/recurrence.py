"""How each feature behaves among the training writers, and classes of features that behave alike."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.metrics import pairwise_distances_argmin

from textkit.style.features.counts import BLOCK_HAN, runs
from textkit.style.features.views import Floats, Ints, View, locate, views_of
from textkit.style.results import Track
from textkit.style.scoring.sparse import CLASSES
from tools.style.corpus import FORUM, Stretch, Work, Writer, count

Rates = tuple[Ints, Floats]
TRAITS = 9
_CLUSTERED = 12_000


@dataclass(frozen=True, eq=False)
class Usage:
    """One writer's damped counts for each block: in each of their works, and in their chat."""

    circle: str
    keys: Ints
    works: list[Rates]
    chat: Rates | None

    @classmethod
    def of(cls, writer: Writer, track: Track) -> "Usage":
        block = BLOCK_HAN[track]

        def rates(works: Sequence[Work]) -> Rates:
            counts = count([Stretch(work, 0, work.han) for work in works], track)
            return counts.keys.astype(np.int32), counts.in_posts * np.float32(block / counts.han)

        works = [rates(group) for group in grouped(writer.works, block)]
        chat = rates([writer.chat]) if writer.chat and writer.chat.han >= block else None
        keys = runs(np.sort(np.concatenate([own[0] for own in (*works, chat) if own])))[0]
        return cls(writer.circle, keys.astype(np.int32), works, chat)


def grouped(works: Sequence[Work], block: int) -> list[list[Work]]:
    """Poems shorter than a block are joined."""
    groups: list[list[Work]] = [[]]
    for work in works:
        if sum(each.han for each in groups[-1]) >= 0.75 * block:
            groups.append([])
        groups[-1].append(work)
    return groups


@dataclass(frozen=True, eq=False)
class Traits:
    """A row of `TRAITS` numbers for each of the sorted `keys`, and its mean count in a block."""

    keys: Ints
    table: Floats
    rates: Floats

    @property
    def steadiness(self) -> Floats:
        """How well each feature recurs in a writer: on the forum, in literature, and in chat."""
        return np.asarray(np.maximum(self.table[:, 3:6].mean(axis=1), 0.05))


def traits_of(usages: Sequence[Usage], fewest_users: int) -> Traits:
    keys, users = runs(np.sort(np.concatenate([usage.keys for usage in usages])))
    keys = keys[users >= fewest_users].astype(np.int32)
    circles = defaultdict(list)
    for usage in usages:
        circles[usage.circle].append(usage)
    # For forum members and for the others: sums over writers, and how many writers each sum is over.
    sums, writers = np.zeros((2, 7, len(keys)), np.float32), np.full((2, 7, 1), 1e-3, np.float32)
    for circle, own in circles.items():
        more, among = _circle_sums(own, keys)
        sums[int(circle != FORUM)] += more
        writers[int(circle != FORUM)] += among
    mean, square, again, chance, chat, across, across_chance = (sums / writers).transpose(1, 0, 2)
    floor = np.float32(0.3 / len(usages) ** 0.5) * 0.05
    rate = (mean * np.sqrt(writers[:, 0])).sum(axis=0) / np.sqrt(writers[:, 0]).sum()
    variance = np.maximum(square - mean**2, 0)
    steady = (again - chance) / (variance + 3 / writers[:, 2])
    in_chat = (across[0] - across_chance[0]) / (variance[0] + 3 / writers[0, 5])
    total = sums.sum(axis=0)
    has_both = float(writers[:, 0].min() >= 1)
    columns = [
        np.log(rate + floor) / 1.5,
        has_both * np.log((mean[1] + 10 * floor) / (mean[0] + 10 * floor)),
        has_both * np.log((chat[0] + 4 * floor) / (mean[0] + 4 * floor)),
        np.arcsinh(steady[0] / 0.03),
        np.arcsinh(steady[1] / 0.05) * 0.7,
        np.arcsinh(in_chat / 0.02),
        np.log((total[2] + 0.3) / (total[3] + 0.3)),
        np.log((total[5] + 0.15) / (total[6] + 0.15)),
        np.log((variance * writers[:, 0]).sum(axis=0) + 1) * 2 - np.log(total[0] + 2) * 2,
    ]
    return Traits(keys, np.stack(columns, axis=1).astype(np.float32), rate)


def _circle_sums(usages: Sequence[Usage], keys: Ints) -> tuple[Floats, Floats]:
    """Chance is taken within the circle, or whatever marks a genre would seem to mark a writer."""
    sums, writers = np.zeros((8, len(keys)), np.float32), np.zeros((7, 1), np.float32)
    mean, square, again, chance, chat, across, across_chance, own_square = sums
    for usage in usages:
        first, second = np.zeros((2, len(usage.keys)), np.float32)
        for own, rates in usage.works:
            places = np.searchsorted(usage.keys, own)
            first[places] += rates
            second[places] += rates**2
        (found, rows), works = locate(usage.keys, keys), len(usage.works)
        first, second = first[found], second[found]
        mean[rows] += first / works
        square[rows] += second / works
        own_square[rows] += (first / works) ** 2
        writers[:2] += 1
        if works > 1:
            again[rows] += (first**2 - second) / (works * (works - 1))
            writers[2:4] += 1
        if usage.chat:
            talk = np.zeros(len(usage.keys), np.float32)
            talk[np.searchsorted(usage.keys, usage.chat[0])] = usage.chat[1]
            chat[rows] += talk[found]
            across[rows] += talk[found] * first / works
            writers[4:] += 1
    others = max(len(usages) - 1, 1)
    chance[:] = (mean**2 - own_square).clip(0) / (len(usages) * others) * writers[2]
    across_chance[:] = (mean * chat - across).clip(0) / others
    return sums[:7], writers


def class_centres(tables: Sequence[Traits], seed: int) -> Floats:
    """By view and class. Frequent features weigh more in a score, so they get finer classes."""
    rng = np.random.default_rng(seed)
    views = np.concatenate([views_of(each.keys) for each in tables])
    rows, rates = np.concatenate([t.table for t in tables]), np.concatenate([t.rates for t in tables])
    centres = np.zeros((len(View) + 1, CLASSES, TRAITS), np.float32)
    for view in np.unique(views):
        own = np.flatnonzero(views == view)
        # The largest of these keys are a sample in proportion to the rates.
        keyed = np.log(rng.random(len(own))) / (rates[own] + 1e-9)
        sample = np.unique(rows[own[np.argsort(-keyed)[:_CLUSTERED]]], axis=0)
        if len(sample) >= CLASSES:
            sample = (
                KMeans(CLASSES - 1, init="random", max_iter=12, n_init=1, random_state=seed)
                .fit(sample)
                .cluster_centers_
            )
        centres[view, 1:] = np.resize(sample, (CLASSES - 1, TRAITS))
    return centres


def classes_of(traits: Traits, centres: Floats) -> NDArray[np.uint8]:
    views, classes = views_of(traits.keys), np.zeros(len(traits.keys), np.uint8)
    for view in np.unique(views):
        own = views == view
        classes[own] = 1 + pairwise_distances_argmin(traits.table[own], centres[view, 1:])
    return classes
