"""Layout that a post shares with a suspect. Reposting changes it, so it is reported and never scored."""

import re
from collections.abc import Iterator, Sequence

from textkit.style.results import Clue, Example
from textkit.style.sample import Sample
from textkit.text.han import HAN_CLASS

_LINE = r"(\S.{0,17})"
_HABITS = {
    "段首用全角空格缩进": re.compile(rf"^\u3000+{_LINE}", re.M),
    "段首用半角空格或制表符缩进": re.compile(rf"^[ \t\xa0]{{2,}}{_LINE}|^\t{_LINE}", re.M),
    "段与段之间空行": re.compile(rf"\n[^\S\n]*\n\s*{_LINE}"),
    "标点后面加空格": re.compile(rf"([，。！？,.!?] [{HAN_CLASS}].{{0,12}})"),
}


def _first(pattern: re.Pattern[str], text: str) -> Example | None:
    match = pattern.search(text)
    return Example("", match[match.lastindex or 0], "") if match else None


def layout_clues(post: Sample, suspect: Sample, others: Sequence[Sample]) -> Iterator[Clue]:
    for label, pattern in _HABITS.items():
        in_post, in_known = len(pattern.findall(post.typed)), len(pattern.findall(suspect.typed))
        if in_post:
            counts = [len(pattern.findall(other.typed)) for other in others]
            rate = 1000 * sum(counts) / max(sum(other.han for other in others), 1)
            examples = _first(pattern, post.typed), _first(pattern, suspect.typed)
            yield Clue("layout", label, 0.0, in_post, in_known, sum(map(bool, counts)), rate, *examples)
