"""QQ: the exported history, and messages copied from a chat window."""

import re
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from textkit.ingest.moments import CLOCK_PATTERN, DATE_PATTERN, STAMP_PATTERN, find_time
from textkit.ingest.threads.lines import (
    FLOOR_LABEL,
    Lines,
    Reply,
    Thread,
    check_floors,
    could_be_alias,
    floor_number,
)

_ACCOUNT = r"[(（]\d{5,12}[)）]|<[^<>@ ]+@[^<> ]+>"
_RANK = r"【[^【】]{1,8}】 ?(?=[^ (（])"
_SENDER = rf"(?:(?P<label>{FLOOR_LABEL}) +)?(?:{_RANK})?(?P<alias>.{{0,40}}?) ?(?P<account>{_ACCOUNT})?"
_SHORT_STAMP = rf"(?:\d\d?[-/]\d\d? +|[今昨前]天 *|星期. *)?{CLOCK_PATTERN}"
_TIME_FIRST = re.compile(rf"(?P<stamp>{STAMP_PATTERN}) ++{_SENDER}")
_NAME_FIRST = re.compile(rf"{_SENDER}(?:[:：] *| +)\(?(?P<stamp>{STAMP_PATTERN}|{_SHORT_STAMP})\)?[:：]?")
_NAME_ALONE = re.compile(rf"{_SENDER}[:：]?")
_TIME_ALONE = re.compile(STAMP_PATTERN)
_DAY = re.compile(rf"(?:日期[:：] *)?[-— ]*(?P<day>{DATE_PATTERN})[-— ]*")
_BANNER = re.compile(r"消息记录(?:（此消息记录.*）)?|消息(?:分组|对象)[:：].*")
_NOTICE = re.compile(
    rf"{_BANNER.pattern}|={{30,}}|{_DAY.pattern}|.{{1,30}}撤回了一条(?:成员)?消息.{{0,12}}|"
    r"(?:对方|您)?已?成功(?:接收|发送)了?.{0,8}文件.*|.{1,30}(?:加入了?本群|发送了一个窗口抖动)。?|以上是历史消息"
)
_NOT_A_SENDER = re.compile(
    r".*(?:时间|日期|截止|发表于|写于|作于|完稿|编辑|发布|更新)|[\d/.年月日 -]+[-/.日]\d*|[上下]午"
)
_HAS_CLOCK = re.compile(r"\d[:：]\d\d")
_MENTION = re.compile("@.*")
_SYSTEM = "系统消息"


@dataclass(frozen=True)
class _Header:
    line: int
    text_line: int
    alias: str
    stamp: str
    number: int | None
    has_account: bool

    @property
    def has_seconds(self) -> bool:
        return len(re.findall(r"\d[:：](?=\d)", self.stamp)) == 2


def _headers(lines: Lines, pattern: re.Pattern[str], exported: bool) -> list[_Header]:
    """With `_NAME_ALONE` the time stands on the next line."""
    headers, day = [], ""
    for number, key in enumerate(lines.keys):
        if dated := _DAY.fullmatch(key):
            day = dated["day"]
        if not _HAS_CLOCK.search(key) or (
            pattern is _NAME_ALONE and not (number and lines.fits(number, _TIME_ALONE))
        ):
            continue
        at = number - 1 if pattern is _NAME_ALONE else number
        if not (match := pattern.fullmatch(lines.keys[at])):
            continue
        alias, stamp = lines.group(at, match, "alias"), match.groupdict().get("stamp", key)
        is_sure = match["account"] or (exported and pattern is _TIME_FIRST)
        if is_sure or (could_be_alias(alias) and not _NOT_A_SENDER.fullmatch(match["alias"])):
            stamp = f"{day} {stamp}" if re.fullmatch(CLOCK_PATTERN, stamp) else stamp
            label = floor_number(match["label"] or "")
            headers.append(_Header(at, number + 1, alias, stamp, label, bool(match["account"])))
    return headers


def _is_chat(lines: Lines, headers: list[_Header], exported: bool, eager: bool) -> bool:
    """A diary or a story may have lines like these too, and must not lose them."""
    if exported or 2 * sum(header.has_account for header in headers) > len(headers):
        opening = lines.filled(0, headers[0].line, _NOTICE)
        return exported or len(headers) > 1 or not opening
    if eager:
        return len(headers) > 1
    if lines.filled(0, headers[0].line, _NOTICE):
        return False
    if all(header.has_seconds for header in headers):
        return len(headers) > 1 or headers[0].text_line == headers[0].line + 1
    names_first = not lines.keys[headers[0].line][0].isdigit()
    return (
        names_first
        and len({header.alias for header in headers}) < len(headers)
        and all(find_time(header.stamp) for header in headers)
    )


def _clock(header: _Header) -> datetime | None:
    return find_time(header.stamp) or find_time(f"2000-1-1 {header.stamp.strip()}")


def _is_quote(header: _Header, above: _Header) -> bool:
    """A reply shows the message that it answers, header and all, straight under its own header."""
    if header.line != above.text_line:
        return False
    quoted, own = _clock(header), _clock(above)
    return bool(quoted and own and quoted.time() < own.time() and quoted <= own)


def split(lines: Lines, *, eager: bool = False) -> Thread | None:
    """`eager` is for a text that the user says is a thread."""
    if not _HAS_CLOCK.search(lines.text.text):
        return None
    exported = lines.first(_BANNER, range(min(12, len(lines)))) is not None
    found = max(
        (_headers(lines, form, exported) for form in (_TIME_FIRST, _NAME_FIRST, _NAME_ALONE)), key=len
    )
    if 2 * sum(header.has_seconds for header in found) > len(found):
        # Then "今晚 20:00" is something that was said.
        found = [header for header in found if header.has_seconds]
    if not found or not _is_chat(lines, found, exported, eager):
        return None
    check_floors(len(found))
    quoted = {above.line: header for above, header in pairwise(found) if _is_quote(header, above)}
    quote_headers = set(quoted.values())
    headers = [header for header in found if header not in quote_headers]
    replies = []
    if lines.filled(0, headers[0].line, _NOTICE) and not exported:
        replies.append(Reply("", "", lines.cut(0, headers[0].line, _NOTICE)))
    for header, end in zip(headers, [*(h.line for h in headers[1:]), len(lines)], strict=True):
        start, quotes = header.text_line, []
        if quote := quoted.get(header.line):
            start = lines.first(_MENTION, range(quote.text_line, end)) or min(quote.text_line + 1, end)
            quotes.append(lines.cut(quote.text_line, start).text.strip())
        if header.alias != _SYSTEM:
            text = lines.cut(start, end, _NOTICE)
            replies.append(Reply(header.alias, header.stamp, text, header.number, tuple(quotes)))
    return Thread("qq", None, replies) if replies else None
