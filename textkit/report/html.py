"""Self-contained HTML reports. Templates escape everything they are given."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from textkit.text.spans import segments

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["segments"] = segments
    return environment


def render(template: str, **values: object) -> str:
    """A template of templates/. A whole page extends base.html."""
    return _environment().get_template(template).render(**values)
