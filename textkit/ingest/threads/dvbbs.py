"""Dvbbs (动网) as copied from the browser: the thread page, and its text view (以文本方式查看主题)."""

import re
from itertools import pairwise

from textkit.ingest.document import Aside, Extent
from textkit.ingest.threads.lines import (
    CUT_SHORT,
    FLOOR_LABEL,
    Lines,
    Reply,
    Thread,
    check_floors,
    could_be_alias,
    fills_name_slot,
    floor_number,
    left_over,
)
from textkit.text.spans import Traced
from textkit.text.times import CLOCK_PATTERN, DATE_PATTERN, STAMP_PATTERN

_DASHES = r"[-－—]{1,2} *"
_AUTHOR = re.compile(rf"{_DASHES}作者[:：] *(?P<alias>.*)")
_POSTED = re.compile(rf"{_DASHES}发[布表]时间[:：] *(?P<stamp>.*)")
_TITLE = re.compile(rf"{_DASHES}(?P<title>.*)")
_CRUMB = re.compile(r"-{3,4} +(?P<subject>.*?) *(?:\((?:http|dispbbs)[^()]*\))?")
_PAGE_END = re.compile(
    r"Powered By.*|Copyright ?[©(].*|页面执行时间.*|总数 ?\d+.*|"
    r"共有? ?\d+ ?[条页].*下一页.*|快速回复[:：].*|-{20,}",
    re.IGNORECASE,
)
_ESCAPED_QUOTE = re.compile(r"\\(?=['\"])")

_HEADER = re.compile(
    # In a saved page the sender's panel ends on this line, in the cell to its left.
    rf"(?:.*注册[:：] ?{DATE_PATTERN}(?: {CLOCK_PATTERN})? *)?"
    rf"(?P<title>.*?) *(?:发[帖贴]心情 *)?Post ?By[:：] *(?P<stamp>{STAMP_PATTERN}).*",
    re.IGNORECASE,
)
_GREETING = re.compile(r"(?:帅哥|美女)[哟呀]?[，,].{0,3}[在离]线.{0,12}")
# 小 and 大 are links that set the size of the text.
_LABEL = re.compile(
    rf"(?:(?P<alias>\S+) +)??(?P<sizes>小 ?大 *)?(?P<label>{FLOOR_LABEL})(?:(?:[ |]|个性首页).*)?"
)
_FOOTER = re.compile(r"支持 ?\(\d+\).*反对 ?\(\d+\).*|(?:单帖管理|引用|回复|编辑|举报|[ |])*回到顶部")
_PANEL = re.compile(
    rf"{_GREETING.pattern}|(?:等级|[帖贴]子|文章|积分|威望|精华|注册|门派|头衔|金钱|魅力|今日帖数)[:：].*|"
    r"(?:(?:加好友|发短信|信息|搜索|邮箱|主页|UC|QQ|小|大|个性首页)[ |]*+)+|共有\d+人关注过本帖.*"
)
_SUBJECT = re.compile(r"(?:\* ?[帖贴]子)?(?:主题|标题)[:：] *(?P<subject>.+)")
_TRAIL = re.compile(r".*→ *(?P<subject>[^→]+)")
_RATING = re.compile(r"版主评定[:：].*")
_NEIGHBOURS = re.compile(r".*[上下]一主题.*")
_TOTAL = re.compile(r"总数[:： ]*(\d{1,6})(?: .*)?")
_NEXT_PAGE = re.compile(r"[\d .]*(?:上一页)?[\d .]*下一页.*")
_PANEL_LINES = 30


def _subject(lines: Lines, end: int, *patterns: re.Pattern[str]) -> str | None:
    found = ((n, pattern.fullmatch(lines.keys[n])) for pattern in patterns for n in reversed(range(end)))
    return next((lines.group(n, match, "subject") for n, match in found if match), None)


def _title(lines: Lines, at: int, match: re.Match[str], subject: str | None) -> Traced | None:
    """A reply may say all it has to say in its own title, so that stays unless it repeats another."""
    title = lines.group(at, match, "title").rpartition("\t")[2].strip()
    if not title or (subject and (title == subject or re.match(r"(?i)re[:：]|回复[:：]", title))):
        return None
    line = lines.cut(at, at + 1)
    start = line.text.index(title, match.start("title"))
    return line.cut(start, start + len(title))


def _page_end(lines: Lines, start: int) -> int:
    """Only in the last few lines, where no post could be mistaken for it."""
    return lines.first(_PAGE_END, lines.filled(start, len(lines))[1:][-6:]) or len(lines)


