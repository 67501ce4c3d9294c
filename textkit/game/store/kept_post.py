"""A post in a game file: its facts, what was last worked out from them, and its history."""

import sqlite3
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from textkit.game.results import Decision, Exit, PostStatus
from textkit.game.store.facts import PostFacts
from textkit.game.store.stored_json import digest, pack, pack_post, unpack, unpack_post
from textkit.ingest.document import Document
from textkit.referee.post.results import Post
from textkit.referee.rules.kinds import CHECK_IN, KILL
from textkit.referee.ruling import Ruling
from textkit.reuse.results import Reuse
from textkit.storage import DamagedError, insert


@dataclass(kw_only=True)
class Derived:
    """What follows from the facts. Each key is a digest of all that one slow step read, to skip it by."""

    kind: str = KILL
    round: int = 0
    replaces: int | None = None
    replaced_by: int | None = None
    make_up: bool = False
    sample: bool = False
    due: datetime | None = None
    # The game's posts with which it shares a passage, whatever their order or sender.
    links: tuple[int, ...] = ()
    # Each rule that the checks fail or doubt, with its status.
    doubted: dict[str, str] = field(default_factory=dict)
    # Every exit that it has called for. One may have been recorded, and outlast a correction.
    ever_implied: tuple[Exit, ...] = ()
    parts_key: str = ""
    links_key: str = ""
    search_key: str = ""
    ruling_key: str = ""


class KeptPost:
    """The parts and the ruling are unpacked when first asked for. Only `save` and `decide` write.

    `writer` is who a reveal named, and is public; `sender` is not.
    """

    def __init__(self, db: sqlite3.Connection, number: int, row: sqlite3.Row) -> None:
        self._db, self._stored = db, dict(row)
        self.number = number
        self.sender: str | None = row["sender"]
        self.writer: str | None = row["writer"]
        self.floor: int | None = row["floor"]
        self.text: str = row["text"]
        self.facts = unpack(PostFacts, row["facts"])
        self.derived = unpack(Derived, row["derived"])
        self.history: list[Decision] = []
        self._unsaved: dict[str, str | None] = {}

    @classmethod
    def add(cls, db: sqlite3.Connection, text: Document | str, parts: Post, facts: PostFacts) -> "KeptPost":
        """It has no decision until the game has been worked out again."""
        packed = {"facts": pack(facts), "parts": pack_post(parts), "derived": pack(Derived())}
        number = insert(db, "posts", text="", **packed)
        kept = cls(db, number, db.execute("SELECT * FROM posts WHERE number = ?", [number]).fetchone())
        kept.set_text(text)
        return kept

    @property
    def kind(self) -> str:
        return self.derived.kind

    @property
    def round(self) -> int:
        return self.derived.round

    @property
    def received(self) -> datetime | None:
        return self.facts.received

    @property
    def from_forum(self) -> bool:
        return self.facts.from_forum

    @property
    def sample(self) -> bool:
        return self.derived.sample

    @property
    def live(self) -> bool:
        return self.facts.withdrawn is None

    @property
    def stands(self) -> bool:
        return self.live and self.derived.replaced_by is None

    @property
    def decision(self) -> Decision:
        if not self.history:
            raise DamagedError
        return self.history[-1]

    @property
    def status(self) -> PostStatus:
        return self.decision.status

    @property
    def is_check_in(self) -> bool:
        return self.kind == CHECK_IN

    @property
    def label(self) -> str:
        return f"{self.sender}的报到帖" if self.is_check_in else f"第 {self.number} 号帖"

    @property
    def source(self) -> Document | str:
        """What arrived, to be read again."""
        packed = self._column("document")
        return self.text if packed is None else unpack(Document, packed, text=self.text)

    @cached_property
    def parts(self) -> Post:
        """As read from the text and the overrides alone."""
        return unpack_post(self._stored["parts"])

    @property
    def post(self) -> Post:
        """Its parts, in its round and of the kind of any post that it replaces."""
        kind = self.kind if self.derived.replaces else self.parts.kind
        return replace(self.parts, kind=kind, round=self.round or None)

    @property
    def body_key(self) -> str:
        return digest(self.parts.body)

    @property
    def reuse(self) -> Reuse | None:
        """The last search, with offsets into the body and nothing struck."""
        packed = self._column("reuse")
        return None if packed is None else unpack(Reuse, packed)

    @cached_property
    def ruling(self) -> Ruling:
        return unpack(Ruling, self._column("ruling") or "", post=self.post)

    def change(self, **facts: object) -> None:
        self.facts = replace(self.facts, **facts)  # type: ignore[arg-type]

    def set_text(self, text: Document | str) -> None:
        self.text = text if isinstance(text, str) else text.text
        self._unsaved["document"] = None if isinstance(text, str) else pack(text, ("text", "_traced"))

    def set_parts(self, parts: Post) -> None:
        self.parts = parts
        self._unsaved["parts"] = pack_post(parts)

    def set_reuse(self, reuse: Reuse | None) -> None:
        self._unsaved["reuse"] = pack(reuse) if reuse else None

    def set_ruling(self, ruling: Ruling) -> None:
        self.ruling = replace(ruling, post=self.post, metre=None)
        self._unsaved["ruling"] = pack(ruling, without=("post", "metre"))
        self.derived.doubted = {f.rule: f.status for f in ruling.findings if f.status in ("fail", "review")}

    def decide(self, decision: Decision) -> None:
        """Add a step to the history, with the ruling if it is a new one."""
        ruling = self._unsaved.get("ruling")
        insert(self._db, "decisions", post=self.number, decision=pack(decision), ruling=ruling)
        self.history.append(decision)

    def save(self) -> None:
        plain = {column: getattr(self, column) for column in ("sender", "writer", "floor", "text")}
        columns = plain | {"facts": pack(self.facts), "derived": pack(self.derived)} | self._unsaved
        if changed := {column: value for column, value in columns.items() if value != self._stored[column]}:
            assignments = ", ".join(f"{column} = ?" for column in changed)
            self._db.execute(
                f"UPDATE posts SET {assignments} WHERE number = ?", [*changed.values(), self.number]
            )
        self._stored |= changed
        self._unsaved = {}

    def _column(self, name: str) -> str | None:
        packed: str | None = self._unsaved.get(name, self._stored[name])
        return packed


def load_posts(db: sqlite3.Connection) -> dict[int, KeptPost]:
    columns = "number, sender, writer, floor, text, document, facts, parts, derived, reuse, ruling"
    rows = db.execute(f"SELECT {columns} FROM posts ORDER BY number")
    posts = {row["number"]: KeptPost(db, row["number"], row) for row in rows}
    for number, decision in db.execute("SELECT post, decision FROM decisions ORDER BY id"):
        if number not in posts:
            raise DamagedError
        posts[number].history.append(unpack(Decision, decision))
    return posts
