"""Each passage beside its source, cut into pieces that are marked or not."""

from dataclasses import dataclass

from textkit.reuse.results import ClausePair, Match, Passage, Reuse, Rewrite, is_serial, source_name
from textkit.reuse.spelling import unified
from textkit.text.han import han_offsets, han_only, is_han
from textkit.text.spans import Span, segments

Pieces = tuple[tuple[str, bool], ...]
_NO_TEXT = "（内置的古诗文只存指纹，不存原文；请按作者和篇名查对。）"


@dataclass(frozen=True)
class Pair:
    """`post` and `source` are (text, whether it differs). `label` and `origin` head the two sides.

    A rewrite differs all through, so it has `clauses` as well: row by row, with what is the same marked.
    """

    match: Passage
    post: Pieces
    source: Pieces
    label: str
    origin: str
    clauses: tuple[tuple[Pieces, Pieces], ...] = ()


def side_by_side(reuse: Reuse) -> list[Pair]:
    return [_pair(passage) for passage in reuse.passages]


def _pair(passage: Passage) -> Pair:
    plain = ((passage.text, False),), ((passage.source_text or _NO_TEXT, False),)
    if isinstance(passage, Rewrite):
        return Pair(passage, *plain, _label(passage), _origin(passage), tuple(map(_in_common, passage.pairs)))
    sides = _differences(passage) if passage.source_text else plain
    return Pair(passage, *sides, _label(passage), _origin(passage))


def _differences(match: Match) -> tuple[Pieces, Pieces]:
    """Only Han characters are compared, so script and punctuation are not marked."""
    from rapidfuzz.distance import Levenshtein

    post, source = (unified(han_only(text)) for text in (match.text, match.source_text))
    edits = [edit for edit in Levenshtein.opcodes(post, source) if edit.tag != "equal"]
    return (
        _pieces(match.text, [(edit.src_start, edit.src_end) for edit in edits]),
        _pieces(match.source_text, [(edit.dest_start, edit.dest_end) for edit in edits]),
    )


def _pieces(text: str, changed: list[tuple[int, int]]) -> Pieces:
    at = han_offsets(text)
    return tuple(segments(text, (Span(at[start], at[end - 1] + 1) for start, end in changed if start < end)))


def _in_common(pair: ClausePair) -> tuple[Pieces, Pieces]:
    common = {character for character in unified(pair.text) if character in unified(pair.source_text)}

    def marked(text: str) -> Pieces:
        places = (n for n, character in enumerate(unified(text)) if character in common and is_han(character))
        return tuple(segments(text, (Span(n, n + 1) for n in places)))

    return marked(pair.text.strip()), marked(pair.source_text.strip())


def _label(passage: Passage) -> str:
    if isinstance(passage, Rewrite):
        likeness = "逐句对应，疑为改写"
    elif not passage.source_text:
        likeness = "与原作相同" if passage.verbatim else "与原作有几个字不同"
    else:
        likeness = (
            "逐字相同" if passage.verbatim else f"有改动，{min(99, round(100 * passage.similarity))}% 相同"
        )
    kinds = {"已剔除，不计": passage.struck, "本人旧帖": passage.own, "古诗文": passage.classic}
    kind = next(
        (kind for kind, holds in kinds.items() if holds), "作者待查" if passage.unsure else "他人文字"
    )
    return f"第 {passage.number} 段　{passage.han} 字　{kind}　{likeness}"


def _origin(passage: Passage) -> str:
    name = source_name(passage)
    if passage.classic:
        return name
    # The id is how a text is found in the library, or in a table.
    is_telling = passage.title not in (None, passage.source_id) and not is_serial(passage.source_id)
    identifier = f"[{passage.source_id}]" if is_telling else None
    return "　".join(filter(None, [f"{passage.author or '作者不详'}{name}", passage.date, identifier]))
