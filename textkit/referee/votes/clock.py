"""When the vote closes, and which floors came in time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from textkit.ingest.document import Floor
from textkit.referee.votes.terms import Terms
from textkit.text.times import checked_time, china_time, parse_moment

SECOND = timedelta(seconds=1)
# A thread put up shortly before the hour is for the round about to begin.
_SHORTEST_VOTE = timedelta(hours=1)


@dataclass(frozen=True)
class Timing:
    """`doubt` is set when the page does not settle it, or one second does."""

    late: bool
    doubt: str = ""


def parse_closes(written: str) -> datetime:
    return parse_moment(written, where="截止时间")


def presumed_closes(floors: Sequence[Floor], terms: Terms) -> datetime | None:
    """From the first floor that has a time, which is taken to open the vote."""
    opened = next((floor.time for floor in floors if floor.time), None)
    if opened is None:
        return None
    if terms.overtime_between:
        return checked_time(opened, "第一楼的时间") + timedelta(minutes=terms.rules.overtime_minutes)
    opened = checked_time(opened, "第一楼的时间")
    closes = china_time(datetime.combine(opened.date(), terms.rules.closes))
    while closes < opened + _SHORTEST_VOTE:
        closes += timedelta(days=1)
    return closes


def last_valid_second(closes: datetime, terms: Terms) -> datetime:
    return closes if terms.rules.closing_second_counts else closes - SECOND


def timings(floors: Sequence[Floor], closes: datetime | None, terms: Terms) -> list[Timing]:
    """A floor that shows no time is placed by the floors around it."""
    if closes is None:
        return [Timing(late=False)] * len(floors)
    shown = {
        place: _timing(china_time(floor.time), floor.has_seconds, closes, terms)
        for place, floor in enumerate(floors)
        if floor.time
    }
    last_in_time = max((place for place, timing in shown.items() if not timing.late), default=-1)
    first_late = min((place for place, timing in shown.items() if timing.late), default=len(floors))
    unknown = Timing(late=False, doubt="看不到这一楼的时间，暂按准时算")
    return [
        shown.get(place) or (unknown if last_in_time < place < first_late else Timing(place > last_in_time))
        for place in range(len(floors))
    ]


def _timing(posted: datetime, has_seconds: bool, closes: datetime, terms: Terms) -> Timing:
    last = last_valid_second(closes, terms)
    if not has_seconds and posted <= last < posted + 59 * SECOND:
        late = last < posted + 30 * SECOND
        return Timing(late, f"页面只显示到分钟，分不清是否过秒，暂按{'过秒' if late else '准时'}算")
    if posted == closes:
        return Timing(posted > last, f"正好在截止那一秒，这套规则{'不算' if posted > last else '算'}这一秒")
    return Timing(posted > last)
