"""A game's posts and their histories in the terminal, for the referee: they name the senders."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType

from textkit.game.results import ACTION_LABELS, PostRecord, Recorded, Submission
from textkit.report.game import notes, standing, table
from textkit.report.ruling.terminal import render_ruling
from textkit.report.terminal import indented, literal


def render_posts(posts: Sequence[PostRecord]) -> RenderableType:
    columns = ["编号", "轮", "帖类", "代号", "对象", "出帖者", "时间", "字数", "结论"]
    return table(columns, map(_row, posts)) if posts else "还没有帖。"


def _row(record: PostRecord) -> tuple[object, ...]:
    post, last = record.ruling.post, record.history[-1]
    verdict = standing(record.status, last.summary.partition("；")[0].rstrip("。"))
    if record.replaced_by:
        verdict = literal(f"{verdict.plain}（已换成 {record.replaced_by} 号）", "dim")
    return (
        record.number,
        record.round,
        record.kind + ("（补）" if record.ruling.make_up else ""),
        post.codename,
        post.target,
        record.sender,
        record.received and f"{record.received:%m-%d %H:%M}",
        record.ruling.counts.han,
        verdict,
    )


def render_post(record: PostRecord, *, brief: bool = False) -> RenderableType:
    arrival = (
        record.received and f"{record.received:%Y-%m-%d %H:%M:%S} {'贴出' if record.from_forum else '收到'}"
    )
    facts = (
        f"第 {record.number} 号帖",
        record.ruling.heading if brief else None,
        record.sender and f"出帖者：{record.sender}",
        arrival,
        record.replaces and f"取代第 {record.replaces} 号",
        record.replaced_by and f"已被第 {record.replaced_by} 号取代",
    )
    checked = render_ruling(record.ruling, brief=brief)
    last = record.history[-1]
    if last.action in ("overruled", "withdrawn"):
        verdict = standing(record.status, last.summary + last.remedy)
        parts = [verdict, *_history(record), *([] if brief else ["", "此前检查的结果：", checked])]
    else:
        parts = [checked, *(_history(record) if len(record.history) > 1 else ())]
    return Group(
        literal("　".join(str(fact) for fact in facts if fact), "bold"),
        *parts,
        *(literal(f"建议：{suggestion}", "cyan") for suggestion in record.suggestions),
    )


def _history(record: PostRecord) -> Iterator[RenderableType]:
    yield from ("", literal("经过：", "dim"))
    for step in record.history:
        reason = f"理由{'（公开）' if step.announced else ''}：{step.reason}" if step.reason else ""
        yield indented(f"{step.at:%m-%d %H:%M} {ACTION_LABELS[step.action]}　{step.summary}{reason}")


def render_submission(submission: Submission, *, brief: bool = False) -> RenderableType:
    return Group(render_post(submission.post, brief=brief or submission.duplicate), *notes(submission.notes))


def render_recorded(recorded: Recorded) -> RenderableType:
    return Group(*(render_submission(post, brief=True) for post in recorded.posts), *notes(recorded.notes))
