"""Pages whose floors open with no 发表于 or Post By: Dvbbs up to version 7, and Discuz on a phone."""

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
from textkit.text.times import STAMP_PATTERN

_LABEL = re.compile(FLOOR_LABEL)

_STAT = re.compile(r"(?:头衔|等级|威望|文章|[帖贴]子|积分|门派|金钱|经验|魅力|来自|注册)[:：].{0,30}")
_JOINED = re.compile(r"注册[:：] ?\d.{0,24}")
_OLD_LINKS = r"(?:(?:消息|好友|信息|搜索|邮箱|主页|QQ|引用|回复|编辑|复制|小|大)[ |]*+)*"
_OLD_LABEL = re.compile(rf"{_OLD_LINKS}(?P<label>{FLOOR_LABEL})[ |]*{_OLD_LINKS}")
_OLD_STAMP = re.compile(rf"(?:ip地址已设置保密|发[帖贴]IP\S*)? *(?P<stamp>{STAMP_PATTERN}) *{_OLD_LINKS}")
_OLD_SUBJECT = re.compile(r"(?:\* ?[帖贴]子)?(?:主题|标题)[:：] *(?P<subject>.+)")
_SIGNATURE_RULE = re.compile("-{20,}")

_PHONE_STAMP = re.compile(rf"(?:收藏|管理| )*(?P<stamp>{STAMP_PATTERN}|{RELATIVE_TIME})(?:收藏|管理| )*")
_PHONE_SENDERS = (
    re.compile(rf"(?P<label>{FLOOR_LABEL})\s*(?P<alias>\S.*)"),
    re.compile(rf"(?P<alias>\S.*?)\s+(?P<label>{FLOOR_LABEL})"),
)
_PHONE_BUTTONS = re.compile(r"(?:(?:全部回复|回复|收藏|点评|只看楼主|看全部|倒序浏览|\[复制链接\])[ |\d]*+)+")
_PHONE_END = re.compile(r".*(?:触屏版|标准版|简易版).*电脑版.*|首页 ?\|.*(?:登录|退出).*|我也说一句.*")


def split_old_dvbbs(lines: Lines) -> Thread | None:
    """Each floor is: an alias, its statistics, the floor's label, the text, a signature, the time."""
    panels = []
    for joined in lines.matches(_JOINED):
        at = lines.first(_OLD_LABEL, lines.filled(joined + 1, min(joined + 8, len(lines)))[:2])
        above = lines.filled(max(joined - 20, 0), joined, _STAT)[-1:]
        if at is not None and above and could_be_alias(lines.shown[above[0]]):
            panels.append((above[0], at))
    check_floors(len(panels))
    subjects = {n: match for n, match in lines.matches(_OLD_SUBJECT).items() if panels and n < panels[0][0]}
    subject = next((lines.group(n, match, "subject") for n, match in subjects.items()), None)
    replies = []
    for (sender, at), (following, _) in pairwise([*panels, (len(lines), 0)]):
        stamped = lines.first(_OLD_STAMP, range(following - 1, at, -1))
        if stamped is None:
            return None
        start = next((n + 1 for n in lines.filled(at + 1, stamped)[:1] if lines.shown[n] == subject), at + 1)
        end = lines.first(_SIGNATURE_RULE, range(stamped - 1, max(start, stamped - 10), -1)) or stamped
        label = _LABEL.search(lines.keys[at])
        number = floor_number(label[0]) if label else None
        replies.append(Reply(lines.shown[sender], lines.keys[stamped], lines.cut(start, end), number))
    return Thread("dvbbs", subject, replies) if replies else None


def _phone_sender(lines: Lines, stamped: int) -> tuple[int, str, int | None] | None:
    """The first line of the header above a time, its alias and its floor number."""
    above = lines.filled(max(stamped - 4, 0), stamped)[-2:]
    for chosen in (above[-1:], above):
        key, shown = (" ".join(view[n] for n in chosen) for view in (lines.keys, lines.shown))
        for match in filter(None, (form.fullmatch(key) for form in _PHONE_SENDERS)):
            if could_be_alias(alias := shown[slice(*match.span("alias"))]):
                return chosen[0], alias, floor_number(match["label"])
    return None


def split_phone_discuz(lines: Lines) -> Thread | None:
    """Each floor is: its label and alias in either order, the time, the text."""
    stamps = lines.matches(_PHONE_STAMP)
    senders = {n: sender for n in stamps if (sender := _phone_sender(lines, n))}
    if len(senders) < 2 and not (senders and lines.matches(_PHONE_BUTTONS)):
        return None
    check_floors(len(senders))
    starts = [start for start, _, _ in senders.values()]
    last = lines.first(_PHONE_END, range(max(senders), len(lines))) or len(lines)
    replies = [
        Reply(alias, stamps[at]["stamp"], lines.cut(at + 1, max(end, at + 1), _PHONE_BUTTONS), number)
        for (at, (_, alias, number)), end in zip(senders.items(), [*starts[1:], last], strict=True)
    ]
    above = [lines.shown[n] for n in lines.filled(0, starts[0], _PHONE_BUTTONS)[-1:]]
    subject = next((re.sub(r"\s*只看楼主$", "", line) for line in above), None)
    return Thread("discuz", subject, replies)
