"""What the referee should know about a count as a whole, beyond the ruling on each floor."""

import math
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta

from textkit.ingest.document import Floor
from textkit.referee.votes.ballots import Vote
from textkit.referee.votes.clock import lacks_year
from textkit.referee.votes.seats import Arrival, Seating, by_floor, fill_seats
from textkit.referee.votes.terms import Terms
from textkit.text.names import match_name

_LONGEST_VOTE = timedelta(days=3)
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
