"""What the terminal, the page and the forum text of a ruling all say."""

from collections.abc import Iterator, Sequence

from textkit.referee.rules.load import title_of
from textkit.referee.ruling import Finding, Ruling
from textkit.text.genre import GENRE_LABELS

EVIDENCE_LINES = 8
_CONFIRMABLE = {"codename": "代号", "target": "对象", "accused": "指认", "title": "标题"}


def basis_of(finding: Finding) -> str:
    lender = finding.borrowed_from
    return finding.basis + (f"（本规则没有规定，沿用{title_of(lender)}）" if lender else "")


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
    lenders = "、".join(dict.fromkeys(title_of(str(finding.borrowed_from)) for finding in borrowed))
    return f"{labels}：本规则没有规定，沿用{lenders}。" if borrowed else None


def post_parts(ruling: Ruling) -> list[tuple[str, str]]:
    """What was found, each with its label."""
    post = ruling.post

    def said(field: str, value: str | None) -> str | None:
        return f"{value}（裁判指定）" if value and field in post.confirmed else value

    parts = {
        "帖类": ruling.kind + ("（补交）" if ruling.make_up else ""),
        "轮次": post.round and f"第 {post.round} 轮",
        "代号": said("codename", post.codename),
        "对象": said("target", "、".join(post.targets) or post.target),
        "指认": said("accused", post.accused),
        "标题": said("title", post.title),
        "体裁": post.genre and GENRE_LABELS[post.genre],
        "规则": ruling.rules_title or title_of(ruling.rules),
    }
    return [(label, value) for label, value in parts.items() if value]


def withheld(ruling: Ruling) -> list[tuple[str, str, str]]:
    """Field, label and value of what the forum text leaves out until the referee confirms it."""
    post = ruling.post
    settled = {*post.confirmed, *(finding.rule for finding in ruling.findings if finding.status == "fail")}
    return [
        (field, label, value)
        for field, label in _CONFIRMABLE.items()
        if field not in settled and (value := getattr(post, field)) and not getattr(ruling.public, field)
    ]


def before_posting(ruling: Ruling) -> Iterator[str]:
    """For a referee who asked for the forum text alone, and so would not see these. They repeat no name."""
    if any(finding.rule == "anonymity" for finding in ruling.findings):
        yield "代发之前请先看完整的裁定：帖里可能写着出帖者或其同伴。这一句不要贴出去。"
