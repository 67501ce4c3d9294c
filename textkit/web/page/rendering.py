"""The page's templates, which build on the reports' fragments."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from fastapi.responses import HTMLResponse

from textkit.demo.data import NOTICE
from textkit.game.results import ACTION_LABELS, CAUSE_LABELS, KEEPER_LABELS, STANDING_LABELS
from textkit.referee.rules.describe import list_presets
from textkit.referee.rules.kinds import SECTION_OF
from textkit.referee.rules.wording import LABELS
from textkit.report.forum import Markup
from textkit.report.html import environment
from textkit.report.ruling import ruling_values
from textkit.report.terminal import STATUS_MARKS
from textkit.text.genre import GENRE_LABELS
from textkit.web.wording import without_commands

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def _environment() -> "Environment":
    from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader

    reports = environment()
    own = PrefixLoader({"page": FileSystemLoader(Path(__file__).with_name("templates"))})
    page = reports.overlay(loader=ChoiceLoader([own, *filter(None, [reports.loader])]))
    page.globals = reports.globals | {
        "presets": {entry.name: entry.title for entry in list_presets().presets},
        "demo_notice": NOTICE,
        "kinds": {kind: kind for kind in SECTION_OF},
        "genres": GENRE_LABELS,
        "actions": ACTION_LABELS,
        "causes": CAUSE_LABELS,
        "keepers": KEEPER_LABELS,
        "standings": STANDING_LABELS,
        "rule_labels": LABELS,
        "status_marks": STATUS_MARKS,
        "ruling_values": ruling_values,
    }
    page.filters = reports.filters | {"without_commands": without_commands}
    return page


def rendered(template: str, **values: object) -> HTMLResponse:
    """An answer's top-level elements each name, in `data-slot`, the place on the page that they fill."""
    return HTMLResponse(_environment().get_template(f"page/{template}").render(**values))


def for_forum(text: Callable[[Markup], str]) -> dict[str, str]:
    return {markup: text(markup) for markup in get_args(Markup)}
