"""What the referee should know about a count as a whole, beyond the ruling on each floor."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta

from textkit.ingest.document import Floor
from textkit.ingest.threads.audit import listed
from textkit.ingest.threads.lines import RELATIVE_TIME
from textkit.referee.votes.ballots import Vote
from textkit.referee.votes.clock import lacks_year
from textkit.referee.votes.seats import Arrival, Seating, by_floor, fill_seats
from textkit.referee.votes.terms import Terms
from textkit.text.names import match_name
from textkit.text.times import STAMP_PATTERN

_LONGEST_VOTE = timedelta(days=3)
_BARE_VOTE = re.compile(r"^ *票[:：] ?(\S{1,40}) *$", re.MULTILINE)
_HEADER_REMAINS = re.compile(
    rf"^.{{0,40}}(?:[发發]表[于於]|[时時][间間]:) *(?:{STAMP_PATTERN}|{RELATIVE_TIME})? *$", re.MULTILINE
)
# The rules do not say when a vote "arrives" in these cases. Each is the reading taken, with its rival.
_RIVAL_READINGS: dict[str, Arrival] = {
    "托票算作最先到": lambda vote: math.inf if vote.floor is None else vote.place,
    "改票时没换掉的那一票仍按原来的楼层算": lambda vote: (
        by_floor(vote) if vote.restated == vote.place else vote.restated
    ),
    "时间相同的票按楼层分先后": lambda vote: vote.time.timestamp() if vote.time else by_floor(vote),
}


def misreadings(floors: Sequence[Floor], terms: Terms) -> Iterator[str]:
    """Signs, in a page that seemed whole, that its names were misread."""
    aliases = {floor.alias for floor in floors}
    if len(floors) > 2 and len(aliases) == 1:
        yield f"每一楼的发帖人都读成了“{floors[0].alias}”：可能读错了，或者存的是“只看该作者”的页面。"
    elif len(floors) > 1 and not any(match_name(alias, terms.alive, terms.suffix) for alias in aliases):
        yield "发帖的人没有一个在存活名单上：请核对名单和后缀，以及是不是这个楼。"


def run_together(floors: Sequence[Floor], terms: Terms) -> Iterator[str]:
    """A floor whose header was lost joins the one above it, and brings a vote more than its sender has."""

    def holds_another(floor: Floor) -> bool:
        named = [n for n in _BARE_VOTE.findall(floor.text) if match_name(n, terms.alive, terms.suffix)]
        # Whoever opens the thread has no vote. One from any other outsider is doubted elsewhere.
        opens = floor is floors[0] and not match_name(floor.alias, terms.alive, terms.suffix)
        own = 0 if opens else terms.votes_each
        return len(named) > own or bool(named and _HEADER_REMAINS.search(floor.text))

    if numbers := [floor.number for floor in floors if holds_another(floor)]:
        yield f"{listed(numbers)} 楼里有多出来的票：可能有一楼没认出楼头，并进了上一楼。"


def time_doubts(floors: Sequence[Floor], closes: datetime | None) -> Iterator[str]:
    times = [time for floor in floors for time in ([floor.time] if floor.time else floor._shown.window or ())]
    if closes is None and any(lacks_year(floor) for floor in floors):
        yield "消息的时间没有年份，给出截止时间才查得了是否过秒。"
    elif closes is None or not times:
        yield "页面上没有完整的发帖时间，查不了是否过秒；论坛的电脑版页面另存下来，带有准确的时间。"
    elif closes <= min(times):
        yield "所有楼层都不早于截止时间，请核对截止的日期。"
    elif closes - max(times) > _LONGEST_VOTE:
        yield "截止时间比最后一楼晚了好几天，请核对截止的日期。"


def seating_doubts(
    seating: Seating, full: Mapping[str, Sequence[Vote]], half: Mapping[str, Sequence[Vote]], terms: Terms
) -> Iterator[str]:
    if seating.undecided:
        yield f"{'、'.join(seating.undecided)}的平票要由裁判处理。"
    elif not seating.overtime and len(seating.out) < terms.seats:
        yield f"得票的只有 {len(seating.out)} 人，不够 {terms.seats} 个名额。"
    for reading, rival in _RIVAL_READINGS.items():
        if seating.steps and fill_seats(full, half, terms, rival).outcome != seating.outcome:
            yield f"这里{reading}；规则没有明说，换一种算法，平票的结果会不同。"
