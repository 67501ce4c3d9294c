"""Tonight, the schedule and the journal in the terminal, for the referee."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType

from textkit.game.results import JournalEntry, Note
from textkit.game.rounds.results import DUE_LABELS, ROUND_LABELS, DuePost, GameSchedule, RoundTonight, Tonight
from textkit.report.game import words
from textkit.report.game.terminal import changes, notes, standing, steps, table
from textkit.report.terminal import STATUS_STYLES, indented, literal

_DUE_STYLES = {"late": STATUS_STYLES["review"], "missed": STATUS_STYLES["fail"]}


def render_tonight(tonight: Tonight) -> RenderableType:
    stage = "已揭晓" if tonight.revealed else words.round_name(tonight.round)
    gaps = () if tonight.round else words.check_in_gaps(tonight.check_ins)
    return Group(
        literal(f"{tonight.title or '风云'}　{stage}　在场 {len(tonight.living)} 人", "bold"),
        *(literal(line, STATUS_STYLES[look]) for look, line in gaps),
        *(line for round in tonight.rounds for line in _round(round)),
        "",
        *steps(tonight.steps[:1], "下一步"),
        *steps(tonight.steps[1:], "然后"),
    )


def _round(round: RoundTonight) -> Iterator[RenderableType]:
    heading = f"\n第 {round.round} 轮（{ROUND_LABELS[round.state]}）"
    yield literal(heading + (words.deadlines(round) if round.posts else "不出帖"), "bold")
    if round.posts:
        yield table(["帖", "情况", "编号", "代号和对象", "出帖者", "结论"], map(_due_row, round.posts))
    for owed in round.owed:
        state = DUE_LABELS["missed" if owed.missed else "waiting"]
        yield indented(f"补交{state}：{words.joined((owed.sender, words.owed(owed)))}", style="yellow")
    yield indented(f"投票：{words.vote_terms(round.vote)}　{words.VOTE_LABELS[round.vote.state]}")
    yield from (indented(words.exit_line(exit)) for exit in round.exits)


def _due_row(post: DuePost) -> tuple[object, ...]:
    state = DUE_LABELS[post.state] + ("，未公布" if post.number and not post.published else "")
    return (
        f"  {post.kind}",
        literal(state, _DUE_STYLES.get(post.state, "")),
        post.number,
        words.codename_and_target(post.codename, post.target),
        post.sender or "／".join(post.candidates),
        post.status and standing(post.status),
    )


def render_schedule(schedule: GameSchedule) -> RenderableType:
    rows = ((each.round, ROUND_LABELS[each.state], words.planned(each)) for each in schedule.rounds)
    return Group(
        table(["轮", "状态", "交帖日、该出的帖和投票"], rows),
        *notes(schedule.notes),
        *changes(schedule.changes),
    )


def render_journal(entries: Sequence[JournalEntry]) -> RenderableType:
    def lines(entry: JournalEntry) -> Iterator[RenderableType]:
        yield literal(f"{entry.at:%m-%d %H:%M}　{entry.text}")
        yield from (indented(change.text, 13, "yellow") for change in entry.changes)

    return Group(*(line for entry in entries for line in lines(entry))) if entries else "还没有记过什么。"


def render_notes(kept: Sequence[Note]) -> RenderableType:
    rows = [(note.alias or (f"{note.number} 号帖" if note.number else "这一局"), note.text) for note in kept]
    return table(["关于", "笔记"], rows) if rows else "还没有笔记。"
