"""Self-contained HTML reports. Templates escape everything they are given."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from textkit.text.spans import segments

if TYPE_CHECKING:
    from jinja2 import Environment

_MARK = b'<meta name="generator" content="fengyun-textkit">'


@cache
def environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["segments"] = segments
    return templates


def render(template: str, **values: object) -> str:
    """A template of templates/. A whole page extends base.html."""
    return environment().get_template(template).render(**values)


def is_report(path: Path) -> bool:
    """Whether the file is a page made from base.html."""
    with path.open("rb") as file:
        return _MARK in file.read(1000)
