"""From the scorers' figures to odds that can be believed."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from textkit.style.features.views import Floats
from textkit.style.scoring.odds import Doubles

# A player with less is listed as unknown. Nothing was fitted outside these, so nothing is extrapolated.
KNOWN_RANGE = (20, 10_000)
POST_RANGE = (6, 4000)
MOST_FITTED_PLAYERS = 60


class Reading(NamedTuple):
    """A row for each player: what the scorers gave, and what decides how far each can be trusted."""

    scores: Doubles
    setting: Doubles


def setting_of(
    known_han: Doubles, post_han: int, level: int, kinship: float, story: float, gaps: Doubles
) -> Doubles:
    """`known_han` has a row for each player: all their text, their posts, their chat.

    `story` is how much of one the post is. `gaps` are from it to each player, by axis of register.
    """
    known = np.log((np.minimum(known_han, KNOWN_RANGE[1]) + 50) / 800) / 2
    post = np.log(np.clip(post_han, *POST_RANGE) / 500) / 2
    players = min(len(known), MOST_FITTED_PLAYERS)
    shared = [
        post,
        2 / np.sqrt(players) - 0.5,
        players == 1,
        level == 0,
        level <= 1,
        np.tanh(kinship),
        story - 0.5,
    ]
    return np.column_stack([known, np.tile(shared, (len(known), 1)), 2 * gaps.T - 0.5])


@dataclass(frozen=True, eq=False)
class Network:
    """One hidden layer beside a linear path. The last row of each matrix is its bias."""

    inner: Floats
    outer: Floats

    def __call__(self, inputs: Doubles) -> Doubles:
        hidden = np.tanh(inputs @ self.inner[:-1] + self.inner[-1])
        return np.asarray(np.concatenate([inputs, hidden], axis=-1) @ self.outer[:-1] + self.outer[-1])


@dataclass(frozen=True, eq=False)
class Fusion:
    """`gates` weigh each score by the setting. `link` reads from the whole line-up how far to trust
    the sum, and how likely it is that the writer cannot be recognised at all.
    """

    gates: Network
    link: Network

    def log_ratios(self, reading: Reading) -> Doubles:
        """How much likelier the post is from each player than from a stranger."""
        gates = self.gates(reading.setting)
        merits = (gates[:, :-1] * reading.scores).sum(axis=1) + gates[:, -1]
        leads = merits - merits.mean()
        outline = np.tanh(np.array([merits.mean(), leads.std(), leads.max() / 2]) / 3)
        sharpness, shift, floor = self.link(np.append(reading.setting.mean(axis=0), outline))
        recognised = np.exp(sharpness) * leads + 4 * outline[0] + shift
        return np.asarray(np.logaddexp(recognised, -np.logaddexp(0, -floor)))
