"""What the player knows is applied, and what only the player knows is never published."""

import pytest

from tests.guessing.voices import BODIES, DEMO, FOUR, chance, codes, halves, posted, ranked
from textkit import TextkitError, forum_text
from textkit.guessing.guess import UnsignedPost, guess
from textkit.report.style.words import verdict

FIRST, SECOND = halves("梅子黄")
POSTS = [post.text for post in DEMO.posts]


@pytest.mark.slow
@pytest.mark.parametrize("team", [["青箬笠", "迟归鸟", "游标卡尺"], ["梅子黄", "冷杉"]])
def test_forum_text_is_the_same_whoever_is_excluded(night, team):
    guesses = guess(POSTS, DEMO.known, exclude=team, round=2)
    assert not {*team} & {alias for hand in guesses.hands for alias in ranked(hand)}
    assert forum_text(guesses) == forum_text(night)


@pytest.mark.slow
def test_one_posts_exclusions_are_as_secret():
    assert forum_text(guess(UnsignedPost(FIRST, exclude=("梅子黄",)), FOUR)) == forum_text(guess(FIRST, FOUR))


@pytest.mark.slow
def test_the_player_is_warned_when_the_forum_text_points_at_one_they_excluded():
    assert "forum_names_excluded" in codes(guess(FIRST, FOUR, exclude=["梅子黄"]))
    assert codes(guess(FIRST, FOUR, exclude=["冷杉"])) == ["excluded"]


def test_those_who_are_out_are_left_out_of_the_forum_text_too():
    assert "梅子黄" not in forum_text(guess(FIRST, FOUR, out=["梅子黄"], exclude=["冷杉"]))


@pytest.mark.slow
def test_an_exclusion_holds_for_earlier_posts():
    earlier = UnsignedPost(posted(BODIES["冷杉"], "鲜花"), earlier=True)
    assert "冷杉" not in ranked(guess([FIRST, earlier], FOUR, exclude=["冷杉"]).hands[1])


@pytest.mark.slow
def test_a_revealed_writer_holds_their_codename_and_no_other():
    posts = [
        UnsignedPost(posted(FIRST, "彩带", round="一"), earlier=True),
        posted(SECOND, "彩带", target="冷杉"),
        posted(DEMO.known["梅子黄"][1], "鲜花"),
    ]
    known = {**FOUR, "梅子黄": FOUR["梅子黄"][:1]}
    guesses = guess(posts, known, revealed={"彩帶": "梅子黄FY"}, round=2)
    own, other = guesses.hands
    assert (own.revealed, ranked(own), verdict(own)) == ("梅子黄", ["梅子黄"], "这个代号已照出是梅子黄。")
    assert "梅子黄" not in ranked(other)
    assert (guesses.advice.action, guesses.advice.options[0].accused) == ("accuse", "梅子黄")


@pytest.mark.slow
def test_a_revealed_post_is_a_sample_of_its_writer():
    known = {**FOUR, "梅子黄": []}
    (blind,) = guess(SECOND, known).hands
    (told,) = guess([SECOND, UnsignedPost(FIRST, earlier=True, writer="梅子黄")], known).hands
    assert (blind.attribution.unknown, told.attribution.unknown) == (("梅子黄",), ())
    assert ranked(told)[0] == "梅子黄"
    assert chance(told, "梅子黄") > chance(blind, "梅子黄")


@pytest.mark.slow
def test_once_the_revealed_writer_is_out_their_codename_is_a_survivors():
    posts = [UnsignedPost(posted(FIRST, "彩带", round="一"), earlier=True), posted(BODIES["冷杉"], "彩带")]
    (hand,) = guess(posts, FOUR, revealed={"彩带": "梅子黄"}, out=["梅子黄"]).hands
    assert (hand.revealed, hand.posts, ranked(hand)[0]) == (None, 1, "冷杉")


def test_a_post_revealed_tonight_is_certain_whatever_its_style():
    (hand,) = guess(UnsignedPost(FIRST, label="三楼"), FOUR, revealed={"三楼": "冷杉"}).hands
    assert (chance(hand, "冷杉"), verdict(hand)) == (1, "已照出是冷杉写的。")


@pytest.mark.parametrize(
    ("revealed", "code"),
    [({"彩代": "冷杉"}, "unknown_codename"), ({"彩带": "冷衫"}, "unknown_player"), (["彩带"], "bad_type")],
)
def test_a_mistyped_reveal_is_refused(revealed, code):
    with pytest.raises(TextkitError) as caught:
        guess(posted(FIRST, "彩带"), FOUR, revealed=revealed)
    assert caught.value.code == code
