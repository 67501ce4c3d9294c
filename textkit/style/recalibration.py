"""A forum's own correction to the odds: Platt scaling of each player's chance, shared out again."""

import math
from dataclasses import dataclass

import numpy as np

from textkit.errors import TextkitError
from textkit.style.scoring.odds import Doubles, log_mean_exp


def own_log_odds(log_ratios: Doubles) -> Doubles:
    """Of each player against all the others, of whom there must be some."""
    others = np.where(np.eye(len(log_ratios), dtype=bool), -np.inf, log_ratios)
    return np.asarray(log_ratios - np.logaddexp.reduce(others, axis=1))


@dataclass(frozen=True)
class Recalibration:
    """A player's log-odds become `power` × log-odds + `shift`. The order of the players never changes."""

    power: float
    shift: float

    def __post_init__(self) -> None:
        if not (0 < self.power < math.inf and math.isfinite(self.shift)):
            raise TextkitError("bad_recalibration", "概率校正的数值不对。", "请重新回测一次。")

    def apply(self, log_ratios: Doubles) -> Doubles:
        # Past games say nothing of absent writers, so the case against one may weaken but never grow.
        present = min(self.power, 1) * log_mean_exp(log_ratios)
        if len(log_ratios) == 1:
            return np.array([present])
        shares = -np.logaddexp(0, -(self.power * own_log_odds(log_ratios) + self.shift))
        return np.asarray(shares - log_mean_exp(shares) + present)
