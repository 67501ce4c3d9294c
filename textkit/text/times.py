"""Dates and times as people, forums and spreadsheets write them. Forum time is China time everywhere."""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from textkit.errors import TextkitError
from textkit.text.fold import fold

CHINA = timezone(timedelta(hours=8), "Asia/Shanghai")
_YEARS = range(1990, 2201)

When = date | str | None
# The lengths of a stamp that is known to the year, the month, the day and the minute.
_YEAR, _YEAR_AND_MONTH, DAY, _MINUTE = 4, 7, 10, 16


def china_time(moment: datetime) -> datetime:
    """A time without a zone is taken to be China time already."""
    return moment.replace(tzinfo=CHINA) if moment.tzinfo is None else moment.astimezone(CHINA)


def checked_day(day: date, what: str) -> date:
    """A game's dates; a text in a library may be far older."""
    if day.year not in _YEARS:
        raise TextkitError("bad_time", f"{what}的年份是 {day.year}，不像是对的。", "请写四位数的年份。")
    return china_time(day).date() if isinstance(day, datetime) else day


def checked_time(moment: object, what: str) -> datetime:
    """A time in a game, in China time and to the second."""
    if not isinstance(moment, datetime):
        message = f"{what}应是 datetime，收到的却是 {type(moment).__name__}。"
        raise TextkitError("bad_time", message, "请传入 datetime(2024, 11, 9, 21) 这样的值。")
    checked_day(moment, what)
    return china_time(moment).replace(microsecond=0)


_WEEKDAY = r"\(?(?:星期|周|礼拜)[一二三四五六日天]\)?"
DAY_PART = "凌晨|清晨|早上|早晨|上午|中午|下午|傍晚|晚上|夜里|晚|早"
# For finding a forum's or chat's time stamp in a line; these have no groups of their own.
DATE_PATTERN = r"\d{4}[-/.年] ?\d{1,2}[-/.月] ?\d{1,2}日?"
CLOCK_PATTERN = rf"(?:(?:{DAY_PART}) ?)?\d{{1,2}}[:：]\d\d(?:[:：]\d\d)?(?: ?[AaPp][Mm]\b)?"
STAMP_PATTERN = rf"{DATE_PATTERN}[ \t]{{0,4}}(?:{_WEEKDAY} {{0,4}})?{CLOCK_PATTERN}"

_STAMP = re.compile(rf"{DATE_PATTERN}(?:[ \t]{{0,4}}(?:{_WEEKDAY} {{0,4}})?{CLOCK_PATTERN})?")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<name>{'|'.join(_MONTHS)})[a-z]*\.?"
_ENGLISH_WEEKDAY = r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?"
_DAYS = tuple(
    re.compile(pattern)
    for pattern in (
        r"(?P<year>\d{4}) ?[-/.年 ] ?(?P<month>\d\d?) ?[-/.月 ] ?(?P<day>\d\d?) ?[日号]?",
        r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)",
        r"(?P<year>\d\d)年(?P<month>\d\d?)月(?P<day>\d\d?)[日号]?",
        rf"(?P<day>\d\d?)(?:st|nd|rd|th)?[-. ]*{_MONTH}[-, ]*(?P<year>\d{{4}}|\d\d)",
        rf"{_MONTH} ?(?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{{4}})",
    )
)
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})")
_SHORT_YEAR = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d\d(?!\d)")
_NO_YEAR = re.compile(r"\d\d?[-/.月] ?\d\d?(?!\d)|\d\d?[:点时]")
_YEAR_OR_MONTH = re.compile(r"(\d{4}) ?(?:[-/.年]?|[-/.年] ?(\d\d?) ?[-/.月]?)")
_CLOCK = re.compile(
    rf"[t,_ ]*(?P<part>{DAY_PART})? ?(?P<hour>\d\d?)"
    r"(?:[:点时] ?(?:(?P<minute>\d\d?)分?(?::?(?P<second>\d\d?)(?:[.,]\d+)?秒?)?|"
    r"(?P<half>半)|整|钟)?|(?= ?[ap]))"
    r" ?(?P<meridiem>[ap]\.?m\.?)? ?(?P<zone>z|(?:utc|gmt)?(?:[-+]\d\d?(?::?\d\d)?)?)"
)
_SECONDS = re.compile(r"[:点时]\d\d?[:分]\d")
_EXCEL_SERIAL = re.compile(r"[2-6]\d{4}(?:\.\d+)?")
_UNIX_SECONDS = re.compile(r"(1\d{9})(?:\d{3})?")
_EXCEL_EPOCH = datetime(1899, 12, 30, tzinfo=CHINA)
_CHINESE_NUMBER = re.compile("[〇零一二两三四五六七八九十]+")
_DIGITS = str.maketrans("〇零一二两三四五六七八九", "001223456789")
_HINT = "请写成 2026-03-10 20:00 这样：年在前，24 小时制。"


