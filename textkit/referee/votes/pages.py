"""One run of floors from a thread that came in pages, which get pasted twice or last page first."""

from collections.abc import Sequence
from dataclasses import replace

from textkit.ingest.document import Document, Floor, ThreadLike
from textkit.ingest.floors import require_thread
from textkit.ingest.limits import MAX_FLOORS, check_size

_UNNUMBERED_LAYOUTS = ("dvbbs_text", "qq")


def join_pages(pages: Sequence[ThreadLike]) -> Document:
    threads = [require_thread(page) for page in pages]
    floors: list[Floor] = []
    shift = 0
    for thread in threads:
        floors += (replace(f, start=f.start + shift, end=f.end + shift) for f in thread.floors)
        shift += len(thread.text) + 2
    check_size(len(floors), MAX_FLOORS, "帖子", "楼")
    return Document(
        "\n\n".join(thread.text for thread in threads),
        layout=threads[0].layout,
        floors=tuple(floors),
        notes=tuple(dict.fromkeys(note for thread in threads for note in thread.notes)),
        unread=tuple(dict.fromkeys(sign for thread in threads for sign in thread.unread)),
    )


def in_time_order(floors: Sequence[Floor]) -> list[Floor]:
    dated = all(floor.time for floor in floors)
    return sorted(floors, key=lambda floor: (floor.time, floor.number)) if dated else list(floors)


def floors_in_order(thread: Document) -> list[Floor]:
    once: dict[object, Floor] = {}
    for floor in thread.floors:
        # Without a time to the second, only its number tells a floor from the same words said again.
        when = floor.time if floor.time and floor.has_seconds else (floor.time, floor.number)
        key = (floor.alias, floor.text, when)
        if key not in once or floor.edited:
            once[key] = floor
    floors = in_time_order(list(once.values()))
    if thread.layout in _UNNUMBERED_LAYOUTS or len({floor.number for floor in floors}) < len(floors):
        return [replace(floor, number=number) for number, floor in enumerate(floors, 1)]
    return floors
