"""The plug-in inside NoneBot, with nonebug in place of QQ. The poem is model-written."""

import base64
from importlib.util import find_spec

import pytest

from tests.requirements import require

require(find_spec("nonebug") and find_spec("nonebot"), 'needs the bot and nonebug: pip install ".[test-all]"')

import nonebot  # noqa: E402
from nonebot.adapters.onebot.v11 import Adapter, Bot, GroupMessageEvent, Message, MessageSegment  # noqa: E402
from nonebot.adapters.onebot.v11.event import Reply, Sender  # noqa: E402
from nonebot.adapters.onebot.v11.exception import ActionFailed  # noqa: E402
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
    message = Message(MessageSegment.text(text)) if isinstance(text, str) else text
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
        raw_message=str(text),
        font=0,
        reply=reply,
        **common,
    )


async def converse(matcher, event, reply, **fetching):
    """nonebug fails on leaving if the bot sent anything else, or did not send this."""
    async with App().test_matcher(matcher) as context:
        context.receive_event(
            context.create_bot(base=Bot, adapter=context.create_adapter(base=Adapter)), event
        )
        if reply is None:
            context.should_not_pass_rule(matcher)
        else:
            if fetching:
                context.should_call_api("get_file", {"file_id": "7", "file": "7"}, **fetching)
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
        ("game", "/对局", "2", "FENGYUN_GAME"),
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


@pytest.mark.parametrize(
    "message",
    [
        "/格律 麻烦看看",
        "/格律麻烦看看",
        MessageSegment.at(8) + " " + MessageSegment.at(9) + " /格律",
        "@裁判 @青禾 ／格律" + MessageSegment.at(9),
    ],
    ids=["remark", "no space", "mentions", "mentions as text"],
)
async def test_however_a_reply_is_worded_it_checks_the_message_answered(plugin, message):
    event = group_message(message, replying_to=QUATRAIN)
    await converse(plugin.matchers["metre"], event, answer("metre", QUATRAIN, SETTINGS))


def asking_about_a_file(size):
    file = MessageSegment("file", {"file": "诗.txt", "file_id": "7", "file_size": str(size)})
    return group_message("/字数", replying_to=file)


async def test_a_file_is_read_from_its_bytes_or_where_the_client_saved_it(plugin, tmp_path):
    content = QUATRAIN.encode("gbk")
    (saved := tmp_path / "诗.txt").write_bytes(content)
    reply = answer("count", "", SETTINGS, content)
    assert "20" in reply
    for result in ({"base64": base64.b64encode(content).decode()}, {"file": str(saved)}):
        await converse(plugin.matchers["count"], asking_about_a_file(len(content)), reply, result=result)


async def test_a_file_that_cannot_be_had_is_said_so_without_its_path(plugin, tmp_path):
    (other := tmp_path / "别的.txt").write_text("同名的另一个文件", encoding="utf-8")
    for fetching in (
        {"exception": ActionFailed(retcode=1404)},
        {"result": {"file": str(tmp_path / "没有.txt")}},
        {"result": {"file": str(other)}},
    ):
        reply = "出错：取不到这个文件。 请把文字直接贴在命令后面。"
        await converse(plugin.matchers["count"], asking_about_a_file(48), reply, **fetching)


async def test_a_picture_is_said_to_hold_no_text(plugin):
    event = group_message("/验帖 看看", replying_to=MessageSegment("image", {"file": "a.png"}))
    reply = "出错：回复的那条消息里没有文字。 图片和合并转发读不了，请直接贴上文字。"
    await converse(plugin.matchers["check"], event, reply)
