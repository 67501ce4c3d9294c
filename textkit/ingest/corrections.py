"""A referee's corrections to a thread as it was read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import blake2b

from textkit.errors import TextkitError
from textkit.ingest.document import AsShown, Document, Extent, Floor
from textkit.ingest.floors import with_floors
from textkit.ingest.threads.audit import listed
from textkit.text.times import checked_time


@dataclass(frozen=True)
class Correction:
    """To the floor whose `floor_key` is `key`; with no key, a floor that was missed. None changes nothing."""

    key: str | None = None
    number: int | None = None
    alias: str | None = None
    time: datetime | None = None
    text: str | None = None
    edited: bool | None = None
    removed: bool = False


def floor_key(floor: Floor) -> str:
    """Unlike its place, it holds when a page is added, and it is the same on two copies of one page."""
    shown = repr((floor.number, floor.alias, floor._shown.stamp, floor.text))
    return blake2b(shown.encode(), digest_size=8).hexdigest()


def with_correction(floor: Floor, correction: Correction) -> Floor:
    if correction.number is not None:
        floor = replace(floor, number=correction.number, _shown=replace(floor._shown, numbered=True))
    if correction.alias is not None:
        floor = replace(floor, alias=correction.alias.strip())
    if correction.time is not None:
        floor = replace(floor, time=checked_time(correction.time, "改正的时间"), has_seconds=True)
    if correction.text is not None:
        # The referee has now said what the floor holds, whatever the page kept back.
        comments = tuple(aside for aside in floor._shown.asides if aside.kind == "comment")
        floor = replace(floor, text=correction.text.strip(), _shown=replace(floor._shown, asides=comments))
    return floor if correction.edited is None else replace(floor, edited=correction.edited)


def _missed(correction: Correction, floors: Sequence[Floor]) -> tuple[int, Floor]:
    """Its place among the floors, and the floor."""
    if not (correction.alias or "").strip():
        raise TextkitError("bad_request", "补上的楼层没有写发帖人。", "请填上马甲。")
    blank = Floor(max((floor.number for floor in floors), default=0) + 1, _shown=AsShown(numbered=False))
    new = with_correction(blank, correction)
    new = replace(new, _shown=replace(new._shown, numbered=any(floor._shown.numbered for floor in floors)))
    return max((place for place, f in enumerate(floors, 1) if f.number < new.number), default=0), new


def corrected(document: Document, corrections: Sequence[Correction], *, checked: bool = False) -> Document:
    """`checked` is the referee's word that no floor is missing, whatever the page seems to say."""
    by_key = {correction.key: correction for correction in corrections if correction.key}
    keys = [floor_key(floor) for floor in document.floors] if by_key else [""] * len(document.floors)
    if by_key.keys() - set(keys):
        raise TextkitError(
            "bad_request", "要改正的楼层已经不在这座楼里了。", "请再看一遍读出的各楼，重新改正。"
        )
    floors, changed, removed = [], [], []
    for key, floor in zip(keys, document.floors, strict=True):
        if key in by_key and by_key[key].removed:
            removed.append(floor.number)
        else:
            floors.append(with_correction(floor, by_key[key]) if key in by_key else floor)
            changed += [floors[-1].number] * (key in by_key)
    for correction in corrections:
        if not correction.key:
            place, new = _missed(correction, floors)
            floors.insert(place, new)
            changed.append(new.number)
    if not floors:
        raise TextkitError("empty", "一个楼层也没有了。", "请至少留下一楼。")
    notes = [
        f"{listed(numbers)} 楼是手工{done}的。"
        for numbers, done in ((changed, "改正或补上"), (removed, "去掉"))
        if numbers
    ]
    extents = document._extents
    if checked:
        notes.append("已有人对照原页核对过，确认没有漏楼。")
        extents = (*extents, Extent(checked=True))
    return with_floors(replace(document, notes=(*document.notes, *notes), _extents=extents), floors)
