"""Growing a seed into a passage: runs that sound alike in post and source, joined across small edits."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import log2
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein, Prefix

from textkit.reuse.index.syllables import HanText
from textkit.reuse.matching.character_model import CharacterBits

WIDEST_EDIT = 10
# Costs in bits, against what the matching characters prove.
OPENING_COST, EDIT_COST, SHIFT_COST = 2.0, 2.0, 2.0
STRAY_MATCH_BITS = 3.0
GIVE_UP_BITS = 25.0
_STRIDE = 64


class Run(NamedTuple):
    start: int
    source_start: int
    length: int

    @property
    def end(self) -> int:
        return self.start + self.length

    @property
    def source_end(self) -> int:
        return self.source_start + self.length


@dataclass(frozen=True)
class Passage:
    """Positions count Han characters. The edges may lie outside the runs, where an edit was at the edge."""

    start: int
    end: int
    source_start: int
    source_end: int
    runs: tuple[Run, ...]

    @classmethod
    def of(cls, runs: list[Run]) -> "Passage":
        return cls(runs[0].start, runs[-1].end, runs[0].source_start, runs[-1].source_end, tuple(runs))

    def __len__(self) -> int:
        return self.end - self.start

    def clipped(self, start: int, end: int) -> "Passage | None":
        """The part between two positions of the post, unless no run is left in it."""
        runs = [
            Run(first, run.source_start + first - run.start, last - first)
            for run in self.runs
            if (first := max(start, run.start)) < (last := min(end, run.end))
        ]
        if not runs:
            return None
        left = self if start <= self.start else runs[0]
        right = self if end >= self.end else runs[-1]
        return Passage(left.start, right.end, left.source_start, right.source_end, tuple(runs))


class _Direction:
    """Post and source read forwards, or both backwards, so that one walk serves for both edges."""

    def __init__(self, post: HanText, source: HanText, *, backwards: bool) -> None:
        self._backwards = backwards
        self._post = post.backwards if backwards else post.sounds
        self._source = source.backwards if backwards else source.sounds

    def turned(self, run: Run) -> Run:
        if not self._backwards:
            return run
        return Run(len(self._post) - run.end, len(self._source) - run.source_end, run.length)

    def run_at(self, start: int, source_start: int) -> Run:
        length, step = 0, _STRIDE
        while step == _STRIDE:
            here, there = start + length, source_start + length
            step = Prefix.similarity(self._post[here : here + _STRIDE], self._source[there : there + _STRIDE])
            length += step
        return Run(start, source_start, length)

    def runs_after(self, run: Run) -> Iterator[Run]:
        """Those of two syllables or more that start within an edit's width."""
        run = self.turned(run)
        ahead = self._post[run.end : run.end + WIDEST_EDIT + 2]
        source_ahead = self._source[run.source_end : run.source_end + WIDEST_EDIT + 2]
        for here in range(len(ahead) - 1):
            there = source_ahead.find(ahead[here : here + 2])
            if there >= 0 and not (here and there and ahead[here - 1] == source_ahead[there - 1]):
                yield self.turned(self.run_at(run.end + here, run.source_end + there))


class Pairing:
    """A post beside one source."""

    def __init__(self, post: HanText, rarity: CharacterBits, source: HanText) -> None:
        self.post, self.rarity, self.source = post, rarity, source
        self._forwards = _Direction(post, source, backwards=False)
        self._backwards = _Direction(post, source, backwards=True)

    def both(self, stretch: Run | Passage) -> tuple[str, str]:
        return (
            self.post.characters[stretch.start : stretch.end],
            self.source.characters[stretch.source_start : stretch.source_end],
        )

    def run_bits(self, run: Run) -> float:
        written, original = self.both(run)
        if written == original:
            return self.rarity.between(run.start, run.end)
        same, homophone = self.rarity.same, self.rarity.homophone
        pairs = enumerate(zip(written, original, strict=True), run.start)
        return sum(
            same[position] if ours == theirs else homophone[position] for position, (ours, theirs) in pairs
        )

    def gap_cost(self, before: Run, after: Run) -> float:
        written = self.post.sounds[before.end : after.start]
        original = self.source.sounds[before.source_end : after.source_start]
        edits = Levenshtein.distance(written, original)
        strays = max(len(written), len(original)) - edits
        shift = log2(1 + abs(len(written) - len(original)))
        return OPENING_COST + EDIT_COST * edits + SHIFT_COST * shift - STRAY_MATCH_BITS * strays

    def bits(self, passage: Passage) -> float:
        costs = sum(self.gap_cost(*pair) for pair in pairwise(passage.runs))
        return sum(map(self.run_bits, passage.runs)) - costs

    def grow(self, position: int, source_position: int) -> Passage | None:
        """The passage through a pair of positions, if they do sound alike."""
        ahead = self._forwards.run_at(position, source_position)
        if not ahead.length:
            return None
        behind = self._backwards.run_at(len(self.post) - position, len(self.source) - source_position).length
        seed = Run(position - behind, source_position - behind, behind + ahead.length)
        return Passage.of(
            [*reversed(self._walk(self._backwards, seed)), seed, *self._walk(self._forwards, seed)]
        )

    def _walk(self, direction: _Direction, last: Run) -> list[Run]:
        """Take the most promising run again and again, and go back to where the evidence peaked."""
        runs: list[Run] = []
        total, peak, kept = 0.0, 0.0, 0
        while total > peak - GIVE_UP_BITS:
            steps = [
                (self.run_bits(run), self.gap_cost(*sorted((last, run))), run)
                for run in direction.runs_after(last)
            ]
            if not steps:
                break
            # A long run further on must not make the walk skip a short one on the way to it.
            bits, cost, last = max(steps, key=lambda step: min(step[0], GIVE_UP_BITS) - 2 * step[1])
            runs.append(last)
            total += bits - cost
            if total > peak:
                peak, kept = total, len(runs)
        return runs[:kept]
