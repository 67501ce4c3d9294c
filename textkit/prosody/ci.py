"""A text against one form of a tune."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from textkit.prosody.forms import THIN, Form, place_mask, tone_mask
from textkit.prosody.rhymes import LEVEL, OBLIQUE, OPPOSITE, RhymeBook
from textkit.prosody.tones import LIKELY_LEVEL, LIKELY_OBLIQUE, RARELY, UNKNOWN
from textkit.prosody.verse import LONGEST_LINE, LOST, Verse

# In choosing among forms, as shares of one fault.
DOUBT_COST, PHRASING_COST = 0.3, 0.6
TONE, THIN_TONE, RARE, OFF_RHYME, NO_REPEAT = "平仄", "少例", "罕见读音", "出韵", "叠韵"
MISSING, EXTRA = "少字", "多字"
DOUBTS = (THIN_TONE, RARE)


class Words:
    """A text as forms are held against it."""

    def __init__(self, verse: Verse, codes: str, book: RhymeBook) -> None:
        self.verse, self.codes, self.book = verse, codes, book
        self.level, self.oblique = tone_mask(codes, LEVEL), tone_mask(codes, OBLIQUE)
        self.ends, self.stops = place_mask(verse.ends), place_mask({*verse.ends, *verse.pauses})
        self.punctuated = len(verse) <= LONGEST_LINE * (len(verse.ends) + len(verse.pauses))

    def misphrased(self, form: Form) -> int:
        """A mask of the line ends that only one of text and form has, when they are of one length."""
        _, _, ends, stops = form.masks
        return self.ends & ~stops | (ends & ~self.stops if self.punctuated else 0)

    def least_cost(self, form: Form) -> float:
        level, oblique, _, _ = form.masks
        clashes = self.level & oblique | self.oblique & level
        return clashes.bit_count() + PHRASING_COST * self.misphrased(form).bit_count()


class Alignment(NamedTuple):
    """`indices[place]` is the character at that place of the form, or None; `gaps` are (index, kind)."""

    indices: Sequence[int | None]
    gaps: Sequence[tuple[int, str]]
    misphrased: Sequence[int]


class CiFit(NamedTuple):
    """`flaws` are (place of the form, kind); `wanted` is the form's tones with the variant lines chosen."""

    cost: float
    form: Form
    alignment: Alignment
    wanted: str
    flaws: list[tuple[int, str]]
    parts: list[int | None]

    @property
    def faults(self) -> int:
        return len(self.alignment.gaps) + sum(kind not in DOUBTS for _, kind in self.flaws)


def fit_exactly(words: Words, form: Form) -> CiFit:
    mask = words.misphrased(form)
    misphrased = [end - 1 for end in range(mask.bit_length()) if mask >> end & 1] if mask else []
    return _fit(
        words, form, Alignment(range(len(words.codes)), (), misphrased), words.verse.characters, words.codes
    )


def fit_aligned(words: Words, form: Form, alignment: Alignment) -> CiFit:
    characters = "".join(
        LOST if index is None else words.verse.characters[index] for index in alignment.indices
    )
    codes = "".join(UNKNOWN if index is None else words.codes[index] for index in alignment.indices)
    return _fit(words, form, alignment, characters, codes)


def _fit(words: Words, form: Form, alignment: Alignment, characters: str, codes: str) -> CiFit:
    wanted = form.tones
    for start, variant in form.variants:
        line = codes[start : start + len(variant)]
        if (cost := tone_cost(line, wanted[start : start + len(variant)])) and tone_cost(
            line, variant
        ) < cost:
            wanted = wanted[:start] + variant + wanted[start + len(variant) :]
    kinds = dict(_tone_flaws(codes, wanted))
    parts = []
    for group in form.rhymes:
        part, off = _rhyme(characters, wanted, group, words.book)
        parts.append(part)
        for place in group:
            if place in off:
                kinds[place] = OFF_RHYME
            elif place in form.repeats and not _repeats(characters, group, place):
                kinds[place] = NO_REPEAT
            elif kinds.get(place) == RARE:
                # That a rare reading rhymes is evidence enough for it.
                del kinds[place]
    cost = sum(DOUBT_COST if kind in DOUBTS else 1 for kind in kinds.values())
    cost += len(alignment.gaps) + PHRASING_COST * len(alignment.misphrased)
    return CiFit(cost, form, alignment, wanted, list(kinds.items()), parts)


_CLASHES = (
    {(OPPOSITE[tone], tone): TONE for tone in OPPOSITE}
    | {(RARELY[tone], tone): RARE for tone in OPPOSITE}
    | {(OPPOSITE[tone], thin): THIN_TONE for thin, tone in THIN.items()}
    | {(LIKELY_OBLIQUE, LIKELY_LEVEL): THIN_TONE, (LIKELY_LEVEL, LIKELY_OBLIQUE): THIN_TONE}
)


def _tone_flaws(codes: str, wanted: str) -> Iterator[tuple[int, str]]:
    return (
        (place, kind) for place, kind in enumerate(map(_CLASHES.get, zip(codes, wanted, strict=True))) if kind
    )


@lru_cache(maxsize=8192)
def tone_cost(codes: str, wanted: str) -> float:
    return sum(DOUBT_COST if kind in DOUBTS else 1 for _, kind in _tone_flaws(codes, wanted))


def _rhyme(
    characters: str, wanted: str, group: tuple[int, ...], book: RhymeBook
) -> tuple[int | None, list[int]]:
    """The part that most of a group's places are in, in a tie the earliest, and the places outside it."""
    parts_at = {}
    votes: dict[int, int] = {}
    for place in group:
        parts = book(characters[place]).parts
        if parts[LEVEL] or parts[OBLIQUE]:
            parts_at[place] = (
                parts[wanted[place]] if wanted[place] in parts else {*parts[LEVEL], *parts[OBLIQUE]}
            )
            for part in parts_at[place]:
                votes[part] = votes.get(part, 0) + 1
    best = max(votes, key=votes.__getitem__, default=None)
    return best, [place for place, found in parts_at.items() if best not in found]


def _repeats(characters: str, group: tuple[int, ...], place: int) -> bool:
    pair = {characters[place], characters[group[group.index(place) - 1]]}
    return len(pair) == 1 or LOST in pair
