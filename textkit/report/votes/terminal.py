"""A vote count in the terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from textkit.referee.votes.results import FloorRuling, Tally
from textkit.report.marks import STATUS_MARKS
from textkit.report.terminal import STATUS_STYLES, indented, literal
from textkit.report.votes.words import (
    floor_line,
    look_of,
    standing_line,
    terms_line,
    to_review,
)


def _marked(ruling: FloorRuling) -> Text:
    look = "review" if ruling.flagged else look_of(ruling)
    mark = literal(f"{STATUS_MARKS[look]} ", STATUS_STYLES[look])
    return Text.assemble(mark, literal(floor_line(ruling), "dim" if look == "not_checked" else ""))


def _section(title: str, lines: list[Text], style: str = "bold") -> Iterator[RenderableType]:
    if lines:
        yield literal(f"\n{title}", style)
        yield from map(indented, lines)


def render_tally(tally: Tally, *, brief: bool = False) -> RenderableType:
    """`brief` keeps to the floors that did not simply count."""
    rulings = [*tally.proxies, *tally.floors]
    if brief:
        rulings = [r for r in rulings if r.flagged or r.status in ("void", "late", "replaced", "tie_only")]
    standings = [
        literal(standing_line(row), "" if row.fate == "stays" else "bold") for row in tally.standings
    ]
    review = [] if brief else to_review(tally)
    return Group(
        literal(tally.summary, "bold"),
        literal(terms_line(tally), "dim"),
        *_section("票数", standings),
        *_section("平票", [literal(step.message) for step in tally.tie_steps]),
        *_section("值得一看的楼层" if brief else "各楼", [_marked(ruling) for ruling in rulings]),
        *_section("请裁判过目", [literal(line) for line in review], STATUS_STYLES["review"]),
        *(literal(f"注：{note}", "dim") for note in tally.notes),
    )
