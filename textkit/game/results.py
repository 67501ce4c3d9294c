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
PostStatus = Literal["pass", "fail", "review", "withdrawn"]
Action = Literal["ruled", "rechecked", "overruled", "withdrawn", "edited", "restored", "reruled", "cleared"]
StepAction = Literal[
    "roster",
    "check_in",
    "open_round",
    "set_date",
    "submit",
    "record",
    "review",
    "confirm_overrule",
    "return_post",
    "publish",
    "out",
    "revive",
    "count_votes",
    "overtime",
    "decide_tie",
    "reveal",
    "archive",
]

KEEPER_LABELS = {"referee": "裁判", "player": "玩家"}
CAUSE_LABELS = {"killed": "帖杀", "voted": "票杀", "penalty": "判罚"}
STANDING_LABELS = STATUS_LABELS | {"withdrawn": "已撤回"}
ACTION_LABELS = {
    "ruled": "裁定",
    "rechecked": "重查",
    "overruled": "改判",
    "withdrawn": "撤回",
    "edited": "更正",
    "restored": "恢复",
    "reruled": "随之重判",
    "cleared": "取消改判",
}


@dataclass(frozen=True)
class Step:
    """Secret: something for the referee to do, with what the action needs. The game never does it unasked."""

    action: StepAction
    text: str
    round: int | None = None
    number: int | None = None
    aliases: tuple[str, ...] = ()
    cause: Cause | None = None


@dataclass(frozen=True)
class RulingChange:
    """Secret: a post that stands differently because a fact changed. `text` says how, in one line.

    If it is `published`, players go on seeing the old ruling until its round is published again. If it is
    `overruled`, the referee's word still stands, though the checks beneath it may have changed.
    """

    number: int
    label: str
    round: int
    before: PostStatus
    after: PostStatus
    text: str
    published: bool = False
    overruled: bool = False


@dataclass(frozen=True)
class JournalEntry:
    """Secret: one thing that was entered or corrected, and the rulings that changed with it."""

    at: datetime
    text: str
    changes: tuple[RulingChange, ...] = ()


@dataclass(frozen=True)
class Spelling:
    """Secret: a name that the forum shows for a player."""

    shown: str
    alias: str


@dataclass(frozen=True)
class Note:
    """The keeper's own words on a player, on a post, or with neither on the game. No copy holds them."""

    alias: str | None
    number: int | None
    text: str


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
    check_in: PostStatus | None
    known_han: int
    identity: Identity | None


@dataclass(frozen=True)
class Overview:
    """The state of a game. Unless secrets were asked for, it holds no sender and no post.

    `round` is the latest that has opened. `accounts`, the real account names tied to no player, and
    `spellings` are secret. So are `changes`, which only a change of settings brings.
    """

    title: str
    keeper: Keeper
    rules: str
    rules_title: str
    suffix: str
    referees: tuple[str, ...]
    round: int
    night: date | None
    revealed: bool
    players: tuple[Player, ...]
    codenames: tuple[str, ...]
    exits: tuple[Exit, ...]
    accounts: tuple[str, ...]
    open_rounds: tuple[int, ...] = ()
    published_rounds: tuple[int, ...] = ()
    spellings: tuple[Spelling, ...] = ()
    changes: tuple[RulingChange, ...] = ()


@dataclass(frozen=True)
class RosterChange:
    added: tuple[str, ...]
    updated: tuple[str, ...]
    total: int
    notes: tuple[str, ...]
    changes: tuple[RulingChange, ...] = ()


@dataclass(frozen=True)
class ExitChange:
    """`notes` are secret: they may speak of posts that are not published yet."""

    exits: tuple[Exit, ...]
    living: tuple[str, ...]
    notes: tuple[str, ...]
    changes: tuple[RulingChange, ...] = ()


@dataclass(frozen=True)
class Stranger:
    """A poster who is neither player nor referee. `near` is a suggestion; their floors count for nobody."""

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
    changes: tuple[RulingChange, ...] = ()


@dataclass(frozen=True)
class Decision:
    """Secret: one step in a post's history. `failed` names the rules that the post stood in breach of.

    `reason` is that of an overrule or a withdrawal, and `detail` says what an edit changed.
    """

    action: Action
    at: datetime
    status: PostStatus
    summary: str
    failed: tuple[str, ...] = ()
    penalty: Penalty | None = None
    remedy: str = ""
    reason: str = ""
    announced: bool = False
    overruled: bool = False
    detail: str = ""


