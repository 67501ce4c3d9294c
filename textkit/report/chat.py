"""Results that have no text for the forum, as the lines of a chat message."""

from collections.abc import Iterator

from textkit.prosody.results import Metre
from textkit.report.metre.words import loose_remarks, signed
from textkit.report.reuse.pairs import Pieces, side_by_side
from textkit.report.reuse.words import notes
from textkit.reuse.results import Reuse


def metre_lines(metre: Metre) -> Iterator[str]:
    if not metre.poems:
        yield f"未检查：{metre.reason}"
    for poem in metre.poems:
        title = f"《{poem.title}》" if poem.title else ""
        yield title + (f"{poem.form}，出律 {len(poem.faults)} 处" if poem.form else f"未检查：{poem.reason}")
        yield from (f"{line.text}　{line.tones}" for line in poem.lines)
        yield from (f"{sign} {mark.message}{mark.mend}" for sign, mark in signed(poem))
    yield from (f"△ {mark.message}" for mark in loose_remarks(metre))


def reuse_lines(reuse: Reuse) -> Iterator[str]:
    """A chat does not say whose the source is, so what is copied is only called alike."""
    yield f"雷同　{reuse.others:.1%}（{reuse.others_han}/{reuse.han} 字）"
    if reworded := sum(rewrite.han for rewrite in reuse.rewrites):
        yield f"疑为改写　{reworded / reuse.han:.1%}（{reworded}/{reuse.han} 字）"
    for pair in side_by_side(reuse):
        source = pair.origin if pair.match.classic else _marked(pair.source)
        yield from (pair.label, f"本帖：{_marked(pair.post)}", f"来源：{source}")
    yield from notes(reuse)


def _marked(pieces: Pieces) -> str:
    return "".join(f"【{text}】" if differs else text for text, differs in pieces)
