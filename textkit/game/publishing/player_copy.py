"""A game file for players. It is built in an empty database from public facts alone: copying the referee's
file and deleting from it would leave the secrets in its free pages.
"""

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from datetime import UTC, datetime

from textkit.game import values
from textkit.game.players.floors import kept_floors
from textkit.game.publishing.masking import Mask
from textkit.game.publishing.public import (
    announcement,
    public_exits,
    public_parts,
    public_rulings,
    text_is_public,
)
from textkit.game.results import Announcement, Decision, PlayerCopy
from textkit.game.rounds.progress import progress
from textkit.game.rulings.rework import rework
from textkit.game.settings import begin
from textkit.game.store.facts import PostFacts
from textkit.game.store.file import GameFile, game_in_memory
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State, reading, still_out, time_text
from textkit.game.store.stored_json import digest
from textkit.referee.ruling import PublicNames, Ruling, verdict_of
from textkit.storage import insert
from textkit.text.counts import count

_COMMENT = re.compile("#.*")


def player_copy(game: GameFile, *, through_round: int | None = None) -> PlayerCopy:
    """It holds what has been published, but for the texts of posts that never passed."""
    last = values.MAX_ROUND if through_round is None else values.round_number(through_round, 0)
    with reading(game) as state, game_in_memory() as db:
        mask = Mask(state)
        source = _COMMENT.sub(lambda comment: mask.real_names(comment[0]), state.rules.source)
        rules = replace(state.rules, _source=source)
        copy = begin(db, mask.real_names(state.title), rules, state.suffix, "player")
        issued = state.issued or datetime.now(UTC).isoformat(timespec="microseconds")
        db.execute("UPDATE game SET origin = ?, issued = ?", [state.origin or digest(state.uid), issued])
        _copy_people(state, copy, last)
        _copy_rounds(state, copy, last)
        floors = _copy_floors(state, copy, mask)
        public = [(kept, told) for kept, told in public_rulings(state) if kept.floor is None]
        posts = [(k, told) for k, told in public if told.round <= last and text_is_public(state, k)]
        for kept, told in (*_check_ins(state, floors, mask), *posts):
            _copy_post(state, copy, kept, told).floor = floors.get(kept.floor or 0)
        rework(copy, {}, trust_rulings=True)
        due = {kept for kept in state.standing() if kept.round <= last and kept.floor is None}
        rounds = tuple(sorted({told.round for _, told in posts} - {0}))
        return PlayerCopy(rounds, len(posts), len(due - {kept for kept, _ in posts}), db.serialize())


def _copy_people(state: State, copy: State, last_round: int) -> None:
    """In an order that tells nothing: a referee's roster often lists the killers first."""
    for alias, token in state.db.execute("SELECT alias, token FROM players ORDER BY alias"):
        insert(copy.db, "players", alias=alias, token=token)
    for table, names in (("referees", state.referees), ("codenames", state.codenames)):
        for name in sorted(names):
            insert(copy.db, table, name=name)
    for exit in sorted(still_out(public_exits(state)).values(), key=lambda exit: (exit.round, exit.alias)):
        if exit.round <= last_round:
            insert(copy.db, "exits", alias=exit.alias, round=exit.round, cause=exit.cause, source="copy")


def _copy_rounds(state: State, copy: State, last_round: int) -> None:
    now = progress(state)
    for round, night in state.nights.items():
        insert(copy.db, "nights", round=round, date=night.isoformat())
    for round, facts in state.rounds.items():
        if facts.plan:
            copy.change_round(round, plan=facts.plan)
    for round in range(1, min(now.latest, last_round) + 1):
        copy.change_round(round, opened=True, closed=None if round in now.open else True)


def _copy_floors(state: State, copy: State, mask: Mask) -> dict[int, int]:
    """The new id of each. One posted from a real account stays out: its words would show whose that is."""
    check_ins = {kept.floor: kept for kept in state.posts.values() if kept.live and kept.floor}
    floors = {floor.id: floor for floor in kept_floors(state)}
    ids = {}
    for floor in floors.values():
        check_in, above = check_ins.get(floor.id), floors.get(floor.follows or 0)
        if floor.edited_into or floor.alias is None or state.is_real_account(floor.poster):
            continue
        # The referee may have cut a check-in down, and its first half may have been edited since.
        text = check_in.text if check_in and not check_in.facts.joined else floor.text
        id = insert(
            copy.db,
            "floors",
            poster=floor.alias,
            alias=floor.alias,
            time=time_text(floor.time),
            edited=floor.edited,
            text=mask.real_names(text),
            copied=True,
        )
        if not (check_in and check_in.facts.joined and above and above.edited_into):
            ids[floor.id] = id
    return ids


def _check_ins(
    state: State, floors: Container[int | None], mask: Mask
) -> Iterator[tuple[KeptPost, Announcement]]:
    """Those that were published or have passed, with their earlier attempts. The rest go as mere floors."""
    live = [kept for kept in state.posts.values() if kept.live]
    settled = [kept for kept in live if state.is_public(kept) or kept.status == "pass"]
    shown = {post for kept in settled for post in (kept, *state.drafts(kept))}
    for kept in live:
        if kept in shown and kept.floor in floors:
            publication = state.published.get(kept.number)
            yield (
                kept,
                mask.announcement(publication.announcement if publication else announcement(state, kept)),
            )


def _copy_post(state: State, copy: State, kept: KeptPost, told: Announcement) -> KeptPost:
    post = public_parts(state, kept, told)
    facts = PostFacts(
        received=kept.received if kept.from_forum else None,
        from_forum=True,
        presumed_round=told.round,
        separate=True,
        make_up=told.make_up,
        sample=told.sample,
        pinned=True,
        given=True,
        token=kept.facts.token or digest(state.uid, kept.number),
    )
    shown = copy.add_post(post.body, post, facts)
    shown.sender, shown.writer = told.alias, kept.writer
    shown.set_ruling(
        Ruling(
            status=verdict_of(told.findings),
            heading=told.heading,
            summary=told.summary,
            rules=kept.ruling.rules,
            kind=told.kind,
            make_up=told.make_up,
            counts=replace(count(kept.parts.body), han=told.han),
            findings=told.findings,
            notes=(),
            post=post,
            public=PublicNames(post.codename, post.target, post.accused, post.title),
        )
    )
    shown.decide(_as_announced(state, kept, told))
    return shown


def _as_announced(state: State, kept: KeptPost, told: Announcement) -> Decision:
    """The verdict that was published, which may not be the one that stands."""
    publication = state.published.get(kept.number)
    decision = publication.decision if publication else kept.decision
    announced = (told.overruled or "").removeprefix(decision.summary).removesuffix(decision.remedy)
    return Decision(
        action="overruled" if told.overruled else "ruled",
        at=values.now(),
        status=told.status,
        summary=decision.summary if told.overruled else told.summary,
        failed=decision.failed,
        penalty=decision.penalty,
        remedy=decision.remedy,
        reason=announced.removeprefix("理由："),
        announced=bool(announced),
        overruled=bool(told.overruled),
    )
