"""The page's templates, which build on the reports' fragments."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from textkit.demo.data import NOTICE
from textkit.game.results import ACTION_LABELS, CAUSE_LABELS, KEEPER_LABELS, STANDING_LABELS
from textkit.referee.rules.describe import list_presets
from textkit.referee.rules.kinds import SECTION_OF
from textkit.referee.rules.wording import LABELS
from textkit.report.forum import Markup
from textkit.report.forum_text import forum_text
from textkit.report.html import environment
from textkit.report.marks import STATUS_MARKS
from textkit.report.ruling.page import ruling_values
from textkit.text.genre import GENRE_LABELS
from textkit.web.answers import Reply

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def page_environment() -> "Environment":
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
    return page


def rendered(template: str, **values: object) -> Reply:
    """An answer's top-level elements each name, in `data-slot`, the place on the page that they fill."""
    return Reply(
        page_environment().get_template(f"page/{template}").render(**values).encode("utf-8", "replace"),
        "text/html",
    )


def for_forum(result: Any) -> dict[str, str]:
    return {markup: forum_text(result, markup) for markup in get_args(Markup)}
