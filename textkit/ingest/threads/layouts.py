"""Trying each layout on a text."""

import re
from collections.abc import Callable

from textkit.ingest.threads.lines import FLOOR_LABEL, RELATIVE_TIME, Lines, Thread, check_floors
from textkit.text.spans import Traced
from textkit.text.times import STAMP_PATTERN

# Every layout shows a time, which most posts do not.
_ANY_TIME = re.compile(r"\d[:：]\d\d|[发發]表[于於]|(?:秒|分[钟鐘]|小[时時]|天)前|[刚剛]{2}")
_FLOOR_SIGN = re.compile(
    rf"[^，。！？]{{0,60}}(?:{STAMP_PATTERN}|\d\d?:\d\d:\d\d|发表于 ?{RELATIVE_TIME})"
    rf"[^，。！？]{{0,60}}|{FLOOR_LABEL}(?:[ :：].{{0,40}})?"
)


def _splitters() -> tuple[Callable[[Lines], Thread | None], ...]:
    """Loaded on first use: their patterns take longer to compile than a post takes to read."""
    from textkit.ingest.threads import discuz, discuz_phone, discuz_plain, dvbbs, old_dvbbs, qq, tianya

    return (
        dvbbs.split_text_view,
        dvbbs.split_page,
        discuz.split,
        discuz_plain.split_print_view,
        discuz_plain.split_archive,
        tianya.split,
        old_dvbbs.split,
        discuz_phone.split,
        qq.split,
    )


def split_thread(text: Traced) -> Thread | None:
    if not _ANY_TIME.search(text.text):
        return None
    lines = Lines(text)
    thread = next(filter(None, (split(lines) for split in _splitters())), None)
    check_floors(len(thread.replies) if thread else 0)
    return thread


def looks_like_thread(text: Traced) -> bool:
    if not re.search(r"\d[:：楼樓#]|[:：] *\n|[发發]表[于於]", text.text):
        return False
    from textkit.ingest.threads import qq

    lines = Lines(text)
    return len(lines.matches(_FLOOR_SIGN)) > 1 or qq.has_bare_names(lines)
