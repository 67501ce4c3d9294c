"""What the terminal, the page and the forum text of a ruling all say."""

from collections.abc import Iterator, Sequence

from textkit.referee.ruling import Finding, Ruling
from textkit.text.genre import GENRE_LABELS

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


def post_parts(ruling: Ruling) -> list[tuple[str, str]]:
    """What was found, each with its label."""
    post = ruling.post
    parts = {
        "帖类": ruling.kind + ("（补交）" if ruling.make_up else ""),
        "轮次": post.round and f"第 {post.round} 轮",
        "代号": post.codename,
        "对象": "、".join(post.targets) or post.target,
        "指认": post.accused,
        "标题": post.title,
        "体裁": post.genre and GENRE_LABELS[post.genre],
        "规则": ruling.rules,
    }
    return [(label, value) for label, value in parts.items() if value]


def withheld(ruling: Ruling) -> dict[str, str]:
    """By field, what the post says and the forum text leaves out until the referee confirms it."""
    fields = (
        name for name in ("codename", "target", "accused", "title") if name not in ruling.post.confirmed
    )
    unpublished = (name for name in fields if getattr(ruling.public, name) is None)
    written = {name: getattr(ruling.post, name) for name in unpublished}
    return {name: value for name, value in written.items() if value and len(ruling.post.targets) < 2}
