"""QQ and WeChat: the exported history, and messages copied from a chat window."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from textkit.ingest.threads.lines import (
    FLOOR_LABEL,
    Lines,
    Reply,
    Thread,
    check_floors,
    could_be_alias,
    floor_number,
)
from textkit.text.times import CLOCK_PATTERN, DATE_PATTERN, STAMP_PATTERN, find_time

_ACCOUNT = r"[(（]\d{5,12}[)）]|<[^<>@ ]+@[^<> ]+>"
_RANK = r"【[^【】]{1,8}】 ?(?=[^ (（])"
_SENDER = rf"(?:(?P<label>{FLOOR_LABEL}) +)?(?:{_RANK})?(?P<alias>.{{0,40}}?) ?(?P<account>{_ACCOUNT})?"
_NO_YEAR = rf"\d\d?[-/月]\d\d?(?:日 *| +){CLOCK_PATTERN}"
_SHORT_STAMP = rf"{_NO_YEAR}|(?:[今昨前]天 *|星期. *)?{CLOCK_PATTERN}"
_TIME_FIRST = re.compile(rf"(?P<stamp>{STAMP_PATTERN}|{_NO_YEAR}) ++{_SENDER}")
_NAME_FIRST = re.compile(rf"{_SENDER}(?:[:：] *| +)\(?(?P<stamp>{STAMP_PATTERN}|{_SHORT_STAMP})\)?[:：]?")
_NAME_ALONE = re.compile(rf"{_SENDER}[:：]?")
_TIME_ALONE = re.compile(f"{STAMP_PATTERN}|{_NO_YEAR}")
_BARE_NAME = re.compile(r"(?P<alias>[^，。！？；：:,!?;“”…]{1,30}?) ?[:：]")
_NAME_AND_WORDS = re.compile(rf"{_BARE_NAME.pattern} *(?P<words>\S.*)")
_NO_NAME = re.compile(
    r".{0,2}[票投]|.*(?:时间|截止|格式|注意|理由|如下|说|道|其[一二三四五六七八九十])|"
    r"[注序按]|https?|.*[点时 ]\d+|\d\d?"
)
_DAY = re.compile(rf"(?:日期[:：] *)?[-— ]*(?P<day>{DATE_PATTERN})[-— ]*")
_BANNER = re.compile(r"消息记录(?:（此消息记录.*）)?|消息(?:分组|对象)[:：].*")
_NOTICE = re.compile(
    rf"{_BANNER.pattern}|={{30,}}|{_DAY.pattern}|.{{1,30}}撤回了一条(?:成员)?消息.{{0,12}}|以上是历史消息|"
    r"(?:对方|您)?已?成功(?:接收|发送)了?.{0,8}文件.*|.{1,30}(?:加入了?本群|发送了一个窗口抖动)。?"
)
_TITLE = re.compile(rf"{_NOTICE.pattern}|[^，。]{{0,30}}聊天记录(?:如下)?[:：]?")
_NOT_A_SENDER = re.compile(
    r".*截止.*|.*(?:时间|计时|日期|发表于|写于|作于|完稿|编辑|发布|更新)|[\d/.年月日 -]+[-/.日]\d*|[上下]午"
)
_HAS_CLOCK = re.compile(r"\d[:：]\d\d")
_CLOCK = re.compile(CLOCK_PATTERN)
_MENTION = re.compile("@.*")
_SYSTEM = "系统消息"


@dataclass(frozen=True)
class _Header:
    """A line that may open a message. `day` is from a date line above it."""

    line: int
    text_line: int
    alias: str
    stamp: str
    day: str
    number: int | None
    has_account: bool

    @property
    def has_seconds(self) -> bool:
        return len(re.findall(r"\d[:：](?=\d)", self.stamp)) == 2

    @property
    def has_date(self) -> bool:
        return not _CLOCK.fullmatch(self.stamp)

    @property
    def full_stamp(self) -> str:
        return self.stamp if self.has_date else f"{self.day} {self.stamp}"


def _candidates(lines: Lines, form: re.Pattern[str], exported: bool) -> list[_Header]:
    headers: list[_Header] = []
    day = ""
    # Some programs put the name on a line of its own, above the time.
    name_above = form is _NAME_ALONE
    for number, key in enumerate(lines.keys):
        if dated := _DAY.fullmatch(key):
            day = dated["day"]
        if not (number and lines.fits(number, _TIME_ALONE) if name_above else _HAS_CLOCK.search(key)):
            continue
        at = number - name_above
        if not (match := form.fullmatch(lines.keys[at])):
            continue
        alias, stamp = lines.group(at, match, "alias"), key if name_above else match["stamp"]
        label, has_account = floor_number(match["label"] or ""), bool(match["account"])
        header = _Header(at, number + 1, alias, stamp, day, label, has_account)
        # A nickname may be anything, even a sentence, so a full time stamp must speak for it.
        is_full = bool(headers) and not name_above and header.has_date and header.has_seconds
        is_name = (is_full or could_be_alias(alias)) and not _NOT_A_SENDER.fullmatch(match["alias"])
        if is_name or has_account or (exported and form is _TIME_FIRST):
            headers.append(header)
    return headers


def _alike(found: list[_Header]) -> list[_Header]:
    """A program writes all headers one way, so "今晚 20:00" among fuller ones is something that was said."""
    if 2 * sum(header.has_account for header in found) > len(found):
        found = [header for header in found if header.has_account]
    if 2 * sum(header.has_seconds for header in found) > len(found):
        found = [header for header in found if header.has_seconds]
    # Only today's messages, which come last, are shown without a date.
    last_dated = max((header.line for header in found if header.has_date), default=0)
    mostly_dated = 2 * sum(header.has_date for header in found) > len(found)
    return [header for header in found if header.has_date or header.line > last_dated or not mostly_dated]


def _is_chat(lines: Lines, headers: list[_Header], eager: bool) -> bool:
    """A diary or a story may have lines like these too, and must not lose them."""
    first, several = headers[0], len(headers) > 1
    if several and (eager or 2 * sum(header.has_account for header in headers) > len(headers)):
        return True
    if lines.filled(0, first.line, _TITLE):
        return False
    if first.has_account or all(header.has_seconds for header in headers):
        return several or first.text_line == first.line + 1
    names_first = not lines.keys[first.line][0].isdigit()
    names_recur = len({header.alias for header in headers}) < len(headers)
    names_above = several and first.text_line > first.line + 1
    return (
        names_first
        and (names_recur or names_above)
        and all(header.has_date or header.day for header in headers)
    )


def _clock(header: _Header) -> datetime | None:
    """For telling the order only. The year 2000 has every day."""
    if short := re.match(r"(\d\d?)[-/月](\d\d?)日? *(.*)", header.stamp):
        return find_time(f"2000-{short[1]}-{short[2]} {short[3]}")
    return find_time(header.full_stamp) or find_time(f"2000-1-1 {header.stamp}")


def _without_mentions(lines: Lines, found: list[_Header]) -> list[_Header]:
    """A message may hold a line with a time in it. Nobody else has that name, and it is out of place."""
    uses = Counter(header.alias for header in found)
    clocks = [_clock(header) for header in found]
    spaced = 2 * sum(not lines.keys[header.line - 1] for header in found[1:]) >= len(found) - 1
    kept = found[:1]
    for place, header in enumerate(found[1:], 1):
        before, own, after = clocks[place - 1], clocks[place], next(iter(clocks[place + 1 : place + 2]), None)
        strays = bool(before and own and after and before <= after and not before <= own <= after)
        opens_message = header.line == kept[-1].text_line
        is_odd = not could_be_alias(header.alias) or bool(before and own and own < before)
        is_inside = bool(lines.keys[header.line - 1])
        answers = lines.first(_MENTION, range(header.text_line, min(header.text_line + 4, len(lines))))
        is_stranger = uses[header.alias] == 1 and not header.has_account and not (opens_message and answers)
        if not (is_stranger and is_inside and (strays or (opens_message and (is_odd or spaced)))):
            kept.append(header)
    return kept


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
    forms = (_TIME_FIRST, _NAME_FIRST, _NAME_ALONE)
    found = _alike(max((_candidates(lines, form, exported) for form in forms), key=len))
    if not found or not (exported or _is_chat(lines, found, eager)):
        return None
    check_floors(len(found))
    found = _without_mentions(lines, found)
    quoted = {above.line: header for above, header in pairwise(found) if _is_quote(header, above)}
    quote_headers = set(quoted.values())
    headers = [header for header in found if header not in quote_headers]
    replies = []
    if lines.filled(0, headers[0].line, _TITLE):
        replies.append(Reply("", "", lines.cut(0, headers[0].line, _TITLE)))
    for header, end in zip(headers, [*(h.line for h in headers[1:]), len(lines)], strict=True):
        start, quotes = header.text_line, []
        if quote := quoted.get(header.line):
            start = lines.first(_MENTION, range(quote.text_line, end)) or min(quote.text_line + 1, end)
            quotes.append(lines.cut(quote.text_line, start).text.strip())
        if header.alias != _SYSTEM:
            text = lines.cut(start, end, _NOTICE)
            replies.append(Reply(header.alias, header.full_stamp, text, header.number, tuple(quotes)))
    return Thread("qq", None, replies) if replies else None


def _named_lines(lines: Lines, form: re.Pattern[str]) -> dict[int, re.Match[str]]:
    """Empty unless the text opens with one and has another."""
    found = {n: match for n, match in lines.matches(form).items() if not _NO_NAME.fullmatch(match["alias"])}
    if form is _BARE_NAME and any(n and not lines.keys[n - 1] for n in found):
        found = {n: match for n, match in found.items() if not n or not lines.keys[n - 1]}
    return found if len(found) > 1 and not lines.filled(0, min(found), _TITLE) else {}


def has_bare_names(lines: Lines) -> bool:
    """WeChat copies messages as "name:" and the words. So is a play written, which must keep its names."""
    return bool(_named_lines(lines, _BARE_NAME))


def split_untimed(lines: Lines) -> Thread | None:
    """Only for a text that the user says is a thread."""
    headers = _named_lines(lines, _BARE_NAME) or _named_lines(lines, _NAME_AND_WORDS)
    check_floors(len(headers))
    replies = []
    for at, end in pairwise([*headers, len(lines)]):
        text = lines.cut(at, end, _NOTICE)
        indent = len(text.text) - len(text.text.lstrip())
        start = headers[at].start("words") if "words" in headers[at].groupdict() else headers[at].end()
        replies.append(
            Reply(lines.group(at, headers[at], "alias"), "", text.cut(indent + start, len(text.text)))
        )
    return Thread("qq", None, replies) if replies else None
