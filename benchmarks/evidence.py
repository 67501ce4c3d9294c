"""Whether the quoted habits would survive a reply: do they come again in text that the guess never saw?

    python -m benchmarks.evidence forum.dev.jsonl

The file has one forum member a line, with long `pieces` and `chat`. The post, the check-in post and the
unseen text are from three different works.
"""

import argparse
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from benchmarks.forum_games import STAGES, Game, draw, members_in
from benchmarks.measure import Figure, report
from textkit.guessing.guess import Guesses, Hand, UnsignedPost, guess
from textkit.report.style.forum import forum_text
from textkit.style.evidence.habits import Writing
from textkit.style.evidence.norms import Tally, norms
from textkit.style.results import Attribution, Clue

CONFIDENT_WORDING = ("很可能", "都没有")


@dataclass(frozen=True)
class Trial:
    writer: str
    hand: Hand
    published: str
    unseen: dict[str, Writing]

    @property
    def found(self) -> Attribution:
        return self.hand.attribution

    @property
    def is_right(self) -> bool:
        return self.found.ranking[0].author == self.writer

    @property
    def clues(self) -> Sequence[Clue]:
        """Those for the leading suspect."""
        return self.found.evidence[0].supporting if self.found.evidence else ()


def play(game: Game) -> Iterator[Trial]:
    posts = [UnsignedPost(own[0], codename="") for own in game.posts.values()]
    guesses = guess(posts, game.known)
    unseen = {alias: Writing([text]) for alias, text in game.unseen.items()}
    for writer, hand in zip(game.posts, guesses.hands, strict=True):
        alone = Guesses(guesses.players, (hand,), joint=False, skipped=0, notices=(), advice=None)
        yield Trial(writer, hand, forum_text(alone), unseen)


def recurrence(name: str, trials: Sequence[Trial], target: float | None) -> Iterator[Figure]:
    """The closest rival is the best-ranked other player with unseen text."""
    own, rivals, closest = list[Tally](), list[Tally](), list[Tally]()
    for trial in (each for each in trials if each.is_right and each.writer in each.unseen):
        habits = {habit.label: habit for habit in norms(trial.found.genre)}
        others = [trial.unseen[one.author] for one in trial.found.ranking[1:] if one.author in trial.unseen]
        for habit in (habits[clue.label] for clue in trial.clues):
            mine, *theirs = (Tally(w.count(habit), w.han) for w in (trial.unseen[trial.writer], *others))
            own.append(mine)
            rivals += theirs
            closest.append(theirs[0])
    yield Figure(f"{name}: habits quoted for true writers", len(own))
    yield Figure(f"{name}: share that come again in the writer's unseen text", _share(own))
    yield Figure(f"{name}: share in a rival's", _share(rivals))
    for whom, theirs, least in (("a rival", rivals, target), ("the closest rival", closest, None)):
        for unit, measure in (("texts", _share), ("uses", _rate)):
            ratio = measure(own) / measure(theirs) if measure(theirs) else math.inf
            yield Figure(f"{name}: writer over {whom}, by {unit}", ratio, at_least=least)


def _share(tallies: Sequence[Tally]) -> float:
    return fmean(each.times > 0 for each in tallies)


def _rate(tallies: Sequence[Tally]) -> float:
    return fmean(each.rate for each in tallies)


def wording(trials: Sequence[Trial]) -> Iterator[Figure]:
    for name, is_right, most in (("wrong", False, 0.05), ("right", True, None)):
        own = [trial for trial in trials if trial.is_right == is_right]
        confident = fmean(any(said in t.published for said in CONFIDENT_WORDING) for t in own)
        yield Figure(f"{name} leading suspects", len(own))
        yield Figure(f"{name} leading suspects: forum text is confident", confident, at_most=most)
        yield Figure(
            f"{name} leading suspects: forum text says 较像", fmean("较像" in t.published for t in own)
        )
        yield Figure(f"{name} leading suspects: named at all", fmean(bool(t.hand.accused) for t in own))
        yield Figure(f"{name} leading suspects: with a habit to quote", fmean(bool(t.clues) for t in own))
        yield Figure(f"{name} leading suspects: habits each", fmean(len(t.clues) for t in own))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--games", type=int, default=5, help="for each amount of known text")
    arguments = parser.parse_args()
    members, figures, everything = members_in(arguments.data), list[Figure](), list[Trial]()
    for name, chat in STAGES.items():
        games = (draw(members, random.Random(f"{name}/{n}"), chat) for n in range(arguments.games))
        trials = [trial for game in games for trial in play(game)]
        figures += recurrence(name, trials, None)
        everything += trials
    report([*figures, *recurrence("all", everything, 2), *wording(everything)])


if __name__ == "__main__":
    main()
