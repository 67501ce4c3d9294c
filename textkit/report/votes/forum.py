"""A vote count as text to paste in the forum."""

from textkit.referee.votes.results import Tally
from textkit.report.forum import STATUS_COLOURS, Markup, styled
from textkit.report.votes.words import floor_line, standing_line, terms_line


def forum_text(tally: Tally, markup: Markup = "plain") -> str:
    """The result, who voted for whom, and every floor that needs explaining."""

    def section(title: str, lines: list[str]) -> list[str]:
        return (
            ["", styled(title, markup, bold=True), *(styled(line, markup) for line in lines)] if lines else []
        )

    explained = [r for r in tally.floors if r.flagged or r.status in ("void", "late", "replaced")]
    return "\n".join(
        [
            styled(f"【计票】{terms_line(tally)}", markup, bold=True),
            styled(tally.summary, markup, bold=True, colour=STATUS_COLOURS["fail"]),
            *section("票数", [standing_line(row) for row in tally.standings]),
            *section("平票", [step.message for step in tally.tie_steps]),
            *section("说明", [*map(floor_line, (*tally.proxies, *explained)), *tally.doubts]),
        ]
    )
