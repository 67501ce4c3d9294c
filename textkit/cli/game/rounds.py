"""The subcommands of a round: publishing its rulings, guessing, voting, and who goes out."""

from pathlib import Path
from typing import Annotated

import typer

from textkit.cli.game.shared import GamePath, report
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
from textkit.cli.output import exit_status, forum_markup, show_json, show_text, write_file
from textkit.operations.game import Game
from textkit.referee.votes.terms import parse_proxies
from textkit.report import game_night
from textkit.report.game import render_exit_change, render_vote_count
from textkit.report.votes import forum as vote_forum
from textkit.report.votes import page as vote_page

app = typer.Typer()

Aliases = Annotated[list[str], typer.Argument(metavar="马甲...", help="一位或几位玩家。")]
Html = Annotated[Path | None, option("--html", "文件", "另存一份网页报告。")]


@app.command()
def night(
    game: GamePath,
    round: Annotated[
        int | None, option("--round", "轮次", "哪一轮，0 是报到；不写则是最近有帖的一轮。")
    ] = None,
    forum: Annotated[bool, typer.Option("--forum", help="输出不带 UBB 的文字；不写也是如此。")] = False,
    ubb: UbbFlag = False,
    xlsx: Annotated[Path | None, option("--xlsx", "文件", "另存为 Excel 表格。")] = None,
    csv: Annotated[Path | None, option("--csv", "文件", "另存为 CSV 表格。")] = None,
    reveal: Annotated[
        bool, typer.Option("--reveal", help="写出出帖者，表格里还有收到的时间。不要贴到论坛。")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """导出一轮的裁定：可以直接贴到论坛的文字，或表格。不含出帖者。"""
    rulings = (Game(game).preview if reveal else Game(game).publish)(round, reveal=reveal)
    if xlsx:
        write_file(xlsx, game_night.spreadsheet(rulings, "xlsx"))
    if csv:
        write_file(csv, game_night.spreadsheet(rulings, "csv"), headers=game_night.COLUMNS.values())
    if as_json:
        show_json(rulings)
    else:
        show_text(game_night.forum_text(rulings, forum_markup(forum, ubb) or "plain"))


@app.command()
def who(
    game: GamePath,
    round: Annotated[
        int | None, option("--round", "轮次", "猜过去的某一轮，嫌疑人是那一轮开始时在场的人。")
    ] = None,
    exclude: Annotated[list[str] | None, option("--exclude", "名单", "可以排除的人：自己和同伴。")] = None,
    shared: Annotated[list[str] | None, option("--shared", "代号", "主人已出局、由别人代写的代号。")] = None,
    joint: Annotated[bool, typer.Option("--joint/--no-joint", help="是否假定不同的代号是不同的人。")] = True,
    uses_left: Annotated[
        int | None, option("--uses-left", "次数", "孤侠还能指认几次；给出则建议是否指认。")
    ] = None,
    forum: ForumFlag = False,
    ubb: UbbFlag = False,
    html: Html = None,
    as_json: JsonFlag = False,
) -> None:
    """按文风猜本轮的帖是哪位在场玩家写的。猜测会记下，揭晓后计分。"""
    from textkit.report.style import forum as style_forum
    from textkit.report.style import page, terminal

    guesses = Game(game).who(
        round=round,
        exclude=names_from(exclude),
        shared=split_names(shared),
        joint=joint,
        uses_left=uses_left,
    )
    if html:
        write_file(html, page.html(guesses))
    if not as_json and (markup := forum_markup(forum, ubb)):
        show_text(style_forum.forum_text(guesses, markup))
    else:
        report(guesses, terminal.terminal, as_json)


@app.command()
def votes(
    game: GamePath,
    pages: Annotated[list[str], typer.Argument(metavar="文件...", help="投票楼，有几页就给几个。")],
    votes_each: Annotated[int, option("--votes-each", "数", "每人几票：“票二出三”的二。")] = 1,
    seats: Annotated[int, option("--seats", "数", "出局几人：“票二出三”的三。")] = 1,
    round: Annotated[int | None, option("--round", "轮次", "哪一轮；不写则按楼里的时间推定。")] = None,
    closes: Annotated[str | None, option("--closes", "时间", "截止的北京时间；不写则按第一楼推定。")] = None,
    proxy: Annotated[
        list[str] | None, option("--proxy", "托票", "按时交给裁判的托票，如 甲：乙、丙。")
    ] = None,
    overtime_between: Annotated[
        list[str] | None, option("--overtime-between", "名单", "进入加时的人。")
    ] = None,
    forum: ForumFlag = False,
    ubb: UbbFlag = False,
    html: Html = None,
    as_json: JsonFlag = False,
) -> None:
    """计票，在场和被帖的人取自这一局。谁出局，仍要用 out 记下。"""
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
    )
    if html:
        write_file(html, vote_page.page(count.tally))
    if not as_json and (markup := forum_markup(forum, ubb)):
        show_text(vote_forum.forum_text(count.tally, markup))
    else:
        report(count, render_vote_count, as_json)
    raise typer.Exit(exit_status([count.tally.status]))


@app.command()
def out(
    game: GamePath,
    aliases: Aliases,
    cause: Annotated[str, option("--cause", "原因", "帖杀、票杀，或 判罚（包括判自杀）。")],
    round: Annotated[int | None, option("--round", "轮次", "在哪一轮；不写则是最近的一轮。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """记下谁出局。被帖杀的人在本轮计票时仍有半票。"""
    report(Game(game).out(split_names(aliases), cause, round=round), render_exit_change, as_json)


@app.command()
def revive(game: GamePath, aliases: Aliases, as_json: JsonFlag = False) -> None:
    """让出局的人复活，或改正记错的出局。"""
    report(Game(game).revive(split_names(aliases)), render_exit_change, as_json)
