"""The subcommands that set a game up and bring in the players' own text."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from textkit.cli.game.shared import Alias, GamePath, pairs, report, sources, with_library
from textkit.cli.inputs import (
    STDIN,
    Files,
    JsonFlag,
    RulesOption,
    expand_wildcards,
    names_from,
    option,
    read_input,
    run_batch,
    split_names,
)
from textkit.cli.output import exit_status
from textkit.cli.sources import AgainstOption, LibraryOption
from textkit.errors import TextkitError
from textkit.ingest.files import read_bytes
from textkit.ingest.limits import MAX_FILE_BYTES
from textkit.operations.game import Game
from textkit.report.game import terminal as render
from textkit.text.names import DEFAULT_SUFFIX

app = typer.Typer()

Referees = Annotated[
    list[str] | None, option("--referee", "论坛名", "裁判在论坛上的名字；几位就用逗号隔开。")
]
Codenames = Annotated[list[str] | None, option("--codenames", "名单", "本局的代号：文件，或 彩带,鲜花。")]
ReadAs = Annotated[
    list[str] | None, option("--as", "名字=马甲", "论坛上显示的名字和名单不一样时，指明是谁。")
]


def _listed(values: list[str] | None) -> list[str] | None:
    return None if values is None else names_from(values)


@app.command()
def new(
    game: Annotated[Path, typer.Argument(metavar="游戏文件", help="要新建的文件，如 54届.fy。")],
    title: Annotated[str, option("--title", "名称", "这一局的名称。")] = "",
    rules: RulesOption = "standard",
    suffix: Annotated[str, option("--suffix", "后缀", "马甲的后缀；没有后缀写 --suffix=。")] = DEFAULT_SUFFIX,
    referee: Referees = None,
    codenames: Codenames = None,
    night: Annotated[str | None, option("--night", "日期", "第一轮交帖的日期，以后按每天一轮推算。")] = None,
    player: Annotated[bool, typer.Option("--player", help="我是玩家：只记论坛上看得到的东西。")] = False,
    as_json: JsonFlag = False,
) -> None:
    """新开一局。"""
    started = Game.new(
        game,
        title=title,
        rules=rules,
        suffix=suffix,
        keeper="player" if player else "referee",
        referees=names_from(referee),
        codenames=names_from(codenames),
        first_night=night,
    )
    report(started.status(), render.render_overview, as_json)


@app.command("set")
def change_settings(
    game: GamePath,
    title: Annotated[str | None, option("--title", "名称", "这一局的名称。")] = None,
    rules: Annotated[str | None, option("--rules", "规则", "换一套规则；已有的帖都会重判。")] = None,
    referee: Referees = None,
    codenames: Codenames = None,
    real_names: Annotated[
        list[str] | None, option("--real-names", "名单", "名单之外，还不得出现的真身 ID。")
    ] = None,
    night: Annotated[
        str | None, option("--night", "日期", "--round 那一轮交帖的日期，以后的轮次顺延。")
    ] = None,
    round: Annotated[int | None, option("--round", "轮次", "--night 说的是哪一轮；不写则是第 1 轮。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """修改名称、规则、裁判、代号或交帖的日期。"""
    if round is not None and night is None:
        raise TextkitError(
            "bad_usage", "--round 要和 --night 一起用。", "开始或结束一轮，用 open-round 和 close-round。"
        )
    changed = Game(game).configure(
        title=title,
        rules=rules,
        referees=_listed(referee),
        codenames=_listed(codenames),
        accounts=_listed(real_names),
        night=night,
        round=round,
    )
    report(changed, render.render_settings, as_json)


@app.command()
def status(
    game: GamePath,
    secrets: Annotated[bool, typer.Option("--secrets", help="连身份、代号和真身一起列出。")] = False,
    as_json: JsonFlag = False,
) -> None:
    """看名单：谁在场，谁出局，谁没报到。"""
    report(Game(game).status(secrets=secrets), render.render_overview, as_json)


@app.command()
def roster(
    game: GamePath,
    file: Annotated[str, typer.Argument(metavar="名单文件", help="txt、CSV 或 xlsx；写 - 则从标准输入读。")],
    as_json: JsonFlag = False,
) -> None:
    """导入玩家名单。

    一行一个马甲即可。表格要有“马甲”一列，还可以有“身份”“代号”“真身”。再导入一次只会增补，不会删人。
    """
    opened = Game(game)
    content = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if file == STDIN else read_bytes(Path(file))
    report(opened.roster(text=content), render.render_roster_change, as_json)


@app.command()
def player(
    game: GamePath,
    alias: Alias,
    role: Annotated[str | None, option("--role", "身份", "如 杀手、刺客、游侠。")] = None,
    codename: Annotated[
        list[str] | None, option("--codename", "代号", "其代号；写 --codename= 则清掉。")
    ] = None,
    real_name: Annotated[list[str] | None, option("--real-name", "真身", "其真身 ID，可以有几个。")] = None,
    rename: Annotated[str | None, option("--rename", "马甲", "改成这个名字。")] = None,
    add: Annotated[bool, typer.Option("--add", help="名单里还没有，加进去。")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="从名单里除去。")] = False,
    as_json: JsonFlag = False,
) -> None:
    """增加、除去或修改一位玩家。"""
    codenames, accounts = (None if names is None else split_names(names) for names in (codename, real_name))
    change = Game(game).player(
        alias, role=role, codenames=codenames, accounts=accounts, rename=rename, add=add, remove=remove
    )
    report(change, render.render_roster_change, as_json)


@app.command("check-in")
def check_in(
    game: GamePath,
    pages: Annotated[
        list[str] | None, typer.Argument(metavar="文件...", help="报到帖楼，有几页给几个；不给则只列出现状。")
    ] = None,
    read_as: ReadAs = None,
    library: LibraryOption = None,
    against: AgainstOption = None,
    as_json: JsonFlag = False,
) -> None:
    """导入报到帖楼，验每个人的报到帖，列出谁没报到。

    楼里有了新帖，再存一次、再导入一次即可。有人不通过或没报到时，退出码是 1。
    """
    if pages:
        first, *more = map(read_input, expand_wildcards(pages))
        with with_library(game, library) as opened:
            table = opened.check_in(
                first, more_pages=more, read_as=pairs(read_as, "名字=马甲"), against=sources(against)
            )
    else:
        table = Game(game).check_ins()
    report(table, render.render_check_ins, as_json)
    gaps = ["fail"] * len(table.missing) + ["review"] * len(table.unseen)
    raise typer.Exit(exit_status([*gaps, *(row.status for row in table.rows)]))


@app.command("import")
def import_threads(game: GamePath, files: Files, read_as: ReadAs = None, as_json: JsonFlag = False) -> None:
    """导入讨论楼或群聊：玩家的发言记为其已知文字，供 who 使用。

    裁判发的楼不收。同一个楼导入几遍都没有关系。
    """
    opened, names = Game(game), pairs(read_as, "名字=马甲")
    run_batch(
        files,
        lambda thread: opened.import_thread(thread, read_as=names),
        render.render_thread_import,
        as_json=as_json,
    )
