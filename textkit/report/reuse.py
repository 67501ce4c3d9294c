"""A reuse search for the referee. It names authors, the writer among them, so none of it is for the forum."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from textkit.report.html import render
from textkit.report.reuse_diff import Pair, Pieces, side_by_side
from textkit.report.terminal import literal
from textkit.reuse.matching.measure import OWN_ENTRY_COVERS
from textkit.reuse.records import Skipped
from textkit.reuse.results import Reuse
from textkit.text.spans import Span

_WHY_LEFT_OUT = {
    "excluded": "是本帖自身或已指定排除",
    "own_entry": "就是本帖在库中的那一份",
    "later": "日期晚于本帖",
}


def share_lines(reuse: Reuse) -> list[str]:
    shares = (("他人文字", reuse.others, reuse.others_han), ("本人旧帖", reuse.own, reuse.own_han))
    return [f"{name}　{share:.1%}（{han}/{reuse.han} 字）" for name, share, han in shares]


def summary(reuse: Reuse) -> RenderableType:
    return Group(*(literal(line, "bold") for line in share_lines(reuse)))


def notes(reuse: Reuse) -> list[str]:
    """What the search does and does not show."""
    lines = []
    if struck := [match for match in reuse.matches if match.struck]:
        numbers = "、".join(str(match.number) for match in struck)
        lines.append(f"第 {numbers} 段已剔除，共 {sum(match.han for match in struck)} 字，不计入比例。")
    for reason, why in _WHY_LEFT_OUT.items():
        if names := [item.source_id for item in reuse.left_out if item.reason == reason]:
            more = f" 等 {len(names)} 篇" if len(names) > 5 else ""
            lines.append(f"未计入：{'、'.join(names[:5])}{more}，因为{why}。")
    for match in reuse.matches:
        if match.han >= OWN_ENTRY_COVERS * reuse.han and (match.own or not match.author) and not match.struck:
            lines.append(
                f"整篇与 {match.source_id} 相同。若那就是本帖自己，请注明本帖已入库，或排除这一篇，再重查。"
            )
    if reuse.stock_phrases:
        lines.append(f"看作熟语套话，未计入：{''.join(f'“{phrase}”' for phrase in reuse.stock_phrases)}。")
    if reuse.searched and sum(match.han for match in reuse.matches) < reuse.han:
        what = "其余文字" if reuse.matches else "正文"
        lines.append(f"{what}在这 {reuse.searched:,} 篇文本中没有找到；这不等于原创或首发。")
    if reuse.search_hints:
        lines.append("可把下面的句子连同引号拿到网上搜索：")
        lines += [f'　"{hint}"' for hint in reuse.search_hints]
    return lines


def passages(reuse: Reuse) -> RenderableType:
    heading = literal("雷同段落（左为本帖，右为来源；【】里是不同的字）", "bold")
    return Group(heading, *map(_table, side_by_side(reuse)))


def _table(pair: Pair) -> Table:
    table = Table(box=box.SQUARE, expand=True, row_styles=["dim"] if pair.match.struck else None)
    origin = "\n".join(filter(None, [pair.origin, pair.match.link]))
    for heading in (pair.label, origin):
        table.add_column(literal(heading), ratio=1, overflow="fold", vertical="top")
    table.add_row(_marked(pair.post), _marked(pair.source))
    return table


def _marked(pieces: Pieces) -> Text:
    return Text.assemble(
        *(literal(f"【{text}】", "bold red") if differs else literal(text) for text, differs in pieces)
    )


def render_comparison(reuse: Reuse) -> RenderableType:
    evidence = ["", passages(reuse)] if reuse.matches else []
    return Group(summary(reuse), *evidence, "", *map(literal, notes(reuse)))


def skipped_lines(skipped: Iterable[Skipped], most: int | None = None) -> list[str]:
    lines = [f"跳过 {item.name}：{item.message}" for item in skipped]
    if most is not None and len(lines) > most:
        lines[most:] = [f"另有 {len(lines) - most} 项被跳过。"]
    return lines


def comparison_html(reuse: Reuse, body: str, skipped: Sequence[Skipped] = ()) -> str:
    """A whole page. The result's offsets are into `body`."""
    return render(
        "reuse.html",
        shares=share_lines(reuse),
        pairs=side_by_side(reuse),
        notes=[*skipped_lines(skipped), *notes(reuse)],
        body=body,
        copied=[Span(match.start, match.end) for match in reuse.matches if not match.struck],
    )
