"""Likeness over every feature, each weighted by its class and by how many of the line-up use it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from textkit.style.features.counts import Counts, runs
from textkit.style.features.views import Floats, Ints, Level, View, locate, views_of, visible
from textkit.style.scoring.odds import Doubles

# Each head has weights of its own. They compare a post with all of a player's text, their posts, their chat.
HEAD_REGISTERS = (0, 1, 2)
HEAD_POWERS = np.array([0.6, 0.6, 0.6], np.float32)
HEADS = len(HEAD_REGISTERS)
RIDGE = 0.15
# The features of a view fall into this many classes; class 0 is for those that few training writers use.
CLASSES = 256
# Where each band of a feature's users in the line-up begins.
USER_BANDS = np.array([0, 1, 2, 3, 4, 6, 9, 14, 22, 36, 70])
CELLS = (len(View) + 1) * CLASSES * len(USER_BANDS)
# Features with more users are multiplied as dense rows, and the others pair by pair.
MOST_PAIRED = 5
# The first head is also read family by family: what is said, how it is put, and the marks.
FAMILIES = 3
_SAID = (
    *(View.CHARACTER, View.CHARACTER_PAIR, View.CHARACTER_TRIPLE),
    *(View.CONTENT_WORD, View.WORD_PAIR, View.WORD_AND_ROLE),
)
_FAMILY_OF_VIEW = np.array([0 if view in _SAID else 1 + (view >= View.MARK) for view in range(len(View) + 1)])
_USUAL_PLAYERS, _USUAL_HAN = 36, 50_000


def families_of(keys: Ints) -> Ints:
    return _FAMILY_OF_VIEW.take(views_of(keys).astype(np.intp))


def _with_totals(by_family: Doubles) -> Doubles:
    """From head and family to each head's total, and then the first head's families."""
    return np.concatenate([by_family.sum(axis=1), by_family[0]])


def band_terms(players: int, han: float) -> Floats:
    """For each band of users, what a log-weight is linear in."""
    users = np.minimum((USER_BANDS + np.append(USER_BANDS[1:] - 1, 100)) / 2, players).clip(1)
    spread, supply = np.log(users) / 2, np.log(np.clip(han, 2000, 300_000) / 50_000) / 2
    ones = np.ones(len(users))
    terms = [ones, spread, (users - 1) / players, users == 1, ones * supply, spread * supply]
    return np.array(terms, np.float32)


@dataclass(frozen=True, eq=False)
class FeatureWeights:
    """`classes` has one for each of the sorted `keys`. `slopes` is by head, view and class, and band term."""

    keys: Ints
    classes: NDArray[np.uint8]
    slopes: Floats

    def cells(self, keys: Ints, users: Ints) -> Ints:
        found, rows = locate(keys.astype(np.int32), self.keys)
        classes = views_of(keys) * CLASSES
        classes[found] += self.classes[rows]
        return classes * len(USER_BANDS) + np.searchsorted(USER_BANDS, users, side="right") - 1

    def by_cell(self, players: int, han: float) -> Floats:
        return np.asarray(np.exp(self.slopes @ band_terms(players, han)).reshape(HEADS, -1))

    def typical(self, keys: Ints, usual: Floats) -> Floats:
        """The first head's weights in a usual line-up, of features with these counts in a block."""
        users = np.maximum(_USUAL_PLAYERS * -np.expm1(-2.5 * usual), 1).astype(np.int64)
        return np.asarray(self.by_cell(_USUAL_PLAYERS, _USUAL_HAN)[0, self.cells(keys, users)])


def spans(starts: Ints, sizes: Ints) -> Ints:
    """Every place in the ranges, one range after another."""
    return np.repeat(starts - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())


def strengths(text: Counts, level: Level) -> tuple[Ints, Floats]:
    seen = visible(text.keys, level)
    return text.keys[:seen], (text.in_posts[:seen] + text.in_chat[:seen]) ** HEAD_POWERS[:, None]


