"""The floors of the forum's threads, each kept once, and whose they are."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from textkit.errors import TextkitError
from textkit.game import values
from textkit.game.posts.resubmission import resembles, wording
from textkit.game.results import Stranger, ThreadImport
from textkit.game.store.state import State, stored_time, time_text
from textkit.ingest.document import Document, Floor
from textkit.reuse.results import checked_text
from textkit.storage import insert
from textkit.text.names import match_name, name_key, near_name

_NO_REFEREE = "还没有记裁判的论坛名，所以裁判也算在名单之外。"
_UNMAPPED = "论坛上的名字不再算作玩家"


@dataclass(frozen=True)
class KeptFloor:
    """`alias` is None for a stranger's. `follows` is the floor just above it, in the check-in thread."""

    id: int
    poster: str
    alias: str | None
    time: datetime | None
    text: str
    edited: bool = False
    edited_into: int | None = None
    checking_in: bool = False
    follows: int | None = None


def kept_floors(state: State, *, checking_in: bool = False) -> list[KeptFloor]:
    rows = state.db.execute(
        "SELECT id, poster, alias, time, text, edited, edited_into, checking_in, follows FROM floors"
        " WHERE checking_in >= ? ORDER BY id",
        [checking_in],
    )
    return [
        KeptFloor(
            id, poster, alias, time and stored_time(time), text, bool(edited), into, bool(thread), follows
        )
        for id, poster, alias, time, text, edited, into, thread, follows in rows
    ]


def player_behind(state: State, shown: str) -> str | None:
    key = name_key(shown, state.suffix)
    mapped = (alias for spelling, alias in state.spellings.items() if name_key(spelling, state.suffix) == key)
    return next(mapped, None) or match_name(shown, state.roster, state.suffix)


def set_spelling(state: State, shown: str, alias: str | None) -> None:
    """The floors under that name, and any check-in among them, go to the player who is now behind it."""
    shown = values.name(shown, "论坛上的名字")
    if match_name(shown, state.referees, state.suffix):
        raise TextkitError("bad_value", f"“{shown}”是裁判，发的帖不能算作玩家的。", "请去掉这一项。")
    key = name_key(shown, state.suffix)
    earlier = [[old] for old in state.spellings if name_key(old, state.suffix) == key]
    if alias is None and not earlier:
        raise TextkitError("bad_value", f"没有把“{shown}”算作哪位玩家。", "请核对写法。")
    state.db.executemany("DELETE FROM spellings WHERE shown = ?", earlier)
    if alias is not None:
        insert(state.db, "spellings", shown=shown, alias=state.player(alias))
    state.reload()
    player = player_behind(state, shown)
    moved = {
        f.id for f in kept_floors(state) if name_key(f.poster, state.suffix) == key and f.alias != player
    }
    state.db.executemany("UPDATE floors SET alias = ? WHERE id = ?", [[player, id] for id in moved])
    for kept in state.posts.values():
        if kept.floor in moved and player:
            kept.sender = player
            kept.change(withdrawn=None if kept.facts.withdrawn == _UNMAPPED else kept.facts.withdrawn)
        elif kept.floor in moved and kept.live:
            kept.change(withdrawn=_UNMAPPED)


def claim_floors(state: State) -> None:
    """A stranger may have joined the roster since their floors were kept."""
    for (poster,) in state.db.execute("SELECT DISTINCT poster FROM floors WHERE alias IS NULL").fetchall():
        player = player_behind(state, poster)
        state.db.execute("UPDATE floors SET alias = ? WHERE poster = ? AND alias IS NULL", [player, poster])


