"""The closing time as a referee words it in a thread: 今晚21:00截止, 截止时间：3月10日晚九点."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta

from textkit.errors import TextkitError
from textkit.text.times import DAY_PART, china_time, normalised, parse_time

# All of these read normalised text, in which numbers are digits and weekdays are gone.
_WEEKDAYS = "一二三四五六日"
_WEEKDAY = re.compile(rf"(?:星期|周|礼拜)([{_WEEKDAYS}天])")
_DAY = (
    r"(?:(?P<year>\d{4}) ?[-/.年] ?)?(?:(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?)(?:[日号]| |(?=\D))|"
    r"(?P<date>\d\d?)[日号])|(?P<named>[今明后次本当翌])(?:[天日]|(?=[晚早夜]))|#(?P<weekday>[a-g])"
)
_WHEN = (
    rf"(?<!\d)(?<!\d:)(?:(?:{_DAY})(?: ?\(?#[a-g]\)?)? ?)?(?P<part>{DAY_PART}|夜)? ?"
    r"(?P<clock>\d\d? ?(?::\d\d(?::\d\d)?|[点时](?:半|整|钟|[13]刻|\d\d?分?(?:\d\d?秒)?)?))"
)
_CLOSE = "截止|截至|截票|结束|[封锁关]楼|[封关收]票|停止投票|关闭|为止|deadline|ddl"
_ANNOUNCEMENTS = (
    re.compile(rf"{_WHEN}[ )整]*(?:准时|正式|投票|[之以]?前| )*(?:{_CLOSE}|止|[之以]?前(?:完成)?投)"),
    re.compile(rf"{_WHEN} ?[之以]?后的?投?票(?:1律|均|都)?(?:无效|不算|作废)"),
    re.compile(
        rf"(?:{_CLOSE}|(?:延长|延后|推迟|提前|投票)(?=[到至]))(?:时间)?[ :】\]是为到至于在定改]*{_WHEN}"
    ),
    re.compile(rf"(?:投票|加时)时间[^,。;\n]{{0,30}}?(?:[到至~—]|(?<=\d)-(?=\d\d?:)| - )+ ?{_WHEN}"),
)
_MENTION = re.compile(_WHEN)
_LENGTH = re.compile(r"(?<![\d.])(?P<count>\d{1,3}|半) ?个?(?P<unit>小时|分钟)(?!前)")
# What would otherwise end the clause between a label and its time.
_LABEL_GAP = re.compile(r"[(（]北京[时時][间間][)）]|(?:(?<=截止)|(?<=截止[时時][间間]))[:：]?[^\S\n]*+\n")
_OTHER_DEADLINE = re.compile(
    "托票|委托|代票|交[帖贴稿]|杀[帖贴]|补[帖贴交]|报[到道名]|指认|申诉|上1?轮|下1?轮|昨"
)
_CLAUSE_END = re.compile(r"[,，。;；!！?？\n()（）](?!(?:星期|周|礼拜).[)）])(?<!(?:周|期|拜).[)）])")
_DAYS_ON = {"今": 0, "本": 0, "当": 0, "明": 1, "次": 1, "翌": 1, "后": 2}
_LONGEST_CLAUSE = 200
_DAY_LENGTH = timedelta(days=1)


def _days(match: re.Match[str], posted: date) -> list[date]:
    """Those that it may mean, the nearest first."""
    ahead = [posted + n * _DAY_LENGTH for n in range(32)]
    if match["year"] and match["month"]:
        return [date(int(match["year"]), int(match["month"]), int(match["day"]))]
    if match["month"]:
        return [day for day in ahead if (day.month, day.day) == (int(match["month"]), int(match["day"]))]
    if match["date"]:
        return [day for day in ahead if day.day == int(match["date"])][:1]
    if match["weekday"]:
        return [day for day in ahead[:8] if day.weekday() == "abcdefg".index(match["weekday"])]
    return [ahead[_DAYS_ON[match["named"]]]] if match["named"] else ahead[:2]


def _meant(match: re.Match[str], posted: datetime, usual: time) -> datetime | None:
    """A bare 九点 is in the evening if the game's usual hour is, or if the morning has gone by."""
    part = {"夜": "夜里"}.get(match["part"], match["part"] or "")
    parts = [part] if part or match["clock"].startswith("0") else ["", "晚上"]
    clock = match["clock"].replace("1刻", "15").replace("3刻", "45")
    moments = [parse_time(f"{day} {p}{clock}") for day in _days(match, posted.date()) for p in parts]
    # 今晚1点 and 今晚零点 fall on the next day.
    if part.startswith(("晚", "夜")) and re.match(r"0?[0-4](?!\d)", clock):
        moments = [moment + _DAY_LENGTH for moment in moments]
    coming = sorted(moment for moment in moments if moment > posted)
    at_usual_hour = [moment for moment in coming if abs(moment.hour - usual.hour) <= 3]
    return next(iter(at_usual_hour or coming), None)


def _clauses(text: str) -> Iterator[str]:
    for clause in _CLAUSE_END.split(_LABEL_GAP.sub(" ", text)):
        marked = _WEEKDAY.sub(lambda day: "#" + "abcdefgg"[f"{_WEEKDAYS}天".index(day[1])], clause)
        if len(clause) <= _LONGEST_CLAUSE and not _OTHER_DEADLINE.search(words := normalised(marked)):
            yield words


def announced_in(text: str, posted: datetime, usual: time) -> list[datetime]:
    """Each different closing time that a post gives, in its order."""
    return _times(_ANNOUNCEMENTS, text, posted, usual)


def mentioned_in(text: str, posted: datetime, usual: time) -> list[datetime]:
    """Every time that may be the closing time, in words that are not known to mean it.

    A length of time is among them, since it is not said from which second it runs.
    """
    lengths = (match for clause in _clauses(text) for match in _LENGTH.finditer(clause))
    ends = [
        china_time(posted)
        + timedelta(minutes=float(m["count"].replace("半", ".5")) * (60 if m["unit"] == "小时" else 1))
        for m in lengths
    ]
    return [*ends, *_times([_MENTION], text, posted, usual)]


def _times(forms: Sequence[re.Pattern[str]], text: str, posted: datetime, usual: time) -> list[datetime]:
    found = []
    for clause in _clauses(text):
        for match in (match for form in forms for match in form.finditer(clause)):
            try:
                found.append(_meant(match, china_time(posted), usual))
            except (TextkitError, ValueError):
                continue  # Such as 25点, which is no time.
    return list(dict.fromkeys(filter(None, found)))
