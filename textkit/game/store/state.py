"""A game as one transaction sees it."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Any

from textkit.errors import TextkitError
from textkit.game.results import Decision, Exit, Keeper, Standing
from textkit.game.store.file import GameFile
from textkit.game.store.stored_json import pack, pack_post, unpack, unpack_post
from textkit.game.values import name
from textkit.referee.post.results import Post
from textkit.referee.rules.kinds import CHECK_IN
from textkit.referee.rules.load import PRESETS, parse_rules, preset
from textkit.referee.rules.schema import RuleSet
from textkit.referee.ruling import Ruling
from textkit.storage import DamagedError, insert
from textkit.text.names import match_name, near_name


@dataclass(kw_only=True)
class KeptPost:
    """A row of `posts`, with its decisions and the last ruling that was worked out for it.

    `make_up` is whether it was owed as a penalty; lateness follows from `received`. `exits_seen` is how many
    exits had been marked when it came. `writer` is set by the reveal.
    """

    number: int
    kind: str
    round: int
    post: Post
    text: str
    sender: str | None = None
    received: datetime | None = None
    due: datetime | None = None
    from_forum: bool = False
    make_up: bool = False
    replaces: int | None = None
    floor: int | None = None
    exits_seen: int = 0
    writer: str | None = None
    history: list[Decision] = field(default_factory=list)
    ruling: Ruling = field(init=False)

    @property
    def decision(self) -> Decision:
        return self.history[-1]

    @property
    def status(self) -> Standing:
        return self.decision.status

    @property
    def is_check_in(self) -> bool:
        return self.kind == CHECK_IN

    @property
    def label(self) -> str:
        return f"{self.sender}的报到帖" if self.is_check_in else f"第 {self.number} 号帖"


class State:
    """The small tables are read at once, and do not follow later writes; `posts` does."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        db.row_factory = sqlite3.Row
        self._game = db.execute(
            "SELECT uid, title, keeper, suffix, revealed, rules_name, rules_source FROM game"
        ).fetchone()
        if self._game is None:
            raise DamagedError
        self.uid: str = self._game["uid"]
        self.title: str = self._game["title"]
        self.keeper: Keeper = self._game["keeper"]
        self.suffix: str = self._game["suffix"]
        self.revealed = bool(self._game["revealed"])
        self.roles: dict[str, str | None] = dict(db.execute("SELECT alias, role FROM players ORDER BY rowid"))
        self.roster = tuple(self.roles)
        self.referees = tuple(row[0] for row in db.execute("SELECT name FROM referees ORDER BY rowid"))
        # Each name with its holder.
        self.codenames: dict[str, str | None] = dict(db.execute("SELECT * FROM codenames ORDER BY name"))
        self.accounts: dict[str, str | None] = dict(db.execute("SELECT * FROM accounts ORDER BY rowid"))
        self.exits = [Exit(*row) for row in db.execute("SELECT alias, round, cause FROM exits ORDER BY id")]
        self.nights = {round: stored_time(day).date() for round, day in db.execute("SELECT * FROM nights")}

    @cached_property
    def rules(self) -> RuleSet:
        title, source = self._game["rules_name"], self._game["rules_source"]
        return (
            preset(title)
            if title in PRESETS and preset(title).source == source
            else parse_rules(source, title)
        )

    def require_referee(self, what: str, hint: str = "这只能在裁判的游戏文件里做。") -> None:
        if self.keeper != "referee":
            raise TextkitError("referee_only", f"这是玩家的游戏文件，不能{what}。", hint)

    def player(self, written: str) -> str:
        written = name(written, "马甲")
        if alias := match_name(written, self.roster, self.suffix):
            return alias
        close = near_name(written, self.roster, self.suffix)
        hint = f"是不是想写“{close}”？" if close else "请对照名单，或先导入名单。"
        raise TextkitError("unknown_player", f"名单里没有“{written}”。", hint)

    def codenames_of(self, alias: str | None) -> tuple[str, ...]:
        return tuple(name for name, holder in self.codenames.items() if holder == alias)

    def accounts_of(self, alias: str | None) -> tuple[str, ...]:
        return tuple(name for name, holder in self.accounts.items() if holder == alias)

    def night(self, round: int) -> date | None:
        """A round whose date was not given is taken to follow the last one that was, a day to a round."""
        if not self.nights or not round:
            return None
        anchor = max((known for known in self.nights if known <= round), default=min(self.nights))
        return self.nights[anchor] + timedelta(days=round - anchor)

    @property
    def round(self) -> int:
        """The latest in which anything has happened; 0 during the check-in."""
        return max([0, *(kept.round for kept in self.standing()), *(exit.round for exit in self.exits)])

    @property
    def gone(self) -> dict[str, Exit]:
        return still_out(self.exits)

    def gone_before(self, round: int) -> list[str]:
        return [alias for alias, exit in self.gone.items() if exit.round < round]

    @cached_property
    def posts(self) -> dict[int, KeptPost]:
        rows = self.db.execute(
            f"SELECT {', '.join(_PLAIN_COLUMNS)}, received, due, parts FROM posts ORDER BY number"
        )
        posts = {row["number"]: _kept(row) for row in rows}
        rulings: dict[int, str] = {}
        for number, decision, ruling in self.db.execute(
            "SELECT post, decision, ruling FROM decisions ORDER BY id"
        ):
            if number not in posts:
                raise DamagedError
            posts[number].history.append(unpack(Decision, decision))
            rulings[number] = ruling or rulings.get(number, "")
        for number, kept in posts.items():
            kept.ruling = unpack(Ruling, rulings.get(number, ""), post=kept.post)
        return posts

    def post(self, number: int) -> KeptPost:
        if type(number) is not int or number not in self.posts:
            hint = "请对照帖的列表。"
            raise TextkitError("no_such_post", f"没有第 {str(number)[:20]} 号帖。", hint)
        return self.posts[number]

    def next_number(self) -> int:
        return max(self.posts, default=0) + 1

    def successors(self) -> dict[int, int]:
        """For each post that has been replaced, the number of the one in its place."""
        live = (kept for kept in self.posts.values() if kept.status != "withdrawn")
        return {kept.replaces: kept.number for kept in live if kept.replaces}

    def standing(self) -> list[KeptPost]:
        """The posts that are neither withdrawn nor replaced."""
        replaced = self.successors()
        return [k for k in self.posts.values() if k.status != "withdrawn" and k.number not in replaced]

    def check_ins(self) -> dict[str, KeptPost]:
        return {kept.sender: kept for kept in self.standing() if kept.is_check_in and kept.sender}

    def drafts(self, kept: KeptPost) -> list[KeptPost]:
        """The posts that this one replaces, the latest first."""
        found: list[KeptPost] = []
        while kept.replaces:
            if kept.replaces >= kept.number:
                raise DamagedError
            found.append(kept := self.post(kept.replaces))
        return found

    def add_post(self, kept: KeptPost, decision: Decision, ruling: Ruling) -> None:
        self.posts[kept.number] = kept
        as_they_are = {column: getattr(kept, column) for column in _PLAIN_COLUMNS}
        times = {"received": time_text(kept.received), "due": time_text(kept.due)}
        insert(self.db, "posts", **as_they_are, **times, parts=pack_post(kept.post))
        self.add_decision(kept, decision, ruling)

    def add_decision(self, kept: KeptPost, decision: Decision, ruling: Ruling | None = None) -> None:
        packed = pack(ruling, without=("post", "metre")) if ruling else None
        insert(self.db, "decisions", post=kept.number, decision=pack(decision), ruling=packed)
        kept.history.append(decision)
        if packed:
            kept.ruling = unpack(Ruling, packed, post=kept.post)


_PLAIN_COLUMNS = (
    "number",
    "kind",
    "round",
    "sender",
    "from_forum",
    "make_up",
    "replaces",
    "floor",
    "exits_seen",
    "text",
    "writer",
)


def _kept(row: sqlite3.Row) -> KeptPost:
    flags = {column: bool(row[column]) for column in ("from_forum", "make_up")}
    times = {column: row[column] and stored_time(row[column]) for column in ("received", "due")}
    columns: dict[str, Any] = {column: row[column] for column in _PLAIN_COLUMNS} | flags | times
    return KeptPost(**columns, post=unpack_post(row["parts"]))


def still_out(exits: Iterable[Exit]) -> dict[str, Exit]:
    latest = {exit.alias: exit for exit in exits}
    return {alias: exit for alias, exit in latest.items() if exit.cause}


def time_text(moment: datetime | None) -> str | None:
    return moment.isoformat() if moment else None


def stored_time(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except (ValueError, TypeError) as error:
        raise DamagedError from error


@contextmanager
def reading(game: GameFile) -> Iterator[State]:
    with game.reading() as db:
        yield State(db)


@contextmanager
def writing(game: GameFile) -> Iterator[State]:
    with game.writing() as db:
        yield State(db)
