"""Holding the floors that were read against what their pages say, since the next skin will differ again."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

from textkit.ingest.document import Document, Extent, Floor
from textkit.text.fold import fold_name

_LISTED = 5
_MIXED_UP = "可能混进了别的楼，或有人在回复里仿写楼层。"
_CATEGORY = re.compile(r"^\[[^\[\]]{1,12}\] *(?=.)")
# Pages show minutes or seconds, so one floor's time may differ by this much between two of them.
_SAME_TIME = timedelta(seconds=59)


def listed(numbers: Iterable[int]) -> str:
    """Such as "2、5-7"."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and number == runs[-1][1] + 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return _joined_runs([(first, last) for first, last in runs])


def _joined_runs(runs: Sequence[tuple[int, int]]) -> str:
    shown = "、".join(f"{first}" if first == last else f"{first}-{last}" for first, last in runs[:_LISTED])
    return shown + ("……" if len(runs) > _LISTED else "")


def _missing_floors(floors: Sequence[Floor], extents: Sequence[Extent]) -> Iterator[str]:
    numbers = sorted({floor.number for floor in floors})
    if any(floor._shown.numbered for floor in floors):
        # The opening post holds no vote, and is often left out of a copy.
        if gaps := [(a + 1, b - 1) for a, b in pairwise([1, *numbers]) if b > a + 1]:
            yield f"没有看到 {_joined_runs(gaps)} 楼：可能漏了一页、被删了，或者没有认出来。"
        last = numbers[-1]
    else:
        last = len(floors)
    replies = max((extent.replies or 0 for extent in extents), default=0)
    # Discuz counts comments among the replies.
    comments = {
        (f.number, aside.text) for f in floors for aside in f._shown.asides if aside.kind == "comment"
    }
    if last + len(comments) <= replies:
        yield f"页面写着有 {replies} 条回复，却只读到第 {last} 楼。"
    elif any(extent.continues and extent.last_floor == last for extent in extents):
        yield f"第 {last} 楼之后还有下一页。"


def _missing_pages(extents: Sequence[Extent]) -> Iterator[str]:
    pages = max((extent.last_page for extent in extents), default=0)
    if missing := set(range(1, pages + 1)).difference(*(extent.pages for extent in extents)):
        yield f"这座楼至少有 {pages} 页，没有看到第 {listed(missing)} 页。"


def _differ(one: Floor, other: Floor) -> bool:
    return one.alias != other.alias or bool(
        one.time and other.time and abs(one.time - other.time) > _SAME_TIME
    )


def _disorder(floors: Sequence[Floor], extents: Sequence[Extent]) -> Iterator[str]:
    subjects = {fold_name(_CATEGORY.sub("", e.subject)): e.subject for e in extents if e.subject}
    if len(subjects) > 1:
        titles = "、".join(f"“{subject[:30]}”" for subject in list(subjects.values())[:_LISTED])
        yield f"这几页的标题不同（{titles}），不像是同一座楼。"
        return
    if len({extent.thread_id for extent in extents} - {""}) > 1:
        yield "这几页的标题相同，网址却属于不同的楼。"
        return
    numbered = sorted((floor for floor in floors if floor._shown.numbered), key=lambda floor: floor.number)
    twice = [(a, b) for a, b in pairwise(numbered) if a.number == b.number]
    if clashes := [a.number for a, b in twice if _differ(a, b)]:
        yield f"{listed(clashes)} 楼出现了两次，发帖人或时间却不同：{_MIXED_UP}"
        return
    if changed := [a.number for a, b in twice if a.text.split() != b.text.split()]:
        yield f"{listed(changed)} 楼出现了两次，文字却不同：可能在两次复制之间改过。"
    dated = [(floor.number, floor.time) for floor in numbered if floor.time]
    if early := [number for (_, above), (number, time) in pairwise(dated) if above - time > _SAME_TIME]:
        yield f"{listed(early)} 楼的时间比上一楼还早：{_MIXED_UP}"


def _unreadable(floors: Sequence[Floor]) -> Iterator[str]:
    if nameless := [floor.number for floor in floors[1:] if not floor.alias]:
        yield f"看不出 {listed(nameless)} 楼是谁发的。"
    stamped = [floor for floor in floors[1:] if floor._shown.numbered and floor._shown.stamp]
    if stamped and (
        bare := [f.number for f in floors[1:] if f._shown.numbered and not (f.time or f._shown.stamp)]
    ):
        yield f"别的楼都有时间，{listed(bare)} 楼却没有。"
    if withheld := [f.number for f in floors if any(aside.kind == "withheld" for aside in f._shown.asides)]:
        yield f"{listed(withheld)} 楼有内容被屏蔽或隐藏，页面上看不到；请用有权限的账号打开再存。"


def unaccounted(floors: Sequence[Floor], extents: Sequence[Extent]) -> tuple[str, ...]:
    if not floors or any(extent.checked for extent in extents):
        return ()
    signs = [
        *(fault for extent in extents for fault in extent.faults),
        *_missing_pages(extents),
        *_missing_floors(floors, extents),
        *_disorder(floors, extents),
        *_unreadable(floors),
    ]
    return tuple(dict.fromkeys(signs))


def could_hide_loss(document: Document) -> bool:
    """Whether it is a page without floor numbers, which nobody has vouched for."""
    vouched = document.layout == "data" or any(extent.checked for extent in document._extents)
    return not vouched and not any(floor._shown.numbered for floor in document.floors)


def extents_of(document: Document) -> tuple[Extent, ...]:
    """A host that builds a Document may say itself what is `unread`."""
    return document._extents or (Extent(faults=document.unread),)


def audited(document: Document) -> Document:
    """With `unread` worked out afresh, as more pages or a correction may have settled what one lacked."""
    extents = extents_of(document)
    unread = unaccounted(document.floors, extents)
    notes = [note for note in document.notes if note not in document.unread]
    return replace(document, unread=unread, notes=(*unread, *notes), _extents=extents)
