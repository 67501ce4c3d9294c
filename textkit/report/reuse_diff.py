"""Each passage beside its source, cut into pieces that are the same or differ."""

from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from textkit.reuse.index.syllables import HanText
from textkit.reuse.results import Match, Reuse
from textkit.text.spans import Span, segments

Pieces = tuple[tuple[str, bool], ...]


@dataclass(frozen=True)
class Pair:
    """`post` and `source` are (text, whether it differs). `label` and `origin` head the two sides."""

    match: Match
    post: Pieces
    source: Pieces
    label: str
    origin: str


def side_by_side(reuse: Reuse) -> list[Pair]:
    return [Pair(match, *_differences(match), _label(match), origin_of(match)) for match in reuse.matches]


def _differences(match: Match) -> tuple[Pieces, Pieces]:
    """Only Han characters are compared, so script and punctuation are not marked."""
    post, source = HanText(match.text), HanText(match.source_text)
    edits = [edit for edit in Levenshtein.opcodes(post.characters, source.characters) if edit.tag != "equal"]
    return (
        _pieces(post, [(edit.src_start, edit.src_end) for edit in edits]),
        _pieces(source, [(edit.dest_start, edit.dest_end) for edit in edits]),
    )


def _pieces(side: HanText, changed: list[tuple[int, int]]) -> Pieces:
    return tuple(segments(side.text, (Span(*side.span(start, end)) for start, end in changed if start < end)))


def _label(match: Match) -> str:
    likeness = "逐字相同" if match.verbatim else f"有改动，{min(99, round(100 * match.similarity))}% 相同"
    kind = "已剔除，不计" if match.struck else "本人旧帖" if match.own else "他人文字"
    return f"第 {match.number} 段　{match.han} 字　{kind}　{likeness}"


def origin_of(match: Match) -> str:
    work = f"{match.author or '作者不详'}《{match.title}》" if match.title else match.author or "作者不详"
    identifier = None if match.source_id == match.title else f"[{match.source_id}]"
    return "　".join(filter(None, [work, match.date, identifier]))