class _AmbiguousError(ValueError):
    """Carries the reason, for the user."""


def _arabic(match: re.Match[str]) -> str:
    tens, ten, units = match[0].translate(_DIGITS).partition("十")
    return f"{tens or 1}{units or 0}" if ten else tens


def normalised(text: str) -> str:
    """Simplified, half-width, with numbers as digits and without weekdays."""
    text = fold(unicodedata.normalize("NFKC", text)).lower()
    text = re.sub(rf"{_WEEKDAY}|{_ENGLISH_WEEKDAY}|\(?北京时间\)?", " ", text)
    return " ".join(_CHINESE_NUMBER.sub(_arabic, text).split())


def _day(text: str) -> tuple[date, str]:
    """The date that the text opens with, and the rest."""
    for pattern in _DAYS:
        if match := pattern.match(text):
            parts = match.groupdict()
            month = _MONTHS.index(parts["name"]) + 1 if "name" in parts else int(parts["month"])
            year = int(parts["year"]) + (2000 if len(parts["year"]) == 2 else 0)
            return date(year, month, int(parts["day"])), text[match.end() :]
    if match := _YEAR_LAST.match(text):
        month, day = sorted((int(match[1]), int(match[2])))
        if month < day <= 12:
            raise _AmbiguousError("分不清哪个是月、哪个是日")
        return date(int(match[3]), month, day), text[match.end() :]
    if _SHORT_YEAR.match(text):
        raise _AmbiguousError("分不清哪个是年")
    raise _AmbiguousError("缺少年份或日期") if _NO_YEAR.match(text) else ValueError(text)


def _hour(clock: re.Match[str]) -> int:
    hour, part, meridiem = int(clock["hour"]), clock["part"], clock["meridiem"]
    if hour > 12:
        return hour
    if meridiem:
        return hour % 12 + (12 if meridiem.startswith("p") else 0)
    if part in ("晚上", "晚", "夜里"):
        return hour + 12 if hour >= 5 else hour
    if part in ("下午", "傍晚") or (part == "中午" and hour < 3):
        return hour % 12 + 12
    return hour % 12 if part and part != "中午" else hour


def _zone(text: str) -> tzinfo:
    offset = re.search(r"([-+])(\d\d?):?(\d\d)?$", text)
    if not offset:
        return UTC if text else CHINA
    size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
    return timezone(size if offset[1] == "+" else -size)


def _moment(text: str) -> datetime:
    if _EXCEL_SERIAL.fullmatch(text):
        return _EXCEL_EPOCH + timedelta(seconds=round(float(text) * 86_400))
    if unix := _UNIX_SECONDS.fullmatch(text):
        return datetime.fromtimestamp(int(unix[1]), CHINA)
    day, rest = _day(text)
    if not rest:
        return datetime(day.year, day.month, day.day, tzinfo=CHINA)
    clock = _CLOCK.fullmatch(re.sub(r"^([t ]?\d\d)(\d\d)(\d\d)", r"\1:\2:\3", rest))
    if not clock:
        raise ValueError(rest)
    hour, minute, second = _hour(clock), int(clock["minute"] or 0), int(clock["second"] or 0)
    if (int(clock["hour"]), minute, second) > (24, 0, 0):
        raise ValueError(rest)
    start = datetime(day.year, day.month, day.day, 0, 30 if clock["half"] else minute, second)
    return china_time(start.replace(tzinfo=_zone(clock["zone"])) + timedelta(hours=hour))


