"""For callers that work with floors."""

from dataclasses import replace
from itertools import groupby

from textkit.errors import TextkitError
from textkit.ingest.assembly import Content, assemble
from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.document import Document, Floor
from textkit.ingest.reader import as_document
from textkit.ingest.threads import qq
from textkit.ingest.threads.lines import Lines


def require_thread(value: Document | str) -> Document:
    """The document with its floors. Since it is said to be a thread, a name and a time are enough for one."""
    document = as_document(value)
    if document.floors:
        return document
    if thread := qq.split(Lines(document._traced), eager=True):
        ledger = Ledger()
        for removal in document.removed:
            ledger.add(removal.kind, removal.count)
        content = Content(document._traced, document.format, document.encoding, document.subject, thread)
        return assemble(content, ledger)
    raise TextkitError(
        "layout_not_recognised",
        "没有认出这是哪种论坛页面或聊天记录，分不出楼层。",
        "请全选整个页面再复制，或把网页另存为文件；能认 Discuz、动网、天涯和 QQ。"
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
