"""Whether a text is 诗词 at all, for telling a post's genre."""

from typing import Literal

from textkit.prosody.check import MOST_CHARACTERS
from textkit.prosody.cipu import induced_cipu
from textkit.prosody.collection import pieces_of
from textkit.prosody.poem import Scanner
from textkit.prosody.settings import DEFAULT_SETTINGS
from textkit.prosody.titles import Heading, read_title
from textkit.prosody.verse import Verse


def tune_in_title(title: str) -> str | None:
    """The usual name of the tune that a title names."""
    cipu = induced_cipu()
    name = read_title(title, cipu).tune
    return cipu.tunes[name][0] if name else None


def fits_tune(text: str) -> str | None:
    """The tune that one untitled poem fits in both shape and tones."""
    verse = Verse.parse(text)
    scansion = Scanner(DEFAULT_SETTINGS, induced_cipu()).scan(verse, Heading()) if verse else None
    return scansion.form if scansion and scansion.genre == "ci" else None


def verse_genre(text: str, title: str | None = None) -> Literal["shi", "ci"] | None:
    """Of a whole body. 古风 in even lines is 诗; a text that is mostly not poems is neither."""
    if len(text) > MOST_CHARACTERS:
        return None
    sizes: dict[Literal["shi", "ci"] | None, int] = {None: 0, "shi": 0, "ci": 0}
    for piece in pieces_of(text, title, Heading(), Scanner(DEFAULT_SETTINGS, induced_cipu())):
        scansion = piece.scansion
        trusted = scansion and (scansion.form or piece.verse.is_classical)
        sizes[scansion.genre if scansion and trusted else None] += len(piece.verse)
    if sizes["shi"] + sizes["ci"] <= sizes[None] / 2:
        return None
    return "ci" if sizes["ci"] > sizes["shi"] else "shi"
