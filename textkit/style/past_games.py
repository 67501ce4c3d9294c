"""Learning from a forum's revealed games how far to trust the odds there."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from textkit.style.examiner import Examiner
from textkit.style.profiles import FEWEST_KNOWN_HAN
from textkit.style.recalibration import Recalibration, own_log_odds
from textkit.style.scoring.odds import Doubles
from textkit.text.han import han_count

FEWEST_GAMES, FEWEST_POSTS = 2, 20
# The shipped odds count for this many posts, so that a few lucky guesses change little.
_PRIOR_POSTS = 10
_LEAST_POWER, _MOST_POWER = 0.05, 1.5


@dataclass(frozen=True)
class PastGame:
    """What each alias was known by, and the posts that were revealed as theirs."""

    known: Mapping[str, Sequence[str]]
    posts: Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Correction:
    """`recalibration` is None unless it helped on games left out. The losses are mean log losses on those."""

    recalibration: Recalibration | None
    games: int
    posts: int
    loss_before: float | None
    loss_after: float | None
    summary: str


class Outcome(NamedTuple):
    game: int
    log_ratios: Doubles
    writer: int


def recalibrate(games: Sequence[PastGame], ignore: Iterable[str] = ()) -> Correction:
    ignored = list(ignore)
    return correction([each for n, game in enumerate(games) for each in _outcomes(n, game, ignored)])


def correction(outcomes: Sequence[Outcome]) -> Correction:
    groups = [outcome.game for outcome in outcomes]
    games, posts = len(set(groups)), len(outcomes)
    if games < FEWEST_GAMES or posts < FEWEST_POSTS:
        need = f"至少要 {FEWEST_GAMES} 局、共 {FEWEST_POSTS} 篇已揭晓的帖子"
        return Correction(
            None, games, posts, None, None, f"没有校正概率：{need}，现有 {games} 局、{posts} 篇。"
        )

    from sklearn.model_selection import LeaveOneGroupOut

    before, after = np.array([_loss(each.log_ratios, each.writer) for each in outcomes]), np.zeros(posts)
    for seen, unseen in LeaveOneGroupOut().split(groups, groups=groups):
        fitted = _fit([outcomes[n] for n in seen])
        after[unseen] = [_loss(fitted.apply(outcomes[n].log_ratios), outcomes[n].writer) for n in unseen]
    gains, tried = before - after, f"用 {games} 局、{posts} 篇已揭晓的帖子逐局检验"
    if gains.mean() > gains.std(ddof=1) / np.sqrt(posts):
        kept = _fit(outcomes)
        summary = f"{tried}，原来的概率在这个论坛{'偏高' if kept.power < 1 else '偏保守'}，校正后更准。"
    else:
        kept, summary = None, f"{tried}，校正并不更准，沿用原来的概率。"
    return Correction(kept, games, posts, float(before.mean()), float(after.mean()), summary)


def _outcomes(number: int, game: PastGame, ignore: list[str]) -> Iterator[Outcome]:
    if not any(han_count("".join(own)) >= FEWEST_KNOWN_HAN for own in game.known.values()):
        return
    examiner = Examiner(game.known, ignore)
    for writer, posts in game.posts.items():
        for post in dict.fromkeys(posts):
            ratios = examiner.examine([post]).log_ratios if han_count(post) >= FEWEST_KNOWN_HAN else {}
            if writer in ratios and len(ratios) > 1:
                yield Outcome(number, np.array(list(ratios.values())), list(ratios).index(writer))


def _loss(log_ratios: Doubles, writer: int) -> float:
    return float(np.logaddexp.reduce(log_ratios) - log_ratios[writer])


def _fit(outcomes: Sequence[Outcome]) -> Recalibration:
    from sklearn.linear_model import LogisticRegression

    odds = np.concatenate([own_log_odds(each.log_ratios) for each in outcomes])
    wrote = np.concatenate([np.arange(len(each.log_ratios)) == each.writer for each in outcomes])
    stated, prior = np.exp(-np.logaddexp(0, -odds)), _PRIOR_POSTS / len(outcomes)
    # Each player stands twice, as the writer and as not, weighted by what happened and by what was stated.
    weights = np.concatenate([wrote + prior * stated, ~wrote + prior * (1 - stated)])
    model = LogisticRegression(C=1e3).fit(np.tile(odds, 2)[:, None], np.repeat([1, 0], len(odds)), weights)
    power = np.clip(model.coef_[0, 0], _LEAST_POWER, _MOST_POWER)
    return Recalibration(round(float(power), 4), round(float(model.intercept_[0]), 4))
