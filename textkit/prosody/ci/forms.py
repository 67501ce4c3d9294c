"""One form (体) of a tune, and the notation in which forms are written.

    中仄中平中仄平A。中平中仄仄平平A。仄B、仄B=。

Each tone is a place. A capital puts the place before it in a rhyme group, and = says that it repeats the
rhyme character before (叠韵). 、 is an optional pause; other punctuation ends a line.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from textkit.prosody.books.rhymes import LEVEL, OBLIQUE
from textkit.prosody.books.tones import LIKELY_LEVEL, LIKELY_OBLIQUE

# A place that too few poems support is written with the code for "likely", and breaking it is a doubt.
THIN = {LIKELY_LEVEL: LEVEL, LIKELY_OBLIQUE: OBLIQUE}
TOKEN = re.compile(r"([平仄中pz])([A-Z]?)(=?)(、?)([，。；？！,.;?!\s]*)")
_BITS = {
    tone: str.maketrans(dict.fromkeys("平仄中两？－pz", "0") | {tone: "1"})
    for tone in (LEVEL, OBLIQUE, *THIN)
}


def tone_mask(codes: str, tone: str) -> int:
    """Bit i is set where `codes[i]` is `tone`."""
    return int(codes.translate(_BITS[tone])[::-1], 2)


def place_mask(places: Iterable[int]) -> int:
    return sum(1 << place for place in places)


@dataclass(frozen=True)
class Form:
    """`ends` and `pauses` count characters; `rhymes` and `repeats` are indices.

    `variants` are other tones that a whole line may take, by where it starts. `samples` is the number of
    corpus poems of this shape, and 0 for a form from a referee's file. `counts` has a word for each place:
    how many poems have its tone there, over how many show one.
    """

    tune: str
    source: str
    tones: str
    ends: tuple[int, ...]
    pauses: tuple[int, ...]
    rhymes: tuple[tuple[int, ...], ...]
    repeats: tuple[int, ...] = ()
    variants: tuple[tuple[int, str], ...] = ()
    samples: int = 0
    counts: str = ""

    @cached_property
    def masks(self) -> tuple[int, int, int, int]:
        """For ruling forms out quickly: places always 平, places always 仄, line ends, ends and pauses."""
        settled = ~place_mask({i for start, tones in self.variants for i in range(start, start + len(tones))})
        return (
            tone_mask(self.tones, LEVEL) & settled,
            tone_mask(self.tones, OBLIQUE) & settled,
            place_mask(self.ends),
            place_mask({*self.ends, *self.pauses}),
        )

    def support(self, place: int) -> tuple[int, int] | None:
        if not self.counts:
            return None
        agreeing, _, total = self.counts.split()[place].partition("/")
        return int(agreeing), int(total or agreeing)


def parse_form(tune: str, source: str, notation: str) -> Form:
    tokens = TOKEN.findall(notation)
    groups: dict[str, list[int]] = {}
    for place, token in enumerate(tokens):
        if token[1]:
            groups.setdefault(token[1], []).append(place)
    return Form(
        tune,
        source,
        tones="".join(token[0] for token in tokens),
        ends=tuple(n for n, token in enumerate(tokens, 1) if (token[4] and not token[3]) or n == len(tokens)),
        pauses=tuple(n for n, token in enumerate(tokens, 1) if token[3]),
        rhymes=tuple(map(tuple, groups.values())),
        repeats=tuple(place for place, token in enumerate(tokens) if token[2]),
    )


def notation(form: Form) -> str:
    letters = {place: chr(ord("A") + number) for number, group in enumerate(form.rhymes) for place in group}
    stops = dict.fromkeys(form.pauses, "、") | {
        end: "。" if end - 1 in letters else "，" for end in form.ends
    }
    return "".join(
        f"{tone}{letters.get(place, '')}{'=' * (place in form.repeats)}{stops.get(place + 1, '')}"
        for place, tone in enumerate(form.tones)
    )
