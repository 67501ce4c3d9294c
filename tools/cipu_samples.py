"""The corpus's 词, sorted into tunes and shapes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain

from textkit.prosody.books.rhymes import LEVEL, OBLIQUE, OPPOSITE, rhymes_of
from textkit.prosody.books.tones import EITHER, LIKELY_LEVEL, LIKELY_OBLIQUE, UNKNOWN, tones_in_context
from textkit.prosody.ci.cipu import name_key
from textkit.prosody.verse import LOST, Verse
from textkit.text.fold import fold
from textkit.text.han import HAN_CLASS, HAN_RUN
from tools.poetry_corpus import EARLY_CI, SONG_CI, poems
from tools.tune_aliases import HOMONYMS, NOT_TUNES, SYNONYMS

_INTACT = re.compile(f"(?:[{HAN_CLASS}{LOST}]{{1,10}}[，。、；？！]+)+")
_PLAIN = str.maketrans({LIKELY_LEVEL: LEVEL, LIKELY_OBLIQUE: OBLIQUE, UNKNOWN: EITHER})
RELATED = 0.6


@dataclass(frozen=True)
class Sample:
    """`tones` are 平, 仄 or EITHER; `rhymed` the indices of the rhyme characters."""

    author: str
    verse: Verse
    tones: str
    rhymed: frozenset[int]


# A shape is the lengths of the lines, and the tone of the last rhyme.
Shape = tuple[tuple[int, ...], str]
Shapes = dict[Shape, list[Sample]]


def _rhymed_by_sound(verse: Verse) -> frozenset[int]:
    sounds = {
        end - 1: {
            (tone, part)
            for tone, parts in rhymes_of(verse.characters[end - 1]).parts.items()
            for part in parts
        }
        for end in verse.ends
    }
    return frozenset(
        i for i in sounds if any(j != i and abs(i - j) < 25 and sounds[i] & sounds[j] for j in sounds)
    )


def _titled_samples() -> Iterator[tuple[str, Sample]]:
    seen = set()
    sources = chain(((poem, False) for poem in poems(EARLY_CI)), ((poem, True) for poem in poems(SONG_CI)))
    for poem, stops_mark_rhymes in sources:
        text = poem["text"]
        verse = Verse.parse(text)
        opening = fold(verse.characters[:14]), len(verse)
        if (
            _INTACT.fullmatch(text)
            and 16 <= len(verse) <= 240
            and text.count(LOST) < 4
            and opening not in seen
        ):
            seen.add(opening)
            stops = frozenset(i for i, offset in enumerate(verse.offsets) if text[offset + 1] == "。")
            tones = tones_in_context(verse.characters, verse.ends).translate(_PLAIN)
            rhymed = stops if stops_mark_rhymes else _rhymed_by_sound(verse)
            yield poem["rhythmic"], Sample(poem["author"], verse, tones, rhymed)


def shape_of(sample: Sample) -> Shape:
    rhymes = [sample.tones[index] for index in sorted(sample.rhymed | {len(sample.tones) - 1})]
    return tuple(sample.verse.lengths), next((tone for tone in reversed(rhymes) if tone in OPPOSITE), LEVEL)


def shared_places(one: tuple[int, ...], other: tuple[int, ...]) -> dict[int, int]:
    """The places of `other` that answer to places of `one`: like lines, and like runs cut differently."""
    places: dict[int, int] = {}
    for _, i, j, k, m in SequenceMatcher(None, one, other, autojunk=False).get_opcodes():
        if (size := sum(one[i:j])) == sum(other[k:m]):
            places |= {sum(one[:i]) + n: sum(other[:k]) + n for n in range(size)}
    return places if sum(one) != sum(other) else {n: n for n in range(sum(one))} if places else {}


def are_related(one: Shape, other: Shape) -> bool:
    longest = max(sum(one[0]), sum(other[0]))
    return one[1] == other[1] and len(shared_places(one[0], other[0])) >= RELATED * longest


def _names(title: str) -> list[str]:
    names = (name_key(name) for name in re.split("[・·]", title))
    return [name for name in names if HAN_RUN.fullmatch(name) and (len(name) > 1 or name in SYNONYMS)]


def sorted_samples() -> tuple[dict[str, Shapes], dict[str, list[str]]]:
    """The shapes of each tune, and the tunes that each name may mean.

    A title "A・B" says that A is a name of B, but the corpus says so of every poem titled A. So a poem
    moves to B only if it is shaped like B's own.
    """
    titled: dict[str, Shapes] = defaultdict(lambda: defaultdict(list))
    targets = dict(HOMONYMS)
    spellings = dict(SYNONYMS)
    for title, sample in _titled_samples():
        if names := [name for name in _names(title) if name not in NOT_TUNES]:
            name, target = (SYNONYMS.get(name, name) for name in (names[0], names[-1]))
            titled[name][shape_of(sample)].append(sample)
            if name != target and names[0] not in SYNONYMS:
                targets.setdefault(name, target)
    tunes: dict[str, Shapes] = defaultdict(lambda: defaultdict(list))
    for name, shapes in sorted(titled.items(), key=lambda item: item[0] in targets):
        target = targets.get(name, name)
        for shape, samples in shapes.items():
            own = titled.get(target)
            moves = target == name or own is None or any(are_related(shape, other) for other in own)
            tunes[target if moves else name][shape] += samples
    meanings = {}
    for written in {*titled, *tunes, *targets, *spellings}:
        name = spellings.get(written, written)
        meant = (name, targets.get(written), targets.get(name))
        if len(written) > 1 and (found := [tune for tune in dict.fromkeys(meant) if tune and tune in tunes]):
            meanings[written] = found
    return tunes, meanings
