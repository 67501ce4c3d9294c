"""What the splitters share: a page as lines, and the floors they cut from it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate

from textkit.ingest.document import Aside, Extent
from textkit.ingest.limits import MAX_FLOORS, check_size
from textkit.ingest.threads.stamps import PageClock
from textkit.text.fold import fold
from textkit.text.spans import Traced

_NAMED_FLOORS = {"楼主": 1, "顶楼": 1, "沙发": 2, "板凳": 3, "藤椅": 3, "地板": 4, "报纸": 5, "地下室": 5}
FLOOR_LABEL = rf"(?:(?:第 ?)?\d{{1,6}} ?[#楼]|#\d{{1,6}}|{'|'.join(_NAMED_FLOORS)})"
RELATIVE_TIME = r"(?:(?:[\d半]{1,3} ?(?:秒|分钟|小时|天)前|刚刚)|[今昨前]天 ?\d\d?:\d\d(?::\d\d)?)"
CUT_SHORT = "页面有开头却没有结尾，像是没有存完或没有复制完。"
_LONGEST_FURNITURE = 250
_LONGEST_ALIAS = 30
_ALIAS = re.compile(rf"[^，。！？；：:,!?;“”…]{{1,{_LONGEST_ALIAS}}}")


@dataclass(frozen=True)
class Reply:
    """A floor as the page has it. `stamp` is the text that holds its time; `title` is a reply's own."""

    alias: str
    stamp: str
    text: Traced
    number: int | None = None
    quotes: tuple[str, ...] = ()
    title: Traced | None = None
    asides: tuple[Aside, ...] = ()


@dataclass(frozen=True)
class Thread:
    """With `signatures_inline`, a reply may end in a signature that nothing marks."""

    layout: str
    subject: str | None
    replies: list[Reply]
    extent: Extent = field(default_factory=Extent)
    signatures_inline: bool = False
    clock: PageClock = field(default_factory=PageClock)


def left_over(count: int) -> tuple[str, ...]:
    """The fault for parts of floors, such as their buttons, that belong to no floor that was read."""
    return (f"页面上还有 {count} 处像是楼层，却没有读出来。",) if count > 0 else ()


def floor_number(label: str) -> int | None:
    digits = re.search(r"\d{1,6}", label)
    return int(digits[0]) if digits else _NAMED_FLOORS.get(fold(label).strip())


def could_be_alias(text: str) -> bool:
    return _ALIAS.fullmatch(text) is not None


def fills_name_slot(text: str) -> bool:
    """Where a layout has nothing but the alias, it may be anything short, even a question."""
    return 0 < len(text) <= _LONGEST_ALIAS


def check_floors(count: int) -> None:
    check_size(count, MAX_FLOORS, "楼层或消息", "条")


class Lines:
    """`shown` are the lines without the space around them; `keys` the same in simplified script.

    Patterns are tried on keys. A line too long to be furniture has a key that nothing matches,
    which also keeps every pattern's work bounded.
    """

    def __init__(self, text: Traced) -> None:
        self.text = text
        raw = text.text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in raw)]
        self.shown = [line.strip() for line in raw]
        self.keys = [_key(line) if line else "" for line in self.shown]

    def __len__(self) -> int:
        return len(self.shown)

    def matches(self, pattern: re.Pattern[str]) -> dict[int, re.Match[str]]:
        return {n: match for n, key in enumerate(self.keys) if key and (match := pattern.fullmatch(key))}

    def fits(self, number: int, pattern: re.Pattern[str]) -> bool:
        return pattern.fullmatch(self.keys[number]) is not None

    def first(self, pattern: re.Pattern[str], numbers: Iterable[int]) -> int | None:
        return next((n for n in numbers if self.keys[n] and self.fits(n, pattern)), None)

    def filled(self, start: int, end: int, ignoring: re.Pattern[str] | None = None) -> list[int]:
        return [n for n in range(start, end) if self.keys[n] and not (ignoring and self.fits(n, ignoring))]

    def group(self, number: int, match: re.Match[str], name: str) -> str:
        """A group of a match on a key, in the script that the page shows."""
        return self.shown[number][match.start(name) : match.end(name)].strip() if match[name] else ""

    def cut(self, start: int, end: int, ignoring: re.Pattern[str] | None = None) -> Traced:
        """These lines with their line ends."""
        dropped = [n for n in range(start, end) if ignoring and self.keys[n] and self.fits(n, ignoring)]
        runs = zip([start, *(n + 1 for n in dropped)], [*dropped, end], strict=True)
        pieces = [self.text.cut(self._starts[a], self._starts[b]) for a, b in runs]
        return Traced.joined(pieces) if dropped else pieces[0]


def _key(line: str) -> str:
    if len(line) > _LONGEST_FURNITURE or re.search(r"\s{30}", line):
        return "\n"
    return fold(line).replace("\t", " ").replace("\u3000", " ").replace("回覆", "回复")
