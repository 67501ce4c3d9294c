"""Discuz as copied from the browser: the thread page for a desktop.

On the page each floor is: the sender's panel, a 发表于 line, the text, ratings and a signature, buttons.
"""

import re
from dataclasses import replace
from itertools import pairwise

from textkit.ingest.document import Aside, Extent
from textkit.ingest.threads.discuz_common import (
    COMMENT_TIME,
    LABEL,
    WHEN,
    comments_in,
    floor_numbers,
    stated_extent,
)
from textkit.ingest.threads.lines import (
    CUT_SHORT,
    Lines,
    Reply,
    Thread,
    check_floors,
    could_be_alias,
    fills_name_slot,
    left_over,
)
from textkit.ingest.threads.stamps import PageClock

_HEADER = re.compile(rf"(?P<lead>.{{0,80}}?)发表于[:：]? *(?P<stamp>{WHEN})(?P<tail>.*)")
_HEADER_LINKS = re.compile("只看该作者|只看此人|只看楼主|只看他|显示全部楼层|显示全部帖子")
_DEVICE = re.compile(r"[ |]*(?:来自.{0,20}|IP.{0,20})?")
_LEAD_FURNITURE = re.compile(rf"电梯直达|跳转到指定楼层|大 *中 *小|\||(?<![^ 层达|]){LABEL}(?![^ |])")
_LABEL = re.compile(rf"(?:电梯直达|跳转到指定楼层|[ |])*({LABEL})(?:[ |].*)?")

_BUTTON = (
    "回复|引用|编辑|点评|支持|反对|评分|收藏|分享|转播|淘帖|顶|踩|送花|打赏|管理|道具|赞|"
    "推送|撤销评分|补充|通过|删除|最佳答案"
)
_SURE_BUTTON = "使用道具|举报|TOP|返回顶部|报告"
_BUTTONS = re.compile(rf"(?:(?:{_BUTTON}|{_SURE_BUTTON})[ |\d()]*+)+")
_FOOTER = re.compile(rf"(?=.*(?:使用道具|TOP|返回顶部|回复.*举报)){_BUTTONS.pattern}")
_WEAK_FOOTER = re.compile(rf"(?=.*(?:回复|举报)){_BUTTONS.pattern}")
_MORE_BUTTONS = re.compile(rf"(?=.*(?:回复|收藏|评分|引用|管理|支持.*反对)){_BUTTONS.pattern}")
_AFTER_TEXT = re.compile(
    r"分享到[:：].*|收藏 ?收藏.*|本帖被以下淘专辑推荐.*|本帖子中包含更多资源|本主题由 .+ 于 .+|"
    r"(?:评分 *)?参与人数 *\d+.*|已有 ?\d+ ?人评分.*|查看全部评分|UID ?\d+.*|"
    r"(?:\d* ?下一页 ?»? *)?返回列表.*|快速回复.*返回.*|高级模式|您需要登录后才可以回帖.*|"
    r"Powered by Discuz.*|相关帖子"
)
_COMMENTS_HEADING = re.compile("点评")
_COMMENT = re.compile(rf".*{COMMENT_TIME.pattern}")
_AMID_TEXT = re.compile(
    r"马上注册，.*社区。?|您需要 *登录 *才可以下载或查看.*|下载附件(?: *保存到相册)?|复制代码|"
    r"回帖奖励.{0,20}|本帖隐藏的内容|以下内容需要积分高于 ?\d+ ?才可浏览|登录/注册后可看大图|"
    rf".+\(\d[\d.]* ?(?:[KM]B|Bytes), ?下载次数[:：] ?\d+.*\)|{WHEN} 上传"
)
# Guests are shown a box above the post: a slogan of the forum's own, this line, and an x to close it.
_LOG_IN = re.compile(r"您需要 *登录 *才可以下载或查看.*")
_CLOSE_BOX = re.compile("[x×]")
_PAGE_TOP = re.compile(r".*(?:设为首页|收藏本站|快捷导航).*")
_PAGE_FOOT = re.compile(r".*(?:返回列表|Powered by|高级模式|快速回复|Archiver|小黑屋|GMT[-+]).*")

_STAT = (
    "主题|帖子|回帖|积分|好友|听众|收听|精华|威望|金钱|贡献|金币|阅读权限|在线时间|注册时间|最后登录|UID|性别"
)
_NUMBER = r"\d[\d.]*+ ?[万千]?"
_STATS = re.compile(rf"(?:{_NUMBER} *)?(?>(?:{_STAT})[:： ]*+(?:\d[\d.:-]*+ ?(?:万|千|小时|点|枚)? *+)?)+")
_PANEL = re.compile(
    rf"{_STATS.pattern}|{_NUMBER}|{_LABEL.pattern}|{_BUTTONS.pattern}|Rank[:：].*|该用户从未签到|"
    r"(?:(?:发消息|发短消息|加为好友|加好友|收听TA|串个门|打招呼|个人空间|查看详细资料|电梯直达|"
    r"跳转到指定楼层|打印|上一主题|下一主题|返回列表|"
    r"发新帖|发帖|\[?复制链接\]?|倒序浏览|阅读模式|推荐|当前[在离]线|IP|编辑|禁止|帖子|清理)[ |]*+)+|"
    r"新手上路|(?:注册|初级|中级|高级|金牌)会员|论坛元老|管理员|(?:超级|实习)?版主|"
    r"查看[:：] ?\d+.*|回复[:：] ?\d+.*|TA的每日心情.*|签到天数.*|\[LV\..*"
)
_PRESENCE = re.compile(r"(?P<alias>\S.*?) *当前[在离]线")
_COPY_LINK = re.compile(r".*\[复制链接\].*")
_VIEWS = re.compile(r"查看[:：] ?\d+ ?\|? ?回复[:：] ?\d+.*")
_SUBJECT = re.compile(r"标题[:：] *(?P<subject>.*)")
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
        or any(_label(lines, n, found[n]) for n in bare)
        or sum(_has_seconds(found[n]) for n in bare) > 1
    )
    if len(linked) > 1:
        bare = {n for n in bare if _label(lines, n, found[n])}
    chosen = linked | bare or {n for n, header in found.items() if _has_seconds(header)}
    return {n: found[n] for n in sorted(chosen)} if is_page else {}


