"""Fitting the axes along which prose is a story, chat, or written for print."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import Ridge

from textkit.style.features.counts import BLOCK_HAN
from textkit.style.features.views import Level, visible
from textkit.style.results import Track
from textkit.style.scoring.registers import AXES, Registers
from tools.style.corpus import FORUM, STORIES, Stretch, Writer, count
from tools.style.games import whole
from tools.style.recurrence import Traits

_REGISTER_FEATURES, _REGISTER_RIDGE = 600, 0.3
# Where these lie on each axis: reviews, stories online, stories in print, other literature, chat.
_REGISTERS = np.array([[0, 0, 0], [1, 0, 0], [1, 0, 1], [np.nan, 0, 1], [0, 1, 0]])


def register_axes(writers: Sequence[Writer], traits: Traits, track: Track) -> Registers:
    """A ridge regression on frequent features, of those that hidden punctuation leaves."""
    kinds: list[list[Stretch]] = [[] for _ in _REGISTERS]
    for writer in writers:
        kind = (FORUM, *STORIES).index(writer.circle) if writer.circle in (FORUM, *STORIES) else 3
        kinds[kind] += map(whole, writer.works[: 1 if writer.circle == FORUM else None])
        kinds[-1] += [whole(writer.chat)] if writer.chat else []
    if not all(kinds):
        return Registers(np.zeros(0, np.int64), np.zeros((1, AXES), np.float32))
    rows = np.sort(np.argsort(-traits.rates[: visible(traits.keys, Level.WORDS)])[:_REGISTER_FEATURES])
    blank, size = Registers(traits.keys[rows].astype(np.int64), np.zeros(0, np.float32)), BLOCK_HAN[track]
    pieces = [
        (blank.rates(count([each._replace(start=start, han=size)], track)), kind)
        for kind, own in enumerate(kinds)
        for each in own
        for start in range(0, min(each.han, 4 * size) - size + 1, size)
    ]
    table, labels = map(np.array, zip(*pieces, strict=True))
    spreads = table.std(axis=0) + 1e-6
    axes = []
    for targets in _REGISTERS[labels].T:
        weights = ~np.isnan(targets) / np.bincount(labels)[labels]
        ridge = Ridge(_REGISTER_RIDGE * weights.sum()).fit(table / spreads, np.nan_to_num(targets), weights)
        axes.append(np.append(ridge.coef_ / spreads, ridge.intercept_))
    return Registers(blank.keys, np.array(axes, np.float32).T)
