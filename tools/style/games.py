"""Mock games among training writers: every amount and mix of known text, and some writers absent."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer

from textkit.style.features.views import View, views_of
from textkit.style.results import Track
from tools.style.corpus import FORUM, STORIES, Stretch, Work, Writer
from tools.style.retelling import Reteller

POST_HAN: dict[Track, int] = {"prose": 800, "free_verse": 300, "classical": 56}
# "close": neighbours by subject. "crossed": also, chat stands in for some posts, so that a rival may match
# a post's register where its writer does not. "retold": likewise, with mock stories.
PROSE_KINDS = (
    *("retold", "literary", "close", "stories", "retold", "crossed"),
    *("literary", "forum", "retold", "stories", "literary", "close"),
)
_WITHOUT_CHAT = ("literary", "stories")
_CROSSED_SHARE = 0.4
_PIECE_HAN = 800
# A small circle spares about one writer for three posts by strangers.
_LEFT_OUT = 0.3


@dataclass(frozen=True, eq=False)
class Game:
    """`writers` has, for each post, its writer's place in `known`, or -1."""

    kind: str
    amounts: str
    known: list[list[Stretch]]
    posts: list[list[Stretch]]
    writers: list[int]


@dataclass(frozen=True, eq=False)
class Season:
    """Each alias has a post. `seats` has each regular's place in `known`, or a larger number if absent."""

    kind: str
    known: list[list[Stretch]]
    posts: list[list[Stretch]]
    archive: list[list[Stretch]]
    seats: list[int]


def log_uniform(low: float, high: float, rng: random.Random) -> int:
    return round(low * math.pow(high / low, rng.random()))


def _stretch(source: Stretch, size: int, rng: random.Random) -> Stretch:
    han = min(size, source.han)
    return source._replace(start=source.start + rng.randrange(source.han - han + 1), han=han)


def gather(
    sources: list[Stretch], size: int, piece: int, rng: random.Random, spare: int = 0
) -> list[Stretch]:
    """Uses up sources from the end of the list until there are `size` Han characters, or `spare` are left."""
    taken = []
    piece = max(piece, math.ceil(size / max(len(sources), 1)))
    while size >= 6 and len(sources) > spare:
        taken.append(_stretch(sources.pop(), min(piece, size), rng))
        size -= taken[-1].han
    return taken


def whole(work: Work) -> Stretch:
    return Stretch(work, 0, work.han)


