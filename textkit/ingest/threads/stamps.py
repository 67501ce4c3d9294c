"""The time of a floor, which for a week Discuz gives only as "20 分钟前" or "昨天 21:03"."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from textkit.text.fold import fold
from textkit.text.times import STAMP_PATTERN, find_time

_FOOT = re.compile(rf"^\s*GMT(?P<zone>[-+]\d\d?(?:\.5|\.75)?), *(?P<now>{STAMP_PATTERN})", re.MULTILINE)
_AGO = re.compile(r"(\d{1,3}|半) ?(秒|分钟|小时|天)前")
_NAMED_DAY = re.compile(r"([今昨前])天 ?(\d\d?:\d\d(?::\d\d)?)")
_UNITS = {"秒": timedelta(seconds=1), "分钟": timedelta(minutes=1), "小时": timedelta(hours=1)}
_MINUTE, _DAY = timedelta(minutes=1), timedelta(days=1)
_CHINA_HOURS = 8

Window = tuple[datetime, datetime]


@dataclass(frozen=True)
class PageClock:
    """The time at the foot of a page, as written, and how far the page's zone is ahead of China's."""

    now: datetime | None = None
    ahead: timedelta = timedelta()

    @classmethod
    def at_foot(cls, text: str) -> "PageClock":
        """Pages pasted together have several feet, and it is not known which a floor belongs to."""
        feet = list(_FOOT.finditer(text)) if "GMT" in text else []
        if len({foot["zone"] for foot in feet}) != 1:
            return cls()
        now = find_time(feet[0]["now"]) if len({foot["now"] for foot in feet}) == 1 else None
        return cls(now, timedelta(hours=float(feet[0]["zone"]) - _CHINA_HOURS))

    def time(self, stamp: str) -> datetime | None:
        if self.now and (named := _NAMED_DAY.search(fold(stamp))):
            stamp = f"{self.now - '今昨前'.index(named[1]) * _DAY:%Y-%m-%d} {named[2]}"
        found = find_time(stamp)
        return found and found - self.ahead

    def window(self, stamp: str) -> Window | None:
        """The earliest and latest that a rough time can mean. Discuz rounds down, and so does the foot."""
        ago = _AGO.search(fold(stamp).replace("刚刚", "0 秒前"))
        if not (self.now and ago):
            return None
        now = self.now - self.ahead
        if ago[1] == "半":
            return (now - 60 * _MINUTE, now - 29 * _MINUTE) if ago[2] == "小时" else None
        if ago[2] == "天":
            midnight = self.now.replace(hour=0, minute=0, second=0) - int(ago[1]) * _DAY - self.ahead
            return midnight, midnight + _DAY
        unit = _UNITS[ago[2]]
        return now - (int(ago[1]) + 1) * unit, now + _MINUTE - int(ago[1]) * unit
