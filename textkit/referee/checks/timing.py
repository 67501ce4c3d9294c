"""Did the post arrive in time?"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta

from textkit.referee.checks.case import Case, spoken_time
from textkit.referee.circumstances import Circumstances, Deadlines, deadlines_for
from textkit.referee.rules.schema import RuleSet
from textkit.referee.ruling import Finding, Status
from textkit.text.times import china_time

# How long after a round's last moment a post may still have been meant for it.
_JUST_MISSED = timedelta(hours=2)
_DAY = timedelta(days=1)


def _arrival(received: datetime) -> datetime:
    return china_time(received).replace(microsecond=0)


def is_late(facts: Circumstances, deadlines: Deadlines | None) -> bool:
    """Past the deadline, under rules that take a longer post later."""
    if facts.received is None or deadlines is None or deadlines.late_until is None:
        return False
    return _arrival(facts.received) > deadlines.due


def possible_deadlines(
    rules: RuleSet, kind: str, round: int | None, facts: Circumstances
) -> tuple[Deadlines | None, Deadlines | None]:
    """The post's deadlines, and last night's too if no date was given and it may have been meant for them."""
    if facts.night or facts.due or facts.received is None:
        return deadlines_for(rules, kind, round, facts), None
    received = _arrival(facts.received)
    tonight, last_night = (
        deadlines_for(rules, kind, round, replace(facts, night=received.date() - ago))
        for ago in (timedelta(), _DAY)
    )
    if tonight is None or last_night is None or received > tonight.due or received <= last_night.due:
        return tonight, None
    if facts.make_up and last_night.late_until and received <= last_night.last:
        return last_night, None
    if last_night.late_until and not facts.make_up:
        is_doubtful = received < last_night.last + _JUST_MISSED
    else:
        is_doubtful = facts.make_up or received - last_night.last < tonight.due - received
    return tonight, last_night if is_doubtful else None


def check_deadline(case: Case) -> Iterator[Finding]:
    if case.facts.received is None or case.deadlines is None:
        return
    received = _arrival(case.facts.received)
    status, verdict = _verdict(received, case.deadlines)
    consequence, hint = None, ""
    if case.rival_deadlines:
        rival_status, rival = _verdict(received, case.rival_deadlines)
        rule, status = case.section.length, "review"
        if rival_status == "pass" and rule:
            wanted = rule.limit(case.post.genre, make_up=True)
            rival += f"，但要 {wanted} 字以上"
            consequence = case.consequence("length", rule)[0], f"迟交的帖须补足 {wanted} 字。"
            status = "review" if case.counts.han < wanted else "not_checked"
        verdict = f"不知道是哪一晚的帖。若是当晚的，{verdict}；若是前一晚的，{rival}"
        hint = "。请填上本轮交帖的日期"
    # The time of arrival stays private: it tells who was online.
    message = f"{spoken_time(received)} 收到，{verdict}{hint}"
    basis = "须在裁判指定的时限前交" if case.facts.due else None
    yield case.finding("deadline", status, message, public=verdict, basis=basis, consequence=consequence)


def _verdict(received: datetime, deadlines: Deadlines) -> tuple[Status, str]:
    if received > deadlines.last:
        return "fail", f"过了最后时限 {spoken_time(deadlines.last)}"
    if received > deadlines.due:
        return "pass", f"过了 {spoken_time(deadlines.due)}，在补交时限 {spoken_time(deadlines.last)} 之内"
    return "pass", f"在时限 {spoken_time(deadlines.due)} 之内"
