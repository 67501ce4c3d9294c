"""A poem with prose around it. The texts are model-written."""

import pytest

from tests.referee.post.samples import CI
from tests.referee.posts import HEADER, OTHER_QILU, QILU, WUJUE, finding, free_verse, prose
from textkit import judge

WORDS = "昨天晚上加完班回家，走到小区门口，听见天上有大雁在叫。我抬头看了很久，想起外婆总说，天就凉了。"
OLD_WORDS = "甲辰九月，余自江南归，夜宿客舍，闻雁声过于云际，念故人之不可见也，遂披衣而起，挑灯记之。"
FRAMES = [
    "{words}\n\n{poem}",
    "{words}\n{poem}",
    "{poem}\n\n{words}",
    "{poem}\n{words}",
    "{words}\n\n{poem}\n\n{words}回到家里睡不着，写了这一首。",
    "{words}\n{words}于是写了这一首：\n{poem}",
    "{words}\n睡不着。\n\n{poem}",
    "{poem}\n\n后记\n{words}\n{words}",
    "{words}诗曰：\n{poem}",
    "前言：{words}\n{poem}",
]


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize(
    "words", [WORDS, OLD_WORDS, prose(180).replace("\n", "")], ids=["plain", "old", "long"]
)
@pytest.mark.parametrize("title", ["《七律·秋夜》\n", ""])
def test_the_poem_is_ruled_on_without_its_frame(frame, words, title):
    ruling = judge(HEADER + title + frame.format(words=words, poem=OTHER_QILU), rules="poetry")
    assert (ruling.status, ruling.post.body, finding(ruling, "metre").status) == ("pass", OTHER_QILU, "pass")


@pytest.mark.parametrize("frame", FRAMES[:4])
@pytest.mark.parametrize(("poem", "genre"), [(CI, "ci"), (free_verse(300), "free_verse")])
def test_other_kinds_of_poem(frame, poem, genre):
    post = judge(HEADER + "《如梦令》\n" + frame.format(words=WORDS * 3, poem=poem), rules="poetry").post
    assert (post.genre, post.body) == (genre, poem.strip())


def test_a_set_of_poems_keeps_all_of_them():
    ruling = judge(f"{HEADER}{WORDS * 3}\n\n其一\n{QILU}\n\n其二\n{OTHER_QILU}", rules="poetry", make_up=True)
    assert (ruling.status, ruling.counts.han) == ("pass", 112)


@pytest.mark.parametrize("frame", ["{words}{poem}", "{poem}{words}"])
def test_a_poem_typed_on_the_line_of_its_frame(frame):
    poem = OTHER_QILU.replace("\n", "")
    ruling = judge(HEADER + frame.format(words=WORDS, poem=poem), rules="poetry")
    assert (ruling.status, ruling.post.body) == ("pass", poem)


def test_each_poem_of_a_set_may_have_its_own_few_words():
    ruling = judge(f"{HEADER}{WORDS}\n\n{QILU}\n\n{WORDS}又得一首。\n\n{OTHER_QILU}", rules="poetry")
    assert (ruling.status, ruling.counts.han, len(ruling.metre.poems)) == ("pass", 112, 2)


def test_a_preface_in_short_clauses_is_no_second_poem():
    chatty = "他也不响，嗯，嗯，冷吧，这里还好。三分钟到了，对过挂断，他还要再听一歇，再轻轻摆回去，" * 2
    ruling = judge(f"{HEADER}{WORDS}\n{chatty}\n\n{OTHER_QILU}", rules="poetry")
    assert (ruling.status, ruling.post.body) == ("pass", OTHER_QILU)


def test_a_preface_does_not_make_up_a_poems_length():
    for poem in (WUJUE, free_verse(280)):
        found = finding(judge(f"{HEADER}{poem}\n\n后记：{WORDS}", rules="poetry"), "length")
        assert found.status == "fail"


@pytest.mark.parametrize(
    "body",
    [
        f"{prose(600)}\n{OTHER_QILU}",
        f"{prose(250)}\n{OTHER_QILU}\n{prose(250, seed=2)}",
        f"{prose(400)}\n外公念的是杜先生的诗：\n{OTHER_QILU}",
    ],
    ids=["long enough", "in the middle", "cited"],
)
def test_prose_with_a_poem_in_it_is_prose(body):
    assert judge(HEADER + body, rules="poetry").post.genre == "prose"


@pytest.mark.parametrize(
    "frame", ["序：{words}\n\n{poem}", "{poem}\n\n后记：{words}", "小序\n{words}\n{poem}"]
)
def test_where_the_genre_is_free_the_frame_is_part_of_the_work(frame):
    ruling = judge(
        HEADER + "《秋夜并序》\n" + frame.format(words=prose(760).replace("\n", ""), poem=OTHER_QILU)
    )
    assert (ruling.status, ruling.counts.han >= 816) == ("pass", True)
