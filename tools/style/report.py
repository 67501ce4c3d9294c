"""How the odds held in the mock games, as a table for whoever builds a model."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from textkit.style.scoring.fusion import Fusion
from textkit.style.scoring.odds import chances, shortlist_size
from tools.style.calibration import FULL_GAME, Trials


def print_trials(trials: Sequence[Trials], fusion: Fusion) -> None:
    rows = defaultdict(list)
    for each in trials:
        names = list(map(str, range(size := each.scores.shape[1])))
        groups = ["all", f"among: {each.kind}", f"known: {each.amounts}", f"level: {each.level.name.lower()}"]
        for reading, writer in zip(each.readings(), each.writers.tolist(), strict=True):
            if writer >= 0 and size > 1:
                odds = chances(dict(zip(names, fusion.log_ratios(reading), strict=True)), names, names)[:-1]
                rank = (odds > odds[writer]).sum()
                listed = rank < shortlist_size(sorted(odds, reverse=True), on_forum=each.kind != "literary")
                for group in groups if size >= FULL_GAME else ["small line-ups"]:
                    rows[group].append((-np.log(odds[writer]), rank == 0, odds.max(), listed))
    print(f"{'':18} posts   loss  right stated listed")
    for group, own in sorted(rows.items()):
        print(f"{group:18}{len(own):6}", *(f"{mean:6.3f}" for mean in np.mean(own, axis=0)))
