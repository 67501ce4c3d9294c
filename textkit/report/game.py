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
    Exit,
    ExitChange,
    Overview,
    Player,
    PlayerCopy,
    PostStatus,
    RosterChange,
    Scorecard,
    ThreadImport,
    VoteCount,
)
from textkit.report.marks import STATUS_MARKS
from textkit.report.style.words import percent
from textkit.report.terminal import STATUS_STYLES, literal
from textkit.report.votes.terminal import render_tally

STRANGERS_SHOWN = 20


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


def standing(status: PostStatus, words: str | None = None) -> Text:
    mark, style = STATUS_MARKS.get(status, "－"), STATUS_STYLES.get(status, "dim")
    return literal(f"{mark} {words or STANDING_LABELS[status]}", style)


def fate(exit: Exit) -> str:
    return f"第 {exit.round} 轮{CAUSE_LABELS[exit.cause]}出局" if exit.cause else "复活"


def render_settings(game: Overview) -> RenderableType:
    stage = "已揭晓" if game.revealed else f"第 {game.round} 轮" if game.round else "报到"
    facts = {
        "规则": game.rules,
        "后缀": game.suffix or "无",
        "裁判": "、".join(game.referees),
        "进度": stage,
        f"第 {max(game.round, 1)} 轮交帖日": game.night or "未定",
    }
    return Group(
        literal(f"{game.title or '风云'}（{KEEPER_LABELS[game.keeper]}的游戏文件）", "bold"),
        literal("　".join(f"{label}：{value}" for label, value in facts.items() if value)),
        *([literal(f"代号：{'、'.join(game.codenames)}")] if game.codenames else []),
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
    )


def _player_row(player: Player) -> list[object]:
    check_in = standing(player.check_in) if player.check_in else "未报到"
    row: list[object] = [
        player.alias,
        fate(player.exit) if player.exit else "在场",
        check_in,
        player.known_han,
    ]
    if who := player.identity:
        row += [who.role, "、".join(who.codenames), "、".join(who.accounts)]
    return row


def render_roster_change(change: RosterChange) -> RenderableType:
    groups = (("新增", change.added), ("更新", change.updated))
    lines = [literal(f"{label} {len(names)} 人：{'、'.join(names)}") for label, names in groups if names]
    return Group(*lines, f"名单现有 {change.total} 人。", *notes(change.notes))


def render_exit_change(change: ExitChange) -> RenderableType:
    lines = (literal(f"{exit.alias}：{fate(exit)}") for exit in change.exits)
    return Group(*lines, f"在场 {len(change.living)} 人。", *notes(change.notes))


def render_vote_count(count: VoteCount) -> RenderableType:
    out = count.tally.out
    leaving = {"票杀": out, "判罚": tuple(alias for alias in count.tally.absent if alias not in out)}
    steps = (
        f"建议：认定后记为{cause}出局（out {' '.join(aliases)} --cause {cause} --round {count.round}）。"
        for cause, aliases in leaving.items()
        if aliases
    )
    return Group(f"第 {count.round} 轮投票", render_tally(count.tally), *(literal(s, "cyan") for s in steps))


def render_thread_import(thread: ThreadImport) -> RenderableType:
    counts = {
        "新收": thread.added,
        "编辑后更新": thread.edited,
        "此前已收": thread.already_there,
        "裁判发的不收": thread.by_referee,
        "没有文字": thread.empty,
        "不在名单里": sum(stranger.floors for stranger in thread.strangers),
    }
    summary = "，".join(f"{label} {count} 楼" for label, count in counts.items() if count)
    return Group(
        f"共 {thread.floors} 楼：{summary}。", *map(literal, _strangers(thread)), *notes(thread.notes)
    )


def _strangers(thread: ThreadImport) -> Iterator[str]:
    strangers = sorted(thread.strangers, key=lambda stranger: stranger.near is None)
    for stranger in strangers[:STRANGERS_SHOWN]:
        near = f"，像是“{stranger.near}”；若是，请加 --as {stranger.name}={stranger.near} 再导入一次"
        who = f"“{stranger.name or '无名'}”的 {stranger.floors} 楼"
        yield f"？ {who}没有收：名单里没有此人{near if stranger.near else ''}。"
    if len(strangers) > STRANGERS_SHOWN:
        yield f"？ 另有 {len(strangers) - STRANGERS_SHOWN} 个名字不在名单里。"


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
    passed, missing = sum(row.status == "pass" for row in check_ins.rows), check_ins.missing
    parts: list[RenderableType] = [render_thread_import(check_ins.thread), ""] if check_ins.thread else []
    if rows:
        parts += [table(["编号", "马甲", "时间", "字数", "结论", "说明"], rows), ""]
    return Group(
        *parts,
        f"{len(rows)} 人报到，{passed} 人通过。",
        *([literal(f"× 未报到 {len(missing)} 人：{'、'.join(missing)}", "bold red")] if missing else []),
    )


def render_scorecard(card: Scorecard) -> RenderableType:
    rows = [
        (
            score.round,
            score.codename or f"{score.number} 号",
            score.writer,
            standing("pass" if score.rank == 1 else "fail", f"{score.guessed} {percent(score.probability)}"),
            f"{score.rank}/{score.candidates}" if score.rank else "已被排除",
            score.last_guessed,
        )
        for score in card.scores
    ]
    lines: list[RenderableType] = ["没有可以计分的猜测：揭晓之前猜过（who）的帖才计分。"]
    if rows:
        lines = [
            table(["轮", "帖", "作者", "第一次猜", "作者的名次", "最后一次猜"], rows),
            "",
            f"{len(rows)} 篇里第一次就猜中 {card.right} 篇；按当时给的概率应中 {card.expected:.1f} 篇，"
            f"瞎猜约中 {card.by_chance:.1f} 篇。",
            f"作者在前三名的 {card.in_top_three} 篇，在嫌疑名单里的 {card.in_shortlist} 篇；"
            f"按最后一次算，猜中 {card.right_at_last} 篇。",
        ]
    if card.unscored:
        others = (
            (post.round, post.number, post.codename, post.writer or "还不知道") for post in card.unscored
        )
        lines += ["", "没有猜过或还不知道作者的，不计分：", table(["轮", "编号", "代号", "作者"], others)]
    if not all(post.writer for post in card.unscored):
        lines += notes(["知道作者以后，可以再揭晓一次来补上（reveal 编号=马甲）。"])
    return Group(*lines)


def render_archived(archived: Archived) -> RenderableType:
    before = f"，另有 {archived.already_there} 篇此前已在库里" if archived.already_there else ""
    return Group(f"入库 {archived.added} 篇{before}。", *notes(archived.notes))


def render_player_copy(copy: PlayerCopy) -> RenderableType:
    rounds = "、".join(map(str, copy.rounds))
    posts = f"，和第 {rounds} 轮的 {copy.posts} 篇帖" if copy.rounds else ""
    remarks = {
        f"有 {copy.withheld} 篇帖没有通过，没有放进去。": copy.withheld,
        "请确认这些帖都已经贴出；还没贴出的轮次，用 --round 截掉。": copy.rounds,
    }
    return Group(
        f"已存好玩家用的副本：有名单、出局记录、玩家的发言{posts}。",
        "其中没有出帖者、身份、代号的主人、真身和收帖时间。",
        *notes(remark for remark, applies in remarks.items() if applies),
    )
