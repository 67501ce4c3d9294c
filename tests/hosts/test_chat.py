"""The chat commands, without a bot. The poem is model-written."""

import pytest

from textkit import Library, Source
from textkit.demo.data import DEMO_FOLDER, load_demo
from textkit.hosts.chat import COMMANDS, HELP, LONGEST_REPLY, ChatSettings, answer

DEMO = load_demo()
POSTS = {post.codename: post for post in DEMO.posts}
PLAIN = ChatSettings()
QUATRAIN = "夜雨过江城，寒灯照客行。孤舟何处宿，隔岸一钟声。"


@pytest.mark.parametrize("command", COMMANDS)
def test_a_bare_command_gets_the_help(command):
    assert answer(command, " ", PLAIN) == HELP


def test_a_command_reads_the_message_that_it_replies_to():
    assert answer("count", "", PLAIN, quoted=QUATRAIN) == answer("count", QUATRAIN, PLAIN)
    assert "20" in answer("count", QUATRAIN, PLAIN)


def test_options_choose_the_limit():
    assert "要求 800 字" in answer("check", "山里下了一夜的雨。", PLAIN)
    assert "要求 1200 字" in answer("check", "补交=是 山里下了一夜的雨。", PLAIN)
    assert "要求 300 字" in answer("check", "帖类＝报到帖\n山里下了一夜的雨。", PLAIN)
    assert "要求 55 字" in answer("check", f"规则=poetry {QUATRAIN}", PLAIN)


@pytest.mark.parametrize(
    ("command", "message", "cause"),
    [
        ("check", "补交=也许 雨停了。", "也许"),
        ("check", "帖类=情书 雨停了。", "情书"),
        ("compare", "雨停了。", "来源"),
        ("who", "雨停了。", "报到楼"),
        ("who", "雨停了。\n===\n这不是一座楼。", "楼"),
    ],
)
def test_bad_input_is_answered_in_words(command, message, cause):
    reply = answer(command, message, PLAIN)
    assert reply.startswith("出错：")
    assert cause in reply


def test_a_message_cannot_name_a_rule_file():
    assert answer("check", f"规则={DEMO.rules} 雨停了。", PLAIN).startswith("出错：")


def test_metre_shows_the_form_and_each_fault():
    assert answer("metre", QUATRAIN, PLAIN).startswith("五绝，出律 0 处")
    broken = answer("metre", QUATRAIN.replace("钟", "鼓"), PLAIN)
    assert "出律 1 处" in broken
    assert "× " in broken
    assert answer("metre", "今天的会改到下午三点半，大家别迟到了啊。", PLAIN).startswith("未检查")


def test_compare_marks_what_was_changed():
    source = DEMO.archive[0].text.splitlines()[-1]
    reply = answer("compare", f"{source[:20]}嚯{source[21:]}\n===\n{source}", PLAIN)
    assert reply.startswith("雷同　")
    assert "【嚯】" in reply


def test_a_long_reply_is_cut_and_says_so():
    text = "\n".join(old.text for old in DEMO.archive)
    reply = answer("compare", f"{text}\n===\n{text}", PLAIN)
    assert len(reply) < LONGEST_REPLY + 30
    assert "太长了" in reply


def test_the_group_never_learns_whose_text_in_the_library_was_matched(tmp_path):
    old = DEMO.archive[0]
    with Library(tmp_path) as library:
        library.add([Source(author=old.author, title="某年的旧题目", text=old.text)])
    reply = answer("check", old.text, ChatSettings(library=tmp_path))
    assert "相同" in reply
    assert old.author not in reply
    assert "某年的旧题目" not in reply


@pytest.mark.slow
def test_who_takes_a_pasted_thread_or_the_configured_folder():
    post = POSTS["春兰"]
    pasted = answer("who", f"{post.text}\n===\n{DEMO.check_in_thread}", PLAIN)
    configured = answer("who", post.text, ChatSettings(known=DEMO_FOLDER / "known"))
    for reply in (pasted, configured):
        assert post.writer in reply
        assert "%" in reply


def test_a_remark_leaves_the_post_to_the_message_answered_but_a_poem_does_not():
    story = POSTS["春兰"].text
    for remark in ("麻烦看看", "麻烦裁判帮忙看看这一篇的字数到底够不够，我数了两遍都不一样"):
        assert answer("count", remark, PLAIN, story) == answer("count", story, PLAIN)
    assert answer("count", QUATRAIN, PLAIN, story) == answer("count", QUATRAIN, PLAIN)
    assert "要求 1200 字" in answer("check", "麻烦看看 补交=是", PLAIN, "山里下了一夜的雨。")
    assert answer("count", "再数一遍", PLAIN, f"/验帖 {QUATRAIN}") == answer("count", QUATRAIN, PLAIN)
    assert "没有看到来源" in answer("compare", "麻烦看看", PLAIN, story)
    assert "100.0%" in answer("compare", QUATRAIN, PLAIN, QUATRAIN)


def test_compare_names_the_poet_where_a_classic_has_no_text_to_show():
    poem = "风急天高猿啸哀，渚清沙白鸟飞回。无边落木萧萧下，不尽长江滚滚来。"
    assert "来源：杜甫" in answer("compare", f"{poem}\n===\n{QUATRAIN}", PLAIN)
