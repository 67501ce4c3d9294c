"""A game's posts and their histories in the terminal, for the referee: they name the senders."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType

from textkit.game.results import PostRecord, Recorded, Submission
from textkit.report.game import words
from textkit.report.game.terminal import changes, notes, standing, steps, table
from textkit.report.ruling.terminal import render_ruling
from textkit.report.terminal import indented, literal


def render_posts(posts: Sequence[PostRecord]) -> RenderableType:
    columns = ["编号", "轮", "帖类", "代号", "对象", "出帖者", "时间", "字数", "结论"]
    return table(columns, map(_row, posts)) if posts else "还没有帖。"


def _row(record: PostRecord) -> tuple[object, ...]:
    post = record.ruling.post
    verdict = standing(record.status, record.summary.partition("；")[0].rstrip("。"))
    if record.replaced_by:
        verdict = literal(f"{verdict.plain}（已换成 {record.replaced_by} 号）", "dim")
    return (
        record.number,
        record.round,
        record.kind + ("（补）" if record.ruling.make_up else ""),
        post.codename,
        "文风样本" if record.sample else post.target,
        record.sender,
        record.received and f"{record.received:%m-%d %H:%M}",
        record.ruling.counts.han,
        verdict,
    )


def render_post(record: PostRecord, *, brief: bool = False) -> RenderableType:
    names = words.post_names(record)
    facts = (
        f"第 {record.number} 号帖",
        brief and f"{record.kind} {names}".strip(),
        *words.post_facts(record),
    )
    if record.overruled or record.status == "withdrawn":
        # The checks have no say now, so only what they found is shown.
        found = (f for f in record.ruling.findings if f.status in ("fail", "review") and not brief)
        parts: list[RenderableType] = [standing(record.status, record.summary + record.remedy)]
        parts += (indented(f"程序查到（不作数）：{f.label}　{f.message}", style="dim") for f in found)
    else:
        parts = [render_ruling(record.ruling, brief=brief)]
    return Group(
        literal(words.joined((*facts, *words.post_marks(record)), "　"), "bold"),
        *parts,
        *(_history(record) if len(record.history) > 1 else ()),
        *changes(record.changes),
        *steps(record.steps),
        *notes(record.suggestions[len(record.steps) :]),
    )


def _history(record: PostRecord) -> Iterator[RenderableType]:
    yield from ("", literal("经过：", "dim"))
    yield from (indented(words.decision(step)) for step in record.history)


def render_submission(submission: Submission, *, brief: bool = False) -> RenderableType:
    post = render_post(submission.post, brief=brief or submission.duplicate)
    return Group(post, *notes(submission.notes), *changes(submission.changes))


def render_recorded(recorded: Recorded) -> RenderableType:
    posts = (render_submission(post, brief=True) for post in recorded.posts)
    return Group(*posts, *notes(recorded.notes), *changes(recorded.changes))
