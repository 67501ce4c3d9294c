"""A game's schedule, and how tonight stands against it."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from textkit.game.results import Exit, Keeper, PostStatus, RulingChange, Step

RoundState = Literal["ahead", "open", "closed"]
DueState = Literal["waiting", "late", "missed", "cancelled", "came", "extra"]
VoteState = Literal["waiting", "overtime", "undecided", "done"]

ROUND_LABELS = {"ahead": "未开始", "open": "进行中", "closed": "已结束"}
DUE_LABELS = {
    "waiting": "未交",
    "late": "已过时限，还可补交",
    "missed": "逾期未交",
    "cancelled": "无人可出，取消",
    "came": "已交",
    "extra": "进程之外",
}


@dataclass(frozen=True)
class ScheduledRound:
    """`posts` holds a kind for each post due. It is `changed` if the referee set it for this game."""

    round: int
    state: RoundState
    night: date | None
    posts: tuple[str, ...]
    votes_each: int
    seats: int
    changed: bool


@dataclass(frozen=True)
class GameSchedule:
    """`players` is how many the rule set's schedule is meant for. `changes` are secret."""

    players: int | None
    rounds: tuple[ScheduledRound, ...]
    notes: tuple[str, ...] = ()
    changes: tuple[RulingChange, ...] = ()


@dataclass(frozen=True)
class DuePost:
    """Secret: a post that is due or has come. `candidates` are the living players who may still send it."""

    kind: str
    state: DueState
    number: int | None = None
    sender: str | None = None
    codename: str | None = None
    target: str | None = None
    status: PostStatus | None = None
    published: bool = False
    candidates: tuple[str, ...] = ()


@dataclass(frozen=True)
class OwedPost:
    """Secret: a make-up that is owed for post `number`, or its text if it is a 白条 against `iou_target`."""

    number: int
    sender: str | None
    length: int | None
    by: datetime | None
    missed: bool
    iou_target: str | None = None


@dataclass(frozen=True)
class RoundVote:
    """The `tied` contend for the `open_seats`, in overtime or, if it is undecided, before the referee."""

    state: VoteState
    closes: datetime | None
    votes_each: int
    seats: int
    tied: tuple[str, ...] = ()
    open_seats: int = 0


@dataclass(frozen=True)
class RoundTonight:
    """Secret. `unpublished` numbers the posts that players have not seen as they now stand."""

    round: int
    state: RoundState
    night: date | None
    due: datetime | None
    late_until: datetime | None
    posts: tuple[DuePost, ...]
    owed: tuple[OwedPost, ...]
    unpublished: tuple[int, ...]
    vote: RoundVote
    exits: tuple[Exit, ...]


@dataclass(frozen=True)
class CheckInProgress:
    """Secret. Each holds aliases."""

    passed: tuple[str, ...]
    to_review: tuple[str, ...]
    failed: tuple[str, ...]
    missing: tuple[str, ...]
    unseen: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tonight:
    """Secret. `rounds` are those open, then the next and any other that already has a post.

    `round` is the latest that has opened. The first of the `steps` is the next.
    """

    title: str
    keeper: Keeper
    now: datetime
    round: int
    revealed: bool
    living: tuple[str, ...]
    check_ins: CheckInProgress
    rounds: tuple[RoundTonight, ...]
    steps: tuple[Step, ...]
