"""The genre, the count of a post and the metre must agree on what a label sets aside."""

import pytest

import textkit
from textkit.text.fold import fold_name
from textkit.text.genre import detect_genre
from textkit.text.labels import label_of, labels_over

# Model-written.
POEM = "夜雨过江城，孤灯照客情。\n推窗人不见，隔岸有钟声。"
PLAIN = "夜雨洒过江城，孤灯照着旅人。\n推开窗户，不见人影，对岸传来钟声。"


@pytest.mark.parametrize(
    "label", ["译文", "譯文", "赏析", "注", "原注", "说明", "点评", "后记", "跋", "创作背景"]
)
@pytest.mark.parametrize("layout", ["{}：", "【{}】", "{}\n", "（{}）\n\n"])
def test_what_follows_a_label_below_a_poem_is_no_part_of_it(label, layout):
    text = f"{POEM}\n{layout.format(label)}{PLAIN}"
    post, metre = textkit.parse_post(text, rules="poetry"), textkit.check_metre(text)
    assert (detect_genre(text), post.genre, post.body) == ("shi", "shi", POEM)
    assert (metre.form, metre.han) == ("五绝", 20)


@pytest.mark.parametrize("label", ["序", "小序", "並序", "序曰", "小引", "前言", "题记", "前记"])
@pytest.mark.parametrize("layout", ["{}：", "【{}】", "{}\n"])
def test_a_labelled_preface_is_no_part_of_the_poem(label, layout):
    text = f"{layout.format(label)}秋夜泊舟，闻钟不寐，起坐良久。\n{POEM}"
    post, metre = textkit.parse_post(text, rules="poetry"), textkit.check_metre(text)
    assert (detect_genre(text), post.genre, post.body) == ("shi", "shi", POEM)
    assert (metre.form, metre.han, [mark.kind for mark in metre.remarks]) == ("五绝", 20, [])


@pytest.mark.parametrize("line", ["序幕拉开了", "注定无缘", "引我入深山，", "按剑四顾", "说明书丢了"])
def test_a_word_that_begins_like_a_label_is_none(line):
    assert label_of(fold_name(line)) is None


@pytest.mark.parametrize(
    ("text", "covered"),
    [
        ("注：依词林正韵。\n风乍起，吹过小楼西。", [True, False]),
        ("风乍起，吹过小楼西。\n注：小楼，\n在城西。\n\n云散尽，月满溪。", [False, True, True, False, False]),
        ("风乍起，吹过小楼西。\n注：小楼。\n其二\n云散尽，月满溪。", [False, True, False, False]),
        ("风乍起，吹过小楼西。\n注：小楼。\n夜雨过江城，孤灯照客情。", [False, True, False]),
    ],
)
def test_notes_run_on_only_below_verse_and_until_more_of_it(text, covered):
    assert [bool(label) for label in labels_over(fold_name(text).splitlines())] == covered
