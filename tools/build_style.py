"""Build the models in models/style/: python -m tools.build_style DATA_FOLDER

The folder holds {prose,verse,classical}.train.jsonl, one work a line, and forum.train.jsonl, one member a
line; see tools/style/corpus.py. Needs the `models` extra.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from textkit.style.features.stored import FOLDER, store_arrays
from textkit.style.results import Track
from textkit.style.scoring.caution import Caution
from textkit.style.scoring.fusion import Fusion
from textkit.style.scoring.matching import Matching
from textkit.style.scoring.models import Model
from textkit.style.scoring.panel import Scorers
from tools.style.calibration import fit_fusion
from tools.style.caution import Guess, fit_caution, guesses_in, play_strangers
from tools.style.corpus import FORUM, Writer, read_authors, read_members
from tools.style.games import POST_HAN
from tools.style.nights import print_next_night
from tools.style.pipeline import PLANS, Fold, Plan, fit_scorers, folds_of, learn_weights, play_games
from tools.style.report import print_guesses
from tools.style.seasons import fit_matching

FILES: dict[Track, str] = {"prose": "prose", "free_verse": "verse", "classical": "classical"}


def fit_odds(
    folds: Sequence[Fold], halves: Sequence[Scorers], plan: Plan, seed: int
) -> tuple[Fusion, Matching, tuple[Caution, ...]]:
    trials, seasons = zip(*(play_games(folds[n], halves[n], plan, seed + n) for n in (0, 1)), strict=True)
    guesses: list[Guess] = []
    strangers: list[Guess] = []
    for n, scorers in enumerate(halves):
        foreign = fit_fusion(trials[1 - n], seed)
        guesses += guesses_in(trials[n], foreign)
        strangers += guesses_in(play_strangers(folds[n].unseen, scorers, plan.games, seed + n), foreign)
    cautions = []
    for on_forum in (False, True):
        own, absent = ([g for g in each if g.trials.on_forum == on_forum] for each in (guesses, strangers))
        cautions.append(fit_caution(own, absent, POST_HAN[halves[0].track]))
        if own:
            print("on a forum" if on_forum else "in print")
            print_guesses(own, absent, cautions[-1])
    fusion = fit_fusion([*trials[0], *trials[1]], seed)
    if any(writer.circle == FORUM for writer in folds[-1].seen):
        print_next_night([(folds[n].unseen, halves[n]) for n in (0, 1)], fusion, cautions[True], seed)
    return fusion, fit_matching([*seasons[0], *seasons[1]], fusion), tuple(cautions)


def build(writers: Sequence[Writer], track: Track, plan: Plan, seed: int) -> Model:
    folds = folds_of(writers, track, seed)
    weights, usual, of_choices = learn_weights(folds, track, plan, seed)
    *halves, whole = (
        fit_scorers(fold, own, (usual, of_choices), track, plan, seed)
        for fold, own in zip(folds, weights, strict=True)
    )
    return Model(whole, *fit_odds(folds, halves, plan, seed))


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
