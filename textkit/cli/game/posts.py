"""The subcommands that take posts in and go back over their rulings."""

from pathlib import Path
from typing import Annotated, NoReturn

import typer

from textkit.cli.game.shared import GamePath, Number, report, sources, with_library
from textkit.cli.inputs import (
    Files,
    JsonFlag,
    line_range,
    option,
    read_input,
    run_batch,
    whole_numbers,
)
from textkit.cli.output import exit_status, show_text, write_file
from textkit.cli.sources import AgainstOption, LibraryOption
from textkit.game.results import PostRecord
from textkit.operations.game import Game
from textkit.report.game_posts import render_post, render_posts, render_recorded, render_submission
from textkit.report.ruling.page import ruling_page

app = typer.Typer()

Kind = Annotated[str | None, option("--kind", "帖类", "指定帖类，如 杀帖、仙草帖。")]
Round = Annotated[int | None, option("--round", "轮次", "指定轮次。")]
Codename = Annotated[str | None, option("--codename", "代号", "指定代号。")]
Target = Annotated[str | None, option("--target", "马甲", "指定被帖者。")]
Reason = Annotated[str, option("--reason", "理由", "为什么；会留在这篇帖的记录里。")]


def _exit_with(record: PostRecord) -> NoReturn:
    raise typer.Exit(exit_status([record.status]))


@app.command()
def submit(
    game: GamePath,
    file: Annotated[str, typer.Argument(metavar="文件", help="收到的帖；写 - 则从标准输入读。")],
    author: Annotated[str | None, option("--author", "马甲", "是谁交的。")] = None,
    received: Annotated[
        str | None, option("--received", "时间", '收到的北京时间，如 "2026-03-09 19:40"；刚收到可写 现在。')
    ] = None,
    replaces: Annotated[
        int | None, option("--replaces", "编号", "它取代哪一篇；不写则自动找这个人本轮交过的。")
    ] = None,
    separate: Annotated[bool, typer.Option("--separate", help="这是另外一篇，不取代本轮交过的。")] = False,
    make_up: Annotated[
        bool | None,
        typer.Option("--make-up/--no-make-up", help="是否按被罚补交的字数要求；不写则看上一篇的裁定。"),
    ] = None,
    complained: Annotated[
        str | None, option("--complained", "时间", "出律被举报的时间，重发的时限从此算起。")
    ] = None,
    library: LibraryOption = None,
    against: AgainstOption = None,
    kind: Kind = None,
    round: Round = None,
    codename: Codename = None,
    target: Target = None,
    accused: Annotated[str | None, option("--accused", "马甲", "指定被指认的人。")] = None,
    title: Annotated[str | None, option("--title", "标题", "指定标题；写 --title= 表示没有标题。")] = None,
    genre: Annotated[str | None, option("--genre", "体裁", "指定体裁：文章、现代诗、诗、词。")] = None,
    body_lines: Annotated[
        str | None, option("--body-lines", "起-止", "指定正文是第几行到第几行，如 3-40。")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """裁判收帖：验帖并记下。

    按收到的时间定字数要求，和文库及本局此前的帖对照，核对代号、被帖者和真身。
    """
    with with_library(game, library) as opened:
        submission = opened.submit(
            read_input(file),
            sender=author,
            received=received,
            replaces=replaces,
            separate=separate,
            make_up=make_up,
            complained=complained,
            kind=kind,
            round=round,
            codename=codename,
            target=target,
            accused=accused,
            title=title,
            genre=genre,
            body_lines=line_range(body_lines),
            against=sources(against, file),
        )
    report(submission, render_submission, as_json)
    _exit_with(submission.post)


@app.command()
def record(
    game: GamePath,
    files: Files,
    library: LibraryOption = None,
    against: AgainstOption = None,
    kind: Kind = None,
    round: Round = None,
    codename: Codename = None,
    target: Target = None,
    as_json: JsonFlag = False,
) -> None:
    """玩家记帖：记下论坛上贴出的杀帖，供 who 使用。

    可以是单独一篇，也可以是整个楼，裁判代发的帖会逐篇记下。
    """
    texts = sources(against)
    with with_library(game, library) as opened:
        run_batch(
            files,
            lambda text: opened.record(
                text, against=texts, kind=kind, round=round, codename=codename, target=target
            ),
            render_recorded,
            as_json=as_json,
        )


@app.command()
def posts(
    game: GamePath,
    round: Annotated[int | None, option("--round", "轮次", "只列这一轮；0 是报到帖。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """列出记下的帖，连同出帖者。"""
    report(Game(game).posts(round), render_posts, as_json)


@app.command()
def show(
    game: GamePath,
    number: Number,
    text: Annotated[bool, typer.Option("--text", help="只输出帖的原文。")] = False,
    html: Annotated[Path | None, option("--html", "文件", "把最近一次检查另存为网页报告，供裁判看。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """看一篇帖的裁定、证据和改判经过。"""
    post = Game(game).show(number)
    if html:
        write_file(html, ruling_page(post.ruling))
    if text and not as_json:
        show_text(post.text)
    else:
        report(post, render_post, as_json)


@app.command()
def recheck(
    game: GamePath,
    number: Number,
    library: LibraryOption = None,
    against: AgainstOption = None,
    strike: Annotated[list[str] | None, option("--strike", "段号", "不计入比例的雷同段落，如 2,5。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """重查一篇帖：有人举报并给出来源，或改了名单、日期之后。"""
    with with_library(game, library) as opened:
        post = opened.recheck(number, against=sources(against), strike=whole_numbers(strike, "--strike"))
    report(post, render_post, as_json)
    _exit_with(post)


@app.command()
def overrule(
    game: GamePath,
    number: Number,
    verdict: Annotated[str, typer.Argument(metavar="结论", help="通过 或 不通过（也可写 pass、fail）。")],
    reason: Reason,
    rule: Annotated[
        str | None, option("--rule", "规则", "违反了哪一条，如 抄袭、旧帖、换帖；据此定处罚。")
    ] = None,
    announce: Annotated[
        bool, typer.Option("--announce", help="理由可以公开，写进 night 的论坛文字。")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """裁判改判，或认定待复核的帖。原来的裁定仍然留着。"""
    post = Game(game).overrule(number, verdict, reason, rule=rule, announce=announce)
    report(post, lambda record: render_post(record, brief=True), as_json)


@app.command()
def withdraw(game: GamePath, number: Number, reason: Reason, as_json: JsonFlag = False) -> None:
    """撤回记错的帖：它不再算数，也不再用来对照。"""
    post = Game(game).withdraw(number, reason)
    report(post, lambda record: render_post(record, brief=True), as_json)
