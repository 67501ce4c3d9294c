"""What a game stores as having happened. Everything else is worked out from it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from textkit.game.results import Announcement, Decision
from textkit.referee.post.overrides import NO_OVERRIDES, Overrides
from textkit.referee.rules.schema import RoundPlan


@dataclass(frozen=True)
class Overrule:
    """The referee's word. `over` is what the checks said when it was given."""

    status: Literal["pass", "fail"]
    failed: tuple[str, ...]
    reason: str
    announced: bool
    over: tuple[str, ...] = ()


@dataclass(frozen=True)
class FoundText:
    """The passages that a post shares with one text from outside the game, kept for when it is not at hand.

    `known_as` are all the names of its author, where a library links several.
    """

    id: str
    text: str
    author: str | None
    title: str | None
    date: str | None
    link: str | None
    known_as: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class PostFacts:
    """`replaces`, `separate`, `make_up` and `sample` hold only what was stated, not what follows."""

    received: datetime | None = None
    from_forum: bool = False
    overrides: Overrides = NO_OVERRIDES
    # The round that it was entered in, which holds if neither the header nor the time tells.
    presumed_round: int = 1
    replaces: int | None = None
    separate: bool = False
    make_up: bool | None = None
    sample: bool = False
    # The last moment for a repost after a complaint.
    due: datetime | None = None
    # A check-in that takes in the floor before its own.
    joined: bool = False
    # The reason, if it was withdrawn.
    withdrawn: str | None = None
    overrule: Overrule | None = None
    # The wording of the passages not to count.
    struck: tuple[str, ...] = ()
    found: tuple[FoundText, ...] = ()
    # How many texts from outside the game it was compared with.
    compared: int = 0
    # Its parts came with it and cannot be read from the text again; `given` says the same of its ruling.
    pinned: bool = False
    given: bool = False
    # What the referee's copies call it. It tells nothing of the order of arrival.
    token: str | None = None


@dataclass(frozen=True, kw_only=True)
class RoundFacts:
    """`closed` is False for a round that was opened again, and None where its vote decides."""

    plan: RoundPlan | None = None
    opened: bool = False
    closed: bool | None = None
    published: bool = False
    counted: bool = False
    # The seats that the recorded count left to a tie, and whether an overtime is yet to fill them.
    open_seats: int = 0
    overtime_due: bool = False
    # The check-in thread was not read whole, so that whoever has no floor may yet have checked in.
    unread: bool = False


@dataclass(frozen=True)
class Publication:
    """A post as it was last announced. `body` is a digest; it was `shown` if that text ever passed."""

    announcement: Announcement
    decision: Decision
    body: str
    shown: bool
