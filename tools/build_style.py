"""Build models/style/ from labelled works: python -m tools.build_style DATA_FOLDER

The folder holds prose.train.jsonl, verse.train.jsonl and classical.train.jsonl, with an `author` and a
`text` on each line. The fusion is fitted on games among authors left out of the background.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from sklearn.model_selection import RepeatedKFold

from textkit.style.models import FOLDER, TOP_LEVEL, VERSION
from textkit.style.panel import Scorers
from textkit.style.results import Track
from textkit.style.views import Level
from tools.style.backgrounds import build_background, count_works
from tools.style.calibration import fit_fusion
from tools.style.trials import Trial, play_round

FILES: dict[Track, str] = {"prose": "prose", "free_verse": "verse", "classical": "classical"}
# Games in each fold. Few authors need more games for a steady fit.
ROUNDS: dict[Track, int] = {"prose": 5, "free_verse": 3, "classical": 15}
FOLDS, REPEATS = 3, 2


def read_works(path: Path) -> dict[str, list[str]]:
    works = defaultdict(list)
    with path.open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            works[row["author"]].append(row["text"])
    return dict(sorted(works.items()))


def build(works: Mapping[str, Sequence[str]], track: Track, folder: Path, seed: int, rounds: int) -> None:
    rng, names = random.Random(seed), list(works)
    counted = {author: count_works(own, track) for author, own in works.items()}
    levels = [level for level in Level if level <= TOP_LEVEL[track]]
    trials: dict[Level, list[Trial]] = {level: [] for level in levels}
    for seen, unseen in RepeatedKFold(n_splits=FOLDS, n_repeats=REPEATS, random_state=seed).split(names):
        background = build_background({names[n]: counted[names[n]] for n in seen}, rng)
        models = [Scorers(background, level) for level in levels]
        players = {names[n]: works[names[n]] for n in unseen}
        for _ in range(rounds):
            for level, played in play_round(players, track, models, rng).items():
                trials[level] += played

    weights = {
        level.name.lower(): {
            part: [round(float(weight), 4) for weight in values]
            for part, values in vars(fit_fusion(trials[level], seed)).items()
        }
        for level in levels
    }
    folder.mkdir(parents=True, exist_ok=True)
    build_background(counted, rng).save(folder / f"{track}.npz")
    stored = {"version": VERSION, "seed": seed, "authors": len(works), "levels": weights}
    (folder / f"{track}.json").write_text(json.dumps(stored) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--track", choices=FILES, action="append", help="default: all three")
    parser.add_argument("--out", type=Path, default=FOLDER)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int, help="games in each fold; 1 for a quick look")
    arguments = parser.parse_args()
    for track in arguments.track or FILES:
        works = read_works(arguments.data / f"{FILES[track]}.train.jsonl")
        build(works, track, arguments.out, arguments.seed, arguments.rounds or ROUNDS[track])
        print(f"{track}: {len(works)} authors")


if __name__ == "__main__":
    main()
