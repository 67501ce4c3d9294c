"""A ruling as a page for the referee. It may reveal the sender."""

from textkit.referee.ruling import Ruling
from textkit.report import html
from textkit.report.marks import STATUS_MARKS
from textkit.report.reuse.pairs import side_by_side
from textkit.report.reuse.words import notes as reuse_notes
from textkit.report.ruling.words import lenders_line, particulars, post_parts


def ruling_values(ruling: Ruling) -> dict[str, object]:
    """What templates/ruling_parts.html needs."""
    return {
        "ruling": ruling,
        "marks": STATUS_MARKS,
        "parts": post_parts(ruling),
        "details": [
            list(particulars(finding, evidence=finding.rule != "metre", private=True))
            for finding in ruling.findings
        ],
        "notes": list(filter(None, [lenders_line(ruling.findings), *ruling.notes])),
        "pairs": side_by_side(ruling.reuse) if ruling.reuse else [],
        "reuse_notes": reuse_notes(ruling.reuse) if ruling.reuse else [],
    }


def ruling_page(*rulings: Ruling) -> str:
    return html.render("ruling.html", reports=[ruling_values(ruling) for ruling in rulings])
