"""Playing the demo's night: the check-ins, the posts, the guesses at their writers, and the vote."""

from collections.abc import Iterator
from dataclasses import dataclass

from textkit.demo.data import Demo, load_demo
from textkit.guessing.guess import Guesses, guess
from textkit.ingest.floors import require_thread
from textkit.referee.judge import judge
from textkit.referee.rules.kinds import CHECK_IN
from textkit.referee.rules.load import load_rules
from textkit.referee.rules.schema import RuleSet
from textkit.referee.ruling import Ruling
from textkit.referee.votes.results import Tally
from textkit.referee.votes.tally import tally
from textkit.reuse.results import Source
from textkit.text.names import match_name


@dataclass(frozen=True)
class Judged:
    writer: str
    ruling: Ruling


@dataclass(frozen=True)
class Reveal:
    """`place` is where the guess ranked the true writer, from 1."""

    codename: str
    writer: str
    place: int


@dataclass(frozen=True)
class Night:
    """`struck` are the targets of the posts that passed, and `expelled` the writers whom a ruling put out."""

    notice: str
    round: int
    check_ins: tuple[Judged, ...]
    posts: tuple[Judged, ...]
    struck: tuple[str, ...]
    expelled: tuple[str, ...]
    guesses: Guesses
    reveals: tuple[Reveal, ...]
    tally: Tally


def play_night() -> Night:
    demo = load_demo()
    rules = load_rules(demo.rules)
    archive = [
        Source(id=f"{old.author}/{old.title}", author=old.author, title=old.title, text=old.text)
        for old in demo.archive
    ]
    posts = tuple(_judged_posts(demo, rules, archive))
    struck = tuple(p.ruling.post.target for p in posts if p.ruling.status == "pass" and p.ruling.post.target)
    expelled = tuple(p.writer for p in posts if any(f.penalty == "out" for f in p.ruling.findings))
    # The guess sees what a player sees: the posts, and not who sent them.
    guesses = guess([post.text for post in demo.posts], demo.known, ignore=demo.codenames, rules=rules)
    return Night(
        notice=demo.notice,
        round=demo.round,
        check_ins=tuple(_judged_check_ins(demo, rules, archive)),
        posts=posts,
        struck=struck,
        expelled=expelled,
        guesses=guesses,
        reveals=tuple(_reveals(demo, guesses)),
        tally=tally(
            demo.vote_thread,
            rules=rules,
            alive=[alias for alias in demo.roster if alias not in expelled],
            struck=[alias for alias in struck if alias not in expelled],
            seats=demo.seats,
            votes_each=demo.votes_each,
            closes=demo.vote_closes,
            suffix=demo.suffix,
        ),
    )


def _judged_check_ins(demo: Demo, rules: RuleSet, archive: list[Source]) -> Iterator[Judged]:
    for floor in require_thread(demo.check_in_thread).floors:
        if alias := match_name(floor.alias, demo.roster, demo.suffix):
            yield Judged(alias, judge(floor.text, rules=rules, kind=CHECK_IN, author=alias, against=archive))


def _judged_posts(demo: Demo, rules: RuleSet, archive: list[Source]) -> Iterator[Judged]:
    for post in demo.posts:
        ruling = judge(
            post.text,
            rules=rules,
            author=post.writer,
            against=archive,
            roster=demo.roster,
            codenames=demo.codenames,
            suffix=demo.suffix,
            received=post.arrived,
            night=post.arrived.date(),
        )
        yield Judged(post.writer, ruling)


def _reveals(demo: Demo, guesses: Guesses) -> Iterator[Reveal]:
    for post, hand in zip(demo.posts, guesses.hands, strict=True):
        ranked = [suspect.author for suspect in hand.attribution.ranking]
        yield Reveal(post.codename, post.writer, ranked.index(post.writer) + 1)
