"""Discuz as copied from the browser: the thread page, its print view and its archive view.

On the page each floor is: the sender's panel, a 发表于 line, the text, ratings and a signature, buttons.
"""

import re
from itertools import pairwise

from textkit.ingest.threads.lines import (
    FLOOR_LABEL,
    RELATIVE_TIME,
    Lines,
    Reply,
    Thread,
    check_floors,
    could_be_alias,
    floor_number,
)
from textkit.text.times import DATE_PATTERN, STAMP_PATTERN

_WHEN = f"(?:{STAMP_PATTERN}|{DATE_PATTERN}|{RELATIVE_TIME})"
_HEADER = re.compile(rf"(?P<lead>.{{0,80}}?)发表于[:：]? *(?P<stamp>{_WHEN})(?P<tail>.*)")
_HEADER_LINKS = re.compile("只看该作者|只看此人|只看楼主|只看他|显示全部楼层|显示全部帖子")
_DEVICE = re.compile(r"[ |]*(?:来自.{0,20}|IP.{0,20})?")
_LEAD_FURNITURE = re.compile(rf"电梯直达|跳转到指定楼层|大 *中 *小|\||(?<![^ 层达|]){FLOOR_LABEL}(?![^ |])")
_LABEL = re.compile(rf"(?:电梯直达|跳转到指定楼层|[ |])*({FLOOR_LABEL})(?:[ |].*)?")

_BUTTON = "回复|引用|编辑|点评|支持|反对|评分|收藏|分享|转播|淘帖|顶|踩|送花|打赏|管理|道具|赞"
_SURE_BUTTON = "使用道具|举报|TOP|返回顶部|报告"
_BUTTONS = re.compile(rf"(?:(?:{_BUTTON}|{_SURE_BUTTON})[ |\d()]*+)+")
_FOOTER = re.compile(rf"(?=.*(?:使用道具|TOP|返回顶部|回复.*举报)){_BUTTONS.pattern}")
_WEAK_FOOTER = re.compile(rf"(?=.*(?:回复|举报)){_BUTTONS.pattern}")
_MORE_BUTTONS = re.compile(rf"(?=.*(?:回复|收藏|评分|引用|支持.*反对)){_BUTTONS.pattern}")
_AFTER_TEXT = re.compile(
    r"分享到[:：].*|收藏 ?收藏.*|本帖被以下淘专辑推荐.*|本帖子中包含更多资源|本主题由 .+ 于 .+|"
    r"(?:评分 *)?参与人数 *\d+.*|已有 ?\d+ ?人评分.*|查看全部评分|UID ?\d+.*|"
    r"(?:\d* ?下一页 ?»? *)?返回列表.*|快速回复.*返回.*|高级模式|您需要登录后才可以回帖.*|"
    r"Powered by Discuz.*|页[:：] ?(?:\d+ )*\[\d+\].*|查看完整版本[:：].*|欢迎光临 .*\(http.*"
)
_COMMENTS_HEADING = re.compile("点评")
_COMMENT = re.compile(rf".*发表于 *{_WHEN}")
_AMID_TEXT = re.compile(
    r"马上注册，.*社区。?|您需要 *登录 *才可以下载或查看.*|下载附件(?: *保存到相册)?|复制代码|"
    r"回帖奖励.{0,20}|本帖隐藏的内容|.{1,30}如果您要查看本帖隐藏内容请回复|登录/注册后可看大图|"
    rf".+\(\d[\d.]* ?(?:[KM]B|Bytes), ?下载次数[:：] ?\d+.*\)|{_WHEN} 上传"
)
# Guests are shown a box that asks them to log in, with an x to close it.
_AMID_GUEST_TEXT = re.compile(f"{_AMID_TEXT.pattern}|x")

