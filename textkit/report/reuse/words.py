"""The shares, and what a search does and does not show, in sentences."""

from collections.abc import Iterable, Iterator

from textkit.reuse.ownership import OWN_ENTRY_COVERS
from textkit.reuse.records import Skipped
from textkit.reuse.results import LeftOut, Reuse, is_serial, source_name

_WHY_LEFT_OUT = {
    "excluded": "是本帖自身或已指定排除",
    "own_entry": "就是本帖在库中的那一份",
    "later": "日期晚于本帖",
}


def shares(reuse: Reuse) -> list[tuple[str, int]]:
    """Labels and their Han characters. What may be either's is shown apart, and so is what was reworded."""
    unsure = sum(match.han for match in reuse.matches if match.unsure and not match.struck)
    reworded = sum(rewrite.han for rewrite in reuse.rewrites if not rewrite.struck)
    return [
        ("他人文字", reuse.others_han),
        *([("其中作者待查", unsure)] if unsure else []),
        ("本人旧帖", reuse.own_han),
        *([("疑为改写", reworded)] if reworded else []),
    ]


def share_lines(reuse: Reuse) -> list[str]:
    return [f"{name}　{han / reuse.han:.1%}（{han}/{reuse.han} 字）" for name, han in shares(reuse)]


def notes(reuse: Reuse) -> list[str]:
    lines = [*_not_counted(reuse)]
    for match in reuse.matches:
        may_be_itself = (match.own or not match.author) and not match.struck
        if may_be_itself and match.han >= OWN_ENTRY_COVERS * reuse.han:
            advice = "若那就是本帖自己，请注明本帖已入库，或排除这一篇，再重查。"
            lines.append(f"整篇与{source_name(match)}相同。{advice}")
    if reuse.searched and sum(passage.han for passage in reuse.passages) < reuse.han:
        what = "其余文字" if reuse.passages else "正文"
        lines.append(f"{what}在这 {reuse.searched:,} 篇文本中没有找到；这不等于原创或首发。")
    if reuse.search_hints:
        lines.append("可把下面的句子连同引号拿到网上搜索：")
        lines += [f'　"{hint}"' for hint in reuse.search_hints]
    return lines


def _not_counted(reuse: Reuse) -> Iterator[str]:
    if struck := [passage for passage in reuse.passages if passage.struck]:
        numbers = "、".join(str(passage.number) for passage in struck)
        yield f"第 {numbers} 段已剔除，共 {sum(passage.han for passage in struck)} 字，不计入比例。"
    for reason, why in _WHY_LEFT_OUT.items():
        left_out = [item for item in reuse.left_out if item.reason == reason]
        if names := list(map(_left_out_name, left_out)):
            more = f"等 {len(names)} 篇" if len(names) > 5 else ""
            yield f"未计入：{''.join(names[:5])}{more}，因为{why}。"
    if reuse.stock_phrases:
        yield f"看作熟语套话，未计入：{''.join(f'“{phrase}”' for phrase in reuse.stock_phrases)}。"
    for echo in reuse.echoes:
        yield f"“{echo.text}”也见于{echo.author}《{echo.title}》；零星的一句看作暗合或借句，未计入。"


def _left_out_name(text: LeftOut) -> str:
    if text.title:
        return f"《{text.title}》"
    return "（无题的一篇）" if is_serial(text.source_id) else f"“{text.source_id}”"


def skipped_lines(skipped: Iterable[Skipped], most: int | None = None) -> list[str]:
    lines = [f"跳过 {item.name}：{item.message}" for item in skipped]
    if most is not None and len(lines) > most:
        lines[most:] = [f"另有 {len(lines) - most} 项被跳过。"]
    return lines
