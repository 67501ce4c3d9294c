"""What counting a vote thread gives. Aliases carry no suffix."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from textkit.referee.rules.schema import TieRule

FloorStatus = Literal["counted", "tie_only", "replaced", "void", "late", "not_player", "no_vote"]
Fate = Literal["out", "overtime", "undecided", "stays"]


@dataclass(frozen=True)
class FloorRuling:
    """One floor, or one proxy, which has no `number`.

    `counts_for` are the valid names on it, even if a later floor replaced them. `flagged` asks the referee
    to look at it.
    """

    number: int | None
    voter: str
    time: datetime | None
    status: FloorStatus
    counts_for: tuple[str, ...] = ()
    reason: str = ""
    flagged: bool = False


@dataclass(frozen=True)
class Standing:
    """Who voted for one player, in order. `struck_voters` were killed this round, and count in ties only."""

    alias: str
    votes: int
    voters: tuple[str, ...]
    struck_voters: tuple[str, ...]
    fate: Fate


@dataclass(frozen=True)
class TieStep:
    rule: TieRule | Literal["referee"]
    between: tuple[str, ...]
    seats: int
    message: str


@dataclass(frozen=True)
class Tally:
    """`out` are those voted out; not voting is told in `absent` alone, and a void vote in `void_only`.

    Where the thread was not read whole, nobody is `absent`: those with no vote in sight are `unseen`.
    `open_seats` are still to be filled, by `overtime` or by the referee among the `undecided`.
    `status` is "review" when there are `doubts` or a floor is flagged. `notes` need no decision.
    """

    status: Literal["pass", "review"]
    summary: str
    rules: str
    rules_title: str
    suffix: str
    seats: int
    votes_each: int
    is_overtime: bool
    last_valid_second: datetime | None
    votes: Mapping[str, int]
    standings: tuple[Standing, ...]
    out: tuple[str, ...]
    overtime: tuple[str, ...]
    undecided: tuple[str, ...]
    open_seats: int
    absent: tuple[str, ...]
    unseen: tuple[str, ...]
    void_only: tuple[str, ...]
    tie_steps: tuple[TieStep, ...]
    floors: tuple[FloorRuling, ...]
    proxies: tuple[FloorRuling, ...]
    doubts: tuple[str, ...]
    notes: tuple[str, ...]
