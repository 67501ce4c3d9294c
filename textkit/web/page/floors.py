"""A thread's floors as they were read, for the referee to look over and correct."""

from textkit.ingest.corrections import corrected, floor_key, with_correction
from textkit.ingest.document import LAYOUT_LABELS, Floor
from textkit.web.routing import Routes
from textkit.web.threads import Pages

routes = Routes("/page")
SHOWN_FLOORS = 2000
_ASIDE_LABELS = {
    "hidden": "看不见的字",
    "comment": "点评",
    "signature": "签名档",
    "withheld": "有内容被屏蔽或隐藏",
    "banned": "已被屏蔽",
}


def _row(floor: Floor) -> dict[str, object]:
    asides = [(_ASIDE_LABELS[aside.kind], aside.text) for aside in floor._shown.asides]
    left_out = [*(("引用", quote) for quote in floor.quotes), *asides]
    return {
        "number": floor.number,
        "alias": floor.alias,
        "time": f"{floor.time:%Y-%m-%d %H:%M:%S}"[: None if floor.has_seconds else -3] if floor.time else "",
        "stamp": floor._shown.stamp,
        "text": floor.text,
        "edited": floor.edited,
        "left_out": [
            "：".join(filter(None, (label, " ".join(text.split())[:80]))) for label, text in left_out
        ],
    }


@routes.on("POST", "/floors")
def floors(thread: Pages) -> dict[str, object]:
    """Corrections to floors that are no longer there are passed over here, and named in `lapsed`."""
    as_read = thread.as_read()
    by_key = {floor_key(floor): floor for floor in as_read.floors}
    corrections = [each.correction() for each in thread.corrections if not each.key or each.key in by_key]
    unchecked = corrected(as_read, corrections)
    for correction in corrections:
        if correction.key:
            by_key[correction.key] = with_correction(by_key[correction.key], correction)
    unit = "条" if as_read.layout == "qq" else "楼"
    return {
        "about": f"{LAYOUT_LABELS[as_read.layout or 'data']}，{len(by_key)} {unit}",
        "unread": unchecked.unread,
        "notes": [note for note in as_read.notes if note not in as_read.unread],
        "floors": [_row(floor) | {"key": key} for key, floor in list(by_key.items())[:SHOWN_FLOORS]],
        "unshown": max(len(by_key) - SHOWN_FLOORS, 0),
        "lapsed": [each.key for each in thread.corrections if each.key and each.key not in by_key],
    }
