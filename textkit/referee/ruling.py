"""A ruling on a post."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from textkit.prosody.results import Metre
from textkit.referee.post.results import Post
from textkit.referee.rules.schema import Penalty
from textkit.reuse.results import Reuse
from textkit.text.counts import Counts
from textkit.text.spans import Span

Verdict = Literal["pass", "fail", "review"]
Status = Literal["pass", "fail", "review", "not_checked"]
STATUS_LABELS = {"pass": "通过", "fail": "不通过", "review": "待裁判复核", "not_checked": "未检查"}


@dataclass(frozen=True)
class Finding:
    """One rule held against one post.

    `message` and `details` are for the referee. `public_message` is the same without whatever could reveal
    the sender, and is empty where the finding as a whole must stay private.
    `measured` and `limit` are counts, or shares from 0 to 1. `basis` states the rule, and `borrowed_from`
    the rule set it comes from when the chosen one is silent. `penalty` is set on a fail: the writer is
    "out", must "redo" the post, the post is "void", or the rules leave it "unstated". `evidence`
    is fit to publish.
    """

    rule: str
    label: str
    status: Status
    message: str
    public_message: str
    measured: float | None = None
    limit: float | None = None
    basis: str = ""
    borrowed_from: str | None = None
    penalty: Penalty | None = None
    remedy: str = ""
    spans: tuple[Span, ...] = ()
    evidence: tuple[str, ...] = ()
    details: tuple[str, ...] = ()


@dataclass(frozen=True)
class PublicNames:
    """The parts of a post's header that are known to be fit to publish; None for the others."""

    codename: str | None = None
    target: str | None = None
    accused: str | None = None
    title: str | None = None


@dataclass(frozen=True)
class Ruling:
    """`kind` is what the post was judged as, and `counts` are of its body. `rules` is the rule set's name,
    and `rules_title` what people call it.

    `heading`, `summary` and `public` reveal no sender; `notes`, `post` and `reuse` may.
    """

    status: Verdict
    heading: str
    summary: str
    rules: str
    kind: str
    make_up: bool
    counts: Counts
    findings: tuple[Finding, ...]
    notes: tuple[str, ...]
    post: Post
    reuse: Reuse | None = None
    metre: Metre | None = None
    public: PublicNames = PublicNames()
    rules_title: str = ""


def public_findings(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.public_message]


def verdict_of(findings: Iterable[Finding]) -> Verdict:
    statuses = {finding.status for finding in findings}
    return "fail" if "fail" in statuses else "review" if "review" in statuses else "pass"


def summary_of(findings: Iterable[Finding]) -> str:
    """One sentence, which always owns up to what was not checked."""
    findings = list(findings)

    def labels(status: Status) -> str:
        return "、".join(finding.label for finding in findings if finding.status == status)

    verdict = verdict_of(findings)
    clauses = [STATUS_LABELS[verdict] + ("" if verdict == "pass" else f"：{labels(verdict)}")]
    if verdict == "fail" and labels("review"):
        clauses.append(f"另有{labels('review')}待复核")
    if labels("not_checked"):
        clauses.append(f"{labels('not_checked')}未检查")
    return "；".join(clauses) + "。"
