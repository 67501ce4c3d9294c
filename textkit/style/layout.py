"""Layout in a post and a suspect's text. Reposting changes it, so it is reported and never scored."""

import re
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from textkit.style.results import Clue, Pattern
from textkit.style.sample import Sample
from textkit.style.sides import Sides
from textkit.text.han import HAN_CLASS

_HABITS = {
    "段首用全角空格缩进": re.compile(r"^\u3000+\S", re.M),
    "段首用半角空格或制表符缩进": re.compile(r"^(?:[ \xa0]{2,}|\t+)\S", re.M),
    "段与段之间空行": re.compile(r"\S[^\S\n]*\n[^\S\n]*\n(?=\s*\S)"),
    "标点后面加空格": re.compile(rf"[，。！？,.!?] [{HAN_CLASS}]"),
}
# Once may be an accident of pasting.
_HABITUAL = 2
# The players' texts are asked about for every post.
_COUNTED: WeakKeyDictionary[Sample, list[int]] = WeakKeyDictionary()


def _counts(sample: Sample) -> list[int]:
    if (counts := _COUNTED.get(sample)) is None:
        counts = _COUNTED[sample] = [len(form.findall(sample.typed)) for form in _HABITS.values()]
    return counts


def layout_clues(sides: Sides) -> Iterator[Clue]:
    for label, in_post, *in_known in zip(_HABITS, *map(_counts, (sides.post, *sides.players)), strict=True):
        count = sides.count(in_post, in_known)
        universal = count.known and count.others == len(in_known) - 1 > 0
        if max(count.post, count.known) >= _HABITUAL and not universal:
            one_sided: Pattern = "post_more" if count.post else "known_more"
            pattern = "shared" if count.post and count.known else one_sided
            yield sides.clue(("layout", label), 0.0, pattern, count, ((), ()))
