"""Help pages and usage errors in Chinese; Typer's own are English."""

import re
from collections.abc import Iterable, Mapping, Sequence
from inspect import cleandoc
from typing import Any

import typer
from rich.console import Group, RenderableType
from rich.padding import Padding
from typer.core import TyperGroup, TyperOption

from textkit.errors import TextkitError, nearest
from textkit.report.terminal import literal

HELP_FLAGS = ("--help", "-h", "/?")


def _section(title: str, rows: Iterable[tuple[str, str]]) -> list[RenderableType]:
    from rich.table import Table

    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for name, text in rows:
        table.add_row(literal(name, "cyan"), literal(text))
    return ["", literal(title, "bold"), Padding(table, (0, 0, 0, 2), expand=False)] if table.rows else []


def overview(commands: Mapping[str, str]) -> RenderableType:
    return Group(
        "风云文字工具：裁判验帖，玩家辨文风。",
        "用法：fengyun 命令 [选项]",
        *_section("命令", commands.items()),
        "",
        "fengyun 命令 --help 查看该命令的用法；fengyun --version 查看版本。",
        "退出码：0 通过，1 不通过，2 用法或输入有误，3 待裁判复核。",
    )


def _option_row(option: TyperOption) -> tuple[str, str]:
    name = " / ".join([*option.opts, *option.secondary_opts])
    if option.is_flag:
        return name, option.help or ""
    default = "" if option.default in (None, "", (), []) else f"（默认 {option.default}）"
    return (
        f"{name} {option.metavar or '值'}",
        f"{option.help or ''}{'（必填）' if option.required else default}",
    )


def option_rows(command: Any) -> list[tuple[str, str]]:
    return [_option_row(p) for p in command.params if isinstance(p, TyperOption) and not p.hidden]


def argument_rows(command: Any) -> list[tuple[str, str]]:
    return [(p.metavar or p.name, p.help or "") for p in command.params if not isinstance(p, TyperOption)]


def subcommands_of(command: Any) -> Mapping[str, Any]:
    return command.commands if isinstance(command, TyperGroup) else {}


def usage(command: Any, path: str) -> str:
    words = ["子命令"] if subcommands_of(command) else [name for name, _ in argument_rows(command)]
    return " ".join([path, *words, "[选项]"])


def help_page(command: Any, path: str, arguments: Sequence[str]) -> RenderableType | None:
    """The page that these arguments ask for, if they ask for one."""
    subcommands = subcommands_of(command)
    if arguments and arguments[0] in subcommands:
        return help_page(subcommands[arguments[0]], f"{path} {arguments[0]}", arguments[1:])
    asked = any(argument in HELP_FLAGS for argument in arguments) or (subcommands and not arguments)
    if not asked:
        return None
    summaries = ((name, cleandoc(sub.help or "").partition("\n")[0]) for name, sub in subcommands.items())
    return Group(
        literal(cleandoc(command.help or "")),
        "",
        literal(f"用法：{usage(command, path)}"),
        *_section("子命令", summaries),
        *_section("参数", argument_rows(command)),
        *_section("选项", option_rows(command)),
    )


def unknown_command(name: str, known: Iterable[str], path: str) -> TextkitError:
    guess = f"是不是想用 {close}？" if (close := nearest(name, known)) else ""
    return TextkitError("bad_usage", f"没有“{name}”这个命令。", f"{guess}运行 {path} --help 查看全部命令。")


def usage_error(error: typer.TyperException, path: str) -> TextkitError:
    context: Any = getattr(error, "ctx", None)
    path = context.command_path if context else path
    if unknown := re.match(r"No such command '(.*?)'", error.message):
        return unknown_command(unknown[1], context.command.commands, path)
    return TextkitError("bad_usage", _cause(error), f"运行 {path} --help 查看用法。")


def _cause(error: Any) -> str:
    kind = type(error).__name__
    if kind == "NoSuchOption":
        close = nearest(error.option_name, error.possibilities or ())
        return f"没有 {error.option_name} 这个选项。{f'是不是想写 {close}？' if close else ''}"
    if kind == "BadOptionUsage":
        return f"{error.option_name} 后面{'要跟一个值' if 'requires' in error.message else '不能跟值'}。"
    if parameter := getattr(error, "param", None):
        name = (
            parameter.opts[0] if isinstance(parameter, TyperOption) else parameter.metavar or parameter.name
        )
        name = name.removesuffix("...")
        if kind == "MissingParameter":
            return f"缺少 {name}。"
        if choices := re.search(r"is not one of (.*?)\.?$", error.message):
            return f"{name} 只能是 {choices[1]} 之一。"
        if lowest := re.search(r"(?:greater than or equal to |range x>=)(\d+)", error.message):
            return f"{name} 不能小于 {lowest[1]}。"
        if re.search("range|than", error.message):
            return f"{name} 要填一个范围之内的数字。"
        if re.search("int|float|number", error.message):
            return f"{name} 要填阿拉伯数字，如 2。"
        return f"{name} 的值不对。"
    if extra := re.search(r"extra argument\(s\) \((.*)\)", error.message):
        return f"多了用不上的参数：{extra[1]}。带空格的文件名要加引号。"
    return "命令写得不完整。"
