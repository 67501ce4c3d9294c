"""Importing the check-in thread and the discussion."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from textkit.game.players.check_ins import check_ins_of, next_check_ins
from textkit.game.players.floors import take_floors
from textkit.game.results import CheckIns, RulingChange, ThreadImport
from textkit.game.rulings.changes import as_they_stand, report
from textkit.game.rulings.evidence import NOTHING_AT_HAND, OutsideTexts
from textkit.game.rulings.rework import Act, rework
from textkit.game.store.file import GameFile
from textkit.game.store.state import State, writing
from textkit.ingest.document import ThreadLike
from textkit.ingest.floors import require_thread
from textkit.reuse.results import Source

if TYPE_CHECKING:
    from textkit.reuse.library.library import Library


def import_check_ins(
    game: GameFile,
    thread: ThreadLike,
    *,
    read_as: Mapping[str, str] | None = None,
    library: "Library | None" = None,
    against: Iterable[Source] = (),
) -> CheckIns:
    """Keep the floors, and rule on those that are check-ins. One that was withdrawn is taken again."""
    document, outside = require_thread(thread), OutsideTexts(library, tuple(against))
    with writing(game) as state:
        floors, account = take_floors(state, document, read_as, checking_in=True)
        state.change_round(0, unread=not document.whole)
        changes = settle_threads(state, f"导入报到楼，共 {account.floors} 楼", outside, again=set(floors))
        return replace(check_ins_of(state), thread=account, changes=changes)


def import_discussion(
    game: GameFile, thread: ThreadLike, *, read_as: Mapping[str, str] | None = None
) -> ThreadImport:
    """`read_as` gives the player behind a name that the forum shows differently, and is remembered."""
    document = require_thread(thread)
    with writing(game) as state:
        account = take_floors(state, document, read_as)[1]
        return replace(account, changes=settle_threads(state, f"导入讨论，共 {account.floors} 楼"))


def settle_threads(
    state: State, event: str, outside: OutsideTexts = NOTHING_AT_HAND, again: Collection[int] = ()
) -> tuple[RulingChange, ...]:
    """As `settle`, where floors have come or changed hands. The floors in `again` may have been withdrawn.

    Whether a floor is a second attempt depends on the ruling on the first, so they are taken in turn.
    """
    before, untried = as_they_stand(state), set(again)
    rework(state, {})
    while taken := next_check_ins(state, untried):
        acts = {kept.number: Act("restored" if kept.history else "ruled", outside=outside) for kept in taken}
        rework(state, acts)
        untried -= {kept.floor for kept in taken}
    return report(state, before, event)
