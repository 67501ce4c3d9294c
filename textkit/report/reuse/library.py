"""A library's contents and changes, as lines of text."""

from textkit.report.reuse.words import skipped_lines
from textkit.reuse.records import Added, Aliases, ListedText, Listing, Removed, Stats
from textkit.reuse.results import Source

MOST_LINES = 30


def added_lines(result: Added) -> list[str]:
    parts = [f"新增 {result.added:,} 篇"]
    if result.duplicates:
        parts.append(f"{result.duplicates:,} 篇库里已有")
    if result.skipped:
        parts.append(f"跳过 {len(result.skipped):,} 项")
    renamed = [f"编号 {item.wanted} 已有别的文章在用，这一篇记作 {item.id}。" for item in result.renamed]
    if len(renamed) > MOST_LINES:
        renamed[MOST_LINES:] = [f"另有 {len(renamed) - MOST_LINES} 篇换了编号。"]
    return [
        *skipped_lines(result.skipped, MOST_LINES),
        *renamed,
        f"{'，'.join(parts)}。文库现有 {result.total:,} 篇。",
    ]


def removed_lines(result: Removed) -> list[str]:
    return [f"已删除 {'、'.join(result.ids)}。文库现有 {result.total:,} 篇。"]


def _details(item: ListedText | Source) -> str:
    work = (item.author or "作者不详") + (f"《{item.title}》" if item.title else "")
    return "　".join(filter(None, [f"[{item.id}]", work, str(item.date or "")]))


def listing_lines(listing: Listing) -> list[str]:
    lines = [f"{_details(entry)}　{entry.han} 字\n　　{entry.opening}" for entry in listing.entries]
    if not lines:
        return [f"共 {listing.total:,} 篇，这一页没有内容。" if listing.total else "没有找到篇目。"]
    last = listing.offset + len(lines)
    more = f"略过前 {last} 篇，可以看到后面的。" if last < listing.total else ""
    return [*lines, f"共 {listing.total:,} 篇，以上是第 {listing.offset + 1} 至 {last} 篇。{more}"]


def source_lines(source: Source) -> list[str]:
    return [_details(source), *filter(None, [source.link]), "", source.text]


def edited_lines(source: Source) -> list[str]:
    return [f"已改好：{_details(source)}"]


def stats_lines(stats: Stats) -> list[str]:
    lines = [
        f"{stats.texts:,} 篇，{stats.han:,} 字，占用 {stats.disk_bytes / 2**20:,.1f} MB。",
        f"{stats.authors:,} 位作者；{stats.without_author:,} 篇没有作者，{stats.without_date:,} 篇没有日期。",
    ]
    if stats.first_date:
        lines.append(f"日期从 {stats.first_date} 到 {stats.last_date}。")
    if stats.top_authors:
        lines.append("篇数最多：" + "、".join(f"{top.author} {top.texts:,}" for top in stats.top_authors))
    return lines


def alias_lines(aliases: Aliases) -> list[str]:
    return [f"同一个人：{'、'.join(group)}" for group in aliases.groups] or ["还没有登记别名。"]