def split_text_view(lines: Lines) -> Thread | None:
    authors = lines.matches(_AUTHOR)
    posted = {n: lines.first(_POSTED, range(n + 1, min(n + 3, len(lines)))) for n in authors}
    headers = {n: time for n, time in posted.items() if time is not None}
    if not headers:
        return None
    check_floors(len(headers))
    subject = _subject(lines, min(headers), _CRUMB)
    replies: list[Reply] = []
    for at, end in pairwise([*headers, _page_end(lines, max(headers.values()) + 1)]):
        start = headers[at] + 1
        filled = lines.filled(start, end)
        if len(filled) > 1 and re.fullmatch("-{20,}", lines.keys[filled[-1]]):
            end = filled[-1]
        text, own_title = lines.cut(start, end), None
        if filled and (title := _TITLE.fullmatch(lines.keys[filled[0]])):
            body = lines.cut(filled[0] + 1, end)
            if not replies and not subject and body.text.strip():
                subject = lines.group(filled[0], title, "title") or None
            text, own_title = body, _title(lines, filled[0], title, subject)
        alias = lines.group(at, authors[at], "alias")
        replies.append(Reply(alias, lines.keys[headers[at]], text.sub(_ESCAPED_QUOTE, ""), title=own_title))
    lost = sum(lines.fits(n, _POSTED) for n in lines.filled(0, len(lines))) - len(replies)
    faults = left_over(max(lost, len(authors) - len(replies)))
    return Thread("dvbbs_text", subject, replies, Extent(faults=faults))


def _is_sender(lines: Lines, at: int, greeting: int | None) -> bool:
    under_greeting = greeting is not None and lines.filled(greeting + 1, at + 1) == [at]
    return (fills_name_slot if under_greeting else could_be_alias)(lines.shown[at])


def _panel(lines: Lines, start: int, end: int) -> tuple[int, str, int | None]:
    """Where the panel above a header opens, its alias and its floor number."""
    upward = range(end - 1, max(start, end - _PANEL_LINES) - 1, -1)
    greeting, at = lines.first(_GREETING, upward), lines.first(_LABEL, upward)
    label = None if at is None else _LABEL.fullmatch(lines.keys[at])
    number = floor_number(label["label"]) if label else None
    if at is not None and label and label["alias"]:
        return at if greeting is None else greeting, lines.group(at, label, "alias"), number
    if at is not None and label and label["sizes"]:
        above = [n for n in lines.filled(upward.stop + 1, at)[-1:] if n != greeting]
        alias = next((lines.shown[n] for n in above if _is_sender(lines, n, greeting)), "")
        return min(at, *above, at if greeting is None else greeting), alias, number
    if greeting is not None:
        below = [n for n in lines.filled(greeting, end, _PANEL) if n != at][:1]
        return greeting, lines.shown[below[0]] if below else "", number
    for n in lines.filled(upward.stop + 1, end if at is None else at, _PANEL)[-1:]:
        if could_be_alias(lines.shown[n]):
            return n, lines.shown[n], number
    return end if at is None else at, "", number


def _signed(lines: Lines, start: int, footer: int) -> tuple[int, tuple[Aside, ...]]:
    """Where the post ends, and its signature: that touches the buttons, two blank lines under the post."""
    end = lines.first(_RATING, range(start, footer)) or footer
    filled = lines.filled(start, end)
    tops = [below for above, below in pairwise(filled) if below > above + 2]
    if not tops or filled[-1] != end - 1:
        return end, ()
    return tops[-1], (Aside("signature", lines.cut(tops[-1], end).text.strip()),)


def _extent(lines: Lines, headers: dict[int, re.Match[str]]) -> Extent:
    first, last = min(headers), max(headers)
    footers = [n for n in lines.matches(_FOOTER) if n > first and "回到顶部" in lines.keys[n]]
    greetings = len(lines.matches(_GREETING))
    faults = left_over(max(len(footers), greetings) - len(headers))
    below = range(max([last, *footers]) + 1, len(lines))
    if lines.first(_NEIGHBOURS, range(first)) is not None and lines.first(_NEIGHBOURS, below) is None:
        faults += (CUT_SHORT,)
    totals = (_TOTAL.fullmatch(lines.keys[n]) for n in (*range(first), *below))
    if total := max((int(match[1]) for match in totals if match), default=0):
        return Extent(replies=total - 1, faults=faults)
    return Extent(continues=lines.first(_NEXT_PAGE, below) is not None, faults=faults)


def split_page(lines: Lines) -> Thread | None:
    headers = lines.matches(_HEADER) if "post" in lines.text.text.lower() else {}
    if not headers:
        return None
    check_floors(len(headers))
    first = min(headers)
    subject = _subject(lines, first, _SUBJECT, _TRAIL) or lines.group(first, headers[first], "title") or None
    _, alias, number = _panel(lines, 0, first)
    replies = []
    for at, following in pairwise([*headers, len(lines)]):
        footer = lines.first(_FOOTER, range(at + 1, following))
        is_last = following not in headers
        panel = (
            (_page_end(lines, at + 1), "", None) if is_last else _panel(lines, (footer or at) + 1, following)
        )
        end, asides = _signed(lines, at + 1, footer) if footer else (panel[0], ())
        title = _title(lines, at, headers[at], subject)
        replies.append(Reply(alias, headers[at]["stamp"], lines.cut(at + 1, end), number, (), title, asides))
        _, alias, number = panel
    has_buttons = lines.first(_FOOTER, range(first, len(lines))) is not None
    return Thread("dvbbs", subject, replies, _extent(lines, headers), signatures_inline=has_buttons)
