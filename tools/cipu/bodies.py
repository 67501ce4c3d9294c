"""A tune's poems sorted into bodies: those that share their lines and their scheme of rhymes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from operator import le

import numpy as np
from numpy.typing import NDArray

from textkit.prosody.books.rhymes import LEVEL, OBLIQUE
from tools.cipu.poets import is_model
from tools.cipu.rhymes import Ending, Endings, no_repeats, other_scheme, repeats, rhyme_groups
from tools.cipu.samples import Sample
from tools.cipu.tunes import COMMON, Shape, Shapes, authors_of, may_ship

# 全宋词 drops rare characters, so two poems of a common tune may lack the same one by chance.
DAMAGE_RATE = 0.02
PAUSE_SHARE = 0.1
SIGNS = {LEVEL: 1, OBLIQUE: -1}


@dataclass(frozen=True, eq=False)
class Body:
    """The poems behind one form. `ends` count characters."""

    samples: list[Sample]
    ends: tuple[int, ...]

    def __len__(self) -> int:
        return self.ends[-1]

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        return list(pairwise((0, *self.ends)))

    @cached_property
    def pauses(self) -> tuple[int, ...]:
        stops = Counter(stop for s in self.samples for stop in (*s.verse.ends, *s.verse.pauses))
        usual = {stop for stop, times in stops.items() if times >= PAUSE_SHARE * len(self.samples)}
        return tuple(sorted(usual - {*self.ends}))

    @cached_property
    def signs(self) -> NDArray[np.int8]:
        """A row a poem: 1 for 平, -1 for 仄, 0 for a character that may be either."""
        return np.array([[SIGNS.get(tone, 0) for tone in s.tones] for s in self.samples], dtype=np.int8)

    @cached_property
    def weights(self) -> NDArray[np.float64]:
        """A poet's habits repeat, so nine poems of one hand weigh as three."""
        poems = Counter(sample.author for sample in self.samples)
        return np.array([poems[sample.author] ** -0.5 for sample in self.samples])

    @cached_property
    def leaning(self) -> list[float]:
        """For each place, from 1 if all have 平 to -1 if all have 仄."""
        shown = np.maximum(self.weights @ np.abs(self.signs), 1e-9)
        return [float(value) for value in self.weights @ self.signs / shown]

    @cached_property
    def usual(self) -> str:
        return "".join(LEVEL if value >= 0 else OBLIQUE for value in self.leaning)

    @cached_property
    def endings(self) -> list[Endings]:
        return [
            {place: ending for span in self.spans for place, ending in line_endings(sample, *span).items()}
            for sample in self.samples
        ]


def line_endings(sample: Sample, start: int, end: int, shift: int = 0) -> Endings:
    """Of one line, with its places moved by `shift`. In 错错错 all three characters rhyme."""
    line = sample.verse.characters[start:end]
    echo = len(set(line)) == 1
    rhymed, echoed = end - 1 in sample.rhymed, end - 1 in sample.echoed
    return {
        place + shift: Ending(line[place - start], sample.tones[place], rhymed and counts, echoed and counts)
        for place in range(start if len(line) == 3 else end - 1, end)
        for counts in [echo or place == end - 1]
    }


def bodies_of(shapes: Shapes, common: Collection[Shape]) -> list[Body]:
    """The largest first. `common` are the usual shapes of all tunes."""
    merged = _merged(shapes)
    sound = (shape for shape in merged if _is_sound(shape, merged, common))
    whole = (Body(merged[shape], tuple(accumulate(shape[0]))) for shape in sound)
    return sorted((part for body in whole for part in _by_scheme(body)), key=lambda body: -len(body.samples))


def _merged(shapes: Shapes) -> Shapes:
    """Editors print a pause as 、, as ， or not at all, which makes no new shape."""
    merged: Shapes = {}
    stops: dict[Shape, set[int]] = {}
    for shape in sorted(shapes, key=lambda shape: (-len(shapes[shape]), shape)):
        body = Body(shapes[shape], tuple(accumulate(shape[0])))
        own = {*body.ends, *body.pauses}
        for host in merged:
            ends = set(accumulate(host[0]))
            if (host[1], max(ends)) == (shape[1], len(body)) and ends <= own and {*body.ends} <= stops[host]:
                merged[host] += body.samples
                break
        else:
            merged[shape], stops[shape] = list(body.samples), own
    return merged


def _is_sound(shape: Shape, shapes: Shapes, common: Collection[Shape]) -> bool:
    """Not a damaged text, a fragment, or a poem under a wrong title.

    Texts lose characters and seldom gain them, so one poem with a 衬字 is a form.
    """
    samples = shapes[shape]
    sources = {sample.source for sample in samples}
    larger = [other for other in shapes if len(shapes[other]) > len(samples)]
    rare = [other for other in larger if len(samples) <= max(1, DAMAGE_RATE * len(shapes[other]))]
    lines = len(shape[0])
    if any(lines < len(other[0]) and shape[0] in (other[0][:lines], other[0][-lines:]) for other in rare):
        return False
    if not larger or "early" in sources or (len(sources) > 1 and authors_of(samples) > 1):
        return True
    lone = len(samples) == 1
    if lone and (sources == {"nalan"} or (shape in common and len(shapes[larger[0]]) >= COMMON)):
        return False
    return not any(_is_worn(shape[0], other[0]) for other in rare if other[1] == shape[1])


def _is_worn(lengths: tuple[int, ...], whole: tuple[int, ...]) -> bool:
    """Whether the lines are those of `whole`, with characters or lines lost and nothing cut anew."""
    if len(lengths) == len(whole):
        return all(map(le, lengths, whole))
    rest = iter(whole)
    return 3 * len(lengths) > 2 * len(whole) and all(length in rest for length in lengths)


def _by_scheme(body: Body) -> Iterator[Body]:
    """Poems that change a rhyme that the rest keep, turn its tone or drop its repeats are a body apart."""
    groups = rhyme_groups(body.endings, [], body.usual)
    repeated = repeats(body.endings, groups)
    apart: defaultdict[frozenset[int], list[Sample]] = defaultdict(list)
    for sample, endings in zip(body.samples, body.endings, strict=True):
        apart[other_scheme(endings, groups, body.usual) | no_repeats(endings, repeated)].append(sample)
    rest = apart.pop(frozenset(), [])
    for places, samples in sorted(apart.items(), key=lambda item: sorted(item[0])):
        part = Body(samples, body.ends)
        alike = all(not 0 < abs(part.leaning[place]) < 0.5 for group in groups for place in group)
        if alike and may_ship(samples) and (places == repeated.keys() or _is_meant(places, samples, groups)):
            yield part
        else:
            rest += samples
    if rest:
        yield Body(rest, body.ends)


def _is_meant(places: frozenset[int], samples: Sequence[Sample], groups: list[list[int]]) -> bool:
    """Stray rhymes that happen to agree are a poet's dialect. A run of them to the end is a design."""
    to_the_end = any(sorted(places) == group[-len(places) :] for group in groups)
    if samples[0].source == "early" or (to_the_end and (len(places) >= 3 or is_model(samples[0]))):
        return True
    return authors_of(samples) >= max(2, 5 - len(places))
