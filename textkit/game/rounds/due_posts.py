"""A round's posts against its plan: which have come, which are awaited, and which make-ups are owed."""

from datetime import datetime

from textkit.game.rounds.dates import deadlines, vote_closes
from textkit.game.rounds.results import DuePost, DueState, OwedPost
from textkit.game.rulings.judging import as_scheduled
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State
from textkit.referee.circumstances import governing_section
from textkit.referee.rules.kinds import IOU, KILL
from textkit.referee.rules.roles import roles_in
from textkit.referee.rules.schedule import is_rationed, may_send, places


def due_posts(state: State, round: int, now: datetime) -> tuple[DuePost, ...]:
    """In the plan's order, then whatever else has come. One that may not be sent fills no place."""
    plan = state.plan(round)
    due = plan.posts if plan else ()
    come = [kept for kept in state.standing() if kept.round == round]
    entitled = [kept for kept in come if not {"sender", "schedule"}.intersection(kept.decision.failed)]
    entitled.sort(key=lambda kept: kept.status != "pass")
    placed = dict(zip(places(due, [as_scheduled(state, kept) for kept in entitled]), entitled, strict=True))
    placed.pop(None, None)
    sent = {kept.sender for kept in placed.values()}
    # Whoever has been put out for sending nothing accounts for a post that never came.
    punished = [e.alias for e in state.gone.values() if (e.round, e.cause) == (round, "penalty")]
    punished = [alias for alias in punished if alias not in sent]
    rows = [
        _came(state, placed[place], kind, "came")
        if place in placed
        else _awaited(state, round, kind, now, sent, punished)
        for place, kind in enumerate(due)
    ]
    for kept in come:
        if kept not in placed.values():
            kind = as_scheduled(state, kept)[0]
            rows.append(_came(state, kept, kind, "extra" if plan and is_rationed(kind) else "came"))
    return tuple(rows)


def _came(state: State, kept: KeptPost, kind: str, due_state: DueState) -> DuePost:
    return DuePost(
        kind=kind,
        state=due_state,
        number=kept.number,
        sender=kept.sender,
        codename=kept.parts.codename,
        target=None if kept.sample else kept.parts.target,
        status=kept.status,
        published=state.is_public(kept),
    )


def _awaited(
    state: State, round: int, kind: str, now: datetime, sent: set[str | None], punished: list[str]
) -> DuePost:
    schedule, out = state.rules.schedule, state.gone_before(round)
    able = [alias for alias, role in state.roles.items() if may_send(schedule, kind, role, round)]
    living = [alias for alias in able if alias not in out]
    if able and not living:
        return DuePost(kind, "cancelled")
    if not able and all(may_send(schedule, kind, role, round) is False for role in state.roles.values()):
        return DuePost(kind, "cancelled")
    # Killers stand in for assassins, and the other way round, only when the others are all out.
    own_role = {KILL: {"杀手", "杀头"}, "刺帖": {"刺客"}}.get(kind)
    first = [
        alias for alias in living if own_role is None or roles_in(state.roles[alias]) & own_role
    ] or living
    candidates = tuple(sorted([alias for alias in first if alias not in sent] or first))
    due = deadlines(state, kind, round)
    if due is None or now <= due.due or state.keeper != "referee":
        return DuePost(kind, "waiting", candidates=candidates)
    if due.late_until and now <= due.late_until:
        return DuePost(kind, "late", candidates=candidates)
    if culprit := next((alias for alias in punished if not able or alias in candidates), None):
        punished.remove(culprit)
        return DuePost(kind, "cancelled", sender=culprit)
    return DuePost(kind, "missed", candidates=candidates)


def owed_posts(state: State, round: int, now: datetime) -> tuple[OwedPost, ...]:
    owed = []
    for kept in state.standing():
        if (kept.round, kept.kind, kept.status) == (round, IOU, "pass"):
            by = vote_closes(state, round)
            owed.append(
                OwedPost(kept.number, kept.sender, None, by, bool(by and now > by), state.target_of(kept))
            )
        elif kept.round == round and kept.decision.penalty == "redo" and kept.sender not in state.gone:
            length = governing_section(state.rules, kept.kind, round)[1].length
            due = deadlines(state, kept.kind, round)
            by = kept.derived.due or (due.late_until if due else None)
            limit = length.limit(kept.parts.genre, make_up=True) if length else None
            owed.append(OwedPost(kept.number, kept.sender, limit, by, missed=by is not None and now > by))
    return tuple(owed)
