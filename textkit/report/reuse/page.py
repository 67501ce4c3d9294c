"""A search as a web page."""

from collections.abc import Sequence

from textkit.report.html import render
from textkit.report.reuse.pairs import side_by_side
from textkit.report.reuse.words import notes, share_lines, shares, skipped_lines
from textkit.reuse.records import Skipped
from textkit.reuse.results import Reuse
from textkit.text.spans import Span


def comparison_values(reuse: Reuse, body: str, skipped: Sequence[Skipped] = ()) -> dict[str, object]:
    """The result's offsets are into `body`."""
    return {
        "reuse": reuse,
        "shares": shares(reuse),
        "pairs": side_by_side(reuse),
        "notes": [*skipped_lines(skipped), *notes(reuse)],
        "body": body,
        "copied": [Span(passage.start, passage.end) for passage in reuse.passages if not passage.struck],
    }


def comparison_html(reuse: Reuse, body: str, skipped: Sequence[Skipped] = ()) -> str:
    return render("reuse.html", share_lines=share_lines(reuse), **comparison_values(reuse, body, skipped))
