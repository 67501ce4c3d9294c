"""Dvbbs up to version 7, whose floors have no Post By and end in their time."""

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
from textkit.text.times import STAMP_PATTERN

_LABEL = re.compile(FLOOR_LABEL)

_STAT = re.compile(r"(?:头衔|等级|威望|文章|[帖贴]子|积分|门派|金钱|经验|魅力|来自|注册)[:：].{0,30}")
_JOINED = re.compile(r"注册[:：] ?\d.{0,24}")
_OLD_LINKS = r"(?:(?:消息|好友|信息|搜索|邮箱|主页|QQ|引用|回复|编辑|复制|小|大)[ |]*+)*"
_OLD_LABEL = re.compile(rf"{_OLD_LINKS}(?P<label>{FLOOR_LABEL})[ |]*{_OLD_LINKS}")
_OLD_STAMP = re.compile(rf"(?:ip地址已设置保密|发[帖贴]IP\S*)? *(?P<stamp>{STAMP_PATTERN}) *{_OLD_LINKS}")
_OLD_SUBJECT = re.compile(r"(?:\* ?[帖贴]子)?(?:主题|标题)[:：] *(?P<subject>.+)")
_SIGNATURE_RULE = re.compile("-{20,}")


def split(lines: Lines) -> Thread | None:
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
