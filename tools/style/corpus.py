"""The training writers, parsed once, so that any stretch of their text can be counted at once."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from textkit.style.features.counts import Counts, is_chat
from textkit.style.features.sample import as_read
from textkit.style.features.streams import TextStreams
from textkit.style.features.views import Ints
from textkit.style.results import Track
from textkit.text.han import han_count, han_offsets

# The circle of reviewers with plenty of chat, and the circles of storytellers, online and in print.
FORUM, STORIES = "s1", ("wikidot", "fiction")
# A model holds no feature that fewer writers use.
FEWEST_WRITERS = 5
THEMES = Path(__file__).with_name("themes.npz")


@dataclass(frozen=True, eq=False)
class Work:
    """`keys` are in the order of the text; those at its nth Han character begin at `bounds[n]`."""

    keys: NDArray[np.int32]
    bounds: NDArray[np.int32]
    text: str

    @classmethod
    def of(cls, texts: Sequence[str], track: Track) -> "Work":
        text = as_read(texts, track)
        (keys, places), han = TextStreams(text).occurrences(), han_count(text)
        return cls.packed(np.minimum(places, han - 1) << 32 | keys, han, text)

    @classmethod
    def packed(cls, occurrences: Ints, han: int, text: str) -> "Work":
        """Each occurrence has its place above 32 bits of key."""
        ordered = np.sort(occurrences)
        bounds = np.searchsorted(ordered >> 32, np.arange(han + 1))
        return cls(ordered.astype(np.int32), bounds.astype(np.int32), text)

    @property
    def han(self) -> int:
        return len(self.bounds) - 1


class Stretch(NamedTuple):
    work: Work
    start: int
    han: int
    is_chat: bool = False

    @property
    def text(self) -> str:
        offsets = [*han_offsets(self.work.text), len(self.work.text)]
        return self.work.text[offsets[self.start] : offsets[self.start + self.han]]

    def occurrences(self) -> tuple[Ints, Ints]:
        """The key of each, and how many of the stretch's Han characters come before it."""
        bounds = self.work.bounds[self.start : self.start + self.han + 1]
        return self.work.keys[bounds[0] : bounds[-1]], np.repeat(np.arange(self.han), np.diff(bounds))


@dataclass(frozen=True, eq=False)
class Writer:
    """`circle` is their forum or genre. `chat` is all their short replies as one text."""

    circle: str
    works: list[Work]
    chat: Work | None = None


def count(stretches: Sequence[Stretch], track: Track) -> Counts:
    keys, sizes = [], []
    for work, start, han, _ in stretches:
        bounds = work.bounds[start : start + han + 1]
        keys.append(work.keys[bounds[0] : bounds[-1]])
        sizes.append(np.diff(bounds))
    chat = np.repeat([s.is_chat or is_chat(s.han, track) for s in stretches], [s.han for s in stretches])
    places = np.repeat(np.arange(len(chat)), np.concatenate(sizes))
    # Only the forms of 诗词 are read from the text itself.
    text = " ".join(each.text for each in stretches) if track == "classical" else ""
    return Counts.tally(text, np.concatenate(keys).astype(np.int64), places, chat, track)


def read_rows(path: Path) -> Iterator[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def read_authors(path: Path, track: Track) -> list[Writer]:
    """One work a line, with its `author`, `genre` and `text`, and `raw` where their own marks survive."""
    rows = defaultdict(list)
    for row in read_rows(path):
        rows[row["author"]].append(row)
    return [
        Writer(own[0]["genre"], [Work.of([row.get("raw") or row["text"]], track) for row in own])
        for _, own in sorted(rows.items())
    ]


def read_members(path: Path) -> list[Writer]:
    """One forum member a line, with their `community`, long `pieces` and `chat`."""
    return [
        Writer(
            row["community"],
            [Work.of([piece["text"]], "prose") for piece in row["pieces"]],
            Work.of(row["chat"], "prose") if sum(map(han_count, row["chat"])) else None,
        )
        for row in read_rows(path)
    ]
