import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.guessing.voices import BODIES, DEMO, FOUR, codes, halves, posted, ranked
from textkit import TextkitError
from textkit.guessing.guess import UnsignedPost, guess, same_hand
from textkit.guessing.hands import PostReader
from textkit.referee.rules.load import load_rules

READER = PostReader(load_rules("standard"), DEMO.roster)
ONE, TWO, THREE = (halves(writer)[0] for writer in ("梅子黄", "惊堂木", "冷杉"))


def read(text):
    return [(post.codename, post.target, post.title, post.body) for post in READER.posts(text)[0]]


def thread(*floors):
    return "\n\n".join(f"{name} 2026-03-10 20:{n:02}:00\n{text}" for n, (name, text) in enumerate(floors))


@pytest.mark.slow
@given(
    st.permutations(DEMO.posts), st.integers(2, 6), st.sampled_from(["\n", "\n\n\n", "\n\n==========\n\n"])
)
def test_posts_pasted_together_are_read_as_they_are_apart(posts, count, between):
    texts = [post.text.strip() for post in posts[:count]]
    assert read(between.join(texts)) == [each for text in texts for each in read(text)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "layout",
    [
        "【杀帖】代号：{0}　杀：青箬笠FY\n{1}",
        "【杀帖】代号：{0}\n{1}",
        "代号：{0}\n{1}",
        "第二轮杀帖\n代号：{0}\n杀：青箬笠FY\n\n{1}",
        "《渡口》\n【杀帖】代号：{0}　杀：青箬笠FY\n{1}",
        "【杀帖】杀：青箬笠FY\n{1}\n代号：{0}",
        "{1}\n【杀帖】代号：{0}　杀：青箬笠FY",
        "【杀帖】代号：{0}　杀：青箬笠FY\n{1}\n勺子辛苦了，谢谢",
    ],
)
def test_wherever_the_header_stands_and_whoever_it_kills(layout):
    texts = [layout.format(*each) for each in (("彩带", ONE), ("春兰", TWO), ("鲜花", THREE))]
    apart = [each for text in texts for each in read(text)]
    assert [codename for codename, *_ in apart] == ["彩带", "春兰", "鲜花"]
    assert read("\n\n".join(texts)) == apart


def test_a_first_post_may_lack_its_header():
    assert [(each[0], each[3]) for each in read(f"{ONE}\n\n{posted(TWO, '春兰')}")] == [
        (None, ONE),
        ("春兰", TWO),
    ]


@pytest.mark.parametrize(
    "text",
    [
        posted(ONE, "彩带", target="冷杉")
        + "\n代号：彩带\n勺子辛苦了，这一轮交得晚了一点，下一轮我一定早点交。",
        posted(ONE, "彩带", target="冷杉") + "\n" + posted(TWO, "彩带", target="冷杉"),
        posted(f"{ONE}\n\n* * *\n\n{TWO}", "彩带"),
    ],
    ids=["signed again", "in two parts", "a change of scene"],
)
def test_one_post_stays_one(text):
    assert len(read(text)) == 1


@pytest.mark.slow
def test_a_thread_gives_the_referees_posts_and_owns_up_to_the_rest():
    pasted = thread(
        ("哨子", f"天亮了，下面是今晚的帖。{THREE}"),
        ("哨子", posted(BODIES["梅子黄"], "彩带")),
        ("冷杉FY", posted(BODIES["糖炒栗子"], "美酒")),
        ("哨子", posted(BODIES["惊堂木"], "春兰")),
    )
    guesses = guess(pasted, FOUR)
    assert [(hand.codename, ranked(hand)[0]) for hand in guesses.hands] == [
        ("彩带", "梅子黄"),
        ("春兰", "惊堂木"),
    ]
    assert "floors_skipped" in codes(guesses)


@pytest.mark.slow
def test_an_earlier_round_in_the_same_box_is_pooled_and_cannot_be_answered():
    box = "\n".join(
        [
            posted(ONE, "彩带", round="一"),
            posted(TWO, "春兰", round="一"),
            posted(halves("梅子黄")[1], "彩带"),
        ]
    )
    guesses = guess(UnsignedPost(box, label="今晚"), FOUR, round=2)
    assert [(hand.label, hand.posts, hand.earlier) for hand in guesses.hands] == [
        ("今晚（3）", 2, False),
        ("今晚（2）", 1, True),
    ]
    assert [option.hand for option in guesses.advice.options] == [0]


def test_two_posts_are_not_compared_while_a_third_is_dropped():
    with pytest.raises(TextkitError, match="3 篇"):
        same_hand(posted(ONE, "彩带") + "\n" + posted(TWO, "春兰"), THREE)
