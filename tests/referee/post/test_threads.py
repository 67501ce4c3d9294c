"""Posts in chat logs, forum threads and mail."""

import pytest

from tests.referee.post.samples import GAME, PROSE, SHI
from textkit import parse_post, read

FIRST, SECOND, THIRD = PROSE.split("\n")
SENDER = "许知寒"


def chat(*messages):
    """A message that begins with ! is the referee's."""
    return "\n\n".join(
        f"2024-05-06 19:{10 + index}:00 {'勺子' if text[0] == '!' else SENDER}\n{text.lstrip('!')}"
        for index, text in enumerate(messages)
    )


def thread(subject, *floors):
    page = f"以文本方式查看主题\n\n----  {subject}  (http://bbs.example.invalid/dispbbs.asp?id=1)\n\n"
    return page + "\n\n".join(
        f"--  作者：{alias}\n--  发布时间：2024/5/6 21:0{index}:00\n--  {'' if index else subject}\n{text}"
        for index, (alias, text) in enumerate(floors)
    )


def mail(subject, text):
    head = f"From: a@example.invalid\nSubject: {subject}\nMIME-Version: 1.0\n"
    return read(f"{head}Content-Type: text/plain; charset=utf-8\n\n{text}".encode())


@pytest.mark.parametrize(
    "text",
    [
        chat("在不", "!在", "第三轮 春兰 贴林见鹿FY", "磨坊", FIRST, SECOND, THIRD, "发完了", "!收到", "嗯"),
        chat(
            "代号春兰\n目标 林见鹿", f"《磨坊》\n{FIRST}", "还有", f"{SECOND}\n{THIRD}", "!第几轮？", "第三轮"
        ),
        chat(
            PROSE,
            "三轮 代号春兰 杀 林见鹿",
            "!好",
            "标题忘了 叫《磨坊》",
            "你帮我看看有没有错别字，有就直接改。",
        ),
        thread(
            "第三轮杀贴：春兰贴杀林见鹿FY",
            ("勺子", f"《磨坊》\n{PROSE}"),
            ("林见鹿FY", "彩带帖杀周未央FY那张才可疑"),
        ),
        thread("磨坊", ("勺子", f"第三轮杀帖\n{FIRST}\n{SECOND}"), ("勺子", f"{THIRD}\n\n春兰帖杀林见鹿FY")),
        thread(
            "三轮杀帖 春兰杀林见鹿FY：磨坊", ("勺子", PROSE), ("小满FY", "好文"), ("勺子", "请大家抓紧投票。")
        ),
        mail(
            "第三轮杀帖 春兰 贴 林见鹿FY",
            f"勺子你好：\n\n有问题找我。\n\n磨坊\n\n{PROSE}\n\n祝好！\n许知寒\n5月6日",
        ),
        mail(
            "交帖", f"第三轮，代号春兰，杀林见鹿FY。\n磨坊\n{PROSE}\n\n---- 原始邮件 ----\n上轮美酒帖杀小满FY"
        ),
    ],
)
def test_the_same_post_however_it_arrives(text):
    post = parse_post(text, **GAME)
    assert (post.kind, post.round, post.codename, post.title) == ("杀帖", 3, "春兰", "磨坊")
    assert (post.targets, post.body.split()) == (("林见鹿",), PROSE.split())
    assert SENDER not in "".join(post.doubts)


@pytest.mark.parametrize(
    "change",
    [
        "等等 改贴周未央FY",
        "那就周未央FY吧",
        "算了 换周未央",
        "贴周未央FY",
        "被杀者写错了，应该是周未央FY",
        "队友说杀周未央FY，听他们的",
        "啊 那周未央FY",
    ],
)
def test_a_later_message_changes_the_target(change):
    post = parse_post(chat(f"代号春兰，贴林见鹿FY\n{PROSE}", "!小满FY和林见鹿FY都出局了", change), **GAME)
    assert (post.targets, post.earlier_target, post.title, post.body) == (("周未央",), "林见鹿", None, PROSE)
    assert post.codename == "春兰"


@pytest.mark.parametrize(
    "talk", ["下轮我想杀周未央FY", "周未央FY", "我先去吃饭了，有事留言。", "第二段“陪”改成“守”"]
)
def test_later_talk_changes_nothing(talk):
    post = parse_post(chat(f"代号春兰，贴林见鹿FY\n{PROSE}", "!你看谁是孤侠", talk), **GAME)
    assert (post.targets, post.body) == (("林见鹿",), PROSE)


@pytest.mark.parametrize(
    "change", ["人换一下 改贴周未央FY", "目标换周未央", "还是决定杀周未央FY，麻烦你改一下"]
)
def test_a_change_of_target_needs_no_roster(change):
    assert parse_post(chat(f"代号春兰，贴林见鹿FY\n{PROSE}", change)).targets == ("周未央",)


def test_a_text_sent_again_counts_once():
    mended = PROSE.replace("杨花", "去年的杨花")
    post = parse_post(chat(f"代号春兰，贴林见鹿FY\n{PROSE}", "!收到", "有错字 重发", mended), **GAME)
    assert (post.codename, post.targets, post.body) == ("春兰", ("林见鹿",), mended)
    assert [part.text for part in post.set_aside if part.kind == "replaced"] == [PROSE]
    assert "没有计入" in post.doubts[0]


def test_the_marks_of_a_split_post_are_not_counted():
    post = parse_post(chat("代号春兰，贴林见鹿FY", f"(1/2){FIRST}", f"接上：{SECOND}\n{THIRD}"), **GAME)
    assert post.body.split() == PROSE.split()


@pytest.mark.parametrize(("last", "is_body"), [("人生如戏，全靠演技", False), ("水还在流。", True)])
def test_a_motto_under_a_lone_forum_post(last, is_body):
    page = f"春兰帖杀林见鹿FY\n发表于 2024-5-6 21:00:00 | 只看该作者\n{PROSE}\n{last}\n回复\n使用道具 举报"
    post = parse_post(page, **GAME)
    assert (last in post.body, any("没有计入" in doubt for doubt in post.doubts)) == (is_body, not is_body)


def test_a_poem_sent_a_line_at_a_time():
    lines = SHI.replace("，", "，\n").split()
    post = parse_post(chat("报到帖", "七绝·访友", *lines, "!好诗", "过奖过奖"))
    assert (post.title, post.genre, post.body.split()) == ("七绝·访友", "shi", lines)


def test_text_added_after_an_answer_counts_with_a_doubt():
    post = parse_post(chat(f"代号春兰，贴林见鹿FY\n{PROSE}", "!字数不够", "他再也没有回来。"))
    assert post.body == f"{PROSE}\n他再也没有回来。"
    assert "已计入正文" in post.doubts[0]
