"""Which of the classical lines in a post count against it, and which may be chance."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace

from textkit.reuse.classics.fingerprints import KEY_LENGTH, Work, work_count
from textkit.reuse.classics.lines import FoundLine, LineRun, SketchedText, find_runs, positions
from textkit.reuse.results import Echo, Match, Reuse, renumbered
from textkit.text.genre import detect_genre
from textkit.text.han import han_only

# Characters in common, in two lines or more, that no poet hits on by chance.
PROOF = 8
# A line with fewer characters in common, less those changed, may fit by chance. It can end only a long run.
FEWEST_TELLING, LONG_RUN = 3, 14
LONG_LINE = 7
# One line of a poem may be chance or a customary loan. So many, making up so much of it, are 集句.
CENTO_LINES, CENTO_SHARE = 2, 0.2
ALL_CLASSICAL = 0.95  # of a passage that another source has too
_OPENING_MARKS, _CLOSING_MARKS = tuple("“‘「『\"'"), tuple("”’」』\"'")


def with_classics(reuse: Reuse, body: str, excluded: Container[str] = ()) -> Reuse:
    """The result of searching `body` in other texts, with what the classics add to it."""
    text = SketchedText(body)
    counted, uncounted = _sifted(text, [r for r in find_runs(text) if name_of(r.work) not in excluded])
    work_at = {text.offsets[p]: run.work for run in counted for p in positions(run.lines)}
    copied = {offset for match in reuse.matches for offset in range(match.start, match.end)}

    def is_new(found: FoundLine) -> bool:
        return copied.isdisjoint(range(*text.span(found.start, found.end)))

    found = [
        *(_credited(match, work_at) for match in reuse.matches),
        *(match for run in counted for match in _matches(text, run.work, filter(is_new, run.lines))),
    ]
    matches, rewrites = renumbered(found, reuse.rewrites)
    echoes = (
        _echo(text, run) for run in uncounted if _is_clause(text, run.lines[0]) and is_new(run.lines[0])
    )
    classical = [han_only(match.text) for match in matches if match.classic]
    return replace(
        reuse,
        matches=matches,
        rewrites=rewrites,
        search_hints=tuple(h for h in reuse.search_hints if not any(han_only(h) in c for c in classical)),
        classics=work_count(),
        echoes=tuple(dict.fromkeys(echoes)),
    )


def _sifted(text: SketchedText, found: list[LineRun]) -> tuple[list[LineRun], list[LineRun]]:
    """What counts, and the single lines that do not."""
    runs = _apart(found)
    proven = [run for run in runs if _is_proven(run)]
    singles = [single for run in runs if not _is_proven(run) and (single := _single_line(text, run))]
    if not singles or _is_cento(text, proven, singles):
        return proven + singles, []
    is_prose = detect_genre(text.text) == "prose"
    quoted = {run for run in singles if _is_quoted(text, run, is_prose=is_prose)}
    return proven + [run for run in singles if run in quoted], [run for run in singles if run not in quoted]


def _credited(match: Match, work_at: dict[int, Work]) -> Match:
    """A classic is its poet's, whoever has posted it since. The copy still serves to show the text."""
    works = Counter(work_at[offset] for offset in range(match.start, match.end) if offset in work_at)
    if works.total() < ALL_CLASSICAL * match.han:
        return match
    ((work, _),) = works.most_common(1)
    return replace(
        match, author=work.author, title=work.title, date=None, own=False, unsure=False, classic=True
    )


def name_of(work: Work) -> str:
    return f"{work.author}《{work.title}》"


def _weight(run: LineRun) -> float:
    return sum(found.same / (1 + found.line.worn) for found in run.lines)


def _apart(runs: list[LineRun]) -> list[LineRun]:
    """Where several works have a line, it goes to the one that has most around it, then the best known."""
    taken: set[int] = set()
    kept = []
    for run in sorted(runs, key=lambda run: (-sum(found.same for found in run.lines), run.work.number)):
        lines = [found for found in run.lines if taken.isdisjoint(range(found.start, found.end))]
        telling = [found for found in lines if found.same - found.changed >= FEWEST_TELLING]
        if telling and _weight(run) < LONG_RUN:
            lines = lines[lines.index(telling[0]) : lines.index(telling[-1]) + 1]
        if lines:
            kept.append(LineRun(run.work, tuple(lines)))
            taken.update(positions(lines))
    return kept


def _is_proven(run: LineRun) -> bool:
    return len(run.lines) > 1 and _weight(run) >= PROOF


def _single_line(text: SketchedText, run: LineRun) -> LineRun | None:
    """The run's best line, if it is a line of the work and not merely like one."""
    found = max(run.lines, key=lambda found: found.same)
    if found.line.worn or found.same < KEY_LENGTH:
        return None
    if found.changed > (len(found.line.sketch) >= LONG_LINE and _is_clause(text, found)):
        return None
    if found.same < LONG_LINE and not _is_clause(text, found):
        return None
    return LineRun(run.work, (found,))


def _is_clause(text: SketchedText, found: FoundLine) -> bool:
    return found.start in text.breaks and found.end in text.breaks


def _in_marks(text: SketchedText, found: FoundLine) -> bool:
    start, end = text.span(found.start, found.end)
    after = text.text[end : end + 3].lstrip("，。！？…,.!?")
    return text.text.endswith(_OPENING_MARKS, 0, start) and after.startswith(_CLOSING_MARKS)


def _is_cento(text: SketchedText, proven: list[LineRun], singles: list[LineRun]) -> bool:
    lines = [found for run in (*proven, *singles) for found in run.lines]
    different = {found.line.sketch: found.end - found.start for found in lines}
    return len(different) >= CENTO_LINES and sum(different.values()) >= CENTO_SHARE * len(text)


def _is_quoted(text: SketchedText, run: LineRun, *, is_prose: bool) -> bool:
    """A short line from a little-known poem is more often chance than quotation, unless it is marked."""
    (found,) = run.lines
    return _in_marks(text, found) or (
        is_prose and (run.work.famous or found.same + found.changed >= LONG_LINE)
    )


def _matches(text: SketchedText, work: Work, found_lines: Iterable[FoundLine]) -> Iterator[Match]:
    """One for each stretch of lines with nothing of the writer's own between them."""
    stretches: list[list[FoundLine]] = []
    for found in found_lines:
        if stretches and stretches[-1][-1].end == found.start:
            stretches[-1].append(found)
        else:
            stretches.append([found])
    for lines in stretches:
        first, last = lines[0], lines[-1]
        start, end = text.span(first.start, last.end)
        same, changed = sum(found.same for found in lines), sum(found.changed for found in lines)
        yield Match(
            number=0,
            start=start,
            end=end,
            source_id=name_of(work),
            source_start=first.line.start,
            source_end=last.line.start + len(last.line.sketch),
            han=last.end - first.start,
            own=False,
            verbatim=not changed,
            similarity=round(same / (same + changed), 3),
            text=text.text[start:end],
            source_text="",
            author=work.author,
            title=work.title,
            classic=True,
        )


def _echo(text: SketchedText, run: LineRun) -> Echo:
    start, end = text.span(run.lines[0].start, run.lines[0].end)
    return Echo(text.text[start:end], run.work.author, run.work.title)
