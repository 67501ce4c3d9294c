"""Build the models in models/style/: python -m tools.build_style DATA_FOLDER

The folder holds {prose,verse,classical}.train.jsonl, one work a line, and forum.train.jsonl, one member a
line; see tools/style/corpus.py. Needs the `models` extra.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from textkit.style.features.stored import FOLDER, store_arrays
from textkit.style.results import Track
from textkit.style.scoring.models import Model
from tools.style.calibration import fit_fusion
from tools.style.corpus import FORUM, Writer, read_authors, read_members
from tools.style.nights import print_next_night
from tools.style.pipeline import PLANS, Plan, fit_scorers, folds_of, learn_weights, play_games
from tools.style.report import print_trials
from tools.style.seasons import fit_matching

FILES: dict[Track, str] = {"prose": "prose", "free_verse": "verse", "classical": "classical"}


def build(writers: Sequence[Writer], track: Track, plan: Plan, seed: int) -> Model:
    folds = folds_of(writers, track, seed)
    weights, usual, of_choices = learn_weights(folds, track, plan, seed)
    *halves, whole = (
        fit_scorers(fold, own, (usual, of_choices), track, plan, seed)
        for fold, own in zip(folds, weights, strict=True)
    )
    trials, seasons = [], []
    for number, scorers in enumerate(halves):
        games, archives = play_games(folds[number], scorers, plan, seed + number)
        trials += games
        seasons += archives
    fusion = fit_fusion(trials, seed)
    print_trials(trials, fusion)
    if any(writer.circle == FORUM for writer in writers):
        print_next_night([(folds[n].unseen, scorers) for n, scorers in enumerate(halves)], fusion, seed)
    return Model(whole, fusion, fit_matching(seasons, fusion))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--track", choices=FILES, action="append", help="default: all three")
    parser.add_argument("--out", type=Path, default=FOLDER)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for track in arguments.track or FILES:
        writers = read_authors(arguments.data / f"{FILES[track]}.train.jsonl", track)
        if track == "prose":
            writers += read_members(arguments.data / "forum.train.jsonl")
        print(f"{track}: {len(writers)} writers")
        store_arrays(arguments.out, track, build(writers, track, PLANS[track], arguments.seed).arrays())


if __name__ == "__main__":
    main()
