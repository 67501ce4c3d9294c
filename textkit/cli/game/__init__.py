"""`fengyun game`."""

import typer

from textkit.cli.game import corrections, ending, guessing, posts, publishing, rounds, setting_up

app = typer.Typer(
    help="""管理一局游戏：名单、报到、交帖、出局、揭晓，都记在一个文件里。

    每个子命令后面先写游戏文件，如 fengyun game tonight 54届.fy。
    裁判的文件里有全部秘密，不要发给别人；给玩家的副本用 copy 另存。
    """
)
for part in (setting_up, rounds, posts, publishing, corrections, guessing, ending):
    app.add_typer(part.app)
