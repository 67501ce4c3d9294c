"""A NoneBot2 plug-in for QQ groups: `nonebot.load_plugin("textkit.hosts.nonebot_plugin")`."""

import base64
from pathlib import Path
from typing import Any

from nonebot import get_driver, get_plugin_config, on_message
from nonebot.adapters.onebot.v11 import Bot, MessageEvent, MessageSegment
from nonebot.exception import AdapterException
from nonebot.matcher import Matcher
from nonebot.plugin import PluginMetadata
from nonebot.utils import run_sync
from pydantic import BaseModel

from textkit.errors import TextkitError
from textkit.hosts.chat import HELP, ChatSettings, answer
from textkit.hosts.messages import CHINESE_NAMES, command_in, is_remark
from textkit.ingest.files import read_bytes
from textkit.ingest.limits import MAX_FILE_BYTES, check_bytes
from textkit.referee.rules.load import load_rules


class Config(BaseModel):
    fengyun_rules: str = "standard"
    fengyun_library: Path | None = None
    fengyun_known: Path | None = None
    fengyun_game: Path | None = None


__plugin_meta__ = PluginMetadata(
    name="风云",
    description="数字数、验帖、查格律、对照来源、辨文风、看对局",
    usage=HELP,
    type="application",
    config=Config,
    supported_adapters={"~onebot.v11"},
)

_config = get_plugin_config(Config)
_settings = ChatSettings(
    load_rules(_config.fengyun_rules), _config.fengyun_library, _config.fengyun_known, _config.fengyun_game
)


def _asked(event: MessageEvent) -> tuple[str, str] | None:
    """From the text alone, so that mentions and faces may stand anywhere."""
    return command_in(event.get_plaintext(), get_driver().config.command_start)


def _unfetched() -> TextkitError:
    return TextkitError("cannot_read", "取不到这个文件。", "请把文字直接贴在命令后面。")


def _content(found: dict[str, Any], size: int | None) -> bytes:
    """The QQ client gives the bytes, or where it saved them. Its path may be of another machine."""
    try:
        content = base64.b64decode(found["base64"]) if found.get("base64") else read_bytes(found["file"])
    except (KeyError, ValueError, TypeError, TextkitError) as error:
        raise _unfetched() from error  # The cause would show the group a path.
    if size is not None and len(content) != size:
        raise _unfetched()
    return content


async def _fetched(bot: Bot, file: dict[str, Any]) -> bytes:
    size = int(stated) if (stated := str(file.get("file_size"))).isdecimal() else None
    check_bytes(size or 0, MAX_FILE_BYTES, "文件")
    try:
        # Clients differ in which of the two names they take.
        key = file.get("file_id") or file.get("file")
        found = await bot.call_api("get_file", file_id=key, file=key)
    except AdapterException as error:
        raise _unfetched() from error
    return await run_sync(_content)(found or {}, size)


async def _quoted(bot: Bot, event: MessageEvent, own: str) -> str | bytes:
    answered = event.reply.message if event.reply else event.message["file"]
    text = answered.extract_plain_text()
    if files := answered["file"]:
        return await _fetched(bot, files[0].data)
    if not text.strip() and is_remark(own, ""):
        if event.reply:
            raise TextkitError(
                "empty", "回复的那条消息里没有文字。", "图片和合并转发读不了，请直接贴上文字。"
            )
        if any(segment.type == "reply" for segment in event.message):
            raise TextkitError("cannot_read", "取不到回复的那条消息。", "请把文字直接贴在命令后面。")
    return text


def _register(command: str) -> type[Matcher]:
    async def is_called(event: MessageEvent) -> bool:
        return (asked := _asked(event)) is not None and asked[0] == command

    matcher = on_message(is_called, block=True)

    @matcher.handle()
    async def _(bot: Bot, event: MessageEvent) -> None:
        _, own = _asked(event) or ("", "")
        try:
            reply = await run_sync(answer)(command, own, _settings, await _quoted(bot, event, own))
        except TextkitError as error:
            reply = f"出错：{error}"
        # A text segment, since [ and & in a plain string are CQ syntax.
        await matcher.finish(MessageSegment.text(reply))

    return matcher


matchers = {command: _register(command) for command in CHINESE_NAMES}
