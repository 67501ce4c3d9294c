"""`fengyun demo`."""

from pathlib import Path
from typing import Annotated

import typer

from textkit.cli.inputs import JsonFlag
from textkit.cli.output import show, show_json
from textkit.demo.data import save_demo

app = typer.Typer()

NEXT_STEPS = (
    "接下来可以试：",
    "  fengyun serve              打开网页版，不用再打命令",
    "  fengyun check 杀帖.docx    验你手上的一篇帖",
    "  fengyun demo --save 演示   拿到这一局的全部文件",
)


@app.command()
def demo(
    save: Annotated[
        Path | None,
        typer.Option(
            "--save", metavar="文件夹", help="不演示，把演示局的文件复制到这个新文件夹，用来试别的命令。"
        ),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """用一局八个人的小游戏走完一夜：报到、验帖、猜作者、计票。"""
    if save:
        saved = save_demo(save)
        if as_json:
            show_json(saved)
        else:
            show(f"已把 {len(saved.files)} 个文件复制到 {save}。可以试的命令写在其中的 README.md 里。")
        return

    from textkit.demo.play import play_through
    from textkit.report.demo import render_demo

    night = play_through()
    if as_json:
        show_json(night)
    else:
        show(render_demo(night), "", *NEXT_STEPS)
