"""Checking the names, numbers and times that callers give a game."""

from collections.abc import Iterable
from datetime import date, datetime

from textkit.errors import TextkitError
from textkit.reuse.results import checked_text
from textkit.text.han import INVISIBLE
from textkit.text.names import checked_names, name_key
from textkit.text.times import CHINA, china_time, parse_date, parse_moment

MAX_NAME_CHARACTERS = 40
MAX_NAMES = 1000
MAX_REMARK_CHARACTERS = 2000
MAX_ROUND = 99
_YEARS = range(1990, 2201)

Moment = datetime | str


def remark(value: object, what: str, longest: int = MAX_REMARK_CHARACTERS) -> str:
    """One line of text."""
    return " ".join(INVISIBLE.sub("", checked_text(value, what, longest)).split())


def name(value: object, what: str) -> str:
    if cleaned := remark(value, what, MAX_NAME_CHARACTERS):
        return cleaned
    raise TextkitError("bad_value", f"{what}不能是空的。", "请写上再试。")


def names(values: Iterable[str], what: str) -> list[str]:
    """Each once, however it is spelt."""
    listed = [name(value, what) for value in checked_names(values, what)]
    if len(listed) > MAX_NAMES:
        raise TextkitError("too_large", f"{what}超过了 {MAX_NAMES} 个。", "请确认没有选错名单。")
    return list({name_key(item, ""): item for item in listed}.values())


def one_of(value: object, labels: dict[str, str], what: str) -> str:
    """The key that was given, or whose Chinese label was."""
    for key, label in labels.items():
        if value in (key, label):
            return key
    raise TextkitError("bad_value", f"{what}不对。", f"只能是：{'、'.join(labels.values())}。")


def round_number(value: object, lowest: int = 1) -> int:
    if type(value) is not int or not lowest <= value <= MAX_ROUND:
        raise TextkitError("bad_value", "轮次不对。", f"请写 {lowest} 到 {MAX_ROUND} 之间的整数。")
    return value


def now() -> datetime:
    return datetime.now(CHINA).replace(microsecond=0)


def moment(value: Moment | None, what: str) -> datetime | None:
    if value is None:
        return None
    if value in ("now", "现在"):
        return now()
    parsed = value if isinstance(value, datetime) else parse_moment(value, where=what)
    _check_year(parsed, what)
    return china_time(parsed).replace(microsecond=0)


def day(value: date | str, what: str) -> date:
    parsed = value if isinstance(value, date) else parse_date(value, where=what)
    _check_year(parsed, what)
    return china_time(parsed).date() if isinstance(parsed, datetime) else parsed


def _check_year(value: date, what: str) -> None:
    if value.year not in _YEARS:
        raise TextkitError("bad_time", f"{what}的年份是 {value.year}，不像是对的。", "请写四位数的年份。")
