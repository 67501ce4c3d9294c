"""The round that is meant when none is given. Where two could be, the referee is asked."""

from datetime import datetime, timedelta

from textkit.game import values
from textkit.game.posts.resubmission import likely_predecessor
from textkit.game.results import Cause
from textkit.game.rounds.dates import deadlines, round_at, round_of_night
from textkit.game.rounds.progress import (
    Progress,
    is_under_way,
    open_tie,
    progress,
    published_rounds,
    round_unclear,
    vote_is_done,
    voted_out,
)
from textkit.game.store.state import State
from textkit.ingest.document import Document
from textkit.referee.post.results import Post
from textkit.referee.rules.kinds import CHECK_IN, KILL, SECTION_OF
from textkit.referee.rules.schedule import is_rationed


def round_of_post(
    state: State, post: Post, sender: str | None, received: datetime | None, *, from_forum: bool
) -> int:
    """By its header, else by its time, else by the round that is taking posts."""
    if post.kind == CHECK_IN:
        return 0
    if post.round is not None:
        return values.round_number(post.round)
    now, kind = progress(state), post.kind or KILL
    if by_time := round_at(state, kind, received):
        # After a pause, the dates run ahead of the game.
        if now.latest and by_time > now.latest + 1 and not from_forum:
            raise round_unclear("这篇帖", now.current, by_time)
        return by_time
    if as_kill := round_at(state, KILL, received):
        if as_kill - 1 in now.open:
            raise round_unclear("这篇帖", as_kill - 1, as_kill)
        return as_kill
    current = now.current
    if from_forum or not is_rationed(kind):
        return current
    for round in reversed(now.open):
        owed = likely_predecessor(state.standing(), post, sender, round)
        if round and owed and owed.status == "fail":
            return round
    plan = state.binding_plan(current)
    if current in published_rounds(state) or (plan and not plan.posts):
        raise round_unclear("这篇帖", current, current + 1)
    return current


def round_of_exit(state: State, alias: str, cause: Cause) -> int:
    now = progress(state)
    if cause == "voted":
        return _round_voted_in(state, now, alias)
    if cause == "penalty":
        failed = (k for k in state.standing() if k.sender == alias and k.decision.penalty in ("out", "redo"))
        rounds = [kept.round for kept in failed if kept.round >= min(now.open, default=now.current)]
        return max(rounds, default=0) or _being_played(state, now)
    aimed = {
        kept.round
        for kept in state.standing()
        if kept.status != "fail" and SECTION_OF[kept.kind] != "chase" and state.target_of(kept) == alias
    }
    if in_play := aimed & {*now.open, now.current}:
        return max(in_play)
    if now.current + 1 in aimed:
        if _takes_posts(state, now.current):
            raise round_unclear(f"{alias}被帖杀", now.current, now.current + 1)
        return now.current + 1
    return now.current - 1 if now.current - 1 in aimed else now.current


def _round_voted_in(state: State, now: Progress, alias: str) -> int:
    for round in now.open:
        if alias in open_tie(state, round)[0]:
            return round
    waiting = [round for round in now.open if round and not vote_is_done(state, round)]
    if len(waiting) < 2:
        return _being_played(state, now)
    if any(exit.round == waiting[-1] for exit in state.gone.values()):
        raise round_unclear(f"{alias}被票杀", waiting[0], waiting[-1])
    return waiting[0]


def _being_played(state: State, now: Progress) -> int:
    """A round that has only just opened has had no vote and no deadline: the last is being wound up."""
    current = now.current
    plan = state.plan(current)
    awaits_posts = plan is None or bool(plan.posts)
    wound_up = current > 1 and awaits_posts and not is_under_way(state, current)
    return current - 1 if wound_up and voted_out(state, current - 1) else max(now.latest, 1)


def round_of_vote(state: State, thread: Document | None, *, overtime: bool) -> int:
    """By the thread's times where the game has dates, else the earliest whose vote is not done."""
    now = progress(state)
    if overtime and (tied := [round for round in now.open if open_tie(state, round)[1]]):
        return tied[0]
    waiting = next((r for r in now.open if r and not vote_is_done(state, r)), now.current)
    times = sorted(floor.time for floor in thread.floors if floor.time) if thread else []
    if not (times and state.nights):
        return _being_played(state, now) if overtime else waiting
    middle = times[len(times) // 2]
    after_posts = middle.time() > state.rules.votes.closes and not overtime
    dated = round_of_night(state, middle.date() - timedelta(days=0 if after_posts else 1)) or 1
    # After a pause, the dates run ahead of the game.
    if 0 < now.latest < dated and _takes_posts(state, waiting) and not is_under_way(state, dated):
        raise round_unclear("这个投票楼", waiting, dated)
    return dated


def round_to_publish(state: State) -> int:
    """The latest that has posts and whose turn has come. A post that came early waits for its round."""
    now, posts = progress(state), [kept for kept in state.standing() if kept.round]
    last = now.current
    waiting = [kept for kept in posts if kept.round == last + 1]
    if waiting and not _takes_posts(state, last) and not is_under_way(state, last):
        # Nothing need be recorded of a round without posts, so only the clock can tell that it is over.
        night, due = state.night(last + 1), deadlines(state, KILL, last + 1)
        times = [kept.received for kept in waiting if kept.received]
        if night is None or not times:
            raise round_unclear("要公布的", last, last + 1)
        if max(times).date() >= night and (due is None or values.now() >= due.due):
            last += 1
    rounds = {kept.round for kept in posts} | {exit.round for exit in state.gone.values()}
    return max((round for round in rounds if round <= last), default=0)


def _takes_posts(state: State, round: int) -> bool:
    plan = state.plan(round)
    return bool(plan and plan.posts) or any(kept.round == round for kept in state.standing())
