"""Whether the odds hold away from the usual game, and how well two posts are told to be by one hand.

python -m benchmarks.style_trust prose.dev.jsonl

The file has an `author`, a `genre` and a `text` on each line, by authors whom the models have not seen.
"""

import random
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.measure import Figure, report
from textkit.style.examiner import Examiner
from textkit.style.same_hand import same_hand
from textkit.style.scoring.odds import chances
from textkit.text.han import han_count
from tools.build_style import read_authors
from tools.style.trials import DIALOGUE, Author, gather, stretch

POST_HAN, KNOWN_HAN = 800, 1500
GAMES, PAIRS = 4, 300


def lineups(authors: Sequence[Author], rng: random.Random) -> Iterator[Figure]:
    """Each condition's share of right first guesses, beside the probability that they were given."""
    guesses: dict[str, list[tuple[bool, float]]] = {}

    def guess(condition: str, known: dict[str, list[str]], posts: dict[str, str]) -> None:
        examiner = Examiner(known)
        for writer in known:
            odds = chances(examiner.examine([posts[writer]]).log_ratios, examiner.aliases, known)[:-1]
            guesses.setdefault(condition, []).append((examiner.aliases[odds.argmax()] == writer, odds.max()))

    for _ in range(GAMES):
        works = {f"p{n:02}": rng.sample(list(a.works), len(a.works)) for n, a in enumerate(authors)}
        posts = {alias: stretch(own[0], POST_HAN, rng) for alias, own in works.items()}
        known = {alias: gather(own[1:], KNOWN_HAN, POST_HAN, rng) for alias, own in works.items()}
        guess("a post of 100 characters", known, {a: stretch(post, 100, rng) for a, post in posts.items()})
        by_genre = sorted(zip(authors, known, strict=True), key=lambda pair: (pair[0].genre, rng.random()))
        for (_, first), (_, second) in zip(by_genre[::2], by_genre[1::2], strict=False):
            guess("two players, mostly of one genre", {first: known[first], second: known[second]}, posts)
        talk = {alias: "\n".join(DIALOGUE.findall("\n".join(own[1:]))) for alias, own in works.items()}
        chat = {a: [stretch(text, KNOWN_HAN, rng)] for a, text in talk.items() if han_count(text) >= 300}
        guess("only dialogue known", chat, posts)
    for condition, made in guesses.items():
        right, stated = (fmean(column) for column in zip(*made, strict=True))
        yield Figure(f"{condition}: top-1", right)
        yield Figure(f"{condition}: stated probability", stated, at_most=right + 0.08)


def pairs(authors: Sequence[Author], rng: random.Random) -> Iterator[Figure]:
    """Half of the pairs are by one author, and half by two of one genre."""
    results = []
    for number in range(PAIRS):
        author = rng.choice(authors)
        first, second = rng.sample(list(author.works), 2)
        if number % 2:
            peers = [other for other in authors if other.genre == author.genre and other is not author]
            second = rng.choice(rng.choice(peers).works)
        results.append((number % 2 == 0, same_hand(*(stretch(w, POST_HAN, rng) for w in (first, second)))))
    yield Figure("same hand: right at even odds", fmean((r.probability > 0.5) == same for same, r in results))
    stated = fmean(max(r.probability, 1 - r.probability) for _, r in results)
    yield Figure("same hand: stated probability", stated)
    for verdict in ("same", "different"):
        truths = [same == (verdict == "same") for same, r in results if r.verdict == verdict]
        yield Figure(f"same hand: share of pairs called {verdict}", len(truths) / PAIRS)
        yield Figure("same hand: those that are right", fmean(truths or [0]), at_least=0.85)


def main() -> None:
    authors, rng = read_authors(Path(sys.argv[1])), random.Random(0)
    report([*lineups(authors, rng), *pairs(authors, rng)])


if __name__ == "__main__":
    main()
