"""Overrides, offsets, refusals and what holds for any text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.referee.post.samples import GAME, PROSE, SHI
from textkit import TextkitError, count, parse_post, read
from textkit.ingest.limits import MAX_POST_CHARACTERS

POST = f"第二轮杀帖 彩带帖杀林见鹿FY\n磨坊\n{PROSE}\n（全文完）"


def test_each_guess_can_be_replaced():
    post = parse_post(
        POST,
        **GAME,
        kind="刺贴",
        round=5,
        codename="春蘭",
        target="周未央fy",
        accused="小满FY",
        genre="现代诗",
    )
    assert (post.kind, post.round, post.codename, post.genre) == ("刺帖", 5, "春兰", "free_verse")
    assert (post.target, post.targets, post.accused, post.body) == ("周未央", ("周未央",), "小满", PROSE)


def test_an_empty_value_says_there_is_none():
    post = parse_post(POST, codename="", target="", title="")
    assert (post.codename, post.target, post.title, post.body) == (None, None, None, f"磨坊\n{PROSE}")


def test_a_given_title_is_set_aside_only_where_it_is_written():
    assert parse_post(POST, title="磨坊").body == PROSE
    assert parse_post(POST, title="水车").body == f"磨坊\n{PROSE}"


def test_an_override_settles_its_doubt():
    text = f"{POST}\n改贴周未央FY"
    assert parse_post(text).doubts
    post = parse_post(text, target="林见鹿")
    assert (post.doubts, post.earlier_target) == ((), None)


def test_body_lines_pick_the_body_and_keep_the_header():
    post = parse_post(POST, body_lines=(4, 6))
    assert (post.body, post.target, post.title) == (POST.split("\n", 3)[3], "林见鹿", "磨坊")
    assert post.set_aside[-1].text == PROSE.split("\n")[0]
    assert parse_post(POST, body_lines=(2, 5)).title is None


def test_a_poem_called_prose_keeps_its_preface():
    body = f"序：去年此时曾与他约好再来。\n{SHI}"
    assert parse_post(body, rules="poetry").body == SHI
    assert parse_post(body, rules="poetry", genre="prose").body == body


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"kind": "情书"}, "unknown_kind"),
        ({"kind": 3}, "bad_override"),
        ({"round": 0}, "bad_override"),
        ({"round": "2"}, "bad_override"),
        ({"round": True}, "bad_override"),
        ({"target": ["林见鹿"]}, "bad_override"),
        ({"title": "\ud800"}, "bad_override"),
        ({"codename": "长" * 201}, "bad_override"),
        ({"genre": "戏曲"}, "unknown_genre"),
        ({"body_lines": (0, 2)}, "bad_body_lines"),
        ({"body_lines": (3, 2)}, "bad_body_lines"),
        ({"body_lines": (1, 7)}, "bad_body_lines"),
        ({"body_lines": "1-2"}, "bad_body_lines"),
        ({"roster": "林见鹿"}, "bad_names"),
        ({"codenames": [None]}, "bad_names"),
    ],
)
def test_bad_arguments_are_refused(arguments, code):
    with pytest.raises(TextkitError) as refusal:
        parse_post(POST, **arguments)
    assert refusal.value.code == code


def test_an_oversized_post_is_refused():
    with pytest.raises(TextkitError) as refusal:
        parse_post("水" * (MAX_POST_CHARACTERS + 1))
    assert refusal.value.code == "too_large"


def test_spans_point_into_the_string_given_or_the_documents_text():
    text = f"[b]彩带帖杀林见鹿FY[/b]\r\n\u200b𠮷{PROSE}"
    assert [span.of(text) for span in parse_post(text).body_spans] == [f"𠮷{PROSE}"]
    document = read(text.encode())
    assert [span.of(document.text) for span in parse_post(document).body_spans] == [f"𠮷{PROSE}"]


WORDS = """
    第二轮 第十十轮 杀帖 报到 白条 代号 彩带 帖杀 改贴 救 指认 所出 林见鹿 秦桑 FY 题目 正文 作者 文/
    勺子好 杀手 《 》 【 】 （ ） ： ， 。 、 —— 注： 全文完 812字 ① İ 𠮷 其一 序：
"""
PIECES = [*WORDS.split(), " ", "\n", "\n", "\n\n", "　　　　", PROSE, SHI]


@pytest.mark.slow
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=24).map("".join).filter(str.strip))
def test_every_han_character_is_either_body_or_set_aside(text):
    post = parse_post(text, **GAME)
    assert count(post.body).han + sum(count(part.text).han for part in post.set_aside) == count(text).han
    assert "\n".join(span.of(text) for span in post.body_spans) == post.body
    assert list(post.body_spans) == sorted(post.body_spans)
    assert post.target == next(iter(post.targets), None)
