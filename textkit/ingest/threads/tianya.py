"""Tianya (天涯) as copied from the browser, in its later and its earlier design."""

import re
from itertools import pairwise

from textkit.ingest.threads.lines import Lines, Reply, Thread, check_floors, floor_number
from textkit.text.times import STAMP_PATTERN, find_time

_HEADER = re.compile(
    r"(?:(?P<label>\d+ ?[楼#]) *)?(?P<role>楼主[:：]?|作者[:：]) *(?P<alias>\S.{0,40}?) *"
    r"(?:来自[:：].{0,20}?)?(?P<field>时间|提交日期|回复日期|回复时间|发表日期)[:：] *"
    rf"(?P<stamp>{STAMP_PATTERN})(?P<tail>.{{0,60}})"
)
_LINK = (
    r"脱水模式|给[他她]打赏|只看楼主|只看此人|阅读设置|举报|埋红包|点赞|打赏|评论|回复|收藏|分享|更多|楼主|"
    r"添加到话题|本帖只看[他她]|来自 ?\S*客户端|第?\d+楼|\d+#|\(\d+\)"
)
_LINKS = rf"(?>(?:{_LINK})[ |]*)"
_ABOVE_TEXT = re.compile(rf"(?=.*(?:脱水模式|只看楼主|阅读设置)){_LINKS}+|(?:点击|访问)[:：] ?\d+.*")
_FOOTER = re.compile(
    rf"{_LINKS}{{2,}}|举报|\d+ ?[楼#]|楼主发言[:：] ?\d+ ?次.*|\d+ ?人打赏|"
    r"(?:上页|首页)? ?\d[\d ]*+下页.*|发表回复|请遵守天涯社区公约.*"
)
_NUMBER = re.compile(r"\d+ ?[楼#]")


def _headers(lines: Lines) -> dict[int, re.Match[str]]:
    """People quote by copying a floor with its header, which then shows a time that has gone by."""
    headers: dict[int, re.Match[str]] = {}
    latest, latest_alias = None, ""
    for number, header in lines.matches(_HEADER).items():
        time = find_time(header["stamp"])
        is_past = time and latest and (time < latest or (time, header["alias"]) == (latest, latest_alias))
        is_quote = is_past and (
            header["field"] != "时间" or not lines.filled(next(reversed(headers)) + 1, number)
        )
        if not is_quote:
            headers[number] = header
            latest, latest_alias = time, header["alias"]
    return headers


def split(lines: Lines) -> Thread | None:
    headers = _headers(lines)
    if not headers:
        return None
    check_floors(len(headers))
    first = min(headers)
    opening = headers[first]
    # One line of 作者 and 时间 may as well be a byline, or a quote, in a post.
    is_sure = (
        opening["role"].startswith("楼主") or opening["field"] == "提交日期" or "点击" in opening["tail"]
    )
    if len(headers) == 1 and not is_sure and lines.first(_FOOTER, range(first, len(lines))) is None:
        return None
    replies = []
    for at, following in pairwise([*headers, len(lines)]):
        end = lines.first(_FOOTER, lines.filled(at + 1, following, _ABOVE_TEXT)) or following
        around = (headers[at]["label"] or "", headers[at]["tail"], *lines.keys[end : min(end + 3, following)])
        label = _NUMBER.search(" | ".join(around))
        # Tianya counts the replies, from 1, and leaves the opening post without a number.
        number = floor_number(label[0]) if label else 0 if at == first and is_sure else None
        text = lines.cut(at + 1, end, _ABOVE_TEXT)
        replies.append(Reply(lines.group(at, headers[at], "alias"), headers[at]["stamp"], text, number))
    above = [lines.shown[n] for n in lines.filled(0, first, _ABOVE_TEXT)[-1:]]
    return Thread("tianya", next(iter(above), None), replies)
