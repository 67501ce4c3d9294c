"""For callers that work with floors."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from textkit.errors import TextkitError
from textkit.ingest.assembly import Content, assemble, cleaned_floor
from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.document import Document, Floor, ThreadLike
from textkit.ingest.limits import MAX_TEXT_CHARACTERS, check_size
from textkit.ingest.reader import as_document
from textkit.ingest.threads import qq
from textkit.ingest.threads.audit import audited
from textkit.ingest.threads.lines import Lines, check_floors
from textkit.text.checked import require_text
from textkit.text.times import checked_time


def _checked_floor(floor: object, place: int) -> Floor:
    if not isinstance(floor, Floor) or type(floor.number) is not int or floor.number < 0:
        hint = "每一楼要有发帖人和正文；时间和楼号可以不写，楼号不能是负数。"
        raise TextkitError("bad_type", f"给出的第 {place} 项不是一个楼层。", hint)
    time = None if floor.time is None else checked_time(floor.time, f"第 {place} 项的时间")
    return replace(floor, alias=require_text(floor.alias).strip(), text=require_text(floor.text), time=time)


def _from_floors(given: Sequence[Floor]) -> Document:
    check_floors(len(given))
    checked = [_checked_floor(floor, place) for place, floor in enumerate(given, 1)]
    if not checked:
        raise TextkitError("empty", "一个楼层也没有。", "请至少给出一楼。")
    check_size(sum(len(floor.text) for floor in checked), MAX_TEXT_CHARACTERS, "文字")
    ledger, floors, number = Ledger(), [], 0
    for place, floor in enumerate(checked):
        # Tianya's opening post is floor 0.
        opens_at_zero = not place and any(second.number == 1 for second in checked[1:2])
        number = floor.number or (0 if opens_at_zero else number + 1)
        shown = replace(floor._shown, numbered=bool(floor.number) and floor._shown.numbered)
        floors.append(
            cleaned_floor(replace(floor, number=number, _shown=shown), ledger, opens_thread=not place)
        )
    return with_floors(
        Document("", layout="data", removed=ledger.removals(), notes=tuple(ledger.notes)), floors
    )


def with_floors(document: Document, floors: Sequence[Floor]) -> Document:
    """The document made of these floors instead of its own."""
    placed, end = [], 0
    for floor in floors:
        start = end + 2 if end and floor.text else end
        end = start + len(floor.text)
        placed.append(replace(floor, start=start, end=end))
    text = "\n\n".join(floor.text for floor in floors if floor.text)
    quotes = tuple(quote for floor in floors for quote in floor.quotes)
    return audited(replace(document, text=text, floors=tuple(placed), quotes=quotes))


def require_thread(value: ThreadLike) -> Document:
    """The document with its floors. Since it is said to be a thread, a name and a time are enough for one."""
    if isinstance(value, Sequence) and not isinstance(value, str | bytes | bytearray):
        return _from_floors(value)
    document = as_document(value)
    if document.floors:
        return document
    lines = Lines(document._traced)
    if thread := qq.split(lines, eager=True) or qq.split_untimed(lines):
        ledger = Ledger()
        for removal in document.removed:
            ledger.add(removal.kind, removal.count)
        content = Content(document._traced, document.format, document.encoding, document.subject, thread)
        return assemble(content, ledger)
    raise TextkitError(
        "layout_not_recognised",
        "没有认出这是哪种论坛页面或聊天记录，分不出楼层。",
        "请全选整个页面再复制，或把网页另存为文件；能认 Discuz、动网、天涯、QQ 和微信。"
        "别的论坛可以整理成：每层先写一行“马甲 2026-03-10 20:00:00”，下面接正文。",
    )


def join_messages(document: Document) -> tuple[Floor, ...]:
    """Each run of floors by one sender as one floor, with the time of its last part."""
    joined = []
    for _, group in groupby(document.floors, key=lambda floor: floor.alias or floor.number):
        run = list(group)
        filled = [floor for floor in run if floor.text] or run
        start, end = filled[0].start, filled[-1].end
        joined.append(
            replace(
                filled[-1],
                number=run[0].number,
                edited=any(floor.edited for floor in run),
                text=document.text[start:end],
                quotes=tuple(quote for floor in run for quote in floor.quotes),
                start=start,
            )
        )
    return tuple(joined)
