"""What reading a file or a paste gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from textkit.text.spans import Traced

FORMAT_LABELS = {
    "text": "纯文本",
    "markdown": "Markdown",
    "html": "网页",
    "docx": "Word 文档（docx）",
    "doc": "Word 或 WPS 文档（doc、wps）",
    "odt": "OpenDocument 文档",
    "rtf": "RTF 文档",
    "eml": "邮件",
}
LAYOUT_LABELS = {
    "discuz": "Discuz 论坛帖",
    "dvbbs": "动网论坛帖",
    "dvbbs_text": "动网论坛帖（文本方式）",
    "tianya": "天涯帖",
    "qq": "QQ 聊天记录",
    "data": "逐楼给出的楼层",
}
# How many there were of these tells the reader nothing.
_UNCOUNTED = ("html", "furniture", "mail_header", "aside")


@dataclass(frozen=True)
class Removal:
    """Something left out or mended. `kind` is stable; `label` is for people and reveals no sender."""

    kind: str
    label: str
    count: int


def removed_line(removed: Iterable[Removal]) -> str:
    """For a report. Empty where nothing was removed."""
    items = [item.label if item.kind in _UNCOUNTED else f"{item.label} {item.count} 处" for item in removed]
    return f"已去除：{'；'.join(items)}" if items else ""


@dataclass(frozen=True)
class Aside:
    """What belongs to a floor but is not its visible words. A comment's first line is its writer's name.

    A "withheld" floor is kept from this viewer; a "banned" one from everybody but the staff.
    """

    kind: Literal["hidden", "comment", "signature", "withheld", "banned"]
    text: str = ""


@dataclass(frozen=True)
class AsShown:
    """How a page showed a floor. `window` bounds a rough `stamp`; `numbered` is false if we numbered it."""

    stamp: str = ""
    window: tuple[datetime, datetime] | None = None
    numbered: bool = True
    asides: tuple[Aside, ...] = ()


@dataclass(frozen=True)
class Extent:
    """What one page says of its thread, and the `faults` that reading it met.

    `checked` is a person's word that nothing is missing.
    """

    subject: str | None = None
    thread_id: str = ""
    replies: int | None = None
    continues: bool = False
    last_floor: int = 0
    pages: tuple[int, ...] = ()
    last_page: int = 0
    faults: tuple[str, ...] = ()
    checked: bool = False


_UNSHOWN = AsShown()


@dataclass(frozen=True, init=False)
class Floor:
    """One reply in a thread or one message in a chat. `text` is `Document.text[start:end]`.

    A host builds one as `Floor(author=..., text=..., time=...)`, and may leave it to be numbered.
    `author` is kept as `alias`. `has_seconds` is false where the page shows the time to the minute only.
    """

    number: int = 0
    alias: str = ""
    time: datetime | None = None
    edited: bool = False
    text: str = ""
    quotes: tuple[str, ...] = ()
    start: int = 0
    end: int = 0
    has_seconds: bool = True
    _shown: AsShown = field(default=_UNSHOWN, repr=False, compare=False)

    def __init__(
        self,
        number: int = 0,
        alias: str = "",
        time: datetime | None = None,
        edited: bool = False,
        text: str = "",
        quotes: tuple[str, ...] = (),
        start: int = 0,
        end: int = 0,
        has_seconds: bool = True,
        *,
        author: str | None = None,
        _shown: AsShown = _UNSHOWN,
    ) -> None:
        vars(self).update(number=number, alias=alias if author is None else author, time=time, edited=edited)
        vars(self).update(
            text=text, quotes=quotes, start=start, end=end, has_seconds=has_seconds, _shown=_shown
        )

    @property
    def author(self) -> str:
        return self.alias


@dataclass(frozen=True)
class Document:
    """Text without markup, anti-copy junk or page furniture.

    `layout` names the kind of thread or chat log, and is None where none was recognised.
    `subject` is the thread's title or the mail's subject, which often holds a post's header.
    `quotes` are the quoted replies that were taken out. `_traced` leads from `text` back to the
    string that was pasted; for a file it leads to `text` itself.
    `unread` says what a thread's page shows that its floors do not account for; `notes` repeats it.
    """

    text: str = field(repr=False)
    format: str = "text"
    encoding: str | None = None
    layout: str | None = None
    subject: str | None = None
    floors: tuple[Floor, ...] = ()
    removed: tuple[Removal, ...] = ()
    notes: tuple[str, ...] = ()
    quotes: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    _traced: Traced = field(default=Traced("", ()), repr=False, compare=False)
    _extents: tuple[Extent, ...] = field(default=(), repr=False, compare=False)

    def __post_init__(self) -> None:
        if isinstance(self.text, str) and self._traced.text != self.text:
            object.__setattr__(self, "_traced", Traced.of(self.text))

    @property
    def whole(self) -> bool:
        """If false, that somebody has no floor here does not show that they did not post."""
        return not self.unread


ThreadLike = Document | str | Sequence[Floor]
