"""What every text for the forum shares: it comes as plain text or UBB, and users' words stay words."""

from typing import Literal

Markup = Literal["plain", "ubb"]
STATUS_COLOURS = {"pass": "green", "fail": "red", "review": "darkorange", "not_checked": "gray"}
_BRACKETS = str.maketrans("[]<>", "［］＜＞")


def inert(text: str) -> str:
    """UBB has no escape, and a forum parses even a plain paste, so brackets become full-width ones."""
    return text.translate(_BRACKETS)


def styled(text: str, markup: Markup, *, bold: bool = False, colour: str | None = None) -> str:
    text = inert(text)
    if markup == "ubb" and bold:
        text = f"[b]{text}[/b]"
    if markup == "ubb" and colour:
        text = f"[color={colour}]{text}[/color]"
    return text
