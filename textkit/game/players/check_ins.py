"""The check-in thread: finding each player's check-in among their floors, and ruling on them all."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import timedelta
from typing import TYPE_CHECKING

from textkit.game.players.known_text import KeptFloor, take_floors
from textkit.game.posts.history import recheck_later_copies
from textkit.game.posts.judging import OutsideTexts, decision_of, parsed, ruling_on
from textkit.game.posts.resubmission import owes_make_up, resembles
from textkit.game.results import CheckInRow, CheckIns, ThreadImport
from textkit.game.store.file import GameFile
from textkit.game.store.state import KeptPost, State, reading, writing
from textkit.ingest.document import Document
from textkit.ingest.floors import require_thread
from textkit.referee.post.results import Post
from textkit.referee.rules.kinds import CHECK_IN
from textkit.reuse.results import Source
from textkit.text.han import han_count

if TYPE_CHECKING:
    from textkit.reuse.library.library import Library

# Where a rule set has no length for check-ins, a floor this long is taken to be more than chat.
USUAL_LENGTH = 300
SAME_SITTING = timedelta(minutes=10)


def import_check_ins(
    game: GameFile,
    thread: Document | str,
    *,
    read_as: Mapping[str, str] | None = None,
    library: "Library | None" = None,
    against: Iterable[Source] = (),
) -> CheckIns:
    """Keep the players' floors, and rule on those that are check-ins, in the order they were posted."""
    document, evidence = require_thread(thread), OutsideTexts(library, tuple(against))
    with writing(game) as state:
        floors, report = take_floors(state, document, read_as)
        if all(floor.time for floor in floors):
            floors.sort(key=lambda floor: (floor.time, floor.place))
        longest = {floor.alias: floor for floor in sorted(floors, key=lambda floor: han_count(floor.text))}
        notes = list(report.notes)
        for before, floor in zip([None, *floors], floors, strict=False):
            if kept := _as_check_in(state, floor, before, is_longest=longest[floor.alias].id == floor.id):
                joined = ["连着的两楼当作一篇。"] if kept.text != floor.text else []
                ruling = ruling_on(state, kept, evidence, joined)
                state.add_post(kept, decision_of(ruling, "ruled"), ruling)
                notes += recheck_later_copies(state, kept, evidence)
        return _table(state, replace(report, notes=tuple(notes)))


def check_in_table(game: GameFile) -> CheckIns:
    with reading(game) as state:
        return _table(state, None)


def _as_check_in(
    state: State, floor: KeptFloor, before: KeptFloor | None, is_longest: bool
) -> KeptPost | None:
    """Players also chat in the thread, hold a floor for later, and post again when told to."""
    standing, text = state.check_ins().get(floor.alias), floor.text
    rewritten = standing and floor.was and floor.was == standing.floor
    settled = standing and standing.status == "pass" and not rewritten
    if settled or any(kept.floor == floor.id for kept in state.posts.values()):
        return None
    post = parsed(state, text, kind=CHECK_IN)
    han, limit = han_count(post.body), _limit(state, post)
    if standing is None:
        wanted = is_longest or 3 * han >= limit
    elif rewritten:
        wanted = True
    elif han < limit and _continues(state, standing, floor, before):
        text = f"{standing.text}\n{text}"
        post, wanted = parsed(state, text, kind=CHECK_IN), True
    elif _doubts(standing) == {"length"}:
        wanted = han > standing.ruling.counts.han or (han >= limit and not standing.make_up)
    else:
        wanted = han >= limit and not (floor.time and standing.received and floor.time < standing.received)
    if not wanted:
        return None
    return KeptPost(
        number=state.next_number(),
        kind=CHECK_IN,
        round=0,
        post=replace(post, round=None),
        text=text,
        sender=floor.alias,
        received=floor.time,
        from_forum=True,
        make_up=owes_make_up(standing),
        replaces=standing.number if standing else None,
        floor=floor.id,
    )


def _limit(state: State, post: Post) -> int:
    rule = state.rules.check_in.length if state.rules.check_in else None
    return rule.limit(post.genre, make_up=False) if rule else USUAL_LENGTH


def _doubts(kept: KeptPost) -> set[str]:
    return set(kept.decision.failed) or {f.rule for f in kept.ruling.findings if f.status == "review"}


def _continues(state: State, standing: KeptPost, floor: KeptFloor, before: KeptFloor | None) -> bool:
    """Whether a floor is the second half of a check-in that was too short without it."""
    if before is None or before.id != standing.floor or before.place + 1 != floor.place:
        return False
    at_once = not (floor.time and before.time) or floor.time - before.time <= SAME_SITTING
    substantial = 10 * han_count(floor.text) >= _limit(state, standing.post)
    return (
        at_once and _doubts(standing) == {"length"} and substantial and not resembles(before.text, floor.text)
    )


def missing_check_ins(state: State) -> tuple[str, ...]:
    return tuple(sorted(set(state.roster) - set(state.check_ins())))


def _table(state: State, report: ThreadImport | None) -> CheckIns:
    rows = (
        CheckInRow(
            alias=alias,
            number=kept.number,
            time=kept.received,
            han=kept.ruling.counts.han,
            make_up=kept.ruling.make_up,
            status=kept.status,
            summary=kept.decision.summary,
            problems=tuple(_problems(kept)),
        )
        for alias, kept in state.check_ins().items()
    )
    return CheckIns(tuple(rows), missing_check_ins(state), report)


def _problems(kept: KeptPost) -> list[str]:
    decision = kept.decision
    if decision.action == "overruled":
        found = [f"{decision.summary}{decision.reason}"]
    else:
        found = [f"{f.label}：{f.message}" for f in kept.ruling.findings if f.status in ("fail", "review")]
    return [*found, decision.remedy] if decision.remedy else found
