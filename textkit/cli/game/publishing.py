"""The subcommands that take a game to its players."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from textkit.cli.game.shared import GamePath, report
from textkit.cli.inputs import JsonFlag, UbbFlag, option
from textkit.cli.output import show_json, show_text, show_warning, write_file
from textkit.game.results import Night
from textkit.ingest.files import read_bytes
from textkit.operations.game import Game
from textkit.report.game import sheet, words
from textkit.report.game.forum import forum_text, posts_text
from textkit.report.game.terminal import render_player_copy, render_taken_in
from textkit.report.game.terminal_rounds import render_schedule
from textkit.saving import save_new

app = typer.Typer()

Round = Annotated[int | None, option("--round", "轮次", "哪一轮，0 是报到；不写则是进行中的这一轮。")]
Plain = Annotated[bool, typer.Option("--forum", help="输出不带 UBB 的文字；不写也是如此。")]


def _show(night: Night, ubb: bool, as_json: bool) -> None:
    if as_json:
        show_json(night)
    else:
        show_text(forum_text(night, "ubb" if ubb else "plain"))


@app.command()
def night(
    game: GamePath,
    round: Round = None,
    draft: Annotated[bool, typer.Option("--draft", help="只是先看看，不算公布。")] = False,
    forum: Plain = False,
    ubb: UbbFlag = False,
    xlsx: Annotated[Path | None, option("--xlsx", "文件", "另存为 Excel 表格。")] = None,
    csv: Annotated[Path | None, option("--csv", "文件", "另存为 CSV 表格。")] = None,
    reveal: Annotated[
        bool, typer.Option("--reveal", help="写出出帖者，表格里还有收到的时间。给裁判自己看，不算公布。")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """公布一轮的裁定：给出可以直接贴到论坛的文字，或表格。不含出帖者。"""
    opened = Game(game)
    shown = opened.preview(round, reveal=reveal)
    # First, so that a table which cannot be saved publishes nothing.
    if xlsx:
        write_file(xlsx, sheet.spreadsheet(shown, "xlsx"))
    if csv:
        write_file(csv, sheet.spreadsheet(shown, "csv"), headers=sheet.COLUMNS.values())
    if not (draft or reveal or shown.published):
        shown = opened.publish(shown.round)
        if sys.stderr.isatty():
            show_warning(f"{words.round_name(shown.round)}已记为公布，会进玩家的副本；用 unpublish 撤下。")
    _show(shown, ubb, as_json)


@app.command()
def publish(
    game: GamePath,
    round: Round = None,
    reveal: Annotated[bool, typer.Option("--reveal", help="这一次的文字里连出帖者一起写出。")] = False,
    forum: Plain = False,
    ubb: UbbFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """同 night，但可以连出帖者一起公布。副本里始终没有出帖者。"""
    _show(Game(game).publish(round, reveal=reveal), ubb, as_json)


@app.command()
def published(
    game: GamePath, round: Round = None, forum: Plain = False, ubb: UbbFlag = False, as_json: JsonFlag = False
) -> None:
    """看玩家现在看到的：一轮上一次公布时的样子。"""
    _show(Game(game).night(round), ubb, as_json)


@app.command()
def texts(
    game: GamePath,
    round: Annotated[int | None, option("--round", "轮次", "哪一轮；不写则是最近公布的一轮。")] = None,
    forum: Plain = False,
    ubb: UbbFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """给出已公布的帖的全文，去掉了落款和真身，可以直接贴到论坛。"""
    found = Game(game).texts(round)
    if as_json:
        show_json(found)
        return
    show_text(posts_text(found, "ubb" if ubb else "plain") or "没有可以贴出的帖；请先用 night 公布。")
    if found.withheld:
        show_warning(words.withheld(found.withheld))


@app.command()
def unpublish(
    game: GamePath,
    round: Annotated[int, option("--round", "轮次", "哪一轮，0 是报到。")],
    as_json: JsonFlag = False,
) -> None:
    """撤下公布错了的一轮，以后的副本里没有它。"""
    report(Game(game).unpublish(round), render_schedule, as_json)


@app.command()
def copy(
    game: GamePath,
    to: Annotated[Path, typer.Argument(metavar="新文件", help="副本存到哪里；不会覆盖已有的文件。")],
    round: Annotated[int | None, option("--round", "轮次", "只放到这一轮为止的帖和出局记录。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """另存一份给玩家的副本，其中只有已经公布的东西。"""
    made = Game(game).copy(round)
    save_new(to, made.content, code="game_exists")
    report(made, render_player_copy, as_json)


@app.command("take-in")
def take_in(
    game: GamePath,
    newer: Annotated[Path, typer.Argument(metavar="副本", help="裁判新发的副本。")],
    as_json: JsonFlag = False,
) -> None:
    """玩家把新的副本并进自己的文件，笔记和猜测都留着。"""
    report(Game(game).take_in(read_bytes(newer)), render_taken_in, as_json)
