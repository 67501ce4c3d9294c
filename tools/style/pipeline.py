"""The steps from training writers to a model.

The writers are split in two. Whatever is fitted on games is fitted on games in one half, scored with tables
from the other half, so that it meets writers as new as a real forum's.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from textkit.style.features.views import Floats
from textkit.style.results import Track
from textkit.style.scoring.choices import shares, votes_of
from textkit.style.scoring.panel import Scorers
from textkit.style.scoring.sparse import FeatureWeights
from tools.style.calibration import Trials, play
from tools.style.corpus import FEWEST_WRITERS, Stretch, Writer, count
from tools.style.games import Table, whole
from tools.style.recurrence import Traits, Usage, class_centres, classes_of, traits_of
from tools.style.registers import register_axes
from tools.style.seasons import Played
from tools.style.spaces import (
    Pieces,
    background_space,
    contrastive_space,
    discriminant_space,
    subject_space,
    theme_space,
)
from tools.style.weights import Lesson, learn


class Plan(NamedTuple):
    """`lessons`, `games` and `seasons` are for each half. A space is so many features and axes."""

    lessons: int
    steps: int
    discriminant: tuple[int, int]
    contrastive: tuple[int, int]
    contrastive_steps: int
    background: tuple[int, int]
    subjects: tuple[int, int]
    games: int
    seasons: int


PLANS: dict[Track, Plan] = {
    "prose": Plan(192, 2000, (1500, 150), (6000, 128), 400, (8000, 128), (10_000, 128), 240, 24),
    "free_verse": Plan(50, 400, (1500, 150), (6000, 128), 150, (4000, 48), (4000, 48), 100, 8),
    "classical": Plan(50, 400, (1500, 150), (6000, 128), 150, (2000, 32), (2000, 32), 160, 15),
}
# Posts by absent writers, for each player. A look-alike is seldom met, so it takes many to learn from.
_STRANGERS = 0.6


@dataclass(frozen=True, eq=False)
class Fold:
    """`traits` are from the `seen` writers, and games are played among the `unseen`."""

    seen: Sequence[Writer]
    unseen: Sequence[Writer]
    traits: Traits


def folds_of(writers: Sequence[Writer], track: Track, seed: int) -> list[Fold]:
    """One for each half, and last one that has seen everyone."""
    order = sorted(
        random.Random(seed).sample(range(len(writers)), len(writers)), key=lambda n: writers[n].circle
    )
    usages = [Usage.of(writer, track) for writer in writers]
    half = (FEWEST_WRITERS + 1) // 2
    splits = [(order[1::2], order[::2], half), (order[::2], order[1::2], half), (order, [], FEWEST_WRITERS)]
    return [
        Fold(
            [writers[n] for n in seen],
            [writers[n] for n in unseen],
            traits_of([usages[n] for n in seen], fewest),
        )
        for seen, unseen, fewest in splits
    ]


def usual_choices(writers: Sequence[Writer], track: Track) -> Floats:
    texts = (
        [*map(whole, w.works[:8]), *([Stretch(w.chat, 0, w.chat.han, True)] if w.chat else [])]
        for w in writers
    )
    return shares(np.sum([votes_of(count(own, track)) for own in texts], axis=0) + np.float32(0.5))


def learn_weights(
    folds: Sequence[Fold], track: Track, plan: Plan, seed: int
) -> tuple[list[FeatureWeights], Floats, Floats]:
    """Each fold's weights of features; the choices' usual shares; their weights."""
    rng, centres = random.Random(seed), class_centres([fold.traits for fold in folds], seed)
    unweighted = [
        FeatureWeights(f.traits.keys, classes_of(f.traits, centres), np.zeros(0, np.float32)) for f in folds
    ]
    usual = usual_choices(rng.sample(list(folds[-1].seen), min(len(folds[-1].seen), 400)), track)
    lessons = [
        Lesson.of(
            classes,
            usual,
            [count(own, track) for own in game.known],
            [count(own, track) for own in game.posts],
            game.writers,
        )
        for fold, classes in zip(folds[:2], unweighted, strict=False)
        for game in Table(fold.unseen, track, rng).games(plan.lessons, [32, 32, 32, 20, 12], 0)
    ]
    slopes, of_choices = learn(lessons, centres, plan.steps, seed)
    return [FeatureWeights(each.keys, each.classes, slopes) for each in unweighted], usual, of_choices


def fit_scorers(
    fold: Fold, features: FeatureWeights, choices: tuple[Floats, Floats], track: Track, plan: Plan, seed: int
) -> Scorers:
    pieces = Pieces.of(fold.seen, track)
    spaces = [
        discriminant_space(pieces, fold.traits, *plan.discriminant, 0.6),
        contrastive_space(pieces, fold.traits, features, *plan.contrastive, plan.contrastive_steps, seed),
        background_space(pieces, fold.traits, features, *plan.background, seed),
        subject_space(pieces, fold.traits, *plan.subjects, seed),
    ]
    if track == "classical":
        spaces.append(theme_space(pieces, fold.traits))
    return Scorers(track, features, tuple(spaces), *choices, register_axes(fold.seen, fold.traits, track))


def play_games(fold: Fold, scorers: Scorers, plan: Plan, seed: int) -> tuple[list[Trials], list[Played]]:
    rng = random.Random(f"games {seed}")
    table = Table(fold.unseen, scorers.track, rng)
    trials = [
        each
        for game in table.games(plan.games, [16, 24, 36, 36, 36, 54], _STRANGERS)
        for each in play(game, scorers, rng)
    ]
    seasons = (table.season(kind) for kind in table.kinds(plan.seasons))
    return trials, [Played.of(season, scorers) for season in seasons if season.archive]
