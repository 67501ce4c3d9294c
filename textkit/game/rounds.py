"""Which round a post belongs to, and on which evening that round's posts are due."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from textkit.errors import TextkitError
from textkit.game.settings import set_night
from textkit.game.store.state import KeptPost, State
from textkit.game.values import MAX_ROUND
from textkit.referee.circumstances import governing_section

_NO_DEADLINE_MORNING = time(10)
_FAR_TOO_EARLY = timedelta(days=3)


def round_of_night(state: State, night: date) -> int | None:
    """The last round whose evening is not after that date; None if the game has no dates."""
    if not state.nights:
        return None
    begun = (round for round in range(1, MAX_ROUND + 1) if (state.night(round) or night) <= night)
    return max(begun, default=1)


def round_at(state: State, kind: str, received: datetime | None) -> int | None:
    return round_of_night(state, _evening_of(state, kind, received)) if received else None


def _evening_of(state: State, kind: str, received: datetime) -> date:
    """A post that comes in the morning is last night's, and so is one that answers last night's posts."""
    rule = governing_section(state.rules, kind, None)[1].deadline
    if rule and rule.days_after:
        turn, days = state.rules.votes.closes, rule.days_after - 1
    else:
        turn, days = rule.late_until if rule else _NO_DEADLINE_MORNING, 0
    return received.date() - timedelta(days=days + (received.time() <= turn))


def settle_night(state: State, kept: KeptPost) -> Iterator[str]:
    """See that the post's deadline has a date, and say what was presumed about it."""
    rule = governing_section(state.rules, kept.kind, kept.round)[1].deadline
    if rule is None or kept.from_forum or kept.due:
        return
    if kept.received is None:
        yield "没有给出收到的时间，时限未检查。"
        return
    night, fix = state.night(kept.round), "设定交帖日"
    if night is None:
        night = _evening_of(state, kept.kind, kept.received)
        if night != kept.received.date() and not rule.days_after:
            message = f"还不知道第 {kept.round} 轮哪天交帖，分不清这是早交还是迟交。"
            raise TextkitError("night_unknown", message, f"请先{fix}。")
        set_night(state, kept.round, night)
        yield f"按收到的时间，把 {night} 记为第 {kept.round} 轮的交帖日；若不对，请{fix}后重查。"
    elif kept.received.date() < night - _FAR_TOO_EARLY:
        yield f"收到的时间比本轮的交帖日 {night} 早得多，请核对日期和轮次。"
    elif kept.round not in state.nights and kept.received.date() != night and not kept.replaces:
        yield f"本轮的交帖日 {night} 是按每天一轮推算的；若中间停过，请{fix}后重查。"
