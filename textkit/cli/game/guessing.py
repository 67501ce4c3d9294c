"""A player's subcommands: guessing the writers, and keeping notes."""

from typing import Annotated

import typer

from textkit.cli.game.shared import GamePath, Html, report
from textkit.cli.inputs import ForumFlag, JsonFlag, UbbFlag, names_from, option, split_names
from textkit.cli.output import forum_markup, show_text, write_file
from textkit.operations.game import Game
from textkit.report.game.terminal_rounds import render_notes

app = typer.Typer()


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
def note(
    game: GamePath,
    text: Annotated[
        str | None, typer.Argument(metavar="笔记", help='写什么；写 "" 则删掉，不写则列出全部笔记。')
    ] = None,
    player: Annotated[str | None, option("--player", "马甲", "关于这位玩家。")] = None,
    post: Annotated[int | None, option("--post", "编号", "关于这篇帖。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """记自己的笔记。笔记不进副本，收下新副本以后也还在。"""
    kept = Game(game).notes() if text is None else Game(game).note(text, alias=player, number=post)
    report(kept, render_notes, as_json)
