"""Trying each layout on a text."""

import re

from textkit.ingest.threads import discuz, dvbbs, plain_pages, qq, tianya
from textkit.ingest.threads.lines import FLOOR_LABEL, RELATIVE_TIME, Lines, Thread, check_floors
from textkit.text.spans import Traced
from textkit.text.times import STAMP_PATTERN

# Every layout shows a time, which most posts do not.
_ANY_TIME = re.compile(r"\d[:：]\d\d|[发發]表[于於]")
_FLOOR_SIGN = re.compile(
    rf"[^，。！？]{{0,60}}(?:{STAMP_PATTERN}|\d\d?:\d\d:\d\d|发表于 ?{RELATIVE_TIME})"
    rf"[^，。！？]{{0,60}}|{FLOOR_LABEL}(?:[ :：].{{0,40}})?"
)
_SPLITTERS = (
    dvbbs.split_text_view,
    dvbbs.split_page,
    discuz.split,
    tianya.split,
    plain_pages.split_old_dvbbs,
    plain_pages.split_phone_discuz,
    qq.split,
)


def split_thread(text: Traced) -> Thread | None:
    if not _ANY_TIME.search(text.text):
        return None
    lines = Lines(text)
    thread = next(filter(None, (split(lines) for split in _SPLITTERS)), None)
    check_floors(len(thread.replies) if thread else 0)
    return thread


def looks_like_thread(text: Traced) -> bool:
    return bool(re.search(r"\d[:：楼樓#]", text.text)) and len(Lines(text).matches(_FLOOR_SIGN)) > 1