def _subject(where: str) -> str:
    if where.endswith(("时间", "日期")):
        return where
    return f"{where}{' ' if where.isascii() else ''}的时间" if where else "时间"


def parse_time(text: str, *, where: str = "") -> datetime:
    """In China time. A date alone is its midnight. `where`, such as 第 3 行, goes into the message."""
    if not isinstance(text, str):
        raise TextkitError("bad_type", f"时间要写成文字，收到的却是 {type(text).__name__}。", _HINT)
    shown = f"{_subject(where)}“{text.strip()[:40]}”".encode(errors="replace").decode()
    try:
        return _moment(normalised(text.strip()[:100]))
    except _AmbiguousError as error:
        raise TextkitError("ambiguous_time", f"{shown}{error}。", _HINT) from error
    except (ValueError, OverflowError) as error:
        raise TextkitError("bad_time", f"{shown}看不懂，或者并不存在。", _HINT) from error


def _is_date_alone(moment: datetime, text: str) -> bool:
    return moment.time() == time() and not re.search("[:：点點时時]", text)


def parse_moment(text: str, *, where: str) -> datetime:
    """For a time held against a deadline, where a date alone must not pass for its midnight."""
    moment = parse_time(text, where=where)
    if _is_date_alone(moment, text):
        raise TextkitError(
            "bad_time", f"{_subject(where)}只写了日期。", "请把时刻也写上，例如 2024-11-09 21:00。"
        )
    return moment


def parse_date(text: str, *, where: str = "") -> date:
    """A year or a month alone gives its first day."""
    coarse = _YEAR_OR_MONTH.fullmatch(normalised(text[:100])) if isinstance(text, str) else None
    if coarse and int(coarse[1]) and 1 <= int(coarse[2] or 1) <= 12:
        return date(int(coarse[1]), int(coarse[2] or 1), 1)
    return parse_time(text, where=where).date()


def find_time(text: str) -> datetime | None:
    """The first full date in a line, with its time of day if one follows."""
    found = _STAMP.search(text)
    try:
        return _moment(normalised(found[0])) if found else None
    except (ValueError, OverflowError):
        return None


def stamp(when: When) -> str | None:
    """A date as precise as it is known, from "2008" to "2008-03-10 20:15:30", in China time.

    Stamps of one precision compare as strings.
    """
    if isinstance(when, datetime):
        return china_time(when).replace(tzinfo=None).isoformat(" ", "seconds")
    if isinstance(when, date):
        return when.isoformat()
    if not isinstance(when, str | None):
        message = f"日期不能是 {type(when).__name__} 类型的值。"
        raise TextkitError("bad_type", message, "请传入 date、datetime，或 2008-03-10 这样的文字。")
    if when is None or not when.strip():
        return None
    written = normalised(when[:100])
    try:
        if coarse := _YEAR_OR_MONTH.fullmatch(written):
            return parse_date(when).isoformat()[: _YEAR_AND_MONTH if coarse[2] else _YEAR]
        moment = parse_time(when)
    except TextkitError as error:
        if error.code == "ambiguous_time":
            raise
        hint = "请写成 2008-03-10 或 2008-03-10 20:15；只知道年份可写 2008。"
        raise TextkitError("bad_time", f"看不懂日期“{when[:40]}”。", hint) from error
    whole = moment.replace(tzinfo=None).isoformat(" ", "seconds")
    if _is_date_alone(moment, when):
        return whole[:DAY]
    return whole if moment.second or _SECONDS.search(written) else whole[:_MINUTE]


def earlier(first: str | None, second: str | None) -> bool:
    """Certainly earlier: a day is neither before nor after an hour in it, and no date is before none."""
    return first is not None and second is not None and first[: len(second)] < second[: len(first)]


def may_coincide(first: str | None, second: str | None) -> bool:
    return not earlier(first, second) and not earlier(second, first)
