"""A poem's preface or afterword, which counts only where the rules leave the genre free."""

import re
from itertools import groupby, pairwise

from textkit.referee.post import margins
from textkit.referee.post.lines import PostLine, size_of
from textkit.referee.post.verse import call_genre
from textkit.referee.rules.schema import LengthRule
from textkit.text.genre import Genre, GenreCall, is_classical_line, is_plain_speech, weigh_genre
from textkit.text.labels import label_of

# All lengths are in Han characters.
_SHORTEST_POEM = 20
_SHORTEST_PARAGRAPH = 30
_LONGEST_STANZA = 60
_FEWEST_LINES = 6  # of free verse
# Between two longer stretches of prose a poem is quoted, not introduced.
_LONGEST_FRAME = 200
_TITLE_OF_POEM = re.compile("[五七][绝律古]|排律|并[序引记]|调寄|[一二两三四五六七八九十][首阕]")
_QUOTED = re.compile(r"[“「『\"]")
_CITES = re.compile(r"(?:[诗词句]是?|写道|[云曰]|吟道|念道|唱道|《.+》.{0,8}):$")
_WHOLE_SHI = re.compile(r"(?<![^。!?:])(?:(?:\w{7},\w{7}[。!?]){2,}|(?:\w{5},\w{5}[。!?]){2,})")
_OWN = re.compile("(?:^|[。,!?]|有)[诗词][曰云]|[我余予].{0,12}[写作填赋]|[写作填赋得成]了?.{0,3}[首阕律绝]")


def mark_frame(body: list[PostLine], title: str | None, rule: LengthRule) -> None:
    """Sets aside the prose around a poem, if the post comes nearer its length as a poem than as prose."""
    for is_verse, wanted in ((_is_classical, ("shi", "ci")), (_is_short, ("free_verse",))):
        start, end = _longest(body, [is_verse(line) for line in body])
        before, poem, after = body[:start], body[start:end], body[end:]
        if size_of(poem) < _SHORTEST_POEM or not _is_frame(before, poem, after):
            continue
        genre = call_genre(poem, title).genre
        if genre not in wanted or (genre == "free_verse" and len(poem) < _FEWEST_LINES):
            continue
        # A set may have a few words before each of its poems.
        runs = [list(run) for side in (before, after) for verse, run in groupby(side, is_verse) if verse]
        others = [run for run in runs if size_of(run) >= _SHORTEST_POEM]
        if others and genre == "free_verse":
            continue
        poem += (line for run in others if call_genre(run, None).genre in wanted for line in run)
        if _reads_as_poem(body, poem, genre, title, rule):
            for line in (line for line in body if line not in poem):
                label = label_of(line.folded)
                line.aside, line.guessed = "note" if label == "note" else "preface", not label
        return


def split_from_poem(line: PostLine) -> list[PostLine]:
    """A line that runs a 诗 together with the prose before or after it, in two."""
    poem = _WHOLE_SHI.search(line.folded)
    if poem is None or (poem.start() == 0) == (poem.end() == len(line.text)):
        return [line]
    pieces = line.split(poem.start() or poem.end())
    prose = pieces[0 if poem.start() else 1]
    return pieces if is_plain_speech(prose.text) or not is_classical_line(prose.text) else [line]


def mark_labelled(body: list[PostLine]) -> None:
    """In free verse, the paragraph under 序 or 后记. An epigraph is part of the poem."""
    for line, following in zip(body, [*body[1:], None], strict=True):
        if label_of(line.folded) in ("preface", "afterword") and "题记" not in line.folded[:4]:
            stands_alone = margins.is_section_mark(line.folded) or line.han <= 2
            if not stands_alone and re.match(r"\W{0,3}\w{1,4}[:)】\]]", line.folded):
                line.aside = "preface"
            elif stands_alone and following and not _is_short(following):
                line.aside = following.aside = "preface"


def restore_frame(body: list[PostLine]) -> bool:
    """Puts the writer's preface and afterword back. True if they outweigh the poem."""
    frame = [line for line in body if line.aside == "preface" or _is_afterword(line)]
    for line in frame:
        line.aside, line.guessed = None, False
    return 2 * size_of(frame) > size_of([line for line in body if line.aside is None])


def _is_afterword(line: PostLine) -> bool:
    return line.aside == "note" and line.guessed and line.ended and margins.talk_weight(line.folded) < 2


def _is_classical(line: PostLine) -> bool:
    if line.folded.endswith(":") or is_plain_speech(line.text):
        return False
    if line.han >= _LONGEST_STANZA and weigh_genre(line.text) == GenreCall("prose"):
        return False
    return is_classical_line(line.text) or (not line.ended and line.han <= 13)


def _is_short(line: PostLine) -> bool:
    return line.han < _SHORTEST_PARAGRAPH or not line.ended


def _longest(body: list[PostLine], is_verse: list[bool]) -> tuple[int, int]:
    """The longest run of verse, without a short sentence of the prose that a blank line parts from it."""
    edges = [-1, *(index for index, verse in enumerate(is_verse) if not verse), len(body)]
    runs = ((after + 1, before) for after, before in pairwise(edges))
    start, end = max(runs, key=lambda run: size_of(body[run[0] : run[1]]))
    while 0 < start < end - 1 and not body[start].gap_before and body[start + 1].gap_before:
        start += 1
    return start, end


def _is_frame(before: list[PostLine], poem: list[PostLine], after: list[PostLine]) -> bool:
    if not (before or after) or _QUOTED.match(poem[0].folded):
        return False
    if before and _CITES.search(before[-1].folded) and not _OWN.search(before[-1].folded[-30:]):
        return False
    return min(size_of(before), size_of(after)) <= _LONGEST_FRAME


def _reads_as_poem(
    body: list[PostLine], poem: list[PostLine], genre: Genre | None, title: str | None, rule: LengthRule
) -> bool:
    as_poem = size_of(poem) / max(rule.limit(genre, make_up=False), 1)
    as_prose = size_of(body) / max(rule.limit("prose", make_up=False), 1)
    is_titled = bool(title and _TITLE_OF_POEM.search(title)) or (genre == "ci" and title is not None)
    return (as_prose < 1 and as_poem > as_prose) or (is_titled and as_poem >= 1)
