"""Dvbbs (动网) as copied from the browser: the thread page, and its text view (以文本方式查看主题)."""

import re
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
from textkit.text.spans import Traced
from textkit.text.times import STAMP_PATTERN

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
    rf"(?P<title>.*?) *(?:发[帖贴]心情 *)?Post ?By[:：] *(?P<stamp>{STAMP_PATTERN}).*", re.IGNORECASE
)
_GREETING = re.compile(r"(?:帅哥|美女)[哟呀]?[，,].{0,3}[在离]线.{0,12}")
_LABEL = re.compile(rf"(?:(?P<alias>\S+) +)??(?P<label>{FLOOR_LABEL})(?:[ |].*)?")
_FOOTER = re.compile(r"支持 ?\(\d+\).*反对 ?\(\d+\).*|(?:单帖管理|引用|回复|编辑|举报|[ |])*回到顶部")
_PANEL = re.compile(
    rf"{_GREETING.pattern}|(?:等级|[帖贴]子|文章|积分|威望|精华|注册|门派|头衔|金钱|魅力|今日帖数)[:：].*|"
    r"(?:(?:加好友|发短信|信息|搜索|邮箱|主页|UC|QQ|小|大|个性首页)[ |]*+)+|共有\d+人关注过本帖.*"
)
_SUBJECT = re.compile(r"(?:\* ?[帖贴]子)?(?:主题|标题)[:：] *(?P<subject>.+)")
_TRAIL = re.compile(r".*→ *(?P<subject>[^→]+)")
_PANEL_LINES = 30


def _subject(lines: Lines, end: int, *patterns: re.Pattern[str]) -> str | None:
    found = ((n, pattern.fullmatch(lines.keys[n])) for pattern in patterns for n in reversed(range(end)))
    return next((lines.group(n, match, "subject") for n, match in found if match), None)


def _with_title(lines: Lines, at: int, match: re.Match[str], subject: str | None, text: Traced) -> Traced:
    """A reply may say all it has to say in its own title, so that stays unless it repeats the subject."""
    title = lines.group(at, match, "title")
    if not title or (subject and (title == subject or re.match(r"(?i)re[:：]|回复[:：]", title))):
        return text
    line = lines.cut(at, at + 1)
    start = line.text.index(title, match.start("title"))
    return Traced.joined([line.cut(start, start + len(title)), text], "\n")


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
        text = lines.cut(start, end)
        if filled and (title := _TITLE.fullmatch(lines.keys[filled[0]])):
            body = lines.cut(filled[0] + 1, end)
            if not replies and not subject and body.text.strip():
                subject = lines.group(filled[0], title, "title") or None
            text = _with_title(lines, filled[0], title, subject, body)
        alias = lines.group(at, authors[at], "alias")
        replies.append(Reply(alias, lines.keys[headers[at]], text.sub(_ESCAPED_QUOTE, "")))
    return Thread("dvbbs_text", subject, replies)


def _panel(lines: Lines, start: int, end: int) -> tuple[int, str, int | None]:
    """Where the panel above a header opens, its alias and its floor number."""
    upward = range(end - 1, max(start, end - _PANEL_LINES) - 1, -1)
    greeting, at = lines.first(_GREETING, upward), lines.first(_LABEL, upward)
    label = None if at is None else _LABEL.fullmatch(lines.keys[at])
    number = floor_number(label["label"]) if label else None
    if at is not None and label and label["alias"]:
        return at if greeting is None else greeting, lines.group(at, label, "alias"), number
    if greeting is not None:
        below = [n for n in lines.filled(greeting, end, _PANEL) if n != at][:1]
        return greeting, lines.shown[below[0]] if below else "", number
    for n in lines.filled(upward.stop + 1, end if at is None else at, _PANEL)[-1:]:
        if could_be_alias(lines.shown[n]):
            return n, lines.shown[n], number
    return end if at is None else at, "", number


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
        text = _with_title(lines, at, headers[at], subject, lines.cut(at + 1, footer or panel[0]))
        replies.append(Reply(alias, headers[at]["stamp"], text, number))
        _, alias, number = panel
    has_buttons = lines.first(_FOOTER, range(first, len(lines))) is not None
    return Thread("dvbbs", subject, replies, signatures_inline=has_buttons)
