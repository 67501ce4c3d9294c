"""A NoneBot2 plug-in for QQ groups: `nonebot.load_plugin("textkit.hosts.nonebot_plugin")`."""

from pathlib import Path
from typing import Annotated

from nonebot import get_plugin_config, on_command
from nonebot.adapters.onebot.v11 import Message, MessageEvent, MessageSegment
from nonebot.matcher import Matcher
from nonebot.params import CommandArg
from nonebot.plugin import PluginMetadata
from nonebot.utils import run_sync
from pydantic import BaseModel

from textkit.hosts.chat import HELP, ChatSettings, answer
from textkit.referee.rules.load import load_rules

CHINESE_NAMES = {"count": "字数", "check": "验帖", "metre": "格律", "compare": "对照", "who": "文风"}


class Config(BaseModel):
    fengyun_rules: str = "standard"
    fengyun_library: Path | None = None
    fengyun_known: Path | None = None


__plugin_meta__ = PluginMetadata(
    name="风云",
    description="数字数、验帖、查格律、对照来源、辨文风",
    usage=HELP,
    type="application",
    config=Config,
    supported_adapters={"~onebot.v11"},
)

_config = get_plugin_config(Config)
_settings = ChatSettings(load_rules(_config.fengyun_rules), _config.fengyun_library, _config.fengyun_known)


def _register(command: str) -> type[Matcher]:
    # Without the space, 字数不够吧 would be a command in a bot that needs no slash.
    matcher = on_command(CHINESE_NAMES[command], aliases={command}, force_whitespace=True, block=True)

    @matcher.handle()
    async def _(event: MessageEvent, message: Annotated[Message, CommandArg()]) -> None:
        quoted = event.reply.message.extract_plain_text() if event.reply else ""
        reply = await run_sync(answer)(command, message.extract_plain_text(), _settings, quoted)
        # A text segment, since [ and & in a plain string are CQ syntax.
        await matcher.finish(MessageSegment.text(reply))

    return matcher


matchers = {command: _register(command) for command in CHINESE_NAMES}
