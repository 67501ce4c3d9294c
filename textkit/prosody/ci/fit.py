"""A text held against one form: its flaws, and what they cost."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, count, pairwise
from operator import itemgetter
from typing import NamedTuple

from textkit.prosody.books.rhymes import LEVEL, OBLIQUE, OPPOSITE, RhymeBook
from textkit.prosody.books.tones import LIKELY_LEVEL, LIKELY_OBLIQUE, RARELY, UNKNOWN
from textkit.prosody.ci.forms import FIRM, THIN, Form, place_mask, tone_mask
from textkit.prosody.verse import LONGEST_LINE, LOST, Verse

# In choosing among forms, as shares of one fault.
DOUBT_COST, PHRASING_COST = 0.3, 0.6
MOST_GAPS = 3
# Past this many, a moved comma would hide more than the referee can be expected to notice.
MOST_ADRIFT = 2
# Fewer poems than this cannot show that a line has only one length.
SURE_OF_LENGTH = 3
TONE, THIN_TONE, RARE, OFF_RHYME, NO_REPEAT = "平仄", "少例", "罕见读音", "出韵", "叠韵"
MISSING, EXTRA = "少字", "多字"
THIN_RHYME, THIN_REPEAT = "少例韵", "少例叠韵"
RARE_LINE, ADRIFT, SWAPPED = "别体", "句式", "特拗"
DOUBTS = frozenset((THIN_TONE, RARE, RARE_LINE, ADRIFT, SWAPPED, THIN_RHYME, THIN_REPEAT))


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

    def least_costs(self, forms: Iterable[Form], caution: float) -> list[float]:
        """With each form's rarity. `misphrased` is written out, since every form of a length comes here."""
        level, oblique, ends, stops = (
            self.level,
            self.oblique,
            self.ends,
            self.stops if self.punctuated else -1,
        )
        return [
            (level & its_oblique | oblique & its_level).bit_count()
            + PHRASING_COST * (ends & ~its_stops | its_ends & ~stops).bit_count()
            + caution * form.rarity
            for form in forms
            for its_level, its_oblique, its_ends, its_stops in (form.masks,)
        ]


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


def is_guess(fit: CiFit) -> bool:
    """Whether the text may as well be of a form that the 词谱 lacks, so that its faults prove nothing."""
    gaps = len(fit.alignment.gaps)
    thin = gaps and fit.form.samples < SURE_OF_LENGTH and fit.faults > gaps
    adrift = sum(kind == ADRIFT for _, kind in fit.flaws)
    return bool(fit.form.samples and (gaps >= MOST_GAPS or thin or adrift > MOST_ADRIFT))


def fit_exactly(words: Words, form: Form) -> CiFit:
    mask = words.misphrased(form)
    misphrased = [end - 1 for end in range(mask.bit_length()) if mask >> end & 1] if mask else []
    return _fit(
        words, form, Alignment(range(len(words.codes)), (), misphrased), words.verse.characters, words.codes
    )


def fit_aligned(words: Words, form: Form, alignment: Alignment) -> CiFit:
    places = itemgetter(*(-1 if index is None else index for index in alignment.indices))
    characters, codes = "".join(places(words.verse.characters + LOST)), "".join(places(words.codes + UNKNOWN))
    return _fit(words, form, alignment, characters, codes)


def _fit(words: Words, form: Form, alignment: Alignment, characters: str, codes: str) -> CiFit:
    wanted, rare = _with_variants(codes, form)
    kinds = dict(_tone_flaws(codes, wanted))
    if form.samples and (alignment.gaps or alignment.misphrased) and TONE in kinds.values():
        for place in kinds.keys() & _unsettled(form, alignment):
            kinds[place] = ADRIFT if kinds[place] == TONE else kinds[place]
    firm = wanted.translate(FIRM)
    if len(kinds) > 1 and form.samples:
        for place in _swaps(form, firm, kinds):
            kinds[place] = SWAPPED
            del kinds[place - 1]
    parts = []
    for whole in form.rhymes:
        group = whole if wanted is form.tones else rhyming(form, firm, whole)
        part, off = _rhyme(characters, firm, group, form.loose_rhymes, words.book)
        parts.append(part)
        for place in group:
            if place in off and place not in form.loose_rhymes:
                kinds[place] = OFF_RHYME
            elif place in off:
                kinds[place] = TONE if kinds.get(place) == TONE else THIN_RHYME
            elif place in form.repeats and not _repeats(characters, whole, place):
                kinds[place] = THIN_REPEAT if place in form.loose_repeats else NO_REPEAT
            elif kinds.get(place) == RARE:
                # That a rare reading rhymes is evidence enough for it.
                del kinds[place]
    flaws = [*kinds.items(), *((place, RARE_LINE) for place in rare)]
    cost = sum(DOUBT_COST if kind in DOUBTS and kind != ADRIFT else 1 for _, kind in flaws)
    cost += len(alignment.gaps) + PHRASING_COST * len(alignment.misphrased)
    return CiFit(cost, form, alignment, wanted, flaws, parts)


