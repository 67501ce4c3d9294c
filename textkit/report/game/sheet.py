"""One round's rulings as a table for Excel. It holds what the `Night` holds, no more."""

from typing import Literal

from textkit.game.results import STANDING_LABELS, Announcement, Night
from textkit.report.game.forum import problems, remedies
from textkit.report.table import Cell, csv_bytes, xlsx_bytes

_POST_COLUMNS = ("轮次", "帖类", "代号", "对象")
_RULING_COLUMNS = ("字数", "补交", "他人文字%", "本人旧作%", "结论", "说明", "处理")
_SECRET_COLUMNS = ("编号", "出帖者", "收到时间")
# By whether the round has posts rather than check-ins, and whether the senders are shown.
COLUMNS = {
    (posts, senders): (
        *(_POST_COLUMNS if posts else ("马甲",)),
        *_RULING_COLUMNS,
        *(_SECRET_COLUMNS if senders else ()),
    )
    for posts in (False, True)
    for senders in (False, True)
}


def spreadsheet(night: Night, format: Literal["xlsx", "csv"] = "xlsx") -> bytes:
    columns = COLUMNS[bool(night.round), night.reveals_senders]
    rows = [_row(post) for post in night.posts]
    rows += ({"马甲": alias, "结论": "未报到"} for alias in night.missing)
    return (csv_bytes if format == "csv" else xlsx_bytes)(columns, rows)


def _row(post: Announcement) -> dict[str, Cell]:
    shares = {f.rule: round(100 * f.measured, 2) for f in post.findings if f.measured is not None}
    row: dict[str, Cell] = {
        "马甲": post.alias,
        "轮次": post.round,
        "帖类": post.kind,
        "代号": post.codename,
        "对象": post.target,
        "字数": post.han,
        "补交": "是" if post.make_up else None,
        "他人文字%": shares.get("plagiarism"),
        "本人旧作%": shares.get("old_post"),
        "结论": STANDING_LABELS[post.status],
        "说明": "\n".join(problems(post)) or post.summary,
        "处理": "\n".join(remedies(post)),
    }
    if sender := post.sender:
        received = f"{sender.received:%Y-%m-%d %H:%M:%S}" if sender.received else None
        row |= {"编号": sender.number, "出帖者": sender.alias, "收到时间": received}
    return row
