"""One form (体) of a tune, and the notation in which forms are written.

    中仄中平中仄平A。中平中仄仄平平A。仄B、仄B=。

Each tone is a place. A capital puts the place before it in a rhyme group, and = says that it repeats the
rhyme character before (叠韵). 、 is an optional pause; other punctuation ends a line.

The shipped table also says where its poems leave room for doubt: p and z are a likely 平 and 仄, and ~
follows a rhyme or a repeat that is usual but not sure.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from math import sqrt
from typing import NamedTuple

from textkit.prosody.books.rhymes import LEVEL, OBLIQUE
from textkit.prosody.books.tones import LIKELY_LEVEL, LIKELY_OBLIQUE

# A place that too few poems support is written with the code for "likely", and breaking it is a doubt.
THIN = {LIKELY_LEVEL: LEVEL, LIKELY_OBLIQUE: OBLIQUE}
FIRM = str.maketrans(THIN)
_FREED = str.maketrans(dict.fromkeys(THIN, "中"))
_TOKEN = re.compile(r"([平仄中pz])([A-Z]?)(~?)(=?)(~?)(、?)([，。；？！,.;?!\s]*)")
_BITS = {
    tone: str.maketrans(dict.fromkeys("平仄中两？－pz", "0") | {tone: "1"})
    for tone in (LEVEL, OBLIQUE, *THIN)
}


def tone_mask(codes: str, tone: str) -> int:
    """Bit i is set where `codes[i]` is `tone`."""
    return int(codes.translate(_BITS[tone])[::-1], 2)


def place_mask(places: Iterable[int]) -> int:
    return sum(1 << place for place in places)


class Variant(NamedTuple):
    """Other tones that a whole line may take. To follow a `rare` one, which few poems have, is a doubt."""

    start: int
    tones: str
    rare: bool


@dataclass(frozen=True)
class Form:
    """`ends` and `pauses` count characters; `rhymes` and `repeats` are indices. To leave out one of
    `loose_rhymes` or `loose_repeats` is a doubt.

    `samples` is the number of corpus poems of this form, and 0 for one from a referee's file. `number` is
    its place among its tune's forms.
    """

    tune: str
    source: str
    tones: str
    ends: tuple[int, ...]
    pauses: tuple[int, ...]
    rhymes: tuple[tuple[int, ...], ...]
    repeats: tuple[int, ...] = ()
    loose_rhymes: tuple[int, ...] = ()
    loose_repeats: tuple[int, ...] = ()
    variants: tuple[Variant, ...] = ()
    samples: int = 0
    number: int = 0

    @cached_property
    def rarity(self) -> float:
        return 1 / sqrt(1 + self.samples) if self.samples else 0

    @cached_property
    def masks(self) -> tuple[int, int, int, int]:
        """For ruling forms out quickly: places always 平, places always 仄, line ends, ends and pauses."""
        level, oblique = tone_mask(self.tones, LEVEL), tone_mask(self.tones, OBLIQUE)
        for start, tones, _ in self.variants:
            elsewhere = ~((1 << len(tones)) - 1 << start)
            level &= tone_mask(tones, LEVEL) << start | elsewhere
            oblique &= tone_mask(tones, OBLIQUE) << start | elsewhere
        return level, oblique, place_mask(self.ends), place_mask({*self.ends, *self.pauses})


def parse_form(tune: str, source: str, notation: str) -> Form:
    tones, letters, loose, repeats, loose_repeats, pauses, stops = zip(*_TOKEN.findall(notation), strict=True)
    groups: dict[str, list[int]] = {}
    for place in _marked(letters):
        groups.setdefault(letters[place], []).append(place)
    ends = {place + 1 for place in _marked(stops) if not pauses[place]} | {len(tones)}
    return Form(
        tune,
        source,
        tones="".join(tones),
        ends=tuple(sorted(ends)),
        pauses=tuple(place + 1 for place in _marked(pauses)),
        rhymes=tuple(map(tuple, groups.values())),
        repeats=_marked(repeats),
        loose_rhymes=_marked(loose),
        loose_repeats=_marked(loose_repeats),
    )


def _marked(marks: Sequence[str]) -> tuple[int, ...]:
    return tuple(compress(range(len(marks)), marks))


def notation(form: Form) -> str:
    marks = {place: chr(ord("A") + number) for number, group in enumerate(form.rhymes) for place in group}
    stops = dict.fromkeys(form.pauses, "、") | {end: "。" if end - 1 in marks else "，" for end in form.ends}
    for mark, places in (("~", form.loose_rhymes), ("=", form.repeats), ("~", form.loose_repeats)):
        for place in places:
            marks[place] += mark
    return "".join(
        f"{tone}{marks.get(place, '')}{stops.get(place + 1, '')}" for place, tone in enumerate(form.tones)
    )


def only_sure(form: Form) -> Form:
    """What a referee's file could say of it: the doubts become freedoms."""
    groups = (tuple(place for place in group if place not in form.loose_rhymes) for group in form.rhymes)
    rhymes = tuple(group for group in groups if group)
    repeats = {place for group in rhymes for place in group[1:]} & {*form.repeats} - {*form.loose_repeats}
    return replace(
        form,
        tones=form.tones.translate(_FREED),
        rhymes=rhymes,
        repeats=tuple(sorted(repeats)),
        loose_rhymes=(),
        loose_repeats=(),
    )
