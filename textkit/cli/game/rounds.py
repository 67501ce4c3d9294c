"""The subcommands of a round: where it stands, its schedule, its vote, and who goes out."""

from typing import Annotated

import typer

from textkit.cli.game.shared import GamePath, Html, report
from textkit.cli.inputs import (
    ForumFlag,
    JsonFlag,
    UbbFlag,
    expand_wildcards,
    names_from,
    option,
    read_input,
    split_names,
)
from textkit.cli.output import exit_status, forum_markup, show_text, write_file
from textkit.errors import TextkitError
from textkit.operations.game import Game
from textkit.referee.votes.terms import parse_proxies
from textkit.report.forum_text import forum_text
from textkit.report.game.terminal import render_exit_change, render_vote_count
from textkit.report.game.terminal_rounds import render_schedule, render_tonight
from textkit.report.votes import page as vote_page

app = typer.Typer()

Aliases = Annotated[list[str], typer.Argument(metavar="马甲...", help="一位或几位玩家。")]
OpenRound = Annotated[int | None, option("--round", "轮次", "哪一轮；不写则是进行中的这一轮。")]
VotesEach = Annotated[int | None, option("--votes-each", "数", "每人几票：“票二出三”的二；不写则照进程。")]
Seats = Annotated[int | None, option("--seats", "数", "出局几人：“票二出三”的三；不写则照进程。")]


@app.command()
def tonight(
    game: GamePath,
    now: Annotated[str | None, option("--now", "时间", "按这个北京时间算时限；不写则是现在。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """看今晚：该交的帖、到了的帖、谁过了时限，和下一步。"""
    report(Game(game).tonight(now=now), render_tonight, as_json)


@app.command()
def schedule(
    game: GamePath,
    round: Annotated[int | None, option("--round", "轮次", "要改哪一轮；不写则只列出。")] = None,
    posts: Annotated[
        list[str] | None, option("--posts", "帖类", "该出的帖，如 杀帖,杀帖,刺帖；不出帖写 --posts=。")
    ] = None,
    votes_each: VotesEach = None,
    seats: Seats = None,
    night: Annotated[str | None, option("--night", "日期", "这一轮的交帖日，以后的轮次顺延。")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="改回规则的进程。")] = False,
    as_json: JsonFlag = False,
) -> None:
    """看或改进程：每轮的日期、该出的帖、票几出几。"""
    if round is not None:
        kinds = None if posts is None else split_names(posts)
        planned = Game(game).set_schedule(
            round, posts=kinds, votes_each=votes_each, seats=seats, night=night, reset=reset
        )
    elif reset or (posts, votes_each, seats, night) != (None, None, None, None):
        raise TextkitError("bad_usage", "没有说明要改哪一轮。", "请加上 --round。")
    else:
        planned = Game(game).schedule()
    report(planned, render_schedule, as_json)


@app.command("open-round")
def open_round(
    game: GamePath,
    round: Annotated[int | None, option("--round", "轮次", "哪一轮；不写则是下一轮。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """开始一轮，或重开结束了的一轮。

    公布一轮，或上一轮结束时，它也会开始。
    """
    report(Game(game).open_round(round), render_schedule, as_json)


@app.command("close-round")
def close_round(game: GamePath, round: OpenRound = None, as_json: JsonFlag = False) -> None:
    """结束一轮。

    记下了票而没有平票时，它也会结束。
    """
    report(Game(game).close_round(round), render_schedule, as_json)


@app.command("reset-round")
def reset_round(
    game: GamePath, round: Annotated[int, option("--round", "轮次", "哪一轮。")], as_json: JsonFlag = False
) -> None:
    """撤销用错了的 open-round 和 close-round。"""
    report(Game(game).reset_round(round), render_schedule, as_json)


@app.command()
def votes(
    game: GamePath,
    pages: Annotated[list[str], typer.Argument(metavar="文件...", help="投票楼，有几页就给几个。")],
    record: Annotated[
        bool, typer.Option("--record", help="记下结果：被票出的、没投票的和平票的人。")
    ] = False,
    excused: Annotated[list[str] | None, option("--excused", "名单", "没投票但不判出局的人。")] = None,
    overtime: Annotated[bool, typer.Option("--overtime", help="这是加时楼，平票的人照记下的。")] = False,
    votes_each: VotesEach = None,
    seats: Seats = None,
    round: Annotated[int | None, option("--round", "轮次", "哪一轮；不写则按楼里的时间推定。")] = None,
    closes: Annotated[str | None, option("--closes", "时间", "截止的北京时间；不写则自动推定。")] = None,
    proxy: Annotated[
        list[str] | None, option("--proxy", "托票", "按时交给裁判的托票，如 甲：乙、丙。")
    ] = None,
    overtime_between: Annotated[
        list[str] | None, option("--overtime-between", "名单", "没有记下平票时，写明进入加时的人。")
    ] = None,
    forum: ForumFlag = False,
    ubb: UbbFlag = False,
    html: Html = None,
    as_json: JsonFlag = False,
) -> None:
    """计票，在场和被帖的人取自这一局。加 --record 才记下结果。"""
    first, *more = map(read_input, expand_wildcards(pages))
    count = Game(game).votes(
        first,
        more_pages=more,
        seats=seats,
        votes_each=votes_each,
        round=round,
        closes=closes,
        proxies=parse_proxies(proxy or ()),
        overtime_between=names_from(overtime_between),
        overtime=overtime,
        record=record,
        excused=names_from(excused),
    )
    if html:
        write_file(html, vote_page.page(count.tally))
    if not as_json and (markup := forum_markup(forum, ubb)):
        show_text(forum_text(count, markup))
    else:
        report(count, render_vote_count, as_json)
    raise typer.Exit(exit_status([count.tally.status]))


@app.command("record-vote")
def record_vote(
    game: GamePath,
    aliases: Annotated[list[str] | None, typer.Argument(metavar="马甲...", help="被票出的人。")] = None,
    absent: Annotated[list[str] | None, option("--absent", "名单", "没投票而判出局的人。")] = None,
    tied: Annotated[list[str] | None, option("--tied", "名单", "平票、进入加时的人。")] = None,
    open_seats: Annotated[int, option("--open-seats", "数", "平票的人里还要出几人。")] = 0,
    overtime: Annotated[bool, typer.Option("--overtime", help="这是加时或裁判决定的结果。")] = False,
    round: OpenRound = None,
    as_json: JsonFlag = False,
) -> None:
    """不给投票楼，直接记下一轮投票的结果。"""
    change = Game(game).record_vote(
        split_names(aliases),
        absent=names_from(absent),
        tied=names_from(tied),
        open_seats=open_seats,
        overtime=overtime,
        round=round,
    )
    report(change, render_exit_change, as_json)


@app.command()
def out(
    game: GamePath,
    aliases: Aliases,
    cause: Annotated[str, option("--cause", "原因", "帖杀、票杀，或 判罚（包括判自杀）。")],
    round: OpenRound = None,
    as_json: JsonFlag = False,
) -> None:
    """记下谁出局。被帖杀的人在本轮计票时仍有半票。"""
    report(Game(game).out(split_names(aliases), cause, round=round), render_exit_change, as_json)


@app.command()
def revive(game: GamePath, aliases: Aliases, as_json: JsonFlag = False) -> None:
    """让出局的人复活。记错的出局用 edit-exit 或 remove-exit。"""
    report(Game(game).revive(split_names(aliases)), render_exit_change, as_json)
