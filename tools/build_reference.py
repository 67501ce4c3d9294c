"""Build docs/commands.md from the commands' own help."""

from collections.abc import Iterator
from inspect import cleandoc
from typing import Any

from textkit.cli.app import COMMANDS, load_command
from textkit.cli.chinese import argument_rows, option_rows, subcommands_of, usage
from tools.packages import ROOT

PAGE = ROOT / "docs" / "commands.md"
OPENING = """\
# 命令参考

<!-- Built by `python -m tools.build_reference`; edit the commands' help, not this page. -->

找不到 `fengyun` 命令时，把它换成 `python -m textkit`。

| 退出码 | 含义 |
|---|---|
| 0 | 通过 |
| 1 | 不通过 |
| 2 | 用法或输入有误 |
| 3 | 待裁判复核，或没能检查 |

一次给几个文件时，坏文件不影响其余的；退出码按 2、1、3、0 的先后取最重的一个。
"""


def all_commands() -> Iterator[tuple[str, Any]]:
    """Every command and subcommand, with the words that call it."""

    def walk(path: str, command: Any) -> Iterator[tuple[str, Any]]:
        yield path, command
        for name, subcommand in subcommands_of(command).items():
            yield from walk(f"{path} {name}", subcommand)

    for name in COMMANDS:
        yield from walk(f"fengyun {name}", load_command(name))


def _cell(text: str) -> str:
    return text.replace("|", "\\|")


def reference() -> str:
    lines = [OPENING]
    for path, command in all_commands():
        lines += [f"{'#' * len(path.split())} {path}", "", cleandoc(command.help or ""), ""]
        if not subcommands_of(command):
            rows = [*argument_rows(command), *option_rows(command)]
            lines += [f"    {usage(command, path)}", "", "| 参数或选项 | 说明 |", "|---|---|"]
            lines += [*(f"| `{_cell(name)}` | {_cell(text)} |" for name, text in rows), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
