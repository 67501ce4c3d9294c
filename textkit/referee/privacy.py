"""Keeping the sender and real accounts out of the parts of a ruling that get published."""

from collections.abc import Sequence
from dataclasses import replace

from textkit.referee.checks.case import Case
from textkit.referee.checks.people import real_names_in
from textkit.referee.circumstances import Circumstances
from textkit.referee.ruling import Finding
from textkit.text.names import find_aliases
from textkit.text.spans import segments

HIDDEN = "（已隐去）"


def public_heading(case: Case, findings: Sequence[Finding]) -> str:
    """What the post is, by its round, kind, codename and title, where those are safe to repeat."""
    post, facts = case.post, case.facts
    status = {finding.rule: finding.status for finding in findings}
    codename = post.codename if status.get("codename") == "pass" else None
    # A byline can be taken for a title, and the title of an old post leads to its author.
    people = [*facts.roster, *facts.out, *facts.real_names, *filter(None, [facts.author])]
    maybe_old = case.reuse is not None and any(not match.struck for match in case.reuse.matches)
    title = None if maybe_old or find_aliases(post.title or "", people, facts.suffix) else post.title
    parts = (
        f"第 {post.round} 轮{case.kind}" if post.round else case.kind,
        codename and _masked(f"代号{codename}", facts),
        title and f"《{title}》",
    )
    return "　".join(filter(None, parts))


def without_real_names(finding: Finding, facts: Circumstances) -> Finding:
    if not facts.real_names:
        return finding
    message, *evidence = (_masked(text, facts) for text in (finding.public_message, *finding.evidence))
    return replace(finding, public_message=message, evidence=tuple(evidence))


def _masked(text: str, facts: Circumstances) -> str:
    spans = (span for _, span in real_names_in(text, facts))
    return "".join(HIDDEN if secret else piece for piece, secret in segments(text, spans))
