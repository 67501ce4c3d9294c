"""What people and programs put around a post, beside lines of a story that look the same."""

import pytest

from tests.referee.post.samples import GAME, OTHER_SHI, PROSE, SHI
from textkit import parse_post

HEADER = "第二轮杀帖：彩带帖杀林见鹿FY"


@pytest.mark.parametrize(
    "foot",
    [
        "林见鹿FY出局，请留遗言。",
        "2023年3月9日 23:10",
        "癸卯年二月十八 彩带记于江南",
        "字符数（不计空格）：856",
        "此致\n敬礼！\n张三",
        "第 1 页 共 1 页",
        "--\n张三\n电话：13800000000",
        "| |\n张三\n|\n邮箱：a@example.invalid\n|\n签名由 网易邮箱大师 定制",
        "本邮件及其附件含有保密信息，仅限收件人阅读。",
        "上一帖 下一帖 返回目录\n版权所有 芦湾论坛",
    ],
)
def test_not_body(foot):
    assert parse_post(f"{HEADER}\n{PROSE}\n\n{foot}", **GAME).body == PROSE


@pytest.mark.parametrize(
    "story",
    [
        f"代号是老周起的，叫彩带。\n{PROSE}",
        f"题目很难，我一道也不会。\n{PROSE}",
        f"{PROSE}\n（他后来再没有来过。）",
        f"{PROSE}\n大家好像都忘了",
    ],
)
def test_body(story):
    assert parse_post(f"{HEADER}\n磨坊\n{story}", **GAME).body == story


@pytest.mark.parametrize(
    "title", ["磨坊（小说）", "【散文】磨坊", "◇ 磨坊 ◇", "磨坊\n磨坊", "《磨坊》\n——给一位旧友", "标题 磨坊"]
)
def test_a_title_with_trimmings(title):
    post = parse_post(f"{HEADER}\n\n{title}\n{PROSE}", **GAME)
    assert (post.title, post.body) == ("磨坊", PROSE)


def test_a_page_number_does_not_end_the_post():
    assert parse_post(f"{HEADER}\n{PROSE}\n第 2 页\n水还在流。", **GAME).body == f"{PROSE}\n水还在流。"


def test_titles_within_a_set_are_kept_for_the_metre_only():
    post = parse_post(f"报到帖\n七绝二首\n其一\n{SHI}\n其二\n{OTHER_SHI}")
    assert (post.body, post._traced_poems.text) == (f"{SHI}\n{OTHER_SHI}", f"{SHI}\n其二\n{OTHER_SHI}")


def test_a_tone_pattern_is_not_verse():
    assert parse_post(f"报到帖\n{SHI}\n仄仄平平仄仄平，平平仄仄仄平平。").body == SHI


@pytest.mark.parametrize(
    "text",
    ["【白条】花好帖杀林见鹿FY\n今天实在来不及了，欠着。", "勺子，我今天出差，先打个白条，花好杀林见鹿FY。"],
)
def test_an_excuse_is_no_body(text):
    post = parse_post(text, **GAME)
    assert (post.kind, post.codename, post.target, post.body) == ("白条", "花好", "林见鹿", "")
