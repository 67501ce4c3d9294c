"""Discuz's print view and Archiver, where a floor is one header line and its text."""

import re
from dataclasses import replace
from itertools import pairwise

from textkit.ingest.document import Extent
from textkit.ingest.threads.discuz_common import WHEN
from textkit.ingest.threads.lines import CUT_SHORT, Lines, Reply, Thread, check_floors
from textkit.text.times import find_time

_TITLE = re.compile(r"标题[:：] *(?P<subject>.*?)(?: *\[打印本页\])?")
_PRINT_HEADER = re.compile(rf"作者[:：] *(?P<alias>\S.*?) +时间[:：] *(?P<stamp>{WHEN})")
_PRINT_TOP = re.compile(r".*\[打印本页\].*")
_PRINT_END = re.compile(r"欢迎光临 .*\(http.*|.*Powered by Discuz.*")
# The print view stops after this many floors, and does not say so.
_MOST_PRINTED = 100

_ARCHIVE_HEADER = re.compile(rf"(?P<alias>\S.{{0,40}}?) *发表于[:：]? *(?P<stamp>{WHEN})")
_ARCHIVE_TOP = re.compile(r".*'s Archiver")
_FULL_VERSION = re.compile(r"查看完整版本[:：] *(?P<subject>.*)")
_PAGER = re.compile(r"页[:：] ?(?:\d{1,4} )*\[(?P<page>\d{1,4})\][\d ]*")
_ARCHIVE_END = re.compile(rf"{_PAGER.pattern}|查看完整版本[:：].*|Powered by Discuz.*")
_TRAIL = re.compile(r".*› *(?P<subject>[^›]+)")

Headers = dict[int, re.Match[str]]


def _subject(lines: Lines, pattern: re.Pattern[str], numbers: range) -> str | None:
    found = ((n, pattern.fullmatch(lines.keys[n])) for n in numbers if lines.keys[n])
    return next((lines.group(n, match, "subject") for n, match in found if match), None)


def _replies(lines: Lines, headers: Headers, ending: re.Pattern[str], subject: str | None) -> list[Reply]:
    """Pages pasted one after another have an ending, and the next one's top, between two floors."""
    check_floors(len(headers))
    replies = []
    for at, following in pairwise([*headers, len(lines)]):
        end = lines.first(ending, range(at + 1, following)) or following
        text = lines.cut(at + 1, end)
        for top in lines.filled(at + 1, end)[:1]:
            # The forum's label has a half-width colon. With a full-width one it is the writer's own line.
            is_label = ending is _PRINT_END and lines.keys[top].startswith("标题:")
            title = _TITLE.fullmatch(lines.keys[top]) if is_label else None
            words = lines.group(top, title, "subject") if title else lines.shown[top]
            if words == subject and len(lines.filled(top, end)) > 1:
                text = lines.cut(top + 1, end)
            elif title:
                text = text.cut(text.text.index(words, text.text.index(lines.shown[top]) + 3), len(text.text))
        replies.append(Reply(lines.group(at, headers[at], "alias"), headers[at]["stamp"], text))
    return replies


def _faults(lines: Lines, headers: Headers, top: re.Pattern[str], ending: re.Pattern[str]) -> tuple[str, ...]:
    opened = lines.first(top, range(min(headers))) is not None
    return (CUT_SHORT,) if opened and lines.first(ending, range(max(headers), len(lines))) is None else ()


def split_print_view(lines: Lines) -> Thread | None:
    headers = lines.matches(_PRINT_HEADER)
    if not headers or not (lines.matches(_PRINT_TOP) or lines.matches(_PRINT_END)):
        return None
    subject = _subject(lines, _TITLE, range(min(min(headers) + 2, len(lines))))
    faults = _faults(lines, headers, _PRINT_TOP, _PRINT_END)
    if len(headers) == _MOST_PRINTED:
        faults += (f"打印页最多只显示 {_MOST_PRINTED} 楼，后面可能还有；请改用普通的帖子页。",)
    return Thread("discuz", subject, _replies(lines, headers, _PRINT_END, subject), Extent(faults=faults))


def _is_exact(header: re.Match[str]) -> bool:
    return header["stamp"].count(":") == 2


def _without_quotes(lines: Lines, found: Headers) -> Headers:
    """A quote opens like a floor, but its time is written out, to the minute, and has gone by."""
    if sum(map(_is_exact, found.values())) > 0 and _is_exact(next(iter(found.values()))):
        return {n: h for n, h in found.items() if _is_exact(h) or not find_time(h["stamp"])}
    headers: Headers = {}
    seen = set()
    for number, header in found.items():
        time, above = find_time(header["stamp"]), next(reversed(headers), None)
        if above is not None and time and not _is_exact(header):
            before = find_time(headers[above]["stamp"])
            repeats = (header["alias"], time) in seen
            opens_floor = not lines.filled(above + 1, number)
            if before is None or (repeats and opens_floor) or (time < before and (repeats or opens_floor)):
                continue
        headers[number] = header
        seen.add((header["alias"], time))
    return headers


def split_archive(lines: Lines) -> Thread | None:
    """Also floors copied from any Discuz with nothing around them but "某某 发表于 …"."""
    if not (headers := _without_quotes(lines, found) if (found := lines.matches(_ARCHIVE_HEADER)) else {}):
        return None
    first = min(headers)
    above = lines.filled(0, first)
    if not (lines.matches(_ARCHIVE_TOP) or lines.matches(_FULL_VERSION)):
        # A post may open with one quote, or answer several.
        sure = _is_exact(headers[first]) or not find_time(headers[first]["stamp"])
        if not (len(above) <= 1 and (_is_exact(headers[first]) or len(headers) > 1)) or (above and not sure):
            return None
    subject = _subject(lines, _FULL_VERSION, range(first, len(lines))) or _subject(
        lines, _TRAIL, range(first)
    )
    if not subject and above and not lines.fits(above[-1], _ARCHIVE_TOP):
        subject = lines.shown[above[-1]]
    extent = Extent(faults=_faults(lines, headers, _ARCHIVE_TOP, _ARCHIVE_END))
    if pagers := list(lines.matches(_PAGER).values()):
        last = max(int(number) for pager in pagers for number in re.findall(r"\d{1,4}", pager[0]))
        extent = replace(extent, pages=tuple(int(pager["page"]) for pager in pagers), last_page=last)
    return Thread("discuz", subject, _replies(lines, headers, _ARCHIVE_END, subject), extent)
