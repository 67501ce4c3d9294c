"""When the vote closes, and which floors came in time."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from typing import Literal

from textkit.ingest.document import Floor
from textkit.referee.votes.announced import announced_in, mentioned_in
from textkit.referee.votes.terms import Terms
from textkit.text.names import match_name
from textkit.text.times import CLOCK_PATTERN, checked_time, china_time, find_time, parse_moment

SECOND = timedelta(seconds=1)
# A thread put up shortly before the hour is for the round about to begin.
_SHORTEST_VOTE = timedelta(hours=1)
_NO_YEAR = re.compile(r"\s*(\d\d?)[-/月](\d\d?)(?:日 *| +)(.*)")
_CLOCK_ALONE = re.compile(rf"\s*(?:今天 *)?({CLOCK_PATTERN})")
_MOST_RIVALS = 6
_Finder = Callable[[str, datetime, time], list[datetime]]


@dataclass(frozen=True)
class Closing:
    """`rivals` are other times that may have been meant, where None is that no floor was late."""

    time: datetime | None
    source: Literal["given", "announced", "presumed"] = "given"
    rivals: tuple[datetime | None, ...] = ()


@dataclass(frozen=True)
class Timing:
    """`doubt` is set when the page does not settle it, or one second does."""

    late: bool
    doubt: str = ""


def parse_closes(written: str) -> datetime:
    return parse_moment(written, where="截止时间")


def _roughly(floor: Floor) -> datetime | None:
    return floor.time or (floor._shown.window[0] if floor._shown.window else None)


def _announced(floor: Floor, terms: Terms, find: _Finder = announced_in) -> list[datetime]:
    posted = _roughly(floor)
    if not posted or match_name(floor.alias, terms.alive, terms.suffix):
        return []
    times = find(floor.text, checked_time(posted, "发帖时间"), terms.rules.closes)
    # 20:59:59截止 names the last second that counts.
    return [t + SECOND if t.second == 59 and not terms.rules.closing_second_counts else t for t in times]


def closing_of(floors: Sequence[Floor], subject: str | None, terms: Terms) -> Closing:
    """As the opening post or the subject says, or else by the rule set, from the first floor with a time."""
    opened = next(filter(None, map(_roughly, floors)), None)
    if opened is None:
        return Closing(None, "presumed")
    opening = replace(floors[0], text=f"{floors[0].text}。{subject or ''}")
    stated = _announced(opening, terms)
    later = [t for floor in floors[1:] if floor.alias == floors[0].alias for t in _announced(floor, terms)]
    if stated:
        return Closing(stated[0], "announced", tuple(dict.fromkeys([*stated[1:], *later]))[-_MOST_RIVALS:])
    opened = checked_time(opened, "第一楼的时间")
    rivals = (None, *later[-_MOST_RIVALS:], *_announced(opening, terms, mentioned_in)[:_MOST_RIVALS])
    if terms.overtime_between:
        return Closing(opened + timedelta(minutes=terms.rules.overtime_minutes), "presumed", rivals)
    closes = same_day = china_time(datetime.combine(opened.date(), terms.rules.closes))
    while closes < opened + _SHORTEST_VOTE:
        closes += timedelta(days=1)
    return Closing(closes, "presumed", (*rivals, same_day) if opened < same_day < closes else rivals)


def lacks_year(floor: Floor) -> bool:
    return not floor.time and _NO_YEAR.fullmatch(floor._shown.stamp) is not None


def dated(floors: Sequence[Floor], closes: datetime) -> tuple[list[Floor], bool]:
    """A chat leaves out this year, and today's date. The flag says that a day had to be presumed."""
    result, presumed = [], False
    for floor in floors:
        time = floor.time
        if not time and (short := _NO_YEAR.fullmatch(floor._shown.stamp)):
            years = (find_time(f"{closes.year + n}-{short[1]}-{short[2]} {short[3]}") for n in (0, -1, 1))
            time = min(filter(None, years), key=lambda moment: abs(moment - closes), default=None)
        elif not time and (clock := _CLOCK_ALONE.fullmatch(floor._shown.stamp)):
            time, presumed = find_time(f"{closes:%Y-%m-%d} {clock[1]}"), True
        result.append(floor if time is floor.time else replace(floor, time=time))
    return result, presumed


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
    last = last_valid_second(closes, terms)
    for place, floor in enumerate(floors):
        if not floor.time and (window := floor._shown.window) and not window[0] <= last < window[1]:
            shown[place] = Timing(late=last < window[0])
    last_in_time = max((place for place, timing in shown.items() if not timing.late), default=-1)
    first_late = min((place for place, timing in shown.items() if timing.late), default=len(floors))
    unknown = Timing(late=False, doubt="看不到这一楼的准确时间，暂按准时算")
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
