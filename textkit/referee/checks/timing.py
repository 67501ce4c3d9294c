"""Did the post arrive in time?"""

from collections.abc import Iterator
from datetime import datetime

from textkit.referee.checks.case import Case, spoken_time
from textkit.referee.circumstances import Circumstances, Deadlines
from textkit.referee.ruling import Finding, Status
from textkit.text.times import china_time


def _arrival(received: datetime) -> datetime:
    return china_time(received).replace(microsecond=0)


def is_late(facts: Circumstances, deadlines: Deadlines | None) -> bool:
    """Past the deadline, under rules that take a longer post later."""
    if facts.received is None or deadlines is None or deadlines.late_until is None:
        return False
    return _arrival(facts.received) > deadlines.due


def check_deadline(case: Case) -> Iterator[Finding]:
    deadlines = case.deadlines
    if case.facts.received is None or deadlines is None:
        return
    received, last = _arrival(case.facts.received), deadlines.late_until or deadlines.due
    status: Status = "pass"
    if received > last:
        status, verdict = "fail", f"过了最后时限 {spoken_time(last)}"
    elif received > deadlines.due:
        verdict = f"过了 {spoken_time(deadlines.due)}，在补交时限 {spoken_time(last)} 之内"
    else:
        verdict = f"在时限 {spoken_time(deadlines.due)} 之内"
    # The time of arrival stays private: it tells who was online.
    message = f"{spoken_time(received)} 收到，{verdict}"
    basis = "须在裁判指定的时限前交" if case.facts.due else None
    yield case.finding("deadline", status, message, public=verdict, basis=basis)
