"""Finding the runs of a text that follow a classical work line by line."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from operator import eq
from os.path import commonprefix

from textkit.reuse.classics.fingerprints import (
    KEY_LENGTH,
    SketchedLine,
    Work,
    blanked_keys,
    sketch_of,
    works_with,
)
from textkit.reuse.spelling import by_sound, unified
from textkit.text.han import HAN_RUN, INVISIBLE, han_offsets, han_only

# A run goes on past so many lines in a row that are the writer's own.
MOST_LINES_REPLACED = 2
SHORTEST_STRETCHED = 4  # of the lines that are still known with a character more or less


class SketchedText:
    """A text's Han characters. Positions count those; `breaks` are where clauses start, and the very end."""

    def __init__(self, text: str) -> None:
        characters = unified(han_only(text))
        self.text = text
        self.offsets = han_offsets(text)
        self.sounds = by_sound(characters)
        self.sketch = sketch_of(characters)
        edges = list(accumulate(map(len, HAN_RUN.findall(INVISIBLE.sub("", text))), initial=0))
        self.clause_ends = dict(pairwise(edges))
        self.breaks = frozenset(edges)

    def __len__(self) -> int:
        return len(self.sketch)

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.offsets[start], self.offsets[end - 1] + 1


@dataclass(frozen=True)
class FoundLine:
    """The text from `start` to `end` is this line, of whose characters it has `same`."""

    start: int
    end: int
    line: SketchedLine
    same: int

    @property
    def changed(self) -> int:
        return max(self.end - self.start, len(self.line.sketch)) - self.same


@dataclass(frozen=True)
class LineRun:
    """Lines of one work, in its order."""

    work: Work
    lines: tuple[FoundLine, ...]


def find_runs(text: SketchedText) -> list[LineRun]:
    """Each key may cost a browser a download, so none is tried in a line that a run has to the letter.

    A better run has some other line as well, and is walked from there.
    """
    runs = []
    reached, settled = defaultdict[int, set[int]](set), set[int]()
    for position, key in _keys(text):
        for work in () if position in settled else works_with(key):
            if position not in reached[work.number] and (run := _best_run(text, position, work)):
                runs.append(run)
                reached[work.number].update(positions(run.lines))
                if len(exact := [found for found in run.lines if not found.changed]) > 1:
                    settled.update(positions(exact))
    return runs


def positions(lines: Iterable[FoundLine]) -> Iterator[int]:
    return (position for found in lines for position in range(found.start, found.end))


def _keys(text: SketchedText) -> Iterator[tuple[int, str]]:
    """Plain keys are tried everywhere, so that punctuation does not matter."""
    for start in range(len(text) - KEY_LENGTH + 1):
        yield start, text.sounds[start : start + KEY_LENGTH]
        if end := text.clause_ends.get(start):
            yield from ((start, key) for key in blanked_keys(text.sounds[start:end]))


def _best_run(text: SketchedText, position: int, work: Work) -> LineRun | None:
    """A key names no line, so each that fits is tried: a work may repeat one."""
    fits = [
        (found, number)
        for number, line in enumerate(work.lines)
        if len(line.sketch) > 1 and (found := _fit(text, line, position, 1))
    ]
    fits.sort(key=lambda fit: fit[0].changed - fit[0].same)
    runs = [
        (
            *reversed(_walk(text, work.lines[:number][::-1], found.start, -1)),
            found,
            *_walk(text, work.lines[number + 1 :], found.end, 1),
        )
        for found, number in fits[:4]
    ]
    return LineRun(work, max(runs, key=lambda run: sum(found.same for found in run))) if runs else None


def _walk(text: SketchedText, lines: tuple[SketchedLine, ...], edge: int, step: int) -> list[FoundLine]:
    """Forwards or backwards from an edge, for as long as the lines keep coming."""
    walked, replaced = [], 0
    for line in lines:
        found = _fit(text, line, edge, step)
        # After a gap, a short line may fit by chance.
        if found and (not replaced or found.same >= SHORTEST_STRETCHED):
            walked.append(found)
            edge, replaced = found.end if step > 0 else found.start, 0
        elif (replaced := replaced + 1) > MOST_LINES_REPLACED:
            break
        else:
            edge += step * len(line.sketch)
    return walked


def _fit(text: SketchedText, line: SketchedLine, edge: int, step: int) -> FoundLine | None:
    """The line as it stands at an edge: with some characters changed, or with one more or one less."""
    length, fits = len(line.sketch), []
    for written in (length, length + 1, length - 1) if length >= SHORTEST_STRETCHED else (length,):
        start, end = sorted((edge, edge + step * written))
        if start < 0 or end > len(text):
            continue
        ours = text.sketch[start:end]
        if written == length:
            same = sum(map(eq, ours, line.sketch))
            if same == length:
                return FoundLine(start, end, line, same)
            if 2 * same > length:
                fits.append(FoundLine(start, end, line, same))
        elif _one_apart(ours, line.sketch):
            fits.append(FoundLine(start, end, line, min(written, length)))
    return max(fits, key=lambda f: (f.start in text.breaks and f.end in text.breaks, f.same), default=None)


def _one_apart(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    alike = len(commonprefix([shorter, longer]))  # noqa: RUF071 (these are not paths)
    return shorter[alike:] == longer[alike + 1 :]
