"""Do the poems keep their metre?"""

from collections.abc import Iterator

from textkit.prosody.results import Poem
from textkit.referee.checks.case import Case
from textkit.referee.ruling import Finding
from textkit.text.spans import Span

POEMS_LISTED = 6


def check_metre_rule(case: Case) -> Iterator[Finding]:
    rule, metre = case.section.metre, case.metre
    if rule is None or metre is None:
        return
    # Prose never waits for the rhyme books.
    from textkit.referee.metre import allowance_said, counted_faults, metre_status, unseen_places

    faults = [len(poem.faults) for poem in metre.poems]
    unchecked = [poem for poem in metre.poems if poem.form is None]
    parts = [_account(poem) for poem in metre.poems] or [(metre.reason or "没有认出诗词").rstrip("。")]
    if len(parts) > 1:
        parts = [f"第 {number} 首{part}" for number, part in enumerate(parts[:POEMS_LISTED], 1)]
        parts.append(f"{len(faults)} 首共 {sum(faults)} 处")
    if len(unchecked) < len(metre.poems):
        parts.append(allowance_said(rule))
    if metre.doubts:
        parts.append(f"另有 {len(metre.doubts)} 处存疑，不计")
    if unseen := sum(map(unseen_places, metre.poems)):
        parts.append(f"{unseen} 处要紧的字是占位的符号，没有核对")
    yield case.finding(
        "metre",
        metre_status(metre, rule),
        "；".join(parts),
        measured=counted_faults(metre, rule),
        limit=rule.allowed_faults,
        spans=(Span(fault.start, fault.end) for fault in metre.faults),
        evidence=(
            f"第 {number} 首{fault.message}" if len(faults) > 1 else fault.message
            for number, poem in enumerate(metre.poems, 1)
            for fault in poem.faults
        ),
        details=(mark.message + mark.mend for mark in metre.remarks if mark.kind == "词谱"),
    )


def _account(poem: Poem) -> str:
    if poem.form is None:
        claim = f"题作{poem.claimed}，但" if poem.false_claim else "" if poem.style else "未能核对："
        return claim + (poem.reason or "").rstrip("。")
    kinds = "、".join(fault.kind for fault in poem.faults)
    return f"{poem.form}，出律 {len(poem.faults)} 处（{kinds}）" if kinds else f"{poem.form}，没有出律"
