"""The plug-in inside NoneBot, with nonebug in place of QQ. The poem is model-written."""

from importlib.util import find_spec

import pytest

from tests.requirements import require

require(find_spec("nonebug") and find_spec("nonebot"), 'needs the bot and nonebug: pip install ".[test-all]"')

import nonebot  # noqa: E402
from nonebot.adapters.onebot.v11 import Adapter, Bot, GroupMessageEvent, Message, MessageSegment  # noqa: E402
from nonebot.adapters.onebot.v11.event import Reply, Sender  # noqa: E402
from nonebot.matcher import matchers  # noqa: E402
from nonebug import App  # noqa: E402
from nonebug.provider import NoneBugProvider  # noqa: E402

from textkit.demo.data import DEMO_FOLDER, load_demo  # noqa: E402
from textkit.hosts.chat import ChatSettings, answer  # noqa: E402

pytestmark = pytest.mark.anyio
SETTINGS = ChatSettings(rules="poetry", known=DEMO_FOLDER / "known")
QUATRAIN = "夜雨过江城，寒灯照客行。孤舟何处宿，隔岸一钟声。"
STORY = load_demo().posts[0].text


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
def plugin():
    nonebot.init(
        driver="~none",
        command_start={"/", ""},
        log_level="ERROR",
        fengyun_rules=SETTINGS.rules,
        fengyun_known=SETTINGS.known,
    )
    matchers.set_provider(NoneBugProvider)
    return nonebot.load_plugin("textkit.hosts.nonebot_plugin").module


def group_message(text, replying_to=None):
    message = Message(MessageSegment.text(text))
    common = {"time": 0, "message_type": "group", "sender": Sender(user_id=2)}
    reply = replying_to and Reply(message_id=1, real_id=1, message=Message(replying_to), **common)
    return GroupMessageEvent(
        self_id=1,
        post_type="message",
        sub_type="normal",
        user_id=2,
        group_id=3,
        message_id=2,
        message=message,
        original_message=message,
        raw_message=text,
        font=0,
        reply=reply,
        **common,
    )


async def converse(matcher, event, reply):
    """nonebug fails on leaving if the bot sent anything else, or did not send this."""
    async with App().test_matcher(matcher) as context:
        context.receive_event(
            context.create_bot(base=Bot, adapter=context.create_adapter(base=Adapter)), event
        )
        if reply is None:
            context.should_not_pass_rule(matcher)
        else:
            context.should_call_send(event, MessageSegment.text(reply), result=None)
            context.should_finished(matcher)


@pytest.mark.parametrize(
    ("command", "word", "text", "shown"),
    [
        ("count", "/字数", QUATRAIN, "20"),
        ("count", "count", QUATRAIN, "20"),
        ("check", "验帖", QUATRAIN, "要求 55 字"),
        ("metre", "/格律", QUATRAIN, "五绝"),
        ("compare", "/对照", f"{STORY[:300]}\n===\n{STORY}", "100.0%"),
        ("who", "/文风", STORY, "%"),
    ],
    ids=lambda value: value[:7],
)
async def test_each_command(plugin, command, word, text, shown):
    reply = answer(command, text, SETTINGS)
    assert shown in reply
    await converse(plugin.matchers[command], group_message(f"{word}\n{text}"), reply)


async def test_a_reply_to_a_message_checks_that_message(plugin):
    event = group_message("/格律", replying_to=QUATRAIN)
    await converse(plugin.matchers["metre"], event, answer("metre", QUATRAIN, SETTINGS))


async def test_talk_that_starts_with_a_command_word_is_left_alone(plugin):
    await converse(plugin.matchers["count"], group_message("字数不够吧"), None)


async def test_cq_code_in_a_message_comes_back_as_text(plugin):
    text = "补交=[CQ:at,qq=all] 雨停了。"
    reply = answer("check", text, SETTINGS)
    assert "[CQ:at,qq=all]" in reply
    await converse(plugin.matchers["check"], group_message(f"/验帖 {text}"), reply)
