"""Games drawn from a forum's members, who are known by a check-in post and their chat."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from textkit.text.han import han_count, han_offsets

PLAYERS, CHECK_IN_HAN, POST_HAN = 36, 300, 800
# The Han characters of chat that a player may have.
STAGES = {
    "check-in only": (0,),
    "first night": (500,),
    "mid-game": (2000,),
    "uneven": (0, 200, 500, 2000, 5000),
}


@dataclass(frozen=True)
class Member:
    works: list[str]
    chat: list[str]


@dataclass(frozen=True)
class Game:
    """`unseen` has a further work of each player who has one."""

    known: dict[str, list[str]]
    posts: dict[str, list[str]]
    unseen: dict[str, str]


def members_in(path: Path) -> list[Member]:
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [Member([piece["text"] for piece in row["pieces"]], row["chat"]) for row in rows]


def excerpt(text: str, size: int, rng: random.Random) -> str:
    offsets = [*han_offsets(text), len(text)]
    first = rng.randrange(max(len(offsets) - size, 1))
    return text[offsets[first] : offsets[min(first + size, len(offsets) - 1)]]


def first_messages(chat: Sequence[str], size: int) -> list[str]:
    taken = []
    for message in chat:
        if size <= 0:
            break
        taken.append(message)
        size -= han_count(message)
    return taken


def draw(members: Sequence[Member], rng: random.Random, chat: Sequence[int], posts: int = 1) -> Game:
    """Each post, the check-in post and the unseen text are from different works."""
    able = [member for member in members if len(member.works) > posts]
    game = Game({}, {}, {})
    for seat, member in enumerate(rng.sample(able, min(PLAYERS, len(able)))):
        alias = f"马甲{seat:02}"
        works = sorted(rng.sample(member.works, len(member.works)), key=lambda w: han_count(w) < POST_HAN)
        game.posts[alias] = [excerpt(work, POST_HAN, rng) for work in works[:posts]]
        messages = first_messages(rng.sample(member.chat, len(member.chat)), rng.choice(chat))
        game.known[alias] = [excerpt(works[posts], CHECK_IN_HAN, rng), *messages]
        if spare := works[posts + 1 :]:
            game.unseen[alias] = excerpt(spare[0], POST_HAN, rng)
    return game
