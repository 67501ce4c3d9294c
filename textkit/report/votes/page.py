"""A vote count as HTML."""

from textkit.referee.votes.results import Tally
from textkit.report import html
from textkit.report.votes.words import (
    FATE_LABELS,
    FLOOR_LABELS,
    look_of,
    place_of,
    terms_line,
    to_review,
    voters_of,
)


def _values(tally: Tally) -> dict[str, object]:
    return {
        "tally": tally,
        "terms": terms_line(tally),
        "review": to_review(tally),
        "standings": [(row, FATE_LABELS[row.fate], voters_of(row)) for row in tally.standings],
        "floors": [
            (ruling, place_of(ruling), FLOOR_LABELS[ruling.status], look_of(ruling))
            for ruling in (*tally.proxies, *tally.floors)
        ],
    }


def fragment(tally: Tally) -> str:
    """The HTML body alone. Its CSS is templates/votes.css."""
    return html.render("votes_parts.html", **_values(tally))


def page(tally: Tally) -> str:
    return html.render("votes.html", **_values(tally))
