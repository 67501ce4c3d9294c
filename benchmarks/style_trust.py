"""Whether the odds hold away from the usual game, and how well a sender is told from a teammate.

python -m benchmarks.style_trust forum.dev.jsonl

The file has a forum member on each line, with long `pieces` and `chat`, whom the models have not seen.
"""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from benchmarks.measure import Figure, report
from textkit.style.examiner import Examiner
from textkit.style.same_hand import same_hand
from textkit.style.teammates import verdict_of
from textkit.text.han import han_count, han_offsets
from tools.style.corpus import read_rows

PLAYERS, TEAM, GAMES, PAIRS = 36, 6, 6, 300
POST_HAN, CHECK_IN_HAN, CHAT_HAN, TINY_HAN = 800, 300, 1000, 57


@dataclass(frozen=True)
class Member:
    works: list[str]
    chat: list[str]

    def shuffled(self, rng: random.Random) -> "Member":
        return Member(rng.sample(self.works, len(self.works)), rng.sample(self.chat, len(self.chat)))

    def talk(self) -> list[str]:
        return [
            line for n, line in enumerate(self.chat[:100]) if han_count("".join(self.chat[:n])) < CHAT_HAN
        ]


def stretch(text: str, size: int, rng: random.Random) -> str:
    offsets = [*han_offsets(text), len(text)]
    start = rng.randrange(max(1, len(offsets) - size))
    return text[offsets[start] : offsets[min(start + size, len(offsets) - 1)]]


class Tally:
    """For each condition: whether the first guess was right, its probability, whether the list held."""

    def __init__(self) -> None:
        self.guesses: dict[str, list[tuple[bool, float, bool]]] = defaultdict(list)

    def guess(self, condition: str, examiner: Examiner, writer: str, posts: list[str]) -> dict[str, float]:
        case = examiner.examine(posts)
        ratios, aliases = case.log_ratios, examiner.aliases
        odds, ranking = zip(
            *sorted(zip(case.chances(aliases, aliases)[:-1], aliases, strict=True), reverse=True),
            strict=True,
        )
        listed = ranking[: case.profiles.caution.shortlist_size(odds)]
        self.guesses[condition].append((ranking[0] == writer, odds[0], writer in listed))
        return ratios

    def figures(self) -> Iterator[Figure]:
        absent = self.guesses.pop("absent")
        yield Figure(
            "writer absent: someone named at 80% or more", fmean(p >= 0.8 for _, p, _ in absent), at_most=0.04
        )
        for condition, made in self.guesses.items():
            right, stated, listed = (fmean(column) for column in zip(*made, strict=True))
            yield Figure(f"{condition}: top-1 of {len(made)}", right)
            yield Figure(f"{condition}: stated probability", stated, at_most=right + 0.08)
            yield Figure(f"{condition}: shortlist holds the writer", listed, at_least=0.85)


def lineups(members: Sequence[Member], rng: random.Random) -> Iterator[Figure]:
    tally, signs = Tally(), Counter[tuple[bool, str]]()
    for _ in range(GAMES):
        drawn = {
            f"p{n:02}": each.shuffled(rng) for n, each in enumerate(rng.sample(list(members), len(members)))
        }
        players = dict(list(drawn.items())[:PLAYERS])
        known = {a: [stretch(m.works[0], CHECK_IN_HAN, rng), *m.talk()] for a, m in players.items()}
        posts = {a: [stretch(work, POST_HAN, rng) for work in m.works[1:4]] for a, m in drawn.items()}
        usual, chat = Examiner(known), Examiner({alias: own[1:] for alias, own in known.items()})
        tiny = Examiner({alias: [stretch(own[0], TINY_HAN, rng)] for alias, own in known.items()})
        for writer in list(drawn)[PLAYERS:]:
            tally.guess("absent", usual, writer, posts[writer][:1])
        for writer in players:
            ratios = tally.guess("one post", usual, writer, posts[writer][:1])
            if len(posts[writer]) > 1:
                tally.guess("two or three posts pooled", usual, writer, posts[writer])
            tally.guess("a post of 100 characters", usual, writer, [stretch(posts[writer][0], 100, rng)])
            tally.guess("only chat known", chat, writer, posts[writer][:1])
            tally.guess(
                "57 characters on each side", tiny, writer, [stretch(posts[writer][0], TINY_HAN, rng)]
            )
            team = [ratios[a] for a in rng.sample([a for a in players if a != writer], TEAM - 1)]
            signs[True, verdict_of(ratios[writer], team)] += 1
            signs[False, verdict_of(team[0], [ratios[writer], *team[1:]])] += 1
        for pair in zip(list(players)[::2], list(players)[1::2], strict=True):
            two = Examiner({alias: known[alias] for alias in pair})
            for writer in pair:
                tally.guess("two players", two, writer, posts[writer][:1])
    yield from tally.figures()
    share = {sign: count / (GAMES * PLAYERS) for sign, count in signs.items()}
    yield Figure("own post: called the sender's", share.get((True, "sender"), 0))
    yield Figure("own post: called a teammate's", share.get((True, "teammate"), 0), at_most=0.03)
    yield Figure("a teammate's post: called so", share.get((False, "teammate"), 0))
    yield Figure("a teammate's post: called the sender's", share.get((False, "sender"), 0), at_most=0.05)


def pairs(members: Sequence[Member], rng: random.Random) -> Iterator[Figure]:
    """Half of the pairs are by one member, and half by two."""
    results = []
    for number in range(PAIRS):
        one, other = (member.shuffled(rng).works for member in rng.sample(list(members), 2))
        texts = one[0], other[0] if number % 2 else one[1]
        results.append((number % 2 == 0, same_hand(*(stretch(text, POST_HAN, rng) for text in texts))))
    right = fmean((r.probability > 0.5) == same for same, r in results)
    yield Figure("same hand: right at even odds", right)
    stated = fmean(max(r.probability, 1 - r.probability) for _, r in results)
    yield Figure("same hand: stated probability", stated, at_most=right + 0.08)
    for verdict in ("same", "different"):
        truths = [same == (verdict == "same") for same, r in results if r.verdict == verdict]
        yield Figure(f"same hand: pairs called {verdict}", len(truths))
        yield Figure("same hand: those that are right", sum(truths), at_least=0.85 * len(truths))


def main() -> None:
    members = [
        Member([each["text"] for each in row["pieces"]], row["chat"]) for row in read_rows(Path(sys.argv[1]))
    ]
    rng = random.Random(0)
    report([*lineups(members, rng), *pairs(members, rng)])


if __name__ == "__main__":
    main()
