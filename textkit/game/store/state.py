"""A game as one transaction sees it."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import cached_property

from textkit.errors import TextkitError
from textkit.game.results import Exit, Keeper
from textkit.game.store.facts import PostFacts, Publication, RoundFacts
from textkit.game.store.file import GameFile
from textkit.game.store.kept_post import KeptPost, load_posts
from textkit.game.store.stored_json import pack, unpack
from textkit.game.values import name
from textkit.ingest.document import Document
from textkit.referee.post.results import Post
from textkit.referee.rules.load import PRESETS, parse_rules, preset
from textkit.referee.rules.schema import RoundPlan, RuleSet
from textkit.storage import DamagedError
from textkit.text.names import match_name, near_name


class State:
    """The small tables are read at once, and follow later writes only on `reload`; `posts` always do."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        db.row_factory = sqlite3.Row
        self.reload()

    def reload(self) -> None:
        db = self.db
        game = db.execute(
            "SELECT uid, title, keeper, suffix, revealed, rules_name, rules_source, origin, issued FROM game"
        ).fetchone()
        if game is None:
            raise DamagedError
        self.uid: str = game["uid"]
        self.title: str = game["title"]
        self.keeper: Keeper = game["keeper"]
        self.suffix: str = game["suffix"]
        self.revealed = bool(game["revealed"])
        # In a player's file: which game the referee's copy was of, and when it was made.
        self.origin: str | None = game["origin"]
        self.issued: str | None = game["issued"]
        self._rules = game["rules_name"], game["rules_source"]
        vars(self).pop("rules", None)
        self.roles: dict[str, str | None] = dict(db.execute("SELECT alias, role FROM players ORDER BY rowid"))
        self.roster = tuple(self.roles)
        self.referees = tuple(row[0] for row in db.execute("SELECT name FROM referees ORDER BY rowid"))
        # Each name with its holder.
        self.codenames: dict[str, str | None] = dict(db.execute("SELECT * FROM codenames ORDER BY name"))
        self.accounts: dict[str, str | None] = dict(db.execute("SELECT * FROM accounts ORDER BY rowid"))
        self.spellings: dict[str, str] = dict(db.execute("SELECT shown, alias FROM spellings ORDER BY rowid"))
        self.exits = [Exit(*row) for row in db.execute("SELECT alias, round, cause FROM exits ORDER BY id")]
        self.gone = still_out(self.exits)
        nights = db.execute("SELECT round, date, stated FROM nights").fetchall()
        self.nights = {round: stored_time(day).date() for round, day, _ in nights}
        self.nights_stated = any(stated for _, _, stated in nights)
        rounds = db.execute("SELECT round, facts FROM rounds ORDER BY round")
        self.rounds = {round: unpack(RoundFacts, facts) for round, facts in rounds}

    @cached_property
    def rules(self) -> RuleSet:
        """An edited copy of a preset never bears its name."""
        title, source = self._rules
        return preset(title) if title in PRESETS else parse_rules(source, title)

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

    def is_real_account(self, shown: str) -> bool:
        """Whether a forum name is a registered account, and not also somebody's alias."""
        return bool(match_name(shown, self.accounts, "")) and not match_name(shown, self.roster, self.suffix)

    def night(self, round: int) -> date | None:
        """A round whose date was not given is taken to follow the last one that was, a day to a round."""
        if not self.nights or not round:
            return None
        anchor = max((known for known in self.nights if known <= round), default=min(self.nights))
        return self.nights[anchor] + timedelta(days=round - anchor)

    def round_facts(self, round: int) -> RoundFacts:
        return self.rounds.get(round, RoundFacts())

    def change_round(self, round: int, **facts: object) -> None:
        self.rounds[round] = replace(self.round_facts(round), **facts)  # type: ignore[arg-type]
        self.db.execute("INSERT OR REPLACE INTO rounds VALUES (?, ?)", [round, pack(self.rounds[round])])

    def plan(self, round: int) -> RoundPlan | None:
        """The referee's for this round, or else the rule set's."""
        usual = self.rules.schedule.rounds
        return self.round_facts(round).plan or (usual[round - 1] if 0 < round <= len(usual) else None)

    def binding_plan(self, round: int) -> RoundPlan | None:
        """A schedule for another number of players cannot be the one that is being played."""
        fits = self.round_facts(round).plan or self.rules.schedule.players in (None, len(self.roster))
        return self.plan(round) if fits else None

    def gone_before(self, round: int) -> list[str]:
        return [alias for alias, exit in self.gone.items() if exit.round < round]

    @cached_property
    def posts(self) -> dict[int, KeptPost]:
        return load_posts(self.db)

    @cached_property
    def published(self) -> dict[int, Publication]:
        rows = self.db.execute("SELECT post, publication FROM published")
        return {number: unpack(Publication, packed) for number, packed in rows}

    def post(self, number: int) -> KeptPost:
        if type(number) is not int or number not in self.posts:
            hint = "请对照帖的列表。"
            raise TextkitError("no_such_post", f"没有第 {str(number)[:20]} 号帖。", hint)
        return self.posts[number]

    def add_post(self, text: Document | str, parts: Post, facts: PostFacts) -> KeptPost:
        posts = self.posts
        kept = KeptPost.add(self.db, text, parts, facts)
        posts[kept.number] = kept
        return kept

    def standing(self) -> list[KeptPost]:
        """The posts that are neither withdrawn nor replaced."""
        return [kept for kept in self.posts.values() if kept.stands]

    def check_ins(self) -> dict[str, KeptPost]:
        return {kept.sender: kept for kept in self.standing() if kept.is_check_in and kept.sender}

    def drafts(self, kept: KeptPost) -> list[KeptPost]:
        """The posts that this one replaces, the latest first."""
        found: list[KeptPost] = []
        while kept.derived.replaces:
            if len(found) > len(self.posts):
                raise DamagedError
            found.append(kept := self.post(kept.derived.replaces))
        return found

    def is_public(self, kept: KeptPost) -> bool:
        """Whether players have seen the post's ruling, as it is or as it was."""
        return kept.number in self.published or not self.needs_publishing(kept)

    def needs_publishing(self, kept: KeptPost) -> bool:
        """Players post their own check-ins, but the verdicts on them are the referee's to give out."""
        return not kept.from_forum or (kept.is_check_in and self.keeper == "referee")

    def target_of(self, kept: KeptPost) -> str | None:
        """The player whom the post kills or saves."""
        written = None if kept.sample else kept.parts.target
        return match_name(written, self.roster, self.suffix) if written else None

    def writer_of(self, kept: KeptPost) -> str | None:
        """Who is publicly known to have written it."""
        return kept.writer or (kept.sender if self.revealed else None)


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