class Table:
    """Deals games from one group of writers."""

    def __init__(self, writers: Sequence[Writer], track: Track, rng: random.Random) -> None:
        self._track, self._rng = track, rng
        able = [writer for writer in writers if len(writer.works) > 1]
        self._members = [writer for writer in able if writer.circle == FORUM]
        self._stories = [writer for writer in able if writer.circle in STORIES]
        self._literary = [writer for writer in able if writer.circle not in (FORUM, STORIES[0])]
        self._subjects = _subjects(self._members) if self._members else None
        self._retell = reteller_of(writers, rng)

    def circle(self, kind: str, size: int) -> list[Writer]:
        rng = self._rng
        if kind in ("close", "crossed", "retold") and self._subjects is not None:
            nearest = np.argsort(-self._subjects[rng.randrange(len(self._members))])[: size + size // 2]
            pool = [self._members[n] for n in nearest]
        else:
            pool = {"forum": self._members, "stories": self._stories}.get(kind, self._literary)
        return rng.sample(pool, min(size, len(pool)))

    def seats(self, kind: str, players: int, strangers: float) -> tuple[list[Writer], int]:
        """The writer of each post, and how many of them play. Absent writers add `strangers` for each."""
        absent = math.ceil(strangers * players)
        writers = self.circle(kind, players + absent)
        players = min(players, len(writers) - math.ceil(len(writers) * strangers * _LEFT_OUT))
        return [*writers[:players], *islice(cycle(writers[players:]), absent)], players

    def mid_game(self, kind: str) -> Game:
        """With enough known text to name someone, and only absent writers' posts."""
        (writers, players), told = self.seats(kind, 30, 0.8), self.story_shares(kind)
        sizes = (1500, 0) if kind in _WITHOUT_CHAT else (300, 1200)
        hands = (self.hand(each, POST_HAN[self._track], sizes, crossed=kind == "crossed") for each in writers)
        posts, known = map(list, zip(*(self.retold(hand, told) for hand in hands), strict=True))
        return Game(kind, "mid-game", known[:players], posts[players:], [-1] * (len(posts) - players))

    def deal(self, kind: str, players: int, strangers: float) -> Game:
        rng, usual = self._rng, POST_HAN[self._track]
        writers, players = self.seats(kind, players, strangers)
        chatty = kind not in _WITHOUT_CHAT
        amounts = rng.choice(
            ["check-in", "chat", "chat", "uneven", "any"] if chatty else ["even", "even", "mixed", "any"]
        )
        chat, even = log_uniform(300, 3000, rng), rng.choice([300, 300, 1500, 1500, 5000])
        game, told = Game(kind, amounts, [], [], []), self.story_shares(kind)
        for seat, writer in enumerate(writers):
            sizes = {
                "check-in": (300, 0),
                "chat": (300, chat),
                "uneven": (300, rng.choice([0, 200, 500, 2000, 5000])),
                "even": (even, 0),
                "mixed": (rng.choice([300, 1500, 5000]), 0),
                "any": (log_uniform(20, 8000, rng), log_uniform(20, 5000, rng) * (rng.random() < 0.7)),
            }[amounts]
            wanted = rng.choices(
                [usual, log_uniform(6, usual, rng), log_uniform(usual, 5 * usual, rng)], [6.5, 1.5, 2]
            )[0]
            post, known = self.hand(
                writer,
                wanted,
                sizes,
                crossed=kind == "crossed",
                chat_only=amounts == "any" and rng.random() < 0.25,
            )
            post, known = self.retold([post, known], told)
            game.posts.append(post)
            game.writers.append(seat if seat < players else -1)
            if seat < players:
                game.known.append(known)
        return game

    def story_shares(self, kind: str) -> tuple[float, float]:
        """Of one game's posts, and of its known texts."""
        return (self._rng.uniform(0.4, 1), self._rng.uniform(0, 0.7)) if kind == "retold" else (0, 0)

    def retold(self, texts: Sequence[list[Stretch]], shares: Sequence[float]) -> list[list[Stretch]]:
        """One writer's post and other texts, with a share of stories in each. Some lean to stories."""
        rng, retell, leaning = self._rng, self._retell, self._rng.random()
        return [
            [
                retell(each, side)
                if retell and not each.is_chat and rng.choice([leaning, rng.random()]) < share
                else each
                for each in own
            ]
            for side, (own, share) in enumerate(zip(texts, shares, strict=True))
        ]

    def sources(self, writer: Writer, *, crossed: bool) -> tuple[list[Stretch], list[Stretch]]:
        """The writer's works in random order, and their chat if they have any."""
        rng = self._rng
        works, chat = [whole(work) for work in writer.works], writer.chat
        talk = [Stretch(chat, 0, chat.han, True)] if chat else []
        if crossed and chat and chat.han > 4 * _PIECE_HAN:
            start = 0
            for place in rng.sample(range(len(works)), len(works)):
                if rng.random() < _CROSSED_SHARE and start < 2 * _PIECE_HAN:
                    works[place] = Stretch(chat, start, _PIECE_HAN)
                    start += _PIECE_HAN
            talk = [Stretch(chat, start, chat.han - start, True)]
        return rng.sample(works, len(works)), talk

    def hand(
        self, writer: Writer, wanted: int, sizes: tuple[int, int], *, crossed: bool, chat_only: bool = False
    ) -> tuple[list[Stretch], list[Stretch]]:
        """A post and known text, which never share a work."""
        rng, usual = self._rng, POST_HAN[self._track]
        works, talk = self.sources(writer, crossed=crossed)
        works.append(works.pop(max(range(len(works)), key=lambda n: min(works[n].han, usual))))
        post = (
            gather(works, wanted, usual, rng, spare=1)
            if wanted > usual
            else gather(works, min(wanted, works[-1].han), usual, rng)
        )
        chat = gather(talk, sizes[1], sizes[1], rng)
        if chat_only and chat and chat[0].han >= 20:
            return post, chat
        return post, gather(works, sizes[0], _PIECE_HAN, rng) + chat

    def season(self, kind: str) -> Season:
        rng, usual = self._rng, POST_HAN[self._track]
        writers = self.circle(kind, 60)
        players, turnout = len(writers) * 3 // 5, rng.choice([0, 0.4, 1, 1])
        season, chat_han = Season(kind, [], [], [], []), log_uniform(100, 3000, rng)
        told = self.story_shares(kind)
        for seat, writer in enumerate(writers):
            works, talk = self.sources(writer, crossed=kind == "crossed")
            last, works = self.retold([works[-1:], works[:-1]], told)
            works += last
            # The first half of the chat is from this game, and the second from earlier ones.
            now = [each._replace(han=each.han // 2) for each in talk]
            before = [each._replace(start=each.start + each.han // 2, han=each.han // 2) for each in talk]
            if seat < players:
                season.posts.append([_stretch(works.pop(), usual, rng)])
                known = gather(works, 300 if talk else rng.choice([300, 1000]), _PIECE_HAN, rng)
                season.known.append(known + gather(now, chat_han, chat_han, rng))
            if works and (seat >= players or rng.random() < turnout):
                old = gather(works, log_uniform(800, 5000, rng), 1200, rng)
                season.archive.append(old + gather(before, rng.choice([0, 2000, 2000]), 2000, rng))
                season.seats.append(seat)
        return season

    def kinds(self, count: int) -> list[str]:
        return [PROSE_KINDS[n % len(PROSE_KINDS)] if self._members else "literary" for n in range(count)]

    def games(self, count: int, sizes: Sequence[int], strangers: float) -> Iterator[Game]:
        return (self.deal(kind, self._rng.choice(sizes), strangers) for kind in self.kinds(count))


def reteller_of(writers: Sequence[Writer], rng: random.Random) -> Reteller | None:
    """None for verse."""
    reviews, stories = (
        [work for writer in writers if writer.circle in circles for work in writer.works]
        for circles in ((FORUM,), STORIES)
    )
    return Reteller(reviews, stories, rng) if reviews and stories else None


def _subjects(writers: Sequence[Writer]) -> np.ndarray[tuple[int, int], np.dtype[np.float64]]:
    """How alike every two writers' content words are."""
    words = [
        np.concatenate([work.keys[views_of(work.keys) == View.CONTENT_WORD] for work in writer.works])
        for writer in writers
    ]
    columns = np.unique(np.concatenate(words), return_inverse=True)[1]
    rows = np.repeat(np.arange(len(writers)), [len(own) for own in words])
    vectors = TfidfTransformer(sublinear_tf=True).fit_transform(
        csr_array((np.ones(len(rows)), (rows, columns)))
    )
    likeness = (vectors @ vectors.T).toarray()
    # Those who wrote most are near to everyone.
    return np.asarray(likeness - likeness.mean(axis=0))
