"""One run of floors from a thread that came in pages, which get pasted twice or last page first."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from textkit.errors import TextkitError
from textkit.ingest.document import Document, Floor, ThreadLike
from textkit.ingest.floors import require_thread, with_floors
from textkit.ingest.limits import MAX_FLOORS, check_size
from textkit.ingest.threads.audit import extents_of


def join_pages(pages: Sequence[ThreadLike]) -> Document:
    if not pages:
        raise TextkitError("empty", "一页也没有。", "请贴入或选一个存下的网页。")
    threads = [require_thread(page) for page in pages]
    floors = [floor for thread in threads for floor in thread.floors]
    check_size(len(floors), MAX_FLOORS, "帖子", "楼")
    notes = (note for thread in threads for note in thread.notes if note not in thread.unread)
    joined = Document(
        "",
        layout=threads[0].layout,
        subject=next(filter(None, (thread.subject for thread in threads)), None),
        notes=tuple(dict.fromkeys(notes)),
        _extents=tuple(extent for thread in threads for extent in extents_of(thread)),
    )
    return with_floors(joined, floors)


def in_time_order(floors: Sequence[Floor]) -> list[Floor]:
    dated = all(floor.time for floor in floors)
    return sorted(floors, key=lambda floor: (floor.time, floor.number)) if dated else list(floors)


def _once(floors: Iterable[Floor], when: Callable[[Floor], object]) -> list[Floor]:
    """Of two copies of a floor, the one that tells more."""
    kept: dict[object, Floor] = {}
    for floor in floors:
        key = (floor.alias, floor.text, when(floor))
        if key not in kept or floor.edited or (floor.time and not kept[key].time):
            kept[key] = floor
    return list(kept.values())


def floors_in_order(thread: Document) -> list[Floor]:
    # Without a time to the second, only its number tells a floor from the same words said again.
    floors = _once(thread.floors, lambda f: f.time if f.time and f.has_seconds else (f.time, f.number))
    floors = _once(floors, lambda f: f.number if f._shown.numbered else id(f))
    distinct = len({floor.number for floor in floors}) == len(floors)
    if distinct and all(floor._shown.numbered for floor in floors):
        # A pinned reply stands out of its place, and two floors may show the same minute.
        return in_time_order(sorted(floors, key=lambda floor: floor.number))
    if all(floor.time for floor in floors):
        floors.sort(key=lambda floor: floor.time or 0)
    if distinct and (thread.layout == "data" or any(floor._shown.numbered for floor in floors)):
        return floors
    return [replace(floor, number=number) for number, floor in enumerate(floors, 1)]
