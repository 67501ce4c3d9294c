"""How the open rounds stand against the schedule, and what to do next."""

from collections.abc import Iterator
from datetime import datetime

from textkit.game import values
from textkit.game.players.check_ins import without_check_in
from textkit.game.posts.steps import steps_for
from textkit.game.publishing.public import unpublished
from textkit.game.results import Step
from textkit.game.rounds.dates import deadlines, vote_closes
from textkit.game.rounds.due_posts import due_posts, owed_posts
from textkit.game.rounds.progress import Progress, open_tie, progress, published_rounds, vote_is_done
from textkit.game.rounds.results import CheckInProgress, RoundTonight, RoundVote, Tonight, VoteState
from textkit.game.store.file import GameFile
from textkit.game.store.state import State, reading
from textkit.referee.checks.case import spoken_time
from textkit.referee.rules.kinds import KILL
from textkit.referee.rules.schema import RoundPlan

# What must be settled before a round is published, and what is done once it has been.
_BEFORE_PUBLISHING = ("review", "confirm_overrule", "return_post")


def tonight(game: GameFile, *, now: values.Moment | None = None) -> Tonight:
    """The clock, or `now`, tells only what is overdue. It opens and closes no round."""
    moment = values.moment(now, "现在") or values.now()
    with reading(game) as state:
        at, pending = progress(state), unpublished(state)
        ahead = {kept.round for kept in state.standing() if kept.round > at.latest}
        if not at.latest or (at.open and state.plan(at.latest + 1)):
            ahead.add(at.latest + 1)
        numbers = [*(round for round in at.open if round), *sorted(ahead)]
        rounds = tuple(_round(state, at, round, moment, pending.get(round, [])) for round in numbers)
        check_ins = _check_ins(state)
        return Tonight(
            title=state.title,
            keeper=state.keeper,
            now=moment,
            round=at.latest,
            revealed=state.revealed,
            living=tuple(sorted(set(state.roster) - set(state.gone))),
            check_ins=check_ins,
            rounds=rounds,
            steps=tuple(dict.fromkeys(_steps(state, at, rounds, check_ins, pending, moment))),
        )


def _round(state: State, at: Progress, round: int, now: datetime, pending: list[int]) -> RoundTonight:
    posts, plan = due_posts(state, round, now), state.plan(round) or RoundPlan()
    due = (
        deadlines(state, plan.posts[0] if plan.posts else KILL, round)
        if posts or not state.plan(round)
        else None
    )
    tied, open_seats = open_tie(state, round)
    vote: VoteState = "done" if vote_is_done(state, round) else "waiting"
    if tied:
        vote = "overtime" if state.round_facts(round).overtime_due else "undecided"
    return RoundTonight(
        round=round,
        state=at.state_of(round),
        night=state.night(round),
        due=due.due if due else None,
        late_until=due.late_until if due else None,
        posts=posts,
        owed=owed_posts(state, round, now),
        unpublished=tuple(pending),
        vote=RoundVote(vote, vote_closes(state, round), plan.votes_each, plan.seats, tied, open_seats),
        exits=tuple(exit for exit in state.gone.values() if exit.round == round),
    )


def _check_ins(state: State) -> CheckInProgress:
    def having(status: str) -> tuple[str, ...]:
        return tuple(sorted(alias for alias, kept in state.check_ins().items() if kept.status == status))

    return CheckInProgress(having("pass"), having("review"), having("fail"), *without_check_in(state))


def _steps(
    state: State,
    at: Progress,
    rounds: tuple[RoundTonight, ...],
    check_ins: CheckInProgress,
    pending: dict[int, list[int]],
    now: datetime,
) -> Iterator[Step]:
    if state.revealed:
        yield Step("archive", "这一局已经揭晓，可以把帖子存进文库。")
        return
    if not state.roster:
        yield Step("roster", "请先导入玩家名单。")
        return
    # A correction may reach back into a round that has closed.
    for round in range(at.latest + 1):
        if round not in (shown.round for shown in rounds):
            # A referee need not publish the check-ins at all.
            is_pending = round in pending and (round > 0 or state.round_facts(0).published)
            yield from _loose_ends(state, round, is_pending, is_last=round >= at.latest - 1)
    if not at.latest:
        yield from _checking_in(check_ins, to_publish=0 in pending and not state.round_facts(0).published)
    votes: list[Step] = []
    for shown in rounds:
        if shown.state == "ahead":
            # Its posts are due an hour or so before the vote closes.
            closed = any(r.vote.closes is None or r.vote.closes < now for r in rounds if r.state == "open")
            awaited = _awaited(state, shown) if shown.round <= at.current + 1 else ()
            before_vote = [*_on_posts(state, shown.round, before_publishing=True), *awaited]
            votes = [*votes, *before_vote] if closed or not at.latest else [*before_vote, *votes]
        else:
            yield from _playing(state, shown)
            votes += _voting(shown)
    yield from votes
    if not at.open:
        yield Step("reveal", "进程已经走完。分出胜负就可以揭晓；还要再打，请开始下一轮。")
    elif not state.nights and state.keeper == "referee":
        yield Step("set_date", "还没有设定交帖日，查不了时限。", at.current)


