"""Simulated games on a real forum's members: the joint ranking and the 孤侠's advice.

    python -m benchmarks.guessing forum.dev.jsonl

The file has one member a line, with long `pieces` and `chat`.
"""

import argparse
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.forum_games import Member, draw, first_messages, members_in
from benchmarks.measure import Figure, report
from textkit.guessing.advice import Turn, worth_waiting
from textkit.style.examiner import Examiner
from textkit.style.scoring.models import load_model
from textkit.style.scoring.odds import (
    MOST_EXACT,
    Doubles,
    _exact,
    _propagated,
    jointly,
)
from textkit.text.han import han_count

KILLERS, NIGHTS = 8, Turn.last_round
# What a player has said in all by the last night, in Han characters.
CHAT = (0, 500, 1000, 2000, 5000)
DRAWS = 40


@dataclass(frozen=True)
class Game:
    """`nights[n][w]` are the chances for writer `w`'s posts up to night `n`; player `w` is the truth."""

    nights: list[Doubles]


def play(members: Sequence[Member], rng: random.Random) -> Game:
    """Each night brings every codename another post, and every player more chat."""
    drawn, nights = draw(members, rng, CHAT, posts=NIGHTS), []
    for night in range(1, NIGHTS + 1):
        known = {
            alias: [check_in, *first_messages(chat, sum(map(han_count, chat)) * night // NIGHTS)]
            for alias, (check_in, *chat) in drawn.known.items()
        }
        examiner = Examiner(known)
        cases = (examiner.examine(own[:night]) for own in drawn.posts.values())
        nights.append(np.stack([case.chances(examiner.aliases, examiner.aliases) for case in cases]))
    return Game(nights)


def draws(games: Sequence[Game], hands: int) -> Iterator[tuple[Game, list[int]]]:
    rng = random.Random(hands)
    return ((game, rng.sample(range(len(game.nights[0])), hands)) for game in games for _ in range(DRAWS))


def scored(odds: Doubles, writers: Sequence[int]) -> Iterator[tuple[float, bool, bool, float]]:
    for row, writer in zip(odds[:, :-1], writers, strict=True):
        order = np.argsort(-row)
        listed = order[: load_model("prose").cautions[True].shortlist_size(row[order].tolist())]
        yield row[order[0]], order[0] == writer, writer in listed, -np.log(row[writer])


def calibration_error(claimed: Doubles, right: Doubles) -> float:
    bins = np.minimum((10 * claimed).astype(int), 9)
    return float(np.abs(np.bincount(bins, claimed - right)).sum() / len(claimed))


def joint_figures(games: Sequence[Game]) -> Iterator[Figure]:
    for night, hands in ((0, KILLERS), (0, 20), (2, KILLERS)):
        cases = [(game.nights[night][writers], writers) for game, writers in draws(games, hands)]
        alone = np.array([row for odds, writers in cases for row in scored(odds, writers)])
        joint = np.array([row for odds, writers in cases for row in scored(jointly(odds), writers)])
        name = f"{hands} codenames, night {night + 1}"
        yield Figure(f"{name}: top-1 alone", alone[:, 1].mean())
        yield Figure(f"{name}: joint gain, points", 100 * (joint - alone)[:, 1].mean(), at_least=0)
        yield Figure(f"{name}: joint change in log loss", (joint - alone)[:, 3].mean(), at_most=0)
        yield Figure(f"{name}: calibration error alone", calibration_error(*alone.T[:2]))
        yield Figure(f"{name}: calibration error joint", calibration_error(*joint.T[:2]), at_most=0.06)
        yield Figure(f"{name}: joint shortlist holds the writer", joint[:, 2].mean(), at_least=0.88)
    gaps = []
    for game in games:
        rows = game.nights[0][:MOST_EXACT]
        exact, near = (w / w.sum(axis=1, keepdims=True) for w in (_exact(rows), _propagated(rows)))
        gaps.append(np.abs(exact - near).max())
    yield Figure("largest gap between the exact and the approximate joint chances", max(gaps), at_most=0.1)


def best_guess(game: Game, night: int, alive: list[int]) -> tuple[float, int, bool]:
    odds = jointly(game.nights[night][alive])[:, :-1]
    hand, player = np.unravel_index(odds.argmax(), odds.shape)
    return float(odds[hand, player]), alive[hand], bool(alive[hand] == player)


Policy = Callable[[float, int, int], bool]
POLICIES: dict[str, Policy] = {
    "advised": lambda chance, later, uses: chance >= worth_waiting(chance, later, uses),
    "at once": lambda chance, later, uses: True,
    "at the last": lambda chance, later, uses: uses > later,
}


def accusations(game: Game, killers: list[int], policy: Policy) -> Iterator[tuple[int, float, bool]]:
    alive, uses = list(killers), Turn.uses_left
    for night in range(NIGHTS):
        chance, writer, right = best_guess(game, night, alive)
        if uses and policy(chance, NIGHTS - night - 1, uses):
            uses -= 1
            alive = [each for each in alive if not (right and each == writer)]
            yield night + 1, chance, right


def advice_figures(games: Sequence[Game]) -> Iterator[Figure]:
    for hands in (3, KILLERS):
        for name, policy in POLICIES.items():
            made = [
                one for game, killers in draws(games, hands) for one in accusations(game, killers, policy)
            ]
            night, claimed, right = np.mean(made, axis=0)
            yield Figure(f"{hands} killers, accusing {name}: right", right)
            yield Figure(f"{hands} killers, accusing {name}: mean round", night)
            if name == "advised":
                yield Figure(
                    f"{hands} killers: stated chance less the share right", claimed - right, at_most=0.06
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--games", type=int, default=20)
    arguments = parser.parse_args()
    members = members_in(arguments.data)
    games = [play(members, random.Random(seed)) for seed in range(arguments.games)]
    players = Figure("players", len(games[0].nights[0]))
    report([players, *joint_figures(games), *advice_figures(games)])


if __name__ == "__main__":
    main()
