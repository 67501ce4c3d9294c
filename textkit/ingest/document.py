"""What reading a file or a paste gives."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True)
class Removal:
    """Something left out or mended. `kind` is stable; `label` is for people and reveals no sender."""

    kind: str
    label: str
    count: int


@dataclass(frozen=True)
class Floor:
    """One reply in a thread or one message in a chat. `text` is `Document.text[start:end]`."""

    number: int
    alias: str
    time: datetime | None
    edited: bool
    text: str
    quotes: tuple[str, ...]
    start: int
    end: int


@dataclass(frozen=True)
class Document:
    """Text without markup, anti-copy junk or page furniture.

    `layout` names the kind of thread or chat log, and is None where none was recognised.
    `subject` is the thread's title or the mail's subject, which often holds a post's header.
    """

    text: str = field(repr=False)
    format: str = "text"
    encoding: str | None = None
    layout: str | None = None
    subject: str | None = None
    floors: tuple[Floor, ...] = ()
    removed: tuple[Removal, ...] = ()
    notes: tuple[str, ...] = ()
