"""Counting a background from authors' works."""

import random
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from textkit.style.features.choices import FORMS, WORDING
from textkit.style.features.rows import Rows
from textkit.style.features.sample import BLOCK_HAN, Sample
from textkit.style.features.views import Floats, Ints
from textkit.style.results import Track
from textkit.style.scoring.background import Background, Recipe, overlaps_of, plain_weights, unit_blocks
from textkit.text.han import han_count

FEWEST_USERS = 3
MOST_BLOCKS = 1500
_STEADINESS_POWER = 0.5
_STEADINESS_PRIOR = 10


def count_works(works: Sequence[str], track: Track) -> list[Sample]:
    """Poems shorter than a block are joined, so that every block is of about the same size."""
    groups: list[list[str]] = [[]]
    for work in works:
        if sum(map(han_count, groups[-1])) >= 0.75 * BLOCK_HAN[track]:
            groups.append([])
        groups[-1].append(work)
    return [Sample.of(group, track) for group in groups]


def _even_share(authors: Sequence[Sequence[Sample]], rng: random.Random) -> list[tuple[int, Sample]]:
    """A work from each author in turn, while there is room."""
    queues = [rng.sample(list(works), len(works)) for works in authors]
    turns = sorted((turn, n) for n, queue in enumerate(queues) for turn in range(len(queue)))
    chosen = [(number, queues[number][turn]) for turn, number in turns]
    blocks = np.cumsum([len(sample.block_han) for _, sample in chosen])
    return sorted(chosen[: np.searchsorted(blocks, MOST_BLOCKS, side="right")], key=lambda pair: pair[0])


def _steadiness(rates: "csr_array[np.float32]", authors: Ints, han: Floats) -> Floats:
    """For each feature, its variance over all works against its variance within an author's."""
    works = len(authors)
    by_author = csr_array((np.ones(works, np.float32), (authors, np.arange(works))))
    sums = by_author @ rates
    squares: Floats = rates.power(2).sum(axis=0)
    within = (squares - (1 / np.bincount(authors)) @ sums.power(2)) / (works - sums.shape[0])
    total = (squares - rates.sum(axis=0) ** 2 / works) / (works - 1)
    prior = _STEADINESS_PRIOR / han.sum()
    return np.asarray(((total + prior) / (within + prior)) ** _STEADINESS_POWER, np.float32)


def build_background(authors: Sequence[Sequence[Sample]], recipe: Recipe, rng: random.Random) -> Background:
    chosen = _even_share(authors, rng)
    owners, works = np.array([number for number, _ in chosen]), [sample for _, sample in chosen]
    keys, columns = np.unique(np.concatenate([work.keys for work in works]), return_inverse=True)
    sizes = [len(work.keys) for work in works]
    han = np.array([work.han for work in works], np.float32)
    work_of = np.repeat(np.arange(len(works)), sizes)
    rates = csr_array((np.sqrt(np.concatenate([w.counts for w in works]) / han[work_of]), (work_of, columns)))
    users = np.diff(csr_array((np.ones(len(columns)), (columns, owners[work_of]))).indptr)
    kept = np.flatnonzero(users >= FEWEST_USERS)

    block_sizes = np.concatenate([np.diff(work.blocks.indptr) for work in works])
    offsets = np.cumsum([0, *sizes[:-1]])
    rows = np.concatenate(
        [columns[at + work.blocks.indices] for at, work in zip(offsets, works, strict=True)]
    )
    blocks = np.repeat(np.arange(len(block_sizes)), block_sizes)
    cells = (rows.astype(np.int32), blocks.astype(np.int32))
    counts = Rows.of(
        np.concatenate([work.blocks.data for work in works]), *cells, (len(keys), len(block_sizes))
    )

    weights = plain_weights(recipe, keys, users, len(authors)) * _steadiness(rates, owners, han)
    return Background(
        keys=keys[kept],
        weights=weights[kept],
        counts=counts[kept],
        overlaps=overlaps_of(unit_blocks(counts[kept], weights[kept])),
        block_han=np.concatenate([work.block_han for work in works]),
        block_author=np.repeat(owners, [len(work.block_han) for work in works]),
        wording=WORDING.crowd(np.stack([np.sum([w.wording for w in own], axis=0) for own in authors])),
        forms=FORMS.crowd(np.stack([np.sum([w.forms for w in own], axis=0) for own in authors])),
    )
