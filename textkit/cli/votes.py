"""`fengyun votes`."""

from pathlib import Path
from typing import Annotated

import typer

from textkit.cli.inputs import (
    ForumFlag,
    JsonFlag,
    RulesOption,
    UbbFlag,
    expand_wildcards,
    names_from,
    read_input,
)
from textkit.cli.output import exit_status, forum_markup, show, show_json, show_text, write_file
from textkit.operations.votes import votes as count_votes
from textkit.referee.votes.terms import parse_proxies
from textkit.report.votes.forum import forum_text
from textkit.report.votes.page import page
from textkit.report.votes.terminal import render_tally

app = typer.Typer()


@app.command()
def votes(
    pages: Annotated[
        list[str],
        typer.Argument(
            metavar="文件...", help="存下或复制下来的投票楼，有几页就给几个；写 - 则从标准输入读。"
        ),
    ],
    alive: Annotated[
        list[str],
        typer.Option("--alive", metavar="名单", help="本轮在场的玩家，包括被帖的：名单文件，或 甲,乙,丙。"),
    ],
    struck: Annotated[
        list[str] | None,
        typer.Option("--struck", metavar="名单", help="本轮被帖的玩家，他们的票只在平票时算。"),
    ] = None,
    votes_each: Annotated[
        int, typer.Option("--votes-each", metavar="数", help="每人几票：“票二出三”的二。")
    ] = 1,
    seats: Annotated[int, typer.Option("--seats", metavar="数", help="出局几人：“票二出三”的三。")] = 1,
    closes: Annotated[
        str | None,
        typer.Option(
            "--closes", metavar="时间", help='截止的北京时间，如 "2026-03-10 21:00"；不写则看开楼的帖。'
        ),
    ] = None,
    proxy: Annotated[
        list[str] | None,
        typer.Option("--proxy", metavar="托票", help="按时交给裁判的托票，如 甲：乙、丙。可多次使用。"),
    ] = None,
    overtime_between: Annotated[
        list[str] | None,
        typer.Option("--overtime-between", metavar="名单", help="这是加时的投票楼，进入加时的是这些人。"),
    ] = None,
    rules: RulesOption = "standard",
    suffix: Annotated[
        str | None,
        typer.Option("--suffix", metavar="后缀", help="马甲的后缀，不写则是 FY；没有后缀写 --suffix=。"),
    ] = None,
    forum: ForumFlag = False,
    ubb: UbbFlag = False,
    html: Annotated[Path | None, typer.Option("--html", metavar="文件", help="另存一份网页报告。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """给投票楼计票：逐楼裁定，算出谁出局、谁加时、谁没投票。

    有写错的名字之类要裁判过目的地方时，退出码是 3。
    """
    markup = forum_markup(forum, ubb)
    first, *rest = map(read_input, expand_wildcards(pages))
    result = count_votes(
        first,
        more_pages=rest,
        rules=rules,
        alive=names_from(alive),
        struck=names_from(struck),
        seats=seats,
        votes_each=votes_each,
        closes=closes,
        suffix=suffix,
        proxies=parse_proxies(proxy or ()),
        overtime_between=names_from(overtime_between),
    )
    if html:
        write_file(html, page(result))
    if as_json:
        show_json(result)
    elif markup:
        show_text(forum_text(result, markup))
    else:
        show(render_tally(result))
    raise typer.Exit(exit_status([result.status]))
