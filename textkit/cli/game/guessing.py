"""The subcommands that guess at writers, and keep notes."""

from pathlib import Path
from typing import Annotated

import typer

from textkit.cli.game.shared import GamePath, Html, pairs, report, with_library
from textkit.cli.inputs import ForumFlag, JsonFlag, UbbFlag, names_from, option, split_names
from textkit.cli.output import forum_markup, show_text, show_warning, write_file
from textkit.operations.game import Game
from textkit.report.game.terminal_rounds import render_notes

app = typer.Typer()


@app.command()
def who(
    game: GamePath,
    round: Annotated[
        int | None, option("--round", "轮次", "猜过去的某一轮，嫌疑人是那一轮开始时在场的人。")
    ] = None,
    exclude: Annotated[
        list[str] | None, option("--exclude", "名单", "可以排除的人：自己和同伴。以后都记着；论坛文字不计。")
    ] = None,
    shared: Annotated[
        list[str] | None, option("--shared", "代号", "主人已出局、由别人代写的代号。以后都记着。")
    ] = None,
    library: Annotated[Path | None, option("--library", "文库", "参考文库里常客的旧作。")] = None,
    hunch: Annotated[
        list[str] | None, option("--hunch", "马甲=常客", "你猜某个马甲是文库里的哪位常客。以后都记着。")
    ] = None,
    forget: Annotated[
        list[str] | None, option("--forget", "名单", "取消对这些马甲或代号记下的排除、猜想和代写。")
    ] = None,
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
    from textkit.report.style import page, terminal, words

    with with_library(game, library) as opened:
        guesses = opened.who(
            round=round,
            exclude=names_from(exclude),
            shared=split_names(shared),
            hunches=pairs(hunch, "马甲=常客"),
            forget=split_names(forget),
            joint=joint,
            uses_left=uses_left,
        )
    if html:
        write_file(html, page.html(guesses))
    if not as_json and (markup := forum_markup(forum, ubb)):
        show_text(style_forum.forum_text(guesses, markup))
        for message in words.SharedNotices.of(guesses).private:
            show_warning(message)
    else:
        report(guesses, terminal.terminal, as_json)


@app.command("guess-notes")
def guess_notes(game: GamePath, as_json: JsonFlag = False) -> None:
    """列出 who 记着的排除、代写和猜想。"""
    from textkit.report.style.terminal import notes_terminal

    report(Game(game).guess_notes(), notes_terminal, as_json)


@app.command("team-check")
def team_check(
    game: GamePath,
    number: Annotated[int | None, typer.Argument(metavar="编号", help="只查这一篇；不写则查一整轮。")] = None,
    round: Annotated[int | None, option("--round", "轮次", "查哪一轮；不写则是最近的一轮。")] = None,
    team: Annotated[list[str] | None, option("--team", "名单", "这一队的人；不写则看名单里的身份。")] = None,
    library: Annotated[Path | None, option("--library", "文库", "也拿各人真身名下的旧作来比。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """裁判查代写：帖子的文风更像出帖者，还是更像队友。只是迹象，不改变裁定。"""
    from textkit.report.style.terminal import team_terminal

    with with_library(game, library) as opened:
        report(opened.team_check(number, round=round, team=names_from(team)), team_terminal, as_json)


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
