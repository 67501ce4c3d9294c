"""The subcommands that put a slip right. Each shows the rulings that changed with it."""

from typing import Annotated

import typer

from textkit.cli.game.shared import (
    Accused,
    Alias,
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
from textkit.cli.inputs import JsonFlag, line_range, option, read_input, split_names, whole_numbers
from textkit.cli.output import exit_status
from textkit.cli.sources import AgainstOption, LibraryOption
from textkit.game.results import PostRecord
from textkit.operations.game import Game
from textkit.report.game.terminal import render_exit_change, render_roster_change
from textkit.report.game.terminal_posts import render_post
from textkit.report.game.terminal_rounds import render_journal

app = typer.Typer()

Reason = Annotated[str, option("--reason", "理由", "为什么；会留在这篇帖的记录里。")]


def _report_briefly(post: PostRecord, as_json: bool) -> None:
    report(post, lambda record: render_post(record, brief=True), as_json)


@app.command()
def edit(
    game: GamePath,
    number: Number,
    author: Sender = None,
    received: Received = None,
    round: Round = None,
    text: Annotated[str | None, option("--text", "文件", "换成这个文件里的原文。")] = None,
    replaces: Replaces = None,
    separate: Annotated[
        bool | None, typer.Option("--separate/--no-separate", help="是不是另外一篇，不取代本轮交过的。")
    ] = None,
    make_up: Annotated[
        bool | None, typer.Option("--make-up/--no-make-up", help="是否按被罚补交的字数要求。")
    ] = None,
    complained: Complained = None,
    kind: Kind = None,
    codename: Codename = None,
    target: Target = None,
    accused: Accused = None,
    title: Title = None,
    genre: Genre = None,
    body_lines: BodyLines = None,
    clear: Annotated[
        list[str] | None, option("--clear", "项", "改回自动的项，写选项的名字，如 received,round。")
    ] = None,
    reason: Reason = "",
    library: LibraryOption = None,
    as_json: JsonFlag = False,
) -> None:
    """更正一篇帖或报到帖的出帖者、时间、轮次等。有关的帖都会重判。"""
    cleared = ["sender" if name == "author" else name.replace("-", "_") for name in split_names(clear)]
    with with_library(game, library) as opened:
        post = opened.edit(
            number,
            sender=author,
            received=received,
            text=None if text is None else read_input(text),
            replaces=replaces,
            separate=separate,
            make_up=make_up,
            complained=complained,
            clear=cleared,
            reason=reason,
            kind=kind,
            round=round,
            codename=codename,
            target=target,
            accused=accused,
            title=title,
            genre=genre,
            body_lines=line_range(body_lines),
        )
    _report_briefly(post, as_json)


@app.command()
def recheck(
    game: GamePath,
    number: Number,
    library: LibraryOption = None,
    against: AgainstOption = None,
    strike: Annotated[list[str] | None, option("--strike", "段号", "不计入比例的雷同段落，如 2,5。")] = None,
    unstrike: Annotated[list[str] | None, option("--unstrike", "段号", "重新计入的段落。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """重查一篇帖：有人举报并给出来源，或某段雷同不该算。"""
    with with_library(game, library) as opened:
        post = opened.recheck(
            number,
            against=sources(against),
            strike=whole_numbers(strike, "--strike"),
            unstrike=whole_numbers(unstrike, "--unstrike"),
        )
    report(post, render_post, as_json)
    raise typer.Exit(exit_status([post.status]))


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
    _report_briefly(Game(game).overrule(number, verdict, reason, rule=rule, announce=announce), as_json)


@app.command("keep-overrule")
def keep_overrule(game: GamePath, number: Number, as_json: JsonFlag = False) -> None:
    """改判之后情况变了，仍然维持改判。"""
    _report_briefly(Game(game).keep_overrule(number), as_json)


@app.command("drop-overrule")
def drop_overrule(game: GamePath, number: Number, as_json: JsonFlag = False) -> None:
    """取消改判，仍以程序的检查为准。"""
    _report_briefly(Game(game).drop_overrule(number), as_json)


@app.command()
def withdraw(game: GamePath, number: Number, reason: Reason, as_json: JsonFlag = False) -> None:
    """撤回一篇帖：它不再算数，也不再用来对照。"""
    _report_briefly(Game(game).withdraw(number, reason), as_json)


@app.command()
def restore(game: GamePath, number: Number, as_json: JsonFlag = False) -> None:
    """恢复撤回的帖。"""
    _report_briefly(Game(game).restore_post(number), as_json)


@app.command("edit-exit")
def edit_exit(
    game: GamePath,
    alias: Alias,
    round: Annotated[int | None, option("--round", "轮次", "其实是在哪一轮。")] = None,
    cause: Annotated[str | None, option("--cause", "原因", "其实是帖杀、票杀，还是判罚。")] = None,
    player: Annotated[str | None, option("--player", "马甲", "其实出局的是这一位。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """更正一条出局记录的轮次、原因或人。"""
    report(Game(game).edit_exit(alias, round=round, cause=cause, player=player), render_exit_change, as_json)


@app.command("remove-exit")
def remove_exit(game: GamePath, alias: Alias, as_json: JsonFlag = False) -> None:
    """删掉记错的出局，当作没有发生过。真的复活用 revive。"""
    report(Game(game).remove_exit(alias), render_exit_change, as_json)


@app.command("read-as")
def read_as(
    game: GamePath,
    shown: Annotated[str, typer.Argument(metavar="论坛名", help="论坛上显示的名字。")],
    alias: Annotated[str | None, typer.Argument(metavar="马甲", help="是哪位玩家；不写则取消对应。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """指明或改正论坛上的一个名字是哪位玩家。导入过的楼随之改过来。"""
    report(Game(game).read_as(shown, alias), render_roster_change, as_json)


@app.command()
def journal(game: GamePath, as_json: JsonFlag = False) -> None:
    """列出记过、改过的每一件事，和随之改变的裁定。"""
    report(Game(game).journal(), render_journal, as_json)
