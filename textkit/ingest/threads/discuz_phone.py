"""Discuz on a phone, as copied. Each floor is: its label and alias in either order, the time, the text."""

import re
from dataclasses import replace

from textkit.ingest.threads.discuz_common import (
    COMMENT_TIME,
    LABEL,
    comments_in,
    floor_numbers,
    stated_extent,
)
from textkit.ingest.threads.lines import (
    CUT_SHORT,
    RELATIVE_TIME,
    Lines,
    Reply,
    Thread,
    check_floors,
    could_be_alias,
    fills_name_slot,
)
from textkit.text.times import STAMP_PATTERN, find_time

# The opening post's counts of views and replies run on into its time.
_STAMP = re.compile(
    rf"(?P<counts>[\d ]{{0,16}}?)(?:收藏|管理| )*(?P<stamp>{STAMP_PATTERN}|{RELATIVE_TIME})"
    r"(?:收藏|管理| |来自\S{1,12})*"
)
_SENDERS = (
    re.compile(rf"(?P<label>{LABEL})\s*(?P<alias>\S.*)"),
    re.compile(rf"(?P<alias>\S.*?)\s+(?P<label>{LABEL})"),
)
_BUTTONS = re.compile(
    r"(?:(?:全部回复|回复|收藏|点评|评分|编辑|补充|管理|只看楼主|看全部|[倒正]序浏览|\[复制链接\])[ |\d]*+)+|"
    r"暂无回复.{0,12}"
)
_REPLY_BAR = re.compile(r".*(?:全部回复|[倒正]序浏览).*")
_COMMENTS = re.compile("点评")
_RATINGS = re.compile(r"参与人数 *\d+.*")
_PAGE_END = re.compile(
    r".*(?:触屏版|标准版|简易版).*电脑版.*|首页 ?\|.*(?:登录|退出).*|我也说一句.*|"
    r"上一页[\d .]*(?:下一页)?|[\d .]*/ ?\d+ 页(?:下一页)?"
)
_PAGE_NUMBERS = re.compile(r"[\d .]+")


def _sender(lines: Lines, stamped: int) -> tuple[int, str, str] | None:
    """The first line of the header above a time, its alias and its label."""
    above = lines.filled(max(stamped - 4, 0), stamped)[-2:]
    for chosen in (above[-1:], above):
        key, shown = (" ".join(view[n] for n in chosen) for view in (lines.keys, lines.shown))
        for match in filter(None, (form.fullmatch(key) for form in _SENDERS)):
            alias = shown[slice(*match.span("alias"))]
            opens_floor = len(chosen) == 1 and chosen[0] > 0 and not lines.keys[chosen[0] - 1]
            if (fills_name_slot if opens_floor else could_be_alias)(alias):
                return chosen[0], alias, match["label"]
    return None


def _reply(lines: Lines, alias: str, stamp: re.Match[str], start: int, end: int) -> Reply:
    if (pager := lines.first(_PAGE_END, range(start, end))) is not None:
        end = pager
        while end > start + 1 and lines.fits(end - 1, _PAGE_NUMBERS):
            end -= 1
    if (ratings := lines.first(_RATINGS, range(start, end))) is not None:
        end = ratings
    comments = []
    heading = lines.first(_COMMENTS, range(start, end))
    if heading is not None and lines.first(COMMENT_TIME, range(heading, end)) is not None:
        comments, end = comments_in(lines.cut(heading, end, _BUTTONS).text), heading
    filled = lines.filled(start, end)
    while filled and lines.fits(filled[-1], _BUTTONS):
        end = filled.pop()
    # In "8350 分钟前" there is no telling where the counts end.
    is_clear = find_time(stamp["stamp"]) or not stamp["counts"]
    return Reply(alias, stamp["stamp"] if is_clear else "", lines.cut(start, end), asides=tuple(comments))


def split(lines: Lines) -> Thread | None:
    stamps = lines.matches(_STAMP)
    senders = {n: sender for n in stamps if (sender := _sender(lines, n))}
    buttons = lines.matches(_BUTTONS) if senders else {}
    if len(senders) < 2 and not buttons:
        return None
    check_floors(len(senders))
    starts = [start for start, _, _ in senders.values()]
    numbers = floor_numbers([label for _, _, label in senders.values()])
    replies = [
        replace(_reply(lines, alias, stamps[at], at + 1, max(end, at + 1)), number=number)
        for (at, (_, alias, _)), end, number in zip(
            senders.items(), [*starts[1:], len(lines)], numbers, strict=True
        )
    ]
    above = [lines.shown[n] for n in lines.filled(0, starts[0], _BUTTONS)[-1:]]
    subject = next((re.sub(r"\s*只看楼主$", "", line) for line in above), None)
    bars = "\n".join(lines.keys[n] for n in buttons if lines.fits(n, _REPLY_BAR))
    extent = stated_extent(bars, "\n".join(lines.keys[max(senders) + 1 :]))
    # A page has the forum's name above its subject, and a button for replying under its last floor.
    opened = len(lines.filled(0, starts[0])) > 1
    closed = max(buttons, default=0) > max(senders) or lines.first(_PAGE_END, range(max(senders), len(lines)))
    if not closed and ((opened and not bars) or not replies[-1].text.text.strip()):
        extent = replace(extent, faults=(CUT_SHORT,))
    return Thread("discuz", subject, replies, extent)
