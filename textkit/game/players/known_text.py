"""Each player's known text: their floors of each thread, kept once, less what is not their own."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.posts.resubmission import resembles, wording
from textkit.game.results import Stranger, ThreadImport
from textkit.game.store.file import GameFile
from textkit.game.store.state import State, stored_time, time_text, writing
from textkit.ingest.document import Document, Floor
from textkit.ingest.floors import require_thread
from textkit.reuse.results import checked_text
from textkit.storage import insert
from textkit.text.names import match_name, name_key, near_name

_NO_REFEREE = "还没有记裁判的论坛名，所以裁判也算在名单之外。"


@dataclass(frozen=True)
class KeptFloor:
    """`place` is its index in the thread being imported, and `was` the id of its text before an edit."""

    id: int
    alias: str
    time: datetime | None
    text: str
    place: int = -1
    was: int | None = None


def import_discussion(
    game: GameFile, thread: Document | str, *, read_as: Mapping[str, str] | None = None
) -> ThreadImport:
    """`read_as` gives the player behind a name that the forum shows differently."""
    document = require_thread(thread)
    with writing(game) as state:
        return take_floors(state, document, read_as)[1]


def take_floors(
    state: State, document: Document, read_as: Mapping[str, str] | None
) -> tuple[list[KeptFloor], ThreadImport]:
    """All the players' floors in this thread, whether kept now or before, and an account of the rest."""
    if not state.roster:
        raise TextkitError("no_roster", "还没有玩家名单，分不出哪些楼是玩家的。", "请先导入名单。")
    players = _posters(state, document, read_as or {})
    shelf = _Shelf(state, {(players[floor.alias], wording(floor.text)) for floor in document.floors})
    counts: Counter[str] = Counter()
    strangers: Counter[str] = Counter()
    floors = []
    for place, floor in enumerate(document.floors):
        alias = players[floor.alias]
        if alias is None and match_name(floor.alias, state.referees, state.suffix):
            counts["by_referee"] += 1
        elif alias is None:
            strangers[floor.alias] += 1
        elif not wording(floor.text):
            counts["empty"] += 1
        else:
            kept, outcome = shelf.take(alias, floor)
            counts[outcome] += 1
            floors += [replace(kept, place=place)] if kept else []
    report = ThreadImport(
        floors=len(document.floors),
        **{key: counts[key] for key in ("added", "edited", "already_there", "by_referee", "empty")},
        strangers=tuple(
            Stranger(n, c, near_name(n, state.roster, state.suffix)) for n, c in strangers.items()
        ),
        notes=(*document.notes, *([_NO_REFEREE] if strangers and not state.referees else [])),
    )
    return floors, report


def _posters(state: State, document: Document, read_as: Mapping[str, str]) -> dict[str, str | None]:
    """The player behind each name in the thread."""
    if not isinstance(read_as, Mapping):
        raise TextkitError("bad_type", "别名应当是“论坛上的名字：马甲”的对照表。", "请传入字典。")
    for shown in read_as:
        if match_name(values.name(shown, "论坛上的名字"), state.referees, state.suffix):
            raise TextkitError("bad_value", f"“{shown}”是裁判，发的帖不能算作玩家的。", "请去掉这一项。")
    given = {name_key(shown, state.suffix): state.player(alias) for shown, alias in read_as.items()}
    return {
        shown: given.get(name_key(shown, state.suffix)) or match_name(shown, state.roster, state.suffix)
        for shown in {floor.alias for floor in document.floors}
    }


class _Shelf:
    """The floors already kept. A floor is known by its writer and its words, since numbers and times vary
    from one copy of a thread to the next.
    """

    def __init__(self, state: State, in_thread: set[tuple[str | None, str]]) -> None:
        self._db = state.db
        self._by_words: dict[tuple[str, str], KeptFloor | None] = {}
        # Those that this copy no longer shows, and so may have been edited since.
        self._by_minute: dict[tuple[str, datetime], list[KeptFloor]] = {}
        for row in state.db.execute("SELECT id, alias, time, text, edited_into FROM floors ORDER BY id"):
            kept = KeptFloor(row["id"], row["alias"], row["time"] and stored_time(row["time"]), row["text"])
            key = kept.alias, wording(kept.text)
            self._by_words[key] = None if row["edited_into"] else kept
            if kept.time and key not in in_thread and not row["edited_into"]:
                self._by_minute.setdefault((kept.alias, kept.time.replace(second=0)), []).append(kept)

    def take(self, alias: str, floor: Floor) -> tuple[KeptFloor | None, str]:
        """The floor as it is kept, or None if it has since been edited; and what became of it."""
        key = alias, wording(floor.text)
        if key in self._by_words:
            return self._by_words[key], "already_there"
        old = self._before_edit(alias, floor)
        text = checked_text(floor.text, "楼层", len(floor.text))
        edited = floor.edited or old is not None
        id = insert(self._db, "floors", alias=alias, time=time_text(floor.time), edited=edited, text=text)
        if old:
            self._db.execute("UPDATE floors SET edited_into = ? WHERE id = ?", [id, old.id])
        kept = self._by_words[key] = KeptFloor(id, alias, floor.time, text, was=old.id if old else None)
        return kept, "edited" if old else "added"

    def _before_edit(self, alias: str, floor: Floor) -> KeptFloor | None:
        same_minute = self._by_minute.get((alias, floor.time.replace(second=0)), []) if floor.time else []
        for old in same_minute:
            same_second = floor.has_seconds and old.time == floor.time
            if floor.edited or same_second or resembles(old.text, floor.text):
                same_minute.remove(old)
                return old
        return None


def known_text(state: State) -> dict[str, list[str]]:
    """Each player's check-ins, then their other floors."""
    from textkit.style.borrowing import KnownPassages, without_repeats

    known: dict[str, list[str]] = {alias: [] for alias in sorted(state.roster)}
    posts = [kept for kept in state.posts.values() if kept.status != "withdrawn"]
    check_ins = [kept for kept in reversed(posts) if kept.is_check_in and kept.sender]
    edited_away = {row[0] for row in state.db.execute("SELECT id FROM floors WHERE edited_into")}
    for kept in check_ins:
        if kept.sender and kept.floor not in edited_away and "plagiarism" not in kept.decision.failed:
            known[kept.sender].append(kept.post.body)

    # Players paste kill posts into the discussion without marking them as quotes.
    quotable = KnownPassages({"": [kept.post.body for kept in posts if not kept.is_check_in]})
    check_in_floors = {kept.floor for kept in check_ins}
    for id, alias, text in state.db.execute("SELECT id, alias, text FROM floors ORDER BY id"):
        if id not in check_in_floors and id not in edited_away:
            known[alias].append(quotable.remove(text)[0])
    return {alias: without_repeats(texts) for alias, texts in known.items()}
