"""Printing rich renderables so that Chinese wraps well and redirected text can be searched."""

import re

from rich import _wrap
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from textkit.report.terminal import literal
from textkit.text.han import HAN_CLASS

_OPENING, _CLOSING = "（《“‘【「『", "，。、；：！？）》”’】」』…"
_WIDE = f"{HAN_CLASS}{_OPENING}{_CLOSING}"
# Rich breaks lines at spaces only and has no setting for it. Chinese breaks between any two
# characters, though not after an opening mark or before a closing one.
_wrap.re_word = re.compile(rf"\s*(?:[{_OPENING}]*(?:[{HAN_CLASS}]|[^\s{_WIDE}]+)|\S)[{_CLOSING}]*\s*")


def print_to(screen: Console, renderable: RenderableType) -> None:
    if isinstance(renderable, Group):
        for part in renderable.renderables:
            print_to(screen, part)
    elif isinstance(renderable, str):
        screen.print(literal(renderable), soft_wrap=True)
    elif isinstance(renderable, Text):
        screen.print(renderable, soft_wrap=not screen.is_terminal)
    elif (
        not screen.is_terminal and isinstance(renderable, Padding) and isinstance(renderable.renderable, Text)
    ):
        for text in renderable.renderable.split(allow_blank=True):
            screen.print(Text(" " * renderable.left) + text, soft_wrap=True)
    else:
        for segments in screen.render_lines(renderable, pad=False):
            line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
            line.rstrip()
            screen.print(line, soft_wrap=True)
