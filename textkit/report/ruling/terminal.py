"""A ruling as the referee sees it in the terminal. It may reveal the sender."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from textkit.referee.counting import CountReport
from textkit.referee.post.results import Post
from textkit.referee.ruling import Finding, Ruling
from textkit.report.marks import STATUS_MARKS
from textkit.report.reuse.words import notes as reuse_notes
from textkit.report.ruling.counts import count_parts
from textkit.report.ruling.words import lenders_line, particulars, post_parts
from textkit.report.terminal import STATUS_STYLES, indented, literal

EDGE_CHARACTERS = 18
ASIDES_SHOWN = 8


def render_ruling(ruling: Ruling, *, brief: bool = False) -> RenderableType:
    """`brief` leaves out the passes, the body and the analysers' own reports."""
    verdict = literal(
        f"{STATUS_MARKS[ruling.status]} {ruling.summary}", f"bold {STATUS_STYLES[ruling.status]}"
    )
    if brief:
        unsettled = [finding for finding in ruling.findings if finding.status in ("fail", "review")]
        return Group(verdict, *(line for f in unsettled for line in _finding(f, evidence=True)))
    reported_below = ("plagiarism", "old_post", "metre")
    notes = filter(None, [lenders_line(ruling.findings), *ruling.notes])
    return Group(
        verdict,
        "",
        Text("　").join(
            Text.assemble((f"{label}：", "dim"), literal(value)) for label, value in post_parts(ruling)
        ),
        *_body(ruling.post),
        "",
        *(line for f in ruling.findings for line in _finding(f, evidence=f.rule not in reported_below)),
        *(literal(f"注：{note}", "dim") for note in notes),
        *_analyses(ruling),
    )


def render_body_lines(text: str, post: Post) -> RenderableType:
    """Every line with its number, and whether it was taken as body."""
    in_body = bytearray(len(text))
    for span in post.body_spans:
        in_body[span.start : span.end] = b"\1" * (span.end - span.start)
    rows, start = [], 0
    for number, line in enumerate(text.split("\n"), 1):
        taken = {in_body[start + i] for i, character in enumerate(line) if not character.isspace()}
        start += len(line) + 1
        if taken:
            label = "部分" if len(taken) == 2 else "正文" if 1 in taken else "不计"
            rows.append(literal(f"{number:>4} {label}│{line}", "dim" if label == "不计" else ""))
    return Group(*rows)


def _shortened(text: str) -> str:
    line = " ".join(text.split())
    fits = len(line) <= 2 * EDGE_CHARACTERS + 4
    return line if fits else f"{line[:EDGE_CHARACTERS]} …… {line[-EDGE_CHARACTERS:]}"


def _body(post: Post) -> Iterator[RenderableType]:
    yield Text.assemble(("正文：", "dim"), literal(_shortened(post.body) or "（没有）"))
    for part in post.set_aside[:ASIDES_SHOWN]:
        yield literal(f"不计（{part.label}）：{_shortened(part.text)}", "dim")
    if len(post.set_aside) > ASIDES_SHOWN:
        yield literal(f"不计：另有 {len(post.set_aside) - ASIDES_SHOWN} 处", "dim")


def _finding(finding: Finding, *, evidence: bool) -> Iterator[RenderableType]:
    mark = literal(f"{STATUS_MARKS[finding.status]} {finding.label}　", STATUS_STYLES[finding.status])
    yield Text.assemble(mark, literal(finding.message))
    yield from (indented(line) for line in particulars(finding, evidence=evidence, private=True))


def _analyses(ruling: Ruling) -> Iterator[RenderableType]:
    if ruling.metre and ruling.metre.poems:
        from textkit.report.metre.terminal import render_metre

        yield from ("", render_metre(ruling.metre))
    if ruling.reuse and ruling.reuse.passages:
        from textkit.report.reuse.terminal import passages

        yield from ("", passages(ruling.reuse))
    if ruling.reuse and (notes := reuse_notes(ruling.reuse)):
        yield from map(literal, ["", *notes])


def render_count(report: CountReport) -> RenderableType:
    styled = zip(count_parts(report), ("bold", "dim", "yellow"), strict=True)
    return Group(*(literal(line, style) for lines, style in styled for line in lines))