def _checking_in(check_ins: CheckInProgress, *, to_publish: bool) -> Iterator[Step]:
    if check_ins.unseen:
        yield Step("check_in", "报到楼没有读全，请导入完整的楼。", 0, aliases=check_ins.unseen)
    elif waiting := (*check_ins.missing, *check_ins.failed):
        yield Step(
            "check_in", f"还有 {len(waiting)} 人没有报到或没有通过，请导入报到楼。", 0, aliases=waiting
        )
    if to_publish:
        yield Step("publish", "请公布报到的结果。", 0)
    yield Step("open_round", "报到完毕，就开始第 1 轮。", 1)


def _on_posts(state: State, round: int, *, before_publishing: bool) -> Iterator[Step]:
    """A player can only follow what the referee has ruled."""
    for kept in state.posts.values():
        concerned = round in (kept.round, *(exit.round for exit in kept.derived.ever_implied))
        for step in steps_for(state, kept) if concerned else ():
            if step.action == "return_post" and _told_as_failed(state, kept.number):
                continue
            early = step.action in _BEFORE_PUBLISHING
            if (
                step.round == round
                and early == before_publishing
                and not (early and state.keeper != "referee")
            ):
                yield step


def _told_as_failed(state: State, number: int) -> bool:
    """Then its sender knows, and there is nothing left to send back."""
    return number in state.published and state.published[number].announcement.status == "fail"


def _loose_ends(state: State, round: int, is_pending: bool, *, is_last: bool) -> Iterator[Step]:
    """A kill that was never recorded is taken, after a round, to have come to nothing."""
    yield from (s for s in _on_posts(state, round, before_publishing=True) if s.action != "return_post")
    if is_pending:
        yield Step(
            "publish", f"{f'第 {round} 轮' if round else '报到'}有还没公布的裁定或改动，请公布。", round
        )
    yield from (s for s in _on_posts(state, round, before_publishing=False) if is_last or s.cause != "killed")


def _playing(state: State, shown: RoundTonight) -> Iterator[Step]:
    round, again = shown.round, shown.round in published_rounds(state)
    yield from _on_posts(state, round, before_publishing=True)
    # Publishing waits for the posts that are still in time, but not for the late.
    waits = not again and any(post.state == "waiting" for post in shown.posts)
    yield from _awaited(state, shown) if waits else ()
    if shown.unpublished:
        yield Step(
            "publish", f"第 {round} 轮有改动，请重新公布。" if again else f"请公布第 {round} 轮的帖。", round
        )
    yield from _on_posts(state, round, before_publishing=False)
    yield from _awaited(state, shown)


def _awaited(state: State, shown: RoundTonight) -> Iterator[Step]:
    round = shown.round
    if state.keeper != "referee":
        if shown.state == "open" and any(p.number is None and p.state != "cancelled" for p in shown.posts):
            yield Step("record", f"请记下论坛上贴出的第 {round} 轮的帖。", round)
        return
    for due_state, by in (("waiting", shown.due), ("late", shown.late_until)):
        if kinds := [post.kind for post in shown.posts if post.state == due_state]:
            until = f"，{'最晚' if due_state == 'late' else '时限是'} {spoken_time(by)}" if by else ""
            yield Step("submit", f"第 {round} 轮还差{'、'.join(kinds)}{until}。", round)
    if not shown.posts and state.plan(round) is None:
        yield Step("submit", f"请收第 {round} 轮的帖。", round)
    for post in shown.posts:
        if post.state == "missed":
            who: tuple[str, ...] = post.candidates if len(post.candidates) == 1 else ()
            text = f"第 {round} 轮的{post.kind}逾期未交；查明该谁出帖后，请记为判罚出局。"
            yield Step("out", text, round, aliases=who, cause="penalty")
    for owed in shown.owed:
        who = tuple(filter(None, [owed.sender]))
        what = f"{owed.sender or '出帖者'}要为第 {owed.number} 号帖补交" + (
            f" {owed.length} 字" if owed.length else ""
        )
        if owed.missed and owed.iou_target:
            if owed.iou_target in state.gone:
                text = f"第 {owed.number} 号白条没有按时补上；请让{owed.iou_target}复活。"
                yield Step("revive", text, round, owed.number, (owed.iou_target,))
        elif owed.missed:
            yield Step("out", f"{what}，已经逾期；认定后请记为判罚出局。", round, owed.number, who, "penalty")
        else:
            yield Step(
                "submit",
                what + (f"，最晚 {spoken_time(owed.by)}。" if owed.by else "。"),
                round,
                owed.number,
                who,
            )


def _voting(shown: RoundTonight) -> Iterator[Step]:
    round, vote = shown.round, shown.vote
    tie = f"第 {round} 轮{'、'.join(vote.tied)}平票，还要出 {vote.open_seats} 人"
    if vote.state == "overtime":
        yield Step("overtime", f"{tie}，请计加时的票。", round, aliases=vote.tied)
    elif vote.state == "undecided":
        yield Step("decide_tie", f"{tie}，请裁判决定。", round, aliases=vote.tied, cause="voted")
    elif vote.state == "waiting":
        closes = f" {spoken_time(vote.closes)} " if vote.closes else ""
        text = f"第 {round} 轮投票{closes}截止后请计票：每人 {vote.votes_each} 票，票出 {vote.seats} 人。"
        yield Step("count_votes", text, round)
