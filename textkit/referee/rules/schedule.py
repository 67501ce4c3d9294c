"""Holding posts against a schedule: who may send what, and which due post each one is."""

from collections.abc import Sequence
from typing import get_args

from textkit.referee.rules.kinds import KILL, SECTION_OF
from textkit.referee.rules.roles import roles_in
from textkit.referee.rules.schema import DueKind, Schedule

DUE_KINDS: tuple[DueKind, ...] = get_args(DueKind)
EITHER = "杀刺帖"
# Killers and assassins write for each other when one group is out.
_POOLED = (KILL, "刺帖", EITHER)
# The other kinds are a player's to use or not, or follow from what happens in play.
_RATIONED = (*_POOLED, "剑帖", "孤杀帖", "杀头帖", "猎手帖", "工兵帖")
_ATTACKS = ("kill", "lone_kill", "head_kill", "hero")


def kinds_open_to(schedule: Schedule, role: str | None, round: int | None) -> list[str]:
    return [
        row.kind
        for row in schedule.posters
        if roles_in(role).intersection(row.roles) and (round is None or round >= row.from_round)
    ]


def may_send(schedule: Schedule, kind: str, role: str | None, round: int | None) -> bool | None:
    """None where the role is unknown, or the schedule does not say who sends this kind."""
    kind = KILL if kind == EITHER else kind
    # A kind that is not listed may be a house rule's, but none gives a post to a plain 游侠.
    is_plain = roles_in(role) == {"游侠"} and bool(schedule.posters)
    if not roles_in(role) or not (is_plain or any(row.kind == kind for row in schedule.posters)):
        return None
    return kind in kinds_open_to(schedule, role, round)


def kind_meant(schedule: Schedule, kind: str, role: str | None, round: int | None) -> str:
    """杀帖 is also the word for any post that kills, so a 剑侠's is a 剑帖."""
    attacks = [own for own in kinds_open_to(schedule, role, round) if SECTION_OF.get(own) in _ATTACKS]
    return attacks[0] if kind == KILL and attacks and KILL not in attacks else kind


def is_rationed(kind: str) -> bool:
    return kind in _RATIONED


def places(due: Sequence[str], come: Sequence[tuple[str, bool]]) -> list[int | None]:
    """For each post, its index in `due`; None if there is no room. Earlier posts are placed first.

    A post is its kind and whether its sender's role is known. Without one, a 杀帖 may be anyone's.
    """
    found: list[int | None] = [None] * len(come)
    free = dict(enumerate(due))
    for looseness in range(3):
        for post, (kind, role_known) in enumerate(come):
            fitting = (
                (kind,),
                _POOLED[::-1] if kind in _POOLED else (),
                tuple(due) if kind == KILL and not role_known else (),
            )[looseness]
            place = next((at for wanted in fitting for at in free if free[at] == wanted), None)
            if found[post] is None and place is not None:
                found[post] = place
                del free[place]
    return found
