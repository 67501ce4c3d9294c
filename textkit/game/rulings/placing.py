"""Where each post stands: its place in time, its round, and the post that it replaces."""

from collections.abc import Sequence
from datetime import UTC, datetime

from textkit.game.posts.resubmission import likely_predecessor, owes_make_up
from textkit.game.rounds.dates import round_at, vote_closes
from textkit.game.rulings.implied_exits import is_void_as_old
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State
from textkit.referee.rules.kinds import CHECK_IN, IOU, KILL

_BEFORE_ALL = datetime.min.replace(tzinfo=UTC)


def in_order(state: State, posts: Sequence[KeptPost]) -> list[KeptPost]:
    """By the clock. A post with no time follows earlier rounds, and whatever of its own was entered first."""
    timed = [(_own_round(state, kept), kept.number, kept.received) for kept in posts if kept.received]
    moments: dict[int | None, datetime] = {}
    for kept in posts:
        moment = kept.received
        if moment is None:
            place = _own_round(state, kept), kept.number
            moment = max((at for round, number, at in timed if (round, number) < place), default=_BEFORE_ALL)
        moments[kept.number] = max(moment, moments.get(kept.facts.replaces, moment))
    return sorted(posts, key=lambda kept: (moments[kept.number], kept.number))


def place(state: State, kept: KeptPost, before: Sequence[KeptPost]) -> KeptPost | None:
    """Set what is derived of a post from those that stood when it came. Gives the one that it replaces."""
    round = _own_round(state, kept)
    replaced = _named(state, kept, before) or _likely(kept, round, before)
    derived, facts = kept.derived, kept.facts
    derived.kind = kept.parts.kind or (replaced.kind if replaced and replaced.kind != IOU else KILL)
    derived.round = replaced.round if replaced else round
    derived.replaces = replaced.number if replaced else None
    derived.due = facts.due or (replaced.derived.due if replaced else None)
    if replaced and replaced.kind == IOU and derived.kind != IOU:
        derived.due = derived.due or vote_closes(state, replaced.round)
    derived.make_up = owes_make_up(replaced) if facts.make_up is None else facts.make_up
    derived.sample = facts.sample or (replaced is not None and (replaced.sample or is_void_as_old(replaced)))
    return replaced


def _own_round(state: State, kept: KeptPost) -> int:
    if kept.parts.kind == CHECK_IN:
        return 0
    by_time = None if kept.parts.round else round_at(state, kept.parts.kind or KILL, kept.received)
    return kept.parts.round or by_time or max(kept.facts.presumed_round, 1)


def _named(state: State, kept: KeptPost, before: Sequence[KeptPost]) -> KeptPost | None:
    """The post that was named, or what has replaced it since, unless an edit has parted the two."""
    if kept.facts.replaces is None:
        return None
    for other in before:
        if kept.facts.replaces in (post.number for post in (other, *state.drafts(other))):
            one_sender = None in (kept.sender, other.sender) or kept.sender == other.sender
            one_sort = kept.parts.kind is None or (kept.parts.kind == CHECK_IN) == other.is_check_in
            return other if one_sender and one_sort and kept.parts.round in (None, other.round) else None
    return None


def _likely(kept: KeptPost, round: int, before: Sequence[KeptPost]) -> KeptPost | None:
    if kept.facts.separate and round:
        return None
    if found := likely_predecessor(before, kept.parts, kept.sender, round):
        return found
    # By the clock, an overdue make-up or a 白条's text would pass for an early post of the next round.
    if kept.parts.round is None and round > 1:
        overdue = likely_predecessor(before, kept.parts, kept.sender, round - 1)
        if (
            overdue
            and (overdue.decision.penalty == "redo" or overdue.kind == IOU)
            and kept.parts.target in (None, overdue.parts.target)
        ):
            return overdue
    return None
