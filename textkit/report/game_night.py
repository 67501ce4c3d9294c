"""One round's rulings, to paste on the forum or open in Excel. They hold what the `Night` holds, no more."""

from collections.abc import Iterator
from typing import Literal

from textkit.game.results import CAUSE_LABELS, STANDING_LABELS, Announcement, Night
from textkit.report.forum import STATUS_COLOURS, Markup, styled
from textkit.report.marks import STATUS_MARKS
from textkit.report.ruling.forum import forum_ruling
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


def forum_text(night: Night, markup: Markup = "plain") -> str:
    what = f"第 {night.round} 轮验帖结果" if night.round else "报到情况"
    blocks = [styled(f"{night.title}　{what}".strip(), markup, bold=True)]
    if night.round:
        blocks += [_post(post, markup) for post in night.posts] or ["本轮还没有帖。"]
    else:
        blocks.append("\n".join(line for post in night.posts for line in _check_in(post, markup)))
    if night.missing:
        blocks.append(styled(f"未报到：{'、'.join(night.missing)}", markup, colour=STATUS_COLOURS["fail"]))
    if exits := [f"{exit.alias}（{CAUSE_LABELS[exit.cause]}）" for exit in night.exits if exit.cause]:
        blocks.append(styled(f"本轮出局：{'、'.join(exits)}", markup))
    return "\n\n".join(filter(None, blocks))


def _post(post: Announcement, markup: Markup) -> str:
    text = forum_ruling(post.heading, post.findings, markup, post.overruled)
    if post.sender and post.sender.alias:
        text += "\n" + styled(f"出帖者：{post.sender.alias}", markup)
    return text


def _check_in(post: Announcement, markup: Markup) -> Iterator[str]:
    mark = styled(STATUS_MARKS[post.status], markup, colour=STATUS_COLOURS[post.status])
    yield f"{mark} " + styled(f"{post.alias}　{post.han} 字　{STANDING_LABELS[post.status]}", markup)
    yield from (styled(f"　　{line}", markup) for line in (*_problems(post), *_remedies(post)))


def _problems(post: Announcement) -> list[str]:
    doubted = [f"{f.label}：{f.public_message}" for f in post.findings if f.status in ("fail", "review")]
    return [post.overruled] if post.overruled else doubted


def _remedies(post: Announcement) -> list[str]:
    return list(dict.fromkeys(finding.remedy for finding in post.findings if finding.remedy))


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
        "说明": "\n".join(_problems(post)) or post.summary,
        "处理": "\n".join(_remedies(post)),
    }
    if sender := post.sender:
        received = f"{sender.received:%Y-%m-%d %H:%M:%S}" if sender.received else None
        row |= {"编号": sender.number, "出帖者": sender.alias, "收到时间": received}
    return row