def _label(lines: Lines, at: int, header: re.Match[str]) -> str:
    # 楼主| before 发表于 marks the thread's starter on any floor, so the line above comes first.
    above = [lines.keys[n] for n in lines.filled(max(0, at - 3), at)[-1:]]
    labels = (_LABEL.fullmatch(text) for text in (*above, re.sub(r"楼主 ?\|", "", header["lead"]).strip()))
    return next((label[1] for label in labels if label), "")


def _sender_line(lines: Lines, start: int, end: int, *, from_top: bool) -> int | None:
    """The panel's first line. `from_top` says that the panel opens at `start`."""
    filled = lines.filled(start if from_top else max(start, end - _PANEL_LINES), end)
    # An alias may be a number, but a number before 主题 is a count.
    counts = {a for a, b in pairwise(filled) if lines.fits(b, _STATS) and not re.search(r"\d", lines.keys[b])}
    stats = next((n for n in filled if n in counts or lines.fits(n, _STATS)), end)
    names = [n for n in filled if not lines.fits(n, _PANEL) or (n < stats and lines.keys[n].isdigit())]
    if from_top:
        # Between two pages pasted together stand the foot of one and the top of the next.
        if (link := lines.first(_COPY_LINK, reversed(filled))) is not None:
            return _sender_line(lines, link + 1, end, from_top=True)
        if len(above := [n for n in filled if n < stats]) == 1 and stats in counts:
            return above[0] if fills_name_slot(lines.shown[above[0]]) else None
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


def _text_start(lines: Lines, start: int, end: int) -> int:
    top = lines.filled(start, min(end, start + 12))[:5]
    asks = lines.first(_LOG_IN, top[:3])
    if asks is None:
        return start
    close = lines.first(_CLOSE_BOX, [n for n in top if n > asks][:1])
    # The same line follows a post whose attachment a guest may not have.
    is_box = lines.filled((close or asks) + 1, end) and not any("本帖子中包含" in lines.keys[n] for n in top)
    return (close or asks) + 1 if is_box and (close or asks <= start + 1) else start


def _text_end(lines: Lines, start: int, end: int) -> tuple[int, list[Aside]]:
    """Before the ratings, comments and buttons; and the comments."""
    after = lines.first(_AFTER_TEXT, range(start, end))
    end, comments = end if after is None else after, []
    heading = lines.first(_COMMENTS_HEADING, range(start, end))
    if heading is not None and lines.first(_COMMENT, range(heading, end)) is not None:
        comments, end = comments_in(lines.cut(heading, end).text), heading
    filled = lines.filled(start, end)
    while len(filled) > 1 and lines.fits(filled[-1], _MORE_BUTTONS):
        end = filled.pop()
    return end, comments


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
    numbers = dict(
        zip(headers, floor_numbers([_label(lines, *item) for item in headers.items()]), strict=True)
    )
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
            elif footer is None and _label(lines, following, headers[following]):
                end = lines.first(_LABEL, range(max(start, following - 3), following)) or end
        end, comments = _text_end(lines, at + 1, end if footer is None else footer)
        text = lines.cut(_text_start(lines, at + 1, end), end, _AMID_TEXT)
        replies.append(Reply(alias, headers[at]["stamp"], text, numbers[at], asides=tuple(comments)))
    clock = PageClock.at_foot(lines.text.text)
    return Thread("discuz", subject, replies, _extent(lines, headers), signatures_inline=True, clock=clock)


def _extent(lines: Lines, headers: dict[int, re.Match[str]]) -> Extent:
    first, last = min(headers), max(headers)
    below = range(_footer(lines, last + 1, len(lines)) or last, len(lines))
    counts = "\n".join(lines.keys[n] for n in lines.matches(_VIEWS))
    extent = stated_extent(counts, "\n".join(lines.keys[below.start :]))
    # Some skins set a floor's buttons on two lines.
    footers = [n for n in lines.matches(_FOOTER) if n > first]
    rows = sum(bool(lines.filled(a + 1, b, _BUTTONS)) for a, b in pairwise([first - 1, *footers]))
    faults = left_over(rows - len(headers))
    if lines.first(_PAGE_TOP, range(first)) is not None and lines.first(_PAGE_FOOT, below) is None:
        faults += (CUT_SHORT,)
    return replace(extent, faults=faults)


def split(lines: Lines) -> Thread | None:
    found = lines.matches(_HEADER) if any("发表于" in key for key in lines.keys) else {}
    if headers := found and _page_headers(lines, found):
        check_floors(len(headers))
        return _split_page(lines, headers)
    return None
