"""`fengyun rules`."""

from typing import Annotated

import typer

from textkit.cli.inputs import JsonFlag
from textkit.cli.output import show, show_json, show_text
from textkit.operations.posts import presets, rule_set
from textkit.report.ruling.terminal_rules import render_presets, render_rules

app = typer.Typer()


@app.command()
def rules(
    name: Annotated[
        str | None,
        typer.Argument(metavar="[规则]", help="规则名，或自己的 .toml 规则文件；不写则列出全部预设。"),
    ] = None,
    toml: Annotated[bool, typer.Option("--toml", help="输出规则文件原文，可存下来修改。")] = False,
    as_json: JsonFlag = False,
) -> None:
    """列出预设规则，或查看、检验一套规则。"""
    if name is None and not toml:
        listing = presets()
        return show_json(listing) if as_json else show(render_presets(listing))
    description = rule_set(name or "standard")
    if as_json:
        return show_json(description)
    return show_text(description.toml) if toml else show(render_rules(description))