class Postings:
    """Who uses each of the sorted `keys`: `users` entries of `owners` and `values`, from `starts` on."""

    def __init__(self, players: Sequence[Counts], level: Level) -> None:
        self.players, self.han = len(players), sum(player.han for player in players)
        seen = [visible(player.keys, level) for player in players]
        packed = np.concatenate([p.keys[:n] for p, n in zip(players, seen, strict=True)]) << 32
        packed |= np.arange(len(packed))
        packed.sort()
        order = packed.astype(np.int32)
        packed >>= 32
        self.keys, users = runs(packed)
        del packed
        self.users = users.astype(np.int32)
        self.starts = np.cumsum(self.users, dtype=np.int32) - self.users
        self.owners = np.repeat(np.arange(len(players), dtype=np.int16), seen)[order]
        self.values = np.empty((HEADS, len(order)), np.float32)
        posts = np.concatenate([p.in_posts[:n] for p, n in zip(players, seen, strict=True)])[order]
        chat = np.concatenate([p.in_chat[:n] for p, n in zip(players, seen, strict=True)])[order]
        registers = posts + chat, posts, chat
        for values, register, power in zip(self.values, HEAD_REGISTERS, HEAD_POWERS, strict=True):
            np.power(registers[register], power, out=values)

    def entries(self, features: Ints) -> tuple[Ints, Ints]:
        """The entries of some features, and for each which of those features it belongs to."""
        users = self.users[features]
        return spans(self.starts[features], users), np.repeat(np.arange(len(features)), users)

    def rows(self, features: Ints) -> Floats:
        """By head, player and feature."""
        entries, columns = self.entries(features)
        dense = np.zeros((HEADS, self.players, len(features)), np.float32)
        dense[:, self.owners[entries], columns] = self.values[:, entries]
        return dense

    def pairs(self, users: int) -> tuple[Ints, Ints, Ints]:
        """The features with so many users, and a row of first and of second entries for each."""
        features = np.flatnonzero(self.users == users)
        firsts, seconds = np.triu_indices(users)
        return features, self.starts[features, None] + firsts, self.starts[features, None] + seconds


class SparseKernel:
    """`gram` has, for each head and then each family, the products of every two players.

    `rare` flags the keys of the `postings` that few training writers use.
    """

    def __init__(self, model: FeatureWeights, players: Sequence[Counts], level: Level) -> None:
        self._model, self._level = model, level
        self.postings = postings = Postings(players, level)
        self._by_cell = model.by_cell(postings.players, postings.han)
        self._cells = model.cells(postings.keys, postings.users).astype(np.int32)
        self.rare = self._cells // len(USER_BANDS) % CLASSES == 0
        size, families = len(players), families_of(postings.keys).astype(np.int8)
        upper = np.zeros((HEADS, FAMILIES * size * size))
        for users in range(1, MOST_PAIRED + 1):
            features, firsts, seconds = postings.pairs(users)
            places = families[features, None].astype(np.int32) * size + postings.owners[firsts]
            places = (places * size + postings.owners[seconds]).ravel()
            for head, values in enumerate(postings.values):
                products = values[firsts] * values[seconds] * self._by_cell[head, self._cells[features], None]
                upper[head] += np.bincount(places, products.ravel(), upper.shape[1])
        square = upper.reshape(HEADS, FAMILIES, size, size)
        gram = square + np.triu(square, 1).swapaxes(2, 3)
        for family in range(FAMILIES):
            common = np.flatnonzero((postings.users > MOST_PAIRED) & (families == family))
            for features in np.array_split(common, len(common) // 4096 + 1):
                rows = postings.rows(features) * np.sqrt(self._by_cell[:, None, self._cells[features]])
                for head, own in enumerate(rows):
                    gram[head, family] += own @ own.T
        self.gram = _with_totals(gram)

    def products(self, post: Counts) -> tuple[Doubles, Doubles]:
        """For each head and then each family, the post's product with each player, and with itself."""
        postings, (keys, values) = self.postings, strengths(post, self._level)
        found, features = locate(keys, postings.keys)
        users, families = np.zeros(len(keys), np.int64), families_of(keys).astype(np.intp)
        users[found] = postings.users[features]
        weighted = self._by_cell[:, self._model.cells(keys, users)] * values
        entries, columns = postings.entries(features)
        columns = found[columns]
        places = families[columns] * postings.players + postings.owners[entries]
        sums = [
            np.bincount(places, own[columns] * theirs[entries], FAMILIES * postings.players)
            for own, theirs in zip(weighted, postings.values, strict=True)
        ]
        squares = [np.bincount(families, own, FAMILIES) for own in weighted * values]
        return _with_totals(np.reshape(sums, (HEADS, FAMILIES, -1))), _with_totals(np.array(squares))