def _with_variants(codes: str, form: Form) -> tuple[str, list[int]]:
    """The tones with the best pattern for each line, and a place that each rare one turns."""
    wanted = form.tones
    costs: dict[int, float] = {}
    rare = {}
    for start, tones, is_rare in form.variants:
        if costs.get(start) == 0:
            continue
        end = start + len(tones)
        line, usual = codes[start:end], form.tones[start:end]
        to_beat = costs[start] = costs[start] if start in costs else tone_cost(line, usual)
        if not to_beat or (is_rare and not _shows(line, tones, usual)):
            continue
        if (cost := tone_cost(line, tones) + DOUBT_COST * is_rare) < to_beat:
            costs[start], wanted = cost, wanted[:start] + tones + wanted[start + len(tones) :]
            rare[start] = start + next(_tone_flaws(line, usual))[0] if is_rare else None
    return wanted, [place for place in rare.values() if place is not None]


def _shows(codes: str, variant: str, usual: str) -> bool:
    """A rare pattern must be plain to see: two of its turns, and not one with a two-tone character."""
    places = zip(codes.translate(FIRM), variant.translate(FIRM), usual.translate(FIRM), strict=True)
    return sum(code == tone == OPPOSITE.get(other) for code, tone, other in places) > 1


def _swaps(form: Form, firm: str, kinds: dict[int, str]) -> list[int]:
    """Where 平平仄平仄 stands for 平平平仄仄, as it may in any 律句: the place of the second tone turned."""
    return [
        end - 2
        for start, end in pairwise((0, *form.ends))
        if end - 2 in kinds and end - 3 in kinds and end - 4 not in kinds and end - 1 not in kinds
        if end - start >= 5 and firm[end - 4 : end] == "平平仄仄"
    ]


def _unsettled(form: Form, alignment: Alignment) -> set[int]:
    """The places of lines that are cut otherwise than the form's, or have a gap: their tones are a guess."""
    marks = {*alignment.misphrased, *(start for start, _ in alignment.gaps)}
    indices = alignment.indices
    found: set[int] = set()
    for start, end in pairwise((0, *form.ends)):
        held = [index for index in indices[start:end] if index is not None]
        before = indices[start - 1] if start else -1
        first = before + 1 if before is not None else held[0] if held else 0
        if held and (before in alignment.misphrased or not marks.isdisjoint(range(first, held[-1] + 1))):
            found.update(range(start, end - 1))
    return found


def rhyming(form: Form, wanted: str, group: tuple[int, ...]) -> tuple[int, ...]:
    """A variant line that ends on the other tone is one that does not rhyme."""
    usual = form.tones.translate(FIRM)
    return tuple(place for place in group if OPPOSITE.get(usual[place]) != wanted[place])


_CLASHES = (
    {(OPPOSITE[tone], tone): TONE for tone in OPPOSITE}
    | {(RARELY[tone], tone): RARE for tone in OPPOSITE}
    | {(OPPOSITE[tone], thin): THIN_TONE for thin, tone in THIN.items()}
    | {(LIKELY_OBLIQUE, LIKELY_LEVEL): THIN_TONE, (LIKELY_LEVEL, LIKELY_OBLIQUE): THIN_TONE}
)


def _tone_flaws(codes: str, wanted: str) -> Iterator[tuple[int, str]]:
    kinds = list(map(_CLASHES.get, zip(codes, wanted, strict=True)))
    return zip(compress(count(), kinds), filter(None, kinds), strict=True)


@lru_cache(maxsize=8192)
def tone_cost(codes: str, wanted: str) -> float:
    return sum(DOUBT_COST if kind in DOUBTS else 1 for _, kind in _tone_flaws(codes, wanted))


def _rhyme(
    characters: str, wanted: str, group: tuple[int, ...], loose: tuple[int, ...], book: RhymeBook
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
                votes[part] = votes.get(part, 0) + (2 if place in loose else 3)
    best = max(votes, key=votes.__getitem__, default=None)
    return best, [place for place, found in parts_at.items() if best not in found]


def _repeats(characters: str, group: tuple[int, ...], place: int) -> bool:
    pair = {characters[place], characters[group[group.index(place) - 1]]}
    return len(pair) == 1 or LOST in pair
