"""A thread as the page sends it: its pages as they were pasted or saved, and the referee's corrections."""

from contextlib import suppress
from typing import Annotated

from pydantic import Discriminator, Field, Tag

from textkit.errors import TextkitError
from textkit.ingest.corrections import Correction, corrected
from textkit.ingest.document import Document
from textkit.ingest.floors import require_thread
from textkit.ingest.reader import read_text
from textkit.referee.votes.pages import join_pages
from textkit.text.times import parse_moment
from textkit.web.uploads import Body, File, Name, shape_of

_MOST_PAGES = _MOST_CORRECTIONS = 1000


class Paste(Body):
    """Both forms that a browser puts on the clipboard."""

    text: str
    html: str = ""

    def readable(self) -> Document:
        """A forum's HTML keeps quotes, signatures and full times apart. A chat program's keeps nothing."""
        with suppress(TextkitError):
            if (page := read_text(self.html)).floors and page.layout != "qq":
                return page
        return require_thread(self.text)


def _kind_of_page(value: object) -> str:
    is_paste = isinstance(value, Paste) or (isinstance(value, dict) and "text" in value)
    return "[paste]" if is_paste else shape_of(value)


Page = Annotated[
    Annotated[str, Tag("[string]")] | Annotated[File, Tag("[object]")] | Annotated[Paste, Tag("[paste]")],
    Discriminator(_kind_of_page),
]


class FloorCorrection(Body):
    """`key` is from the list of floors as read. Without one, this adds a floor that was missed."""

    key: Name | None = None
    number: Annotated[int, Field(ge=0, le=10**6)] | None = None
    alias: Name | None = None
    time: Name | None = None
    text: str | None = None
    edited: bool | None = None
    removed: bool = False

    def correction(self) -> Correction:
        time = parse_moment(self.time, where="改正的时间") if self.time else None
        return Correction(self.key, self.number, self.alias, time, self.text, self.edited, self.removed)


class Pages(Body):
    """A thread in any number of pages. `checked` says that a person found no floor missing."""

    pages: list[Page] = Field([], max_length=_MOST_PAGES)
    corrections: list[FloorCorrection] = Field([], max_length=_MOST_CORRECTIONS)
    checked: bool = False

    def as_read(self) -> Document:
        return join_pages([page if isinstance(page, str) else page.readable() for page in self.pages])

    def readable(self) -> Document:
        corrections = [each.correction() for each in self.corrections]
        return corrected(self.as_read(), corrections, checked=self.checked)


def _kind_of_thread(value: object) -> str:
    has_pages = isinstance(value, Pages) or (isinstance(value, dict) and "pages" in value)
    return "[pages]" if has_pages else "[file]"


FileOrPages = Annotated[
    Annotated[File, Tag("[file]")] | Annotated[Pages, Tag("[pages]")], Discriminator(_kind_of_thread)
]
