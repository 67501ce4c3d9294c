"""Poems sorted into tunes and shapes, and the names that each tune goes by."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from textkit.prosody.books.rhymes import LEVEL, OPPOSITE
from textkit.prosody.books.tones import book_tones
from textkit.prosody.ci.cipu import name_key
from textkit.text.han import HAN_RUN
from tools.cipu.aliases import HOMONYMS, NOT_TUNES, SYNONYMS
from tools.cipu.samples import Sample, loose_sounds

# A shape is the lengths of the lines, and the tone of the last rhyme.
Shape = tuple[tuple[int, ...], str]
Shapes = dict[Shape, list[Sample]]
RELATED = 0.6
COMMON = 30
# What only the training file shows is shipped if this many authors share it.
ENOUGH_AUTHORS = 3


def may_ship(samples: Sequence[Sample]) -> bool:
    return any(sample.quotable for sample in samples) or authors_of(samples) >= ENOUGH_AUTHORS


def authors_of(samples: Iterable[Sample]) -> int:
    return len({sample.author for sample in samples})


def shape_of(sample: Sample) -> Shape:
    """A two-tone character does not show the tone of the rhyme."""
    places = sorted(sample.rhymed | {len(sample.tones) - 1})
    rhymes = book_tones("".join(sample.verse.characters[index] for index in places))
    return tuple(sample.verse.lengths), next((tone for tone in reversed(rhymes) if tone in OPPOSITE), LEVEL)


def are_related(one: Shape, other: Shape) -> bool:
    """Most characters stand in like lines, or in like runs that are cut differently."""
    if one[1] != other[1]:
        return False
    runs = SequenceMatcher(None, one[0], other[0], autojunk=False).get_opcodes()
    shared = sum(size for _, i, j, k, m in runs if (size := sum(one[0][i:j])) == sum(other[0][k:m]))
    return shared >= RELATED * max(sum(one[0]), sum(other[0]))


def _names(title: str) -> list[str]:
    names = (name_key(name) for name in re.split("[・·]", title))
    return [name for name in names if HAN_RUN.fullmatch(name) and (len(name) > 1 or name in SYNONYMS)]


def sort_samples(samples: Iterable[Sample]) -> tuple[dict[str, Shapes], dict[str, list[str]]]:
    """The shapes of each tune, and the tunes that each name may mean.

    A title "A・B" says that A is a name of B, but the corpus says so of every poem titled A. So a poem
    moves to B only if it is shaped like B's own.
    """
    titled: dict[str, Shapes] = defaultdict(lambda: defaultdict(list))
    targets = dict(HOMONYMS)
    for sample in samples:
        if names := [name for name in _names(sample.title) if name not in NOT_TUNES]:
            name, target = (SYNONYMS.get(name, name) for name in (names[0], names[-1]))
            titled[name][shape_of(sample)].append(sample)
            if name != target and names[0] not in SYNONYMS and sample.quotable:
                targets.setdefault(name, target)
    tunes: dict[str, Shapes] = defaultdict(lambda: defaultdict(list))
    for name, shapes in sorted(titled.items(), key=lambda item: item[0] in targets):
        target = targets.get(name, name)
        for shape, some in shapes.items():
            own = titled.get(target)
            moves = target == name or own is None or any(are_related(shape, other) for other in own)
            tunes[target if moves else name][shape] += some
    for shapes in tunes.values():
        _part_sets(shapes)
    shortened = _move_to_full_names(tunes)
    meanings = {}
    for written in {*titled, *tunes, *targets, *SYNONYMS}:
        name = SYNONYMS.get(written, written)
        meant = (name, targets.get(written), targets.get(name), *shortened.get(name, ()))
        if len(written) > 1 and (
            found := [tune for tune in dict.fromkeys(meant) if tune and tunes.get(tune)]
        ):
            meanings[written] = found
    return {tune: shapes for tune, shapes in tunes.items() if shapes}, meanings


def _part_sets(shapes: Shapes) -> None:
    """A set of poems may be printed as one. A 双调 also repeats a shape, but keeps its rhyme."""
    for shape in sorted(shapes, key=lambda shape: len(shape[0])):
        unit = next((other for other in shapes if _repeats(shape, other, shapes)), None)
        if unit is None:
            continue
        size, whole = sum(unit[0]), []
        for sample in shapes.pop(shape):
            parts = [sample.cut(start, start + size) for start in range(0, len(sample.tones), size)]
            sounds = (loose_sounds(part.verse.characters[-1]) for part in parts)
            if sample.quotable and frozenset.intersection(*sounds):
                whole.append(sample)
            else:
                shapes[unit] += parts
        if whole:
            shapes[shape] = whole


def _repeats(shape: Shape, unit: Shape, shapes: Shapes) -> bool:
    times = len(shape[0]) // len(unit[0])
    return times > 1 and shape == (unit[0] * times, unit[1]) and len(shapes[unit]) >= 5 * len(shapes[shape])


def _move_to_full_names(tunes: dict[str, Shapes]) -> dict[str, list[str]]:
    """Poets write 木兰花 for 木兰花慢 and for 减字木兰花. Gives the tunes that each name stands for so."""
    usual = {tune: max(shapes, key=lambda s: len(shapes[s])) for tune, shapes in tunes.items() if shapes}
    common = [tune for tune in usual if len(tunes[tune][usual[tune]]) >= COMMON]
    shortened: dict[str, list[str]] = defaultdict(list)
    for tune, shapes in tunes.items():
        for full in (full for full in common if tune in full and tune != full):
            for shape in list(shapes):
                near = abs(sum(shape[0]) - sum(usual[full][0])) <= 2 and are_related(shape, usual[full])
                if near and 3 * len(shapes[shape]) < len(tunes[full][usual[full]]):
                    shortened[tune] += [full] * may_ship(shapes[shape])
                    tunes[full][shape] += shapes.pop(shape)
    return shortened
