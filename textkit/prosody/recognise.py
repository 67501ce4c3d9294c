"""Whether a title or a text is of a tune, for telling a post's genre."""

from textkit.prosody.cipu import induced_cipu
from textkit.prosody.poem import Scanner
from textkit.prosody.settings import DEFAULT_SETTINGS
from textkit.prosody.titles import NO_HEADING, read_title
from textkit.prosody.verse import Verse


def tune_in_title(title: str) -> str | None:
    """The usual name of the tune that a title names."""
    cipu = induced_cipu()
    name = read_title(title, cipu).tune
    return cipu.tunes[name][0] if name else None


def fits_tune(text: str) -> str | None:
    """The tune that one untitled poem fits in both shape and tones."""
    verse = Verse.parse(text)
    scansion = Scanner(DEFAULT_SETTINGS, induced_cipu()).scan(verse, NO_HEADING) if verse else None
    return scansion.form if scansion and scansion.genre == "ci" else None
