"""The subcommands that end a game and keep it: the reveal, the scorecard, the library and a backup."""

from pathlib import Path
from typing import Annotated

import typer

from textkit.cli.game.shared import GamePath, pairs, report
from textkit.cli.inputs import JsonFlag, option
from textkit.cli.output import show, show_json
from textkit.operations.game import Game
from textkit.report.game.terminal import render_archived, render_scorecard, render_settings
from textkit.saving import save_new

app = typer.Typer()


@app.command()
def reveal(
    game: GamePath,
    writers: Annotated[
        list[str] | None,
        typer.Argument(metavar="代号=马甲...", help="如 彩带=某某；代写的帖写编号，如 12=某某。裁判不必写。"),
    ] = None,
    partial: Annotated[bool, typer.Option("--partial", help="只揭晓写出的这几篇，游戏继续。")] = False,
    as_json: JsonFlag = False,
) -> None:
    """揭晓各帖的作者，给猜测计分。此后再猜的不计分。"""
    card = Game(game).reveal(pairs(writers, "彩带=某某"), partial=partial)
    report(card, render_scorecard, as_json)


@app.command()
def unreveal(game: GamePath, as_json: JsonFlag = False) -> None:
    """揭晓早了：让游戏继续。"""
    report(Game(game).unreveal(), render_settings, as_json)


@app.command()
def score(game: GamePath, as_json: JsonFlag = False) -> None:
    """再看一遍揭晓后的成绩单。"""
    report(Game(game).score(), render_scorecard, as_json)


@app.command()
def archive(
    game: GamePath,
    library: Annotated[Path, option("--library", "文库", "文库文件夹，没有则新建。")],
    as_json: JsonFlag = False,
) -> None:
    """揭晓之后，把本局的帖按真正的作者放进文库，供以后查重。"""
    report(Game(game).archive(library), render_archived, as_json)


@app.command()
def backup(
    game: GamePath,
    to: Annotated[Path, typer.Argument(metavar="新文件", help="备份存到哪里；不会覆盖已有的文件。")],
    as_json: JsonFlag = False,
) -> None:
    """把整局另存一份，连同全部秘密。别的程序正在用它也可以。"""
    save_new(to, Game(game).backup(), code="game_exists")
    if as_json:
        show_json({"file": str(to)})
    else:
        show(f"已备份到 {to}。")