def take_floors(
    state: State, document: Document, read_as: Mapping[str, str] | None, *, checking_in: bool = False
) -> tuple[list[int], ThreadImport]:
    """The ids of the thread's floors, whether kept now or before, and an account of them."""
    if not state.roster:
        raise TextkitError("no_roster", "还没有玩家名单，分不出哪些楼是玩家的。", "请先导入名单。")
    if not isinstance(read_as, Mapping | None):
        raise TextkitError("bad_type", "别名应当是“论坛上的名字：马甲”的对照表。", "请传入字典。")
    unclaimed = {id for (id,) in state.db.execute("SELECT id FROM floors WHERE alias IS NULL")}
    for shown, player in (read_as or {}).items():
        set_spelling(state, shown, values.name(player, "马甲"))
    players = {shown: player_behind(state, shown) for shown in {floor.alias for floor in document.floors}}
    store = FloorStore(state, ((players[floor.alias], floor) for floor in document.floors))
    counts: Counter[str] = Counter()
    strangers: Counter[str] = Counter()
    ids: list[int | None] = []
    for floor in document.floors:
        alias, id = players[floor.alias], None
        if alias is None and match_name(floor.alias, state.referees, state.suffix):
            counts["by_referee"] += 1
        else:
            id, outcome = store.take(alias, floor) if wording(floor.text) else (None, "empty")
            if alias is None:
                strangers[floor.alias] += 1
            else:
                counts["added" if id in unclaimed else outcome] += 1
        if id and checking_in:
            state.db.execute(
                "UPDATE floors SET checking_in = 1, follows = coalesce(?, follows) WHERE id = ?",
                [ids[-1] if ids else None, id],
            )
        ids.append(id)
    report = ThreadImport(
        floors=len(document.floors),
        added=counts["added"],
        edited=counts["edited"],
        already_there=counts["already_there"],
        by_referee=counts["by_referee"],
        empty=counts["empty"],
        strangers=tuple(
            Stranger(n, c, near_name(n, state.roster, state.suffix)) for n, c in strangers.items()
        ),
        notes=(*document.notes, *([_NO_REFEREE] if strangers and not state.referees else [])),
    )
    return [id for id in ids if id], report


class FloorStore:
    """The floors already kept. A floor is known by its writer and its words, since numbers and times vary
    from one copy of a thread to the next.
    """

    def __init__(self, state: State, thread: Iterable[tuple[str | None, Floor]]) -> None:
        self._db = state.db
        in_thread = {(alias or floor.alias, wording(floor.text)) for alias, floor in thread}
        self._by_words: dict[tuple[str, str], int | None] = {}
        # Those that this copy no longer shows, and so may have been edited since.
        self._by_minute: dict[tuple[str, datetime], list[KeptFloor]] = {}
        for kept in kept_floors(state):
            writer = kept.alias or kept.poster
            key = writer, wording(kept.text)
            self._by_words[key] = None if kept.edited_into else kept.id
            if kept.time and key not in in_thread and not kept.edited_into:
                self._by_minute.setdefault((writer, kept.time.replace(second=0)), []).append(kept)

    def take(self, alias: str | None, floor: Floor) -> tuple[int | None, str]:
        """The floor's id, or None if it has since been edited; and what became of it."""
        key = alias or floor.alias, wording(floor.text)
        if key in self._by_words:
            return self._by_words[key], "already_there"
        old = self._before_edit(key[0], floor)
        id = self._by_words[key] = insert(
            self._db,
            "floors",
            poster=checked_text(floor.alias, "发帖人", len(floor.alias)),
            alias=alias,
            time=time_text(floor.time),
            edited=floor.edited or old is not None,
            text=checked_text(floor.text, "楼层", len(floor.text)),
            checking_in=bool(old and old.checking_in),
            follows=old.follows if old else None,
        )
        if old:
            self._db.execute("UPDATE floors SET edited_into = ? WHERE id = ?", [id, old.id])
        return id, "edited" if old else "added"

    def _before_edit(self, writer: str, floor: Floor) -> KeptFloor | None:
        same_minute = self._by_minute.get((writer, floor.time.replace(second=0)), []) if floor.time else []
        for old in same_minute:
            same_second = floor.has_seconds and old.time == floor.time
            if floor.edited or same_second or resembles(old.text, floor.text):
                same_minute.remove(old)
                return old
        return None
