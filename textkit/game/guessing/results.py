"""What these return beside a guess. Importing it loads no model."""

from dataclasses import dataclass
from typing import Literal

from textkit.style.results import Notice


@dataclass(frozen=True)
class GuessNotes:
    """`shared` are codenames that survivors write for, and `hunches` give the regular behind an alias."""

    exclude: tuple[str, ...]
    shared: tuple[str, ...]
    hunches: dict[str, str]


@dataclass(frozen=True)
class PostSign:
    """`ratio` is how many times likelier the post is from `teammate`, the likeliest, than from its sender.

    `teammate` is None when there was nothing to compare.
    """

    number: int
    kind: str
    codename: str | None
    sender: str
    teammates: tuple[str, ...]
    verdict: Literal["sender", "teammate", "unsure"]
    teammate: str | None
    ratio: float
    summary: str
    notices: tuple[Notice, ...]


@dataclass(frozen=True)
class TeamCheck:
    """Posts that look like a teammate's come first. `notes` name those that could not be checked."""

    round: int
    posts: tuple[PostSign, ...]
    notes: tuple[str, ...]