@dataclass(frozen=True)
class PostRecord:
    """Secret: a post as the game keeps it.

    `status`, `summary` and `remedy` are the one verdict. The `ruling` is the checks' alone, and differs if
    it is `overruled`; `overrule_outdated` means that the checks have changed since then. The ruling's
    offsets are into `text`. A `sample` makes up for an old post, and kills nobody. `steps` say what the
    verdict implies, and `suggestions` are their words. `changes` are what this call did to any ruling.
    """

    number: int
    kind: str
    round: int
    sender: str | None
    received: datetime | None
    from_forum: bool
    replaces: int | None
    replaced_by: int | None
    status: PostStatus
    ruling: Ruling
    history: tuple[Decision, ...]
    text: str = field(repr=False)
    suggestions: tuple[str, ...] = ()
    summary: str = ""
    remedy: str = ""
    overruled: bool = False
    overrule_outdated: bool = False
    sample: bool = False
    published: bool = False
    steps: tuple[Step, ...] = ()
    changes: tuple[RulingChange, ...] = ()


@dataclass(frozen=True)
class Submission:
    """Secret. The game already had a `duplicate`, and nothing changed; or had it, and `corrected` it."""

    post: PostRecord
    duplicate: bool
    notes: tuple[str, ...]
    corrected: bool = False
    changes: tuple[RulingChange, ...] = ()


@dataclass(frozen=True)
class Recorded:
    """Posts taken from the forum. Secret in a referee's game, where one may have a sender already."""

    posts: tuple[Submission, ...]
    notes: tuple[str, ...]
    changes: tuple[RulingChange, ...] = ()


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
    A `sample` makes up for an old post: it has no target, and its summary tells of the voiding.
    """

    heading: str
    kind: str
    round: int
    alias: str | None
    codename: str | None
    target: str | None
    han: int
    make_up: bool
    status: PostStatus
    summary: str
    findings: tuple[Finding, ...]
    overruled: str | None
    sender: Sender | None
    sample: bool = False


@dataclass(frozen=True)
class Night:
    """One round's rulings, in an order that says nothing of the senders. Round 0 is the check-in.

    It is secret unless `published`.
    """

    title: str
    round: int
    night: date | None
    posts: tuple[Announcement, ...]
    missing: tuple[str, ...]
    exits: tuple[Exit, ...]
    reveals_senders: bool
    published: bool = True


@dataclass(frozen=True)
class PostText:
    """A post to put on the forum, without signatures, real accounts or whatever was written around it."""

    heading: str
    kind: str
    codename: str | None
    target: str | None
    accused: str | None
    title: str | None
    body: str


@dataclass(frozen=True)
class Texts:
    """`withheld` is secret: the posts left out as unpublished, not passed or changed since."""

    round: int
    posts: tuple[PostText, ...]
    withheld: int


@dataclass(frozen=True)
class CheckInRow:
    """Secret: `problems` are in the referee's wording, which may name a player's old posts."""

    alias: str
    number: int
    time: datetime | None
    han: int
    make_up: bool
    status: PostStatus
    summary: str
    problems: tuple[str, ...]


@dataclass(frozen=True)
class CheckIns:
    """Secret, as its rows are. `thread` is None when nothing was imported.

    If the thread was not read whole, those without a check-in are `unseen` and nobody is `missing`.
    """

    rows: tuple[CheckInRow, ...]
    missing: tuple[str, ...]
    thread: ThreadImport | None
    unseen: tuple[str, ...] = ()
    changes: tuple[RulingChange, ...] = ()


@dataclass(frozen=True)
class VoteCount:
    """`recorded` is None unless the count was recorded, and is then secret."""

    round: int
    tally: Tally
    recorded: ExitChange | None = None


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
    """`removed` counts texts filed earlier and since withdrawn or corrected. `chats` are not in `added`."""

    added: int
    already_there: int
    notes: tuple[str, ...]
    removed: int = 0
    chats: int = 0


@dataclass(frozen=True)
class TakenIn:
    """What a newer copy brought: posts that are new, changed and taken back, floors, and exits."""

    rounds: tuple[int, ...]
    added: int
    updated: int
    withdrawn: int
    floors: int
    exits: tuple[Exit, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class PlayerCopy:
    """`content` is a whole game file. `withheld` is secret: the posts left out as unpublished or failed."""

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