_STAT = (
    "主题|帖子|回帖|积分|好友|听众|收听|精华|威望|金钱|贡献|金币|阅读权限|在线时间|注册时间|最后登录|UID|性别"
)
_NUMBER = r"\d[\d.]*+ ?[万千]?"
_STATS = re.compile(rf"(?:{_NUMBER} *)?(?>(?:{_STAT})[:： ]*+(?:\d[\d.:-]*+ ?(?:万|千|小时|点|枚)? *+)?)+")
_PANEL = re.compile(
    rf"{_STATS.pattern}|{_NUMBER}|{_LABEL.pattern}|{_BUTTONS.pattern}|Rank[:：].*|该用户从未签到|"
    r"(?:(?:发消息|发短消息|加为好友|加好友|收听TA|串个门|打招呼|个人空间|查看详细资料|电梯直达|"
    r"跳转到指定楼层|打印|上一主题|下一主题|返回列表|"
    r"发新帖|发帖|\[?复制链接\]?|倒序浏览|阅读模式|推荐|当前[在离]线)[ |]*+)+|"
    r"新手上路|(?:注册|初级|中级|高级|金牌)会员|论坛元老|管理员|(?:超级|实习)?版主|"
    r"查看[:：] ?\d+.*|回复[:：] ?\d+.*|TA的每日心情.*|签到天数.*|\[LV\..*"
)
_PRESENCE = re.compile(r"(?P<alias>\S.*?) *当前[在离]线")
_COPY_LINK = re.compile(r".*\[复制链接\].*")
_VIEWS = re.compile(r"查看[:：] ?\d+ ?\|? ?回复[:：] ?\d+.*")
_SUBJECT = re.compile(r"(?:标题|查看完整版本)[:：] *(?P<subject>.*?)(?: *\[打印本页\])?")
_ARCHIVE_MARK = re.compile(r".*(?:'s Archiver|查看完整版本).*")
_PRINT_HEADER = re.compile(rf"作者[:：] *(?P<alias>\S.*?) +时间[:：] *(?P<stamp>{STAMP_PATTERN})")
_PRINT_MARK = re.compile(r".*(?:\[打印本页\]|Powered by Discuz).*")
_PANEL_LINES = 60


def _lead_alias(lines: Lines, number: int, header: re.Match[str]) -> str:
    """What stands before 发表于, less the floor's label and links."""
    blanked = _LEAD_FURNITURE.sub(lambda match: "\n" * len(match[0]), header["lead"])
    return "".join(c for c, key in zip(lines.shown[number], blanked, strict=False) if key != "\n").strip()


def _has_seconds(header: re.Match[str]) -> bool:
    """A quote gives its time to the minute only."""
    return header["stamp"].count(":") == 2


def _page_headers(lines: Lines, found: dict[int, re.Match[str]]) -> dict[int, re.Match[str]]:
    """A quote also says 发表于, but after a name and with no links."""
    linked = {n for n, header in found.items() if _HEADER_LINKS.search(header["tail"])}
    bare = {
        n
        for n, header in found.items()
        if _DEVICE.fullmatch(header["tail"]) and not _lead_alias(lines, n, header)
    }
    everywhere = range(len(lines))
    is_page = (
        linked
        or any(lines.first(mark, everywhere) is not None for mark in (_FOOTER, _VIEWS, _COPY_LINK))
        or any(_number(lines, n, found[n]) for n in bare)
        or sum(_has_seconds(found[n]) for n in bare) > 1
    )
    if len(linked) > 1:
        bare = {n for n in bare if _number(lines, n, found[n])}
    chosen = linked | bare or {n for n, header in found.items() if _has_seconds(header)}
    return {n: found[n] for n in sorted(chosen)} if is_page else {}


def _number(lines: Lines, at: int, header: re.Match[str]) -> int | None:
    # 楼主| before 发表于 marks the thread's starter on any floor, so the line above comes first.
    above = [lines.keys[n] for n in lines.filled(max(0, at - 3), at)[-1:]]
    labels = (_LABEL.fullmatch(text) for text in (*above, re.sub(r"楼主 ?\|", "", header["lead"]).strip()))
    return next((floor_number(label[1]) for label in labels if label), None)


def _sender_line(lines: Lines, start: int, end: int, *, from_top: bool) -> int | None:
    """The panel's first line. `from_top` says that the panel opens at `start`."""
    filled = lines.filled(start if from_top else max(start, end - _PANEL_LINES), end)
    # An alias may be a number, but a number before 主题 is a count.
    counts = {a for a, b in pairwise(filled) if lines.fits(b, _STATS) and not re.search(r"\d", lines.keys[b])}
    stats = next((n for n in filled if n in counts or lines.fits(n, _STATS)), end)
    names = [n for n in filled if not lines.fits(n, _PANEL) or (n < stats and lines.keys[n].isdigit())]
    if from_top:
        return next((n for n in names if could_be_alias(lines.shown[n])), None)
    nearest = [n for n in names if n < stats][-1:]
    return nearest[0] if nearest and could_be_alias(lines.shown[nearest[0]]) else None


def _alias(lines: Lines, sender: int | None) -> str:
    if sender is None:
        return ""
    present = _PRESENCE.fullmatch(lines.keys[sender])
    return lines.group(sender, present, "alias") if present else lines.shown[sender]


def _footer(lines: Lines, start: int, end: int) -> int | None:
    footer = lines.first(_FOOTER, range(start, end))
    return lines.first(_WEAK_FOOTER, range(end - 1, start, -1)) if footer is None else footer


