"""Build the backgrounds and fusions in models/style/: python -m tools.build_style DATA_FOLDER

The folder holds prose.train.jsonl, verse.train.jsonl and classical.train.jsonl, with an `author`, a `genre`
and a `text` on each line. The fusion is fitted on games among authors left out of the background.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from sklearn.model_selection import RepeatedKFold

from textkit.style.features.views import Level
from textkit.style.results import Track
from textkit.style.scoring.background import RECIPES
from textkit.style.scoring.models import FOLDER, VERSION
from textkit.style.scoring.scorers import Scorers
from tools.style.backgrounds import build_background, count_works
from tools.style.calibration import fit_fusion
from tools.style.trials import Author, Trial, play_round

FILES: dict[Track, str] = {"prose": "prose", "free_verse": "verse", "classical": "classical"}
# Folds, their repeats, and games in each fold. Few authors need more games for a steady fit.
PLANS: dict[Track, tuple[int, int, int]] = {
    "prose": (3, 2, 3),
    "free_verse": (3, 1, 3),
    "classical": (2, 3, 4),
}
# Set and not fitted: one who hides their marks may hide more, and no training author hid anything.
TRUST_WITHOUT_MARKS: dict[Track, float] = {"prose": 0.9, "free_verse": 0.9, "classical": 1.0}


def read_authors(path: Path) -> list[Author]:
    rows = defaultdict(list)
    with path.open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            rows[row["author"]].append(row)
    return [Author(own[0]["genre"], [row["text"] for row in own]) for _, own in sorted(rows.items())]


def play(authors: Sequence[Author], track: Track, folder: Path, seed: int) -> dict[Level, list[Trial]]:
    """Save the background of all the authors, and return the trials of cross-validation."""
    rng, recipe, (folds, repeats, rounds) = random.Random(seed), RECIPES[track], PLANS[track]
    counted = [count_works(author.works, track) for author in authors]
    folder.mkdir(parents=True, exist_ok=True)
    build_background(counted, recipe, rng).save(folder / f"{track}.npz")
    trials: dict[Level, list[Trial]] = {level: [] for level in Level}
    for seen, unseen in RepeatedKFold(n_splits=folds, n_repeats=repeats, random_state=seed).split(authors):
        background = build_background([counted[n] for n in seen], recipe, rng)
        models = [Scorers(background, recipe, level) for level in Level]
        for _ in range(rounds):
            for level, played in play_round([authors[n] for n in unseen], track, models, rng).items():
                trials[level] += played
    return trials


def calibrate(trials: Mapping[Level, Sequence[Trial]], track: Track, folder: Path, seed: int) -> None:
    levels = {}
    for level, played in trials.items():
        fusion = fit_fusion(played, seed, 1 if level == Level.MARKS else TRUST_WITHOUT_MARKS[track])
        levels[level.name.lower()] = {
            part: weights.astype(float).round(4).tolist() for part, weights in vars(fusion).items()
        }
    stored = {"version": VERSION, "seed": seed, "levels": levels}
    (folder / f"{track}.json").write_text(json.dumps(stored) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--track", choices=FILES, action="append", help="default: all three")
    parser.add_argument("--out", type=Path, default=FOLDER)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for track in arguments.track or FILES:
        authors = read_authors(arguments.data / f"{FILES[track]}.train.jsonl")
        calibrate(play(authors, track, arguments.out, arguments.seed), track, arguments.out, arguments.seed)
        print(f"{track}: {len(authors)} authors")


if __name__ == "__main__":
    main()
