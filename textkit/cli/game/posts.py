"""The subcommands that take posts in and show them."""

from pathlib import Path
from typing import Annotated

import typer

from textkit.cli.game.shared import (
    Accused,
    BodyLines,
    Codename,
    Complained,
    GamePath,
    Genre,
    Kind,
    Number,
    Received,
    Replaces,
    Round,
    Sender,
    Target,
    Title,
    report,
    sources,
    with_library,
)
from textkit.cli.inputs import (
    Files,
    JsonFlag,
    line_range,
    option,
    read_input,
    run_batch,
)
from textkit.cli.output import exit_status, show_text, write_file
from textkit.cli.sources import AgainstOption, LibraryOption
from textkit.operations.game import Game
from textkit.report.game.terminal_posts import render_post, render_posts, render_recorded, render_submission
from textkit.report.ruling.page import ruling_page

app = typer.Typer()


@app.command()
def submit(
    game: GamePath,
    file: Annotated[str, typer.Argument(metavar="文件", help="收到的帖；写 - 则从标准输入读。")],
    author: Sender = None,
    received: Received = None,
    replaces: Replaces = None,
    separate: Annotated[bool, typer.Option("--separate", help="这是另外一篇，不取代本轮交过的。")] = False,
    make_up: Annotated[
        bool | None,
        typer.Option("--make-up/--no-make-up", help="是否按被罚补交的字数要求；不写则看上一篇的裁定。"),
    ] = None,
    complained: Complained = None,
    library: LibraryOption = None,
    against: AgainstOption = None,
    kind: Kind = None,
    round: Round = None,
    codename: Codename = None,
    target: Target = None,
    accused: Accused = None,
    title: Title = None,
    genre: Genre = None,
    body_lines: BodyLines = None,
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
    raise typer.Exit(exit_status([submission.post.status]))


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
