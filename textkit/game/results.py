"""What a game gives back. A class whose docstring says "Secret" is for the referee's eyes only."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal

from textkit.referee.rules.schema import Penalty
from textkit.referee.ruling import STATUS_LABELS, Finding, Ruling
from textkit.referee.votes.results import Tally

Keeper = Literal["referee", "player"]
Cause = Literal["killed", "voted", "penalty"]
Standing = Literal["pass", "fail", "review", "withdrawn"]
Action = Literal["ruled", "rechecked", "overruled", "withdrawn"]

KEEPER_LABELS = {"referee": "裁判", "player": "玩家"}
CAUSE_LABELS = {"killed": "帖杀", "voted": "票杀", "penalty": "判罚"}
STANDING_LABELS = STATUS_LABELS | {"withdrawn": "已撤回"}
ACTION_LABELS = {"ruled": "裁定", "rechecked": "重查", "overruled": "改判", "withdrawn": "撤回"}


@dataclass(frozen=True)
class Identity:
    """Secret: who a player is."""

    role: str | None = None
    codenames: tuple[str, ...] = ()
    accounts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Exit:
    """A player going out, or coming back when `cause` is None."""

    alias: str
    round: int
    cause: Cause | None


@dataclass(frozen=True)
class Player:
    """`exit` is None for the living; `identity` is None unless secrets were asked for."""

    alias: str
    exit: Exit | None
    check_in: Standing | None
    known_han: int
    identity: Identity | None


@dataclass(frozen=True)
class Overview:
    """The state of a game. `accounts`, the real account names tied to no player, is secret too."""

    title: str
    keeper: Keeper
    rules: str
    suffix: str
    referees: tuple[str, ...]
    round: int
    night: date | None
    revealed: bool
    players: tuple[Player, ...]
    codenames: tuple[str, ...]
    exits: tuple[Exit, ...]
    accounts: tuple[str, ...]


@dataclass(frozen=True)
class RosterChange:
    added: tuple[str, ...]
    updated: tuple[str, ...]
    total: int
    notes: tuple[str, ...]


@dataclass(frozen=True)
class ExitChange:
    """`notes` are secret: they may speak of posts that are not published yet."""

    exits: tuple[Exit, ...]
    living: tuple[str, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Stranger:
    """A poster who is neither player nor referee. `near` is a suggestion; their floors were not taken."""

    name: str
    floors: int
    near: str | None


@dataclass(frozen=True)
class ThreadImport:
    """How the floors of a thread were sorted. The five counts and the strangers' add up to `floors`."""

    floors: int
    added: int
    edited: int
    already_there: int
    by_referee: int
    empty: int
    strangers: tuple[Stranger, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Decision:
    """Secret: one step in a post's history. `failed` names the rules that the post stood in breach of."""

    action: Action
    at: datetime
    status: Standing
    summary: str
    failed: tuple[str, ...] = ()
    penalty: Penalty | None = None
    remedy: str = ""
    reason: str = ""
    announced: bool = False


@dataclass(frozen=True)
class PostRecord:
    """Secret: a post as the game keeps it.

    `status` is the last decision's, and so differs from `ruling.status` after an overrule. The ruling's
    offsets are into `text`. `suggestions` say what the status implies; the game never acts on them.
    """

    number: int
    kind: str
    round: int
    sender: str | None
    received: datetime | None
    from_forum: bool
    replaces: int | None
    replaced_by: int | None
    status: Standing
    ruling: Ruling
    history: tuple[Decision, ...]
    text: str = field(repr=False)
    suggestions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Submission:
    """Secret. `duplicate` means that the game already had this post, and nothing changed."""

    post: PostRecord
    duplicate: bool
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Recorded:
    """Posts taken from the forum. Secret in a referee's game, where one may have a sender already."""

    posts: tuple[Submission, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Sender:
    """Secret: who sent a post, and when."""

    number: int
    alias: str | None
    received: datetime | None


@dataclass(frozen=True)
class Announcement:
    """A post's ruling as it may be published. `alias` is set on a check-in, whose writer is no secret.

    `findings` hold their public wording only. `overruled` is the referee's word, if it stands above them.
    """

    heading: str
    kind: str
    round: int
    alias: str | None
    codename: str | None
    target: str | None
    han: int
    make_up: bool
    status: Standing
    summary: str
    findings: tuple[Finding, ...]
    overruled: str | None
    sender: Sender | None


@dataclass(frozen=True)
class Night:
    """One round's rulings, in an order that says nothing of the senders. Round 0 is the check-in."""

    title: str
    round: int
    night: date | None
    posts: tuple[Announcement, ...]
    missing: tuple[str, ...]
    exits: tuple[Exit, ...]
    reveals_senders: bool


@dataclass(frozen=True)
class CheckInRow:
    """Secret: `problems` are in the referee's wording, which may name a player's old posts."""

    alias: str
    number: int
    time: datetime | None
    han: int
    make_up: bool
    status: Standing
    summary: str
    problems: tuple[str, ...]


@dataclass(frozen=True)
class CheckIns:
    """Secret, as its rows are. `thread` is None when nothing was imported."""

    rows: tuple[CheckInRow, ...]
    missing: tuple[str, ...]
    thread: ThreadImport | None


@dataclass(frozen=True)
class VoteCount:
    round: int
    tally: Tally


@dataclass(frozen=True)
class Score:
    """The first guess at one post. `rank` is None if the writer was not among those ranked."""

    number: int
    round: int
    codename: str | None
    writer: str
    guessed: str
    probability: float
    rank: int | None
    candidates: int
    in_shortlist: bool
    last_guessed: str


@dataclass(frozen=True)
class Unscored:
    """A post that was not guessed at before its reveal, or whose `writer` has not been given."""

    number: int
    round: int
    codename: str | None
    writer: str | None


@dataclass(frozen=True)
class Scorecard:
    """`expected` is how many first guesses their probabilities promised; `by_chance`, how many luck gives."""

    scores: tuple[Score, ...]
    unscored: tuple[Unscored, ...]
    right: int
    in_top_three: int
    in_shortlist: int
    right_at_last: int
    expected: float
    by_chance: float


@dataclass(frozen=True)
class Archived:
    added: int
    already_there: int
    notes: tuple[str, ...]


@dataclass(frozen=True)
class PlayerCopy:
    """`content` is a whole game file. `withheld` counts posts left out because they did not pass."""

    rounds: tuple[int, ...]
    posts: int
    withheld: int
    _content: bytes = field(repr=False)

    @property
    def content(self) -> bytes:
        return self._content


@dataclass(frozen=True)
class RosterRow:
    """Secret: one player, as a host passes them. What is left empty changes nothing."""

    alias: str
    role: str | None = None
    codenames: Sequence[str] = ()
    accounts: Sequence[str] = ()
