"""The demo's night, played on a game: the check-ins, the posts, the guesses at their writers, the vote."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from textkit.demo.data import load_demo
from textkit.game.results import PostRecord
from textkit.guessing.guess import Guesses
from textkit.operations.game import Game
from textkit.referee.ruling import Ruling
from textkit.referee.votes.results import Tally
from textkit.reuse.results import Source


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
class PlayThrough:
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


def play_until_the_vote(path: Path) -> Game:
    """Start the demo's game in a new file, and referee it up to the vote."""
    demo = load_demo()
    archive = [
        Source(id=f"{old.author}/{old.title}", author=old.author, title=old.title, text=old.text)
        for old in demo.archive
    ]
    game = Game.new(
        path,
        title="演示局",
        rules=demo.rules,
        suffix=demo.suffix,
        referees=[demo.referee],
        codenames=demo.codenames,
    )
    game.roster(demo.roster)
    game.check_in(demo.check_in_thread, against=archive)
    game.import_thread(demo.chat_thread)
    game.close_round(demo.round - 1)
    sent = [
        game.submit(p.text, sender=p.writer, received=p.arrived, against=archive).post for p in demo.posts
    ]
    expelled = [post.sender for post in sent if post.sender and post.history[-1].penalty == "out"]
    targets = (post.ruling.post.target for post in sent if post.status == "pass")
    game.out(expelled, "penalty", round=demo.round)
    game.out([target for target in targets if target and target not in expelled], "killed", round=demo.round)
    game.publish(0)
    game.publish(demo.round)
    return game


def play_through() -> PlayThrough:
    demo = load_demo()
    with TemporaryDirectory() as scratch:
        game = play_until_the_vote(Path(scratch, "演示局.fy"))
        posts, exits, guesses = _judged(game.posts(demo.round)), game.status().exits, game.who(demo.round)
        return PlayThrough(
            notice=demo.notice,
            round=demo.round,
            check_ins=_judged(game.posts(0)),
            posts=posts,
            struck=tuple(exit.alias for exit in exits if exit.cause == "killed"),
            expelled=tuple(exit.alias for exit in exits if exit.cause == "penalty"),
            guesses=guesses,
            reveals=tuple(_reveals(posts, guesses)),
            tally=game.votes(
                demo.vote_thread,
                round=demo.round,
                seats=demo.seats,
                votes_each=demo.votes_each,
                closes=demo.vote_closes,
            ).tally,
        )


def _judged(posts: Iterable[PostRecord]) -> tuple[Judged, ...]:
    return tuple(Judged(post.sender, post.ruling) for post in posts if post.sender)


def _reveals(posts: Iterable[Judged], guesses: Guesses) -> Iterator[Reveal]:
    writers = {post.ruling.post.codename: post.writer for post in posts}
    for hand in guesses.hands:
        ranked, writer = [suspect.author for suspect in hand.attribution.ranking], writers[hand.codename]
        yield Reveal(hand.codename or hand.label, writer, ranked.index(writer) + 1)
