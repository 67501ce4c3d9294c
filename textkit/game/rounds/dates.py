"""On which evening each round's posts are due, and so which round a moment falls in."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta

from textkit.errors import TextkitError
from textkit.game.store.kept_post import KeptPost
from textkit.game.store.state import State
from textkit.game.values import MAX_ROUND
from textkit.referee.circumstances import Circumstances, Deadlines, deadlines_for, governing_section
from textkit.referee.rules.kinds import KILL
from textkit.referee.rules.schedule import EITHER
from textkit.text.times import CHINA

_NO_DEADLINE_MORNING = time(10)
_FAR_TOO_EARLY = timedelta(days=3)


def set_night(state: State, round: int, night: date) -> None:
    state.db.execute("DELETE FROM nights WHERE NOT stated")
    state.db.execute("INSERT OR REPLACE INTO nights VALUES (?, ?, 1)", [round, night.isoformat()])
    state.reload()


def date_by_first_post(state: State, posts: Iterable[KeptPost]) -> None:
    """While no date has been given, the first post to come dates its round, unless it could be late."""
    if state.nights_stated:
        return
    dated = []
    for kept in posts:
        kind, round = kept.parts.kind or KILL, kept.parts.round or kept.facts.presumed_round
        rule = governing_section(state.rules, kind, round)[1].deadline
        if round and rule and kept.received and not (kept.from_forum or kept.facts.due):
            night = _evening_of(state, kind, kept.received)
            if night == kept.received.date() or rule.days_after:
                dated.append((kept.received, round, night))
    nights = {round: night for _, round, night in sorted(dated)[:1]}
    if nights != state.nights:
        state.db.execute("DELETE FROM nights")
        for round, night in nights.items():
            state.db.execute("INSERT INTO nights VALUES (?, ?, 0)", [round, night.isoformat()])
        state.nights = nights


def round_of_night(state: State, night: date) -> int | None:
    """The last round whose evening is not after that date; None if the game has no dates."""
    if not state.nights:
        return None
    begun = (round for round in range(1, MAX_ROUND + 1) if (state.night(round) or night) <= night)
    return max(begun, default=1)


def round_at(state: State, kind: str, received: datetime | None) -> int | None:
    """None where the clock cannot tell, as between one round's last answer and the next round's kill."""
    round = round_of_night(state, _evening_of(state, kind, received)) if received else None
    # A 豪杰帖 answers last night's posts, until the round from which it is a kill post.
    first = governing_section(state.rules, kind, None)[1].kill_from_round
    if round and first and kind != KILL and (as_kill := round_at(state, KILL, received) or round) >= first:
        return as_kill if round >= first else None
    return round


def _evening_of(state: State, kind: str, received: datetime) -> date:
    """A post that comes in the morning is last night's, and so is one that answers last night's posts."""
    rule = governing_section(state.rules, kind, None)[1].deadline
    if rule and rule.days_after:
        turn, days = state.rules.votes.closes, rule.days_after - 1
    else:
        turn, days = rule.late_until if rule else _NO_DEADLINE_MORNING, 0
    return received.date() - timedelta(days=days + (received.time() <= turn))


def deadlines(state: State, kind: str, round: int) -> Deadlines | None:
    """`kind` is a post's, or one of the schedule's."""
    kind = KILL if kind == EITHER else kind
    return deadlines_for(state.rules, kind, round, Circumstances(night=state.night(round)))


def vote_closes(state: State, round: int) -> datetime | None:
    """A round's vote runs from the evening of its posts to the next."""
    night = state.night(round)
    return datetime.combine(night + timedelta(days=1), state.rules.votes.closes, CHINA) if night else None


def date_notes(state: State, kept: KeptPost) -> Iterator[str]:
    """What was presumed about a new post's deadline. One that could be early or late is refused."""
    rule = governing_section(state.rules, kept.kind, kept.round)[1].deadline
    if rule is None or kept.from_forum or kept.derived.due:
        return
    night = state.night(kept.round)
    if kept.received is None:
        yield "没有给出收到的时间，时限未检查。"
    elif night is None:
        message = f"还不知道第 {kept.round} 轮哪天交帖，分不清这是早交还是迟交。"
        raise TextkitError("night_unknown", message, "请先设定交帖日。")
    elif not state.nights_stated:
        yield f"按最早收到的帖，把 {night} 当作第 {kept.round} 轮的交帖日；若不对，请设定交帖日。"
    elif kept.received.date() < night - _FAR_TOO_EARLY:
        yield f"收到的时间比本轮的交帖日 {night} 早得多，请核对日期和轮次。"
    elif (
        kept.round not in state.nights
        and not kept.derived.replaces
        and not 0 <= (kept.received.date() - night).days <= rule.days_after
    ):
        yield f"本轮的交帖日 {night} 是按每天一轮推算的；若中间停过，请设定交帖日。"
