"""A game's roster, imports and scorecard in the terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from textkit.game.results import (
    CAUSE_LABELS,
    KEEPER_LABELS,
    STANDING_LABELS,
    Archived,
    CheckIns,
    ExitChange,
    Overview,
    Player,
    PlayerCopy,
    PostStatus,
    RosterChange,
    RulingChange,
    Scorecard,
    Step,
    StepAction,
    TakenIn,
    ThreadImport,
    VoteCount,
)
from textkit.report.game import words
from textkit.report.marks import STATUS_MARKS
from textkit.report.terminal import STATUS_STYLES, indented, literal
from textkit.report.votes.terminal import render_tally

# The subcommand that takes each step. Its game file is left out.
_COMMANDS: dict[StepAction, str] = {
    "roster": "roster 名单",
    "check_in": "check-in 报到楼",
    "open_round": "open-round {round}",
    "set_date": "schedule {round} --night 日期",
    "submit": "submit 帖 --author 马甲 --received 时间",
    "record": "record 帖",
    "review": "overrule {number} 结论 --reason 理由",
    "confirm_overrule": "keep-overrule {number} 或 drop-overrule {number}",
    "return_post": "show {number}",
    "publish": "night {round}",
    "out": "out {aliases} --cause {cause} {round}",
    "revive": "revive {aliases}",
    "count_votes": "votes 投票楼 {round} --record",
    "overtime": "votes 加时楼 {round} --overtime --record",
    "decide_tie": "record-vote 马甲 {round} --overtime",
    "reveal": "reveal",
    "archive": "archive --library 文库",
}


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """Without rules between the cells, which a GBK console draws at the wrong width."""
    grid = Table(box=None, pad_edge=False, header_style="dim")
    for column in columns:
        grid.add_column(column, overflow="fold")
    for row in rows:
        grid.add_row(*(c if isinstance(c, Text) else literal("" if c is None else str(c)) for c in row))
    return grid


def notes(lines: Iterable[str]) -> list[Text]:
    return [literal(f"注：{line}", "yellow") for line in lines]


def standing(status: PostStatus, label: str | None = None) -> Text:
    mark, style = STATUS_MARKS.get(status, "－"), STATUS_STYLES.get(status, "dim")
    return literal(f"{mark} {label or STANDING_LABELS[status]}", style)


def steps(listed: Iterable[Step], label: str = "建议") -> Iterator[Text]:
    for step in listed:
        command = _COMMANDS[step.action].format(
            round="" if step.round is None else f"--round {step.round}",
            number=step.number,
            aliases=" ".join(f'"{alias}"' if " " in alias else alias for alias in step.aliases) or "马甲",
            cause=step.cause and CAUSE_LABELS[step.cause],
        )
        yield literal(f"{label}：{step.text}（{command.strip()}）", "cyan")


def changes(changed: Sequence[RulingChange]) -> Iterator[RenderableType]:
    if changed:
        yield literal("随之改变的裁定：", "bold yellow")
    yield from (indented(each.text) for each in changed)


def render_settings(game: Overview) -> RenderableType:
    facts = {
        "规则": game.rules_title,
        "后缀": game.suffix or "无",
        "裁判": "、".join(game.referees),
        "进度": words.stage(game),
        f"第 {max(game.round, 1)} 轮交帖日": game.night or "未定",
    }
    return Group(
        literal(f"{game.title or '风云'}（{KEEPER_LABELS[game.keeper]}的游戏文件）", "bold"),
        literal("　".join(f"{label}：{value}" for label, value in facts.items() if value)),
        *([literal(f"代号：{'、'.join(game.codenames)}")] if game.codenames else []),
        *changes(game.changes),
    )


def render_overview(game: Overview) -> RenderableType:
    if not game.players:
        return Group(render_settings(game), "还没有玩家名单，请用 fengyun game roster 导入。")
    secret = ["身份", "代号", "真身"] if game.players[0].identity else []
    living = sum(player.exit is None for player in game.players)
    return Group(
        render_settings(game),
        f"共 {len(game.players)} 人，在场 {living} 人。",
        "",
        table(["马甲", "状态", "报到", "已知文字", *secret], map(_player_row, game.players)),
        *([literal(f"不知是谁的真身：{'、'.join(game.accounts)}")] if game.accounts else []),
        *(literal(f"论坛上的“{each.shown}”是{each.alias}。") for each in game.spellings),
    )


def _player_row(player: Player) -> list[object]:
    check_in = standing(player.check_in) if player.check_in else "未报到"
    row: list[object] = [
        player.alias,
        words.fate(player.exit) if player.exit else "在场",
        check_in,
        player.known_han,
    ]
    if who := player.identity:
        row += [who.role, "、".join(who.codenames), "、".join(who.accounts)]
    return row


def render_roster_change(change: RosterChange) -> RenderableType:
    groups = (("新增", change.added), ("更新", change.updated))
    lines = [literal(f"{label} {len(names)} 人：{'、'.join(names)}") for label, names in groups if names]
    return Group(*lines, f"名单现有 {change.total} 人。", *notes(change.notes), *changes(change.changes))


def render_exit_change(change: ExitChange) -> RenderableType:
    lines = (literal(words.exit_line(exit)) for exit in change.exits)
    return Group(*lines, f"在场 {len(change.living)} 人。", *notes(change.notes), *changes(change.changes))


def render_vote_count(count: VoteCount) -> RenderableType:
    if count.recorded:
        then = "；加时楼用 --overtime --record 计票" if count.tally.overtime else ""
        after = [literal(f"\n结果已记下{then}。", "bold"), render_exit_change(count.recorded)]
    else:
        after = [literal("建议：认定后加 --record 再算一次，记下被票出的、没投票的和平票的人。", "cyan")]
    return Group(f"第 {count.round} 轮投票", render_tally(count.tally), *after)


def render_thread_import(thread: ThreadImport) -> RenderableType:
    return Group(
        words.thread_import(thread),
        *map(literal, _strangers(thread)),
        *notes(thread.notes),
        *changes(thread.changes),
    )


def _strangers(thread: ThreadImport) -> Iterator[str]:
    shown = words.strangers_shown(thread)
    for stranger in shown:
        near = f"，像是“{stranger.near}”；若是，请用 read-as {stranger.name} {stranger.near}"
        who = f"“{stranger.name or '无名'}”的 {stranger.floors} 楼"
        yield f"？ {who}没有算：名单里没有此人{near if stranger.near else ''}。"
    if others := len(thread.strangers) - len(shown):
        yield f"？ 另有 {others} 个名字不在名单里。"


def render_check_ins(check_ins: CheckIns) -> RenderableType:
    rows = [
        (
            row.number,
            row.alias,
            row.time and f"{row.time:%m-%d %H:%M}",
            f"{row.han}{'（补）' if row.make_up else ''}",
            standing(row.status),
            "\n".join(row.problems),
        )
        for row in check_ins.rows
    ]
    missing = check_ins.missing
    parts: list[RenderableType] = [render_thread_import(check_ins.thread), ""] if check_ins.thread else []
    if rows:
        parts += [table(["编号", "马甲", "时间", "字数", "结论", "说明"], rows), ""]
    return Group(
        *parts,
        f"{words.check_in_count(check_ins)}。",
        *([literal(f"× 未报到 {len(missing)} 人：{'、'.join(missing)}", "bold red")] if missing else []),
        *(
            [literal(f"？ 楼没有读全，还没见到：{'、'.join(check_ins.unseen)}", "yellow")]
            if check_ins.unseen
            else []
        ),
        *changes(check_ins.changes),
    )


def render_scorecard(card: Scorecard) -> RenderableType:
    rows = [
        (
            score.round,
            score.codename or f"{score.number} 号",
            score.writer,
            standing("pass" if score.rank == 1 else "fail", words.first_guess(score)),
            f"{score.rank}/{score.candidates}" if score.rank else "已被排除",
            score.last_guessed,
        )
        for score in card.scores
    ]
    lines: list[RenderableType] = [*words.scorecard_lines(card)]
    if rows:
        lines[:0] = [table(["轮", "帖", "作者", "第一次猜", "作者的名次", "最后一次猜"], rows), ""]
    if card.unscored:
        others = (
            (post.round, post.number, post.codename, post.writer or "还不知道") for post in card.unscored
        )
        lines += ["", "没有猜过或还不知道作者的，不计分：", table(["轮", "编号", "代号", "作者"], others)]
    if not all(post.writer for post in card.unscored):
        lines += notes(["知道作者以后，可以再揭晓一次来补上（reveal 编号=马甲）。"])
    return Group(*lines)


def render_archived(archived: Archived) -> RenderableType:
    return Group(words.archived(archived), *notes(archived.notes))


def render_player_copy(copy: PlayerCopy) -> RenderableType:
    posts = f"，和第 {'、'.join(map(str, copy.rounds))} 轮的 {copy.posts} 篇帖" if copy.rounds else ""
    return Group(
        f"已存好玩家用的副本：有名单、出局记录、玩家的发言{posts}。",
        "其中没有出帖者、身份、代号的主人、真身和收帖时间。",
        *notes([f"有 {copy.withheld} 篇帖还没有公布或没有通过，没有放进去。"] if copy.withheld else []),
    )


def render_taken_in(taken: TakenIn) -> RenderableType:
    exits = (literal(words.exit_line(exit)) for exit in taken.exits)
    return Group(words.taken_in(taken), *exits, *notes(taken.notes))
