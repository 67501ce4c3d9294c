"""What every terminal report shares. Colour is never the only signal."""

import re
from collections.abc import Iterable

from rich.padding import Padding
from rich.text import Text

from textkit.text.spans import Span, segments

STATUS_STYLES = {"pass": "green", "fail": "bold red", "review": "yellow", "not_checked": "dim"}
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def literal(text: str, style: str = "") -> Text:
    """Text as it is: never read as rich markup, and with no escape codes for the terminal."""
    return Text(_CONTROL.sub("", text), style=style)


def indented(text: Text | str, columns: int = 2, style: str = "") -> Padding:
    return Padding(literal(text, style) if isinstance(text, str) else text, (0, 0, 0, columns), expand=False)


def bracketed(text: str, spans: Iterable[Span], style: str = "bold red") -> Text:
    """The text with each span coloured and in 【】."""
    pieces = segments(text, spans)
    return Text.assemble(*(literal(f"【{p}】", style) if marked else literal(p) for p, marked in pieces))
