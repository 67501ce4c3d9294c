"""Taking out of a text what is not its writer's style: quoted replies, links, names and codenames."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from textkit.errors import TextkitError
from textkit.ingest.reader import read_text
from textkit.style.borrowing import GAP, cut, unmarked
from textkit.text.fold import fold_name
from textkit.text.han import HAN
from textkit.text.spans import Span

_QUOTED_LINE = re.compile(
    r"^[^\S\n]*(?:[>＞].*|回[复覆][^\S\n]*[#第]?\d+[^\S\n]*[楼樓#].{0,30}的[帖贴]子.*)$", re.M
)
_LINK = re.compile(r"https?://[!-~]+")


@dataclass(frozen=True)
class Cleaned:
    """`marked` shows where something was cut, for quoting."""

    marked: str
    quotes: int
    names: int

    @property
    def text(self) -> str:
        return unmarked(self.marked)


class Cleaner:
    def __init__(self, aliases: Iterable[str], ignore: Iterable[str]) -> None:
        bare = (fold_name(alias).strip().removesuffix("fy") for alias in aliases)
        # An alias of one character is far more often just a word.
        words = {name for name in bare if len(name) > 1} | {fold_name(word).strip() for word in ignore}
        longest_first = sorted(filter(None, words), key=lambda word: (-len(word), word))
        alternatives = "|".join(map(re.escape, longest_first)) or "(?!)"
        self._names = re.compile(f"@?(?:{alternatives})(?:fy)?")

    def __call__(self, text: str) -> Cleaned:
        if not HAN.search(text):
            return Cleaned("", 0, 0)
        try:
            document = read_text(text)
        except TextkitError as error:
            # One chat message that looks like a page's button must not stop the whole guess.
            if error.code != "empty":
                raise
            return Cleaned("", 0, 0)
        text, quoted_lines = _QUOTED_LINE.subn("", _LINK.sub(GAP, document.text))
        names = [Span(*match.span()) for match in self._names.finditer(fold_name(text))]
        return Cleaned(cut(text, names), len(document.quotes) + quoted_lines, len(names))
