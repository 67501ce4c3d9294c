"""The `fengyun` command. Each subcommand is the `app` of the module of its name, loaded when it is called."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

import typer

from textkit import __version__
from textkit.cli import chinese
from textkit.cli.output import BAD_INPUT, prepare_streams, show, show_error, show_json, show_text
from textkit.errors import TextkitError

COMMANDS = {
    "demo": "演示：用一局小游戏走完一夜",
    "check": "验帖：字数、抄袭、旧帖、格律、代号等，给出裁定",
    "count": "数字数",
    "compare": "把帖子和来源逐段对照",
    "metre": "查诗词格律",
    "who": "按文风猜帖子是谁写的",
    "votes": "给投票楼计票",
    "library": "管理查重用的文库",
    "game": "管理一局游戏：名单、报到、交帖、揭晓",
    "rules": "列出和查看规则",
    "serve": "打开网页版",
}
INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def load_command(name: str) -> Any:
    app: typer.Typer = import_module(f"textkit.cli.{name}").app
    app._add_completion = False
    return typer.main.get_command(app)


def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    try:
        return _dispatch(list(arguments))
    except TextkitError as error:
        show_error(error)
        if "--json" in arguments:
            show_json(error)
        return BAD_INPUT
    except typer.Exit as stop:
        return stop.exit_code
    except (typer.Abort, KeyboardInterrupt):
        return INTERRUPTED


def _dispatch(arguments: list[str]) -> int:
    if not arguments or arguments[0] in chinese.HELP_FLAGS:
        show(chinese.overview(COMMANDS))
        return 0
    name, *rest = arguments
    if name == "--version":
        show_text(f"fengyun-textkit {__version__}")
        return 0
    if name not in COMMANDS:
        raise chinese.unknown_command(name, COMMANDS, "fengyun")
    command, path = load_command(name), f"fengyun {name}"
    if page := chinese.help_page(command, path, rest):
        show(page)
        return 0
    try:
        with command.make_context(path, rest) as context:
            command.invoke(context)
    except typer.TyperException as error:
        raise chinese.usage_error(error, path) from error
    return 0


def main() -> NoReturn:
    # Starting up makes many objects and no garbage, so frequent collections only cost time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Only single characters are ever looked up, and pypinyin's phrases take longer to load than a check.
    os.environ.setdefault("PYPINYIN_NO_PHRASES", "1")
    prepare_streams()
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone (`| more`); keep Python from complaining again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    # Files and databases are closed by now. This spares a last search for garbage on the way out.
    gc.freeze()
    sys.exit(status)
