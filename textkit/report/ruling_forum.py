"""A ruling to paste on the forum. It is built from the public fields alone."""

from collections.abc import Iterator, Sequence

from textkit.referee.ruling import Finding, Ruling, public_findings, summary_of, verdict_of
from textkit.report.forum import STATUS_COLOURS, Markup, styled
from textkit.report.marks import STATUS_MARKS

EVIDENCE_LINES = 8


def basis_of(finding: Finding) -> str:
    lender = finding.borrowed_from
    return finding.basis + (f"（本规则没有规定，沿用 {lender}）" if lender else "")


def particulars(finding: Finding, *, evidence: bool = True, private: bool = False) -> Iterator[str]:
    """The lines that go under a finding. `private` adds those for the referee alone."""
    if evidence:
        yield from finding.evidence[:EVIDENCE_LINES]
        if len(finding.evidence) > EVIDENCE_LINES:
            yield f"……共 {len(finding.evidence)} 条"
    if evidence and private:
        yield from finding.details[:EVIDENCE_LINES]
    if finding.status in ("fail", "review"):
        if finding.basis:
            yield f"规则：{basis_of(finding)}"
        yield f"处理：{finding.remedy}"


def lenders_line(findings: Sequence[Finding]) -> str | None:
    """Says once which of the passes rest on borrowed rules; the other findings say so themselves."""
    borrowed = [finding for finding in findings if finding.borrowed_from and finding.status == "pass"]
    labels = "、".join(finding.label for finding in borrowed)
    lenders = "、".join(dict.fromkeys(str(finding.borrowed_from) for finding in borrowed))
    return f"{labels}：本规则没有规定，沿用 {lenders}。" if borrowed else None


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
