"""A ruling to paste on the forum. It is built from the public fields alone."""

from collections.abc import Sequence

from textkit.referee.ruling import Finding, Ruling, public_findings, summary_of, verdict_of
from textkit.report.forum import STATUS_COLOURS, Markup, styled
from textkit.report.marks import STATUS_MARKS
from textkit.report.ruling.words import lenders_line, particulars


def forum_ruling(
    heading: str, findings: Sequence[Finding], markup: Markup = "plain", verdict_line: str | None = None
) -> str:
    """`verdict_line` replaces the summary, as when the referee has overruled."""
    findings = public_findings(findings)
    colour = None if verdict_line else STATUS_COLOURS[verdict_of(findings)]
    lines = [
        styled(f"【验帖】{heading}", markup, bold=True),
        styled(verdict_line or summary_of(findings), markup, bold=True, colour=colour),
    ]
    for finding in findings:
        mark = styled(
            f"{STATUS_MARKS[finding.status]} {finding.label}", markup, colour=STATUS_COLOURS[finding.status]
        )
        lines.append(f"{mark}　{styled(finding.public_message, markup)}")
        lines += (styled(f"　　{line}", markup) for line in particulars(finding))
    if lenders := lenders_line(findings):
        lines.append(styled(lenders, markup))
    return "\n".join(lines)


def forum_text(ruling: Ruling, markup: Markup = "plain", *, sender: str | None = None) -> str:
    """Names the sender only when the referee passes one."""
    text = forum_ruling(ruling.heading, ruling.findings, markup)
    return f"{text}\n{styled(f'出帖者：{sender}', markup)}" if sender else text
