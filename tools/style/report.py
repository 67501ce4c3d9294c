"""How the odds held in mock games that they were not fitted on, as a table for whoever builds a model."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from textkit.style.scoring.caution import SURE, Caution
from tools.style.caution import FULL_GAME, Guess


def print_guesses(guesses: Iterable[Guess], strangers: Sequence[Guess], caution: Caution) -> None:
    rows = defaultdict(list)
    for guess in guesses:
        each, size = guess.trials, len(guess.log_ratios)
        groups = ["all", f"among: {each.kind}", f"known: {each.amounts}", f"level: {each.level.name.lower()}"]
        if guess.writer >= 0 and size > 1:
            odds = guess.odds(caution)
            row = (
                -np.log(odds[guess.writer]),
                odds.argmax() == guess.writer,
                odds.max(),
                guess.is_listed(caution),
            )
            for group in groups if size >= FULL_GAME else ["small line-ups"]:
                rows[group].append(row)
    print(f"{'':18} posts   loss  right stated listed")
    for group, own in sorted(rows.items()):
        print(f"{group:18}{len(own):6}", *(f"{mean:6.3f}" for mean in np.mean(own, axis=0)))
    before, after = (sum(one.odds(each).max() >= SURE for one in strangers) for each in (Caution(), caution))
    print(f"{caution}; named for {len(strangers)} absent writers' posts: {after}, and {before} without it")
