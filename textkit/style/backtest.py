"""Guessing at posts whose writers are known, to see how far the guesses can be trusted."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

import numpy as np

from textkit.errors import TextkitError
from textkit.style.examiner import Examiner
from textkit.style.past_games import Correction, Outcome, correction
from textkit.style.results import Notice
from textkit.text.han import han_count

Texts = Mapping[str, Sequence[str]]

FEWEST_POST_HAN = 20
_MOST_FOLDS = 10
_BAND_EDGES = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)
_ENOUGH_TRIALS = 30
_Z_95 = 1.96


@dataclass(frozen=True)
class Trial:
    """`number` counts the writer's texts from 1. `rank` is the writer's, and the last place among equals."""

    writer: str
    number: int
    opening: str
    han: int
    guess: str
    probability: float
    rank: int
    shortlisted: bool
    shortlist: int


@dataclass(frozen=True)
class Rate:
    """`hits` in `trials`, with a 95% Wilson interval."""

    hits: int
    trials: int
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Band:
    """The guesses made at from `low` to `high`: what they claimed on average, and how they did."""

    low: float
    high: float
    claimed: float
    right: Rate


@dataclass(frozen=True)
class Backtest:
    """`calibration_error` is the mean gap between what the `bands` claimed and how they did.

    `calibration_noise` is the gap to expect in so many trials even if every claim were true. `players`
    are those of the largest game. All figures are of the odds as shipped, before any `correction`.
    """

    players: int
    chance: float
    first: Rate
    first_three: Rate
    shortlisted: Rate
    mean_shortlist: float
    calibration_error: float
    calibration_noise: float
    bands: tuple[Band, ...]
    notices: tuple[Notice, ...]
    trials: tuple[Trial, ...]
    correction: Correction | None


class Labelled(NamedTuple):
    """One game's posts by their writers. With no `known`, each is guessed from those not held out with it."""

    posts: Texts
    known: Texts | None = None


def backtest(games: Sequence[Labelled], ignore: Iterable[str] = (), *, correct: bool = False) -> Backtest:
    """To `correct` is to fit a recalibration too. Each line-up counts as one game when it is tested."""
    ignored, trials, outcomes, sizes = list(ignore), list[Trial](), list[Outcome](), list[int]()
    lineups = (
        (known, posts)
        for game in games
        for known, posts in (
            _folds(game.posts) if game.known is None else [(game.known, _numbered(game.posts))]
        )
        if posts
    )
    for number, (known, posts) in enumerate(lineups):
        if len(known) < 2:
            raise TextkitError(
                "nothing_to_test", "只有一位玩家，回测没有意义。", "请给出至少两位玩家的文字。"
            )
        for trial, ratios in _trials(Examiner(known, ignored), posts):
            trials.append(trial)
            sizes.append(len(known))
            if len(ratios) > 1:
                outcomes.append(Outcome(number, np.array([*ratios.values()]), [*ratios].index(trial.writer)))
    held_out = any(game.known is None for game in games)
    if not trials:
        need = "至少要有一位玩家有两篇以上" if held_out else "帖子的作者要在已知文字里"
        hint = f"请给每位玩家一个子文件夹，每帖一个文件，{FEWEST_POST_HAN} 字以上；{need}。"
        raise TextkitError("nothing_to_test", "没有可以用来回测的帖子。", hint)
    given = sum(len(own) for game in games for own in game.posts.values())
    bands = tuple(_bands(trials))
    gaps = (abs(band.claimed - band.right.share) * band.right.trials for band in bands)
    spreads = (math.sqrt(band.claimed * (1 - band.claimed) * band.right.trials) for band in bands)
    return Backtest(
        players=max(sizes),
        chance=fmean(1 / size for size in sizes),
        first=rate([trial.rank == 1 for trial in trials]),
        first_three=rate([trial.rank <= 3 for trial in trials]),
        shortlisted=rate([trial.shortlisted for trial in trials]),
        mean_shortlist=fmean(trial.shortlist for trial in trials),
        calibration_error=sum(gaps) / len(trials),
        calibration_noise=math.sqrt(2 / math.pi) * sum(spreads) / len(trials),
        bands=bands,
        notices=tuple(_notices(len(trials), given, held_out=held_out)),
        trials=tuple(sorted(trials, key=lambda trial: (trial.writer, trial.number))),
        correction=correction(outcomes) if correct else None,
    )


def rate(outcomes: Sequence[bool]) -> Rate:
    trials, share = len(outcomes), fmean(outcomes)
    pull = _Z_95**2 / trials
    middle = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Rate(sum(outcomes), trials, share, max(middle - reach, 0.0), min(middle + reach, 1.0))


_Post = tuple[str, int, str]


def _numbered(labelled: Texts) -> list[_Post]:
    """Without repeats, or texts too short to be posts."""
    return [
        (writer, texts.index(text) + 1, text)
        for writer, texts in labelled.items()
        for text in dict.fromkeys(texts)
        if han_count(text) >= FEWEST_POST_HAN
    ]


def _folds(labelled: Texts) -> Iterator[tuple[Texts, list[_Post]]]:
    """Each fold holds out a share of every writer's texts at once, so that few lineups are built."""
    by_writer: dict[str, list[_Post]] = {}
    for post in _numbered(labelled):
        by_writer.setdefault(post[0], []).append(post)
    testable = [own for writer, own in by_writer.items() if len(set(labelled[writer])) > 1]
    for fold in range(_MOST_FOLDS):
        posts = [post for own in testable for post in own[fold::_MOST_FOLDS]]
        held = {(writer, text) for writer, _, text in posts}
        yield {w: [text for text in own if (w, text) not in held] for w, own in labelled.items()}, posts


def _trials(examiner: Examiner, posts: Sequence[_Post]) -> Iterator[tuple[Trial, dict[str, float]]]:
    aliases = examiner.aliases
    for writer, number, text in posts:
        if writer not in examiner.known or (case := examiner.examine([text])).post is None:
            continue
        odds = dict(zip(aliases, case.chances(aliases, aliases)[:-1].tolist(), strict=True))
        ranking = sorted(aliases, key=lambda alias: (-odds[alias], alias == writer))
        rank = ranking.index(writer) + 1
        listed = case.profiles.caution.shortlist_size([odds[alias] for alias in ranking])
        opening, best = " ".join(text.split())[:16], ranking[0]
        trial = Trial(writer, number, opening, case.post.han, best, odds[best], rank, rank <= listed, listed)
        yield trial, case.log_ratios


def _bands(trials: Sequence[Trial]) -> Iterator[Band]:
    for low, high in pairwise(_BAND_EDGES):
        if inside := [trial for trial in trials if low < trial.probability <= high]:
            claimed = fmean(trial.probability for trial in inside)
            yield Band(low, high, claimed, rate([trial.rank == 1 for trial in inside]))


def _notices(tested: int, given: int, *, held_out: bool) -> Iterator[Notice]:
    if tested < given:
        why = f"不到 {FEWEST_POST_HAN} 字、与别的文字重复，或作者没有别的文字可比"
        yield Notice("posts_left_out", f"有 {given - tested} 篇没有测：{why}。")
    if tested < _ENOUGH_TRIALS:
        yield Notice("few_trials", f"只测了 {tested} 篇，偶然性很大，请看区间而不是单个数字。")
    if held_out:
        message = "每篇都拿作者的其余文字作已知文字；对局里已知文字若更少，或作者有意藏文风，成绩会比这差。"
        yield Notice("held_out", message)
