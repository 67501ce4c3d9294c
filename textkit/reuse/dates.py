"""Dates as precise as they are known: "2008", "2008-03", "2008-03-10", "2008-03-10 20:15" or with seconds."""

import re
from datetime import date, datetime, time

from textkit.errors import TextkitError
from textkit.text.fold import fold_name
from textkit.text.times import china_time, parse_time

When = date | str | None

_WRITTEN = re.compile(
    r"(\d{4})(?:\s*[-/.年]\s*(?:(\d\d?)(?:\s*[-/.月]\s*(?:(\d\d?)\s*[日号]?"
    r"(?:[\st]*(?<!\d)(\d\d?)[:时点](\d\d?)分?(?::?(\d\d?)秒?)?)?)?)?)?)?",
    re.ASCII,
)
_LENGTH_BY_FIELDS = {1: 4, 2: 7, 3: 10, 5: 16, 6: 19}
DAY = _LENGTH_BY_FIELDS[3]


def stamp(when: When) -> str | None:
    """In China time, written so that stamps of one precision compare as strings."""
    if isinstance(when, datetime):
        return china_time(when).replace(tzinfo=None).isoformat(" ", "seconds")
    if isinstance(when, date):
        return when.isoformat()
    if not isinstance(when, str | None):
        message = f"日期不能是 {type(when).__name__} 类型的值。"
        raise TextkitError("bad_type", message, "请传入 date、datetime，或 2008-03-10 这样的文字。")
    if when is None or not when.strip():
        return None
    try:
        return _parsed(fold_name(when).strip())
    except (TextkitError, ValueError, OverflowError) as error:
        if isinstance(error, TextkitError) and error.code == "ambiguous_time":
            raise
        hint = "请写成 2008-03-10 或 2008-03-10 20:15；只知道年份可写 2008。"
        raise TextkitError("bad_time", f"看不懂日期“{when[:40]}”。", hint) from error


def _parsed(text: str) -> str | None:
    if match := _WRITTEN.fullmatch(text):
        fields = [int(field) for field in match.groups() if field]
        year, month, day, hour, minute, second = (*fields, *(1, 1, 1, 0, 0, 0)[len(fields) :])
        moment = datetime(year, month, day, hour, minute, second)
        return moment.isoformat(" ")[: _LENGTH_BY_FIELDS[len(fields)]]
    moment = parse_time(text)
    return stamp(moment.date() if moment.time() == time() else moment)


def earlier(first: str | None, second: str | None) -> bool:
    """Certainly earlier: a day is neither before nor after an hour in it, and no date is before none."""
    return first is not None and second is not None and first[: len(second)] < second[: len(first)]


def may_coincide(first: str | None, second: str | None) -> bool:
    return not earlier(first, second) and not earlier(second, first)
