"""曲 and 对联, which the rules do not bind to a metre. They are named, and left to the referee."""

from functools import cache

from textkit.prosody.books.rhymes import LEVEL, OBLIQUE
from textkit.prosody.books.tones import book_tones
from textkit.prosody.verse import Verse
from textkit.resources import CORPORA


@cache
def qu_shapes() -> dict[str, list[str]]:
    """The tunes of 曲 by `name_key`, each with the lengths of the lines of its usual shapes."""
    rows = (row.split("\t") for row in (CORPORA / "qu.tsv").read_text(encoding="utf-8").splitlines()[1:])
    return {name: shapes for name, *shapes in rows}


def qu_of_shape(verse: Verse) -> str | None:
    if (
        len(verse.ends) < 5
        or verse.usual_length in (5, 7)
        or len(set(verse.lengths)) == 1
        or not verse.is_classical
    ):
        return None
    shape = " ".join(map(str, verse.lengths))
    return next((name for name, shapes in qu_shapes().items() if shape in shapes), None)


def is_couplet(verse: Verse) -> bool:
    """Two halves cut alike, that end on 仄 and then 平, and whose phrases mostly end on opposite tones."""
    lengths, half = verse.lengths, len(verse.ends) // 2
    if not half or lengths[:half] != lengths[half:] or (half > 1 and set(lengths) in ({5}, {7})):
        return False
    tones = book_tones("".join(verse.characters[end - 1] for end in verse.ends))
    pairs = list(zip(tones[:half], tones[half:], strict=True))
    alike = sum(upper == lower and upper in (LEVEL, OBLIQUE) for upper, lower in pairs)
    return verse.is_classical and pairs[-1][0] != LEVEL and pairs[-1][1] != OBLIQUE and 4 * alike <= half