def _text_end(lines: Lines, start: int, end: int) -> int:
    """Before the ratings, comments and buttons."""
    after = lines.first(_AFTER_TEXT, range(start, end))
    end = end if after is None else after
    comments = lines.first(_COMMENTS_HEADING, range(start, end))
    if comments is not None and lines.first(_COMMENT, range(comments, end)) is not None:
        end = comments
    filled = lines.filled(start, end)
    while len(filled) > 1 and lines.fits(filled[-1], _MORE_BUTTONS):
        end = filled.pop()
    return end


def _stated_subject(lines: Lines, numbers: range) -> str | None:
    stated = ((n, _SUBJECT.fullmatch(lines.keys[n])) for n in numbers)
    return next((lines.group(n, match, "subject") for n, match in stated if match), None)


def _opening(lines: Lines, end: int, has_alias: bool) -> tuple[str | None, int | None]:
    """The subject, and the line of the first floor's sender."""
    link = lines.first(_COPY_LINK, range(end - 1, -1, -1))
    if link is not None:
        above = [lines.shown[n] for n in lines.filled(0, link, _PANEL)[-1:]]
        beside = lines.shown[link][: lines.keys[link].index("[复制链接]")].strip()
        return beside or next(iter(above), None), _sender_line(lines, link + 1, end, from_top=True)
    sender = None if has_alias else _sender_line(lines, 0, end, from_top=False)
    if sender is not None and re.match(r"[\[【].+[\]】]|标题", lines.keys[sender]):
        sender = None
    above = [lines.shown[n] for n in lines.filled(0, end if sender is None else sender, _PANEL)[-1:]]
    return _stated_subject(lines, range(end)) or next(iter(above), None), sender


def _split_page(lines: Lines, headers: dict[int, re.Match[str]]) -> Thread:
    leads = {n: _lead_alias(lines, n, header) for n, header in headers.items()}
    first = next(iter(headers))
    subject, sender = _opening(lines, first, bool(leads[first]))
    replies = []
    for at, following in pairwise([*headers, len(lines)]):
        alias = leads[at] or _alias(lines, sender)
        footer = _footer(lines, at + 1, following)
        end = following if footer is None else footer + 1
        if following in headers:
            start = at + 2 if footer is None else end
            sender = _sender_line(lines, start, following, from_top=footer is not None)
            if (
                footer is None
                and sender is not None
                and (not leads[following] or _alias(lines, sender) == leads[following])
            ):
                end = sender
            elif footer is None and _number(lines, following, headers[following]):
                end = lines.first(_LABEL, range(max(start, following - 3), following)) or end
        end = _text_end(lines, at + 1, end if footer is None else footer)
        for_guests = any(key.startswith("马上注册") for key in lines.keys[at:end])
        text = lines.cut(at + 1, end, _AMID_GUEST_TEXT if for_guests else _AMID_TEXT)
        replies.append(Reply(alias, headers[at]["stamp"], text, _number(lines, at, headers[at])))
    return Thread("discuz", subject, replies, signatures_inline=True)


def _split_plain_view(lines: Lines, headers: dict[int, re.Match[str]], alias_group: str) -> Thread:
    """The print and archive views have one header line a floor and nothing else."""
    first, last = min(headers), max(headers)
    after = lines.first(_AFTER_TEXT, range(last, len(lines))) or len(lines)
    subject = _stated_subject(lines, range(min(first + 2, len(lines)))) or _stated_subject(
        lines, range(after, len(lines))
    )
    replies = []
    for at, following in pairwise([*headers, after]):
        titled = alias_group == "alias" and at + 1 < following and lines.fits(at + 1, _SUBJECT)
        text = lines.cut(at + 1 + titled, following)
        replies.append(Reply(lines.group(at, headers[at], alias_group), headers[at]["stamp"], text))
    return Thread("discuz", subject, replies)


def split(lines: Lines) -> Thread | None:
    everywhere = range(len(lines))
    if "发表于" not in (page := "\n".join(lines.keys)) and "作者" not in page:
        return None
    found = lines.matches(_HEADER)
    if headers := found and _page_headers(lines, found):
        check_floors(len(headers))
        return _split_page(lines, headers)
    if (printed := lines.matches(_PRINT_HEADER)) and lines.first(_PRINT_MARK, everywhere) is not None:
        return _split_plain_view(lines, printed, "alias")
    archived = {n: h for n, h in found.items() if h["lead"] and not h["tail"] and _has_seconds(h)}
    opens_the_text = bool(archived) and len(lines.filled(0, min(archived))) <= 1
    if archived and (opens_the_text or lines.first(_ARCHIVE_MARK, everywhere) is not None):
        thread = _split_plain_view(lines, archived, "lead")
        above = [lines.shown[n].rpartition("›")[2].strip() for n in lines.filled(0, min(archived))[-1:]]
        return Thread("discuz", thread.subject or next(iter(above), None), thread.replies)
    return None
