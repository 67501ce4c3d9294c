import pytest

from tests.guessing.voices import BODIES, FOUR, chance, codes, halves, posted, ranked
from textkit import TextkitError
from textkit.guessing.guess import UnsignedPost, guess, same_hand

FIRST, SECOND = halves("梅子黄")


def test_the_demos_prose_is_traced_to_its_writers(demo, night):
    assert [hand.codename for hand in night.hands] == [post.codename for post in demo.posts]
    assert [ranked(hand)[0] for hand in night.hands[:5]] == [post.writer for post in demo.posts[:5]]
    for hand in night.hands:
        found = hand.attribution
        assert sum(one.probability for one in found.ranking) + found.none_of_these == pytest.approx(1)


@pytest.mark.slow
def test_a_victim_did_not_write_the_post_but_one_who_is_saved_may_have():
    killing = guess([UnsignedPost(posted(FIRST, "彩带", target="梅子黄"))], FOUR).hands[0]
    assert (killing.excluded, "梅子黄" in ranked(killing)) == (("梅子黄",), False)
    saving = guess([UnsignedPost(f"【仙草帖】救梅子黄FY\n\n{FIRST}")], FOUR).hands[0]
    assert ranked(saving)[0] == "梅子黄"


@pytest.mark.slow
def test_a_codenames_posts_are_pooled_in_any_script():
    entries = [
        UnsignedPost(posted(SECOND, "彩帶"), earlier=True),
        UnsignedPost(posted(FIRST, "彩带", target="冷杉")),
    ]
    (pooled,) = guess(entries, FOUR).hands
    (single,) = guess(entries[1:], FOUR).hands
    assert (pooled.posts, pooled.earlier, pooled.target) == (2, False, "冷杉")
    assert pooled.attribution.han > single.attribution.han
    assert chance(pooled, "梅子黄") > chance(single, "梅子黄")


@pytest.mark.slow
def test_two_codenames_are_two_players_unless_overridden():
    entries = [UnsignedPost(posted(FIRST, "彩带")), UnsignedPost(posted(SECOND, "鲜花"))]

    def claimed(guesses):
        return sum(chance(hand, "梅子黄") for hand in guesses.hands)

    joint = guess(entries, FOUR)
    assert (joint.joint, codes(joint)) == (True, ["contested_player"])
    assert claimed(joint) <= 1
    for apart in (guess(entries, FOUR, joint=False), guess(entries, FOUR, shared=["鲜花"])):
        assert (apart.joint, codes(apart)) == (False, [])
        assert claimed(apart) > 1.6
        assert chance(apart.hands[0], "梅子黄") == pytest.approx(joint.hands[0].alone.probability)


@pytest.mark.slow
def test_posts_without_a_codename_or_under_a_shared_one_stand_alone():
    bare = guess([UnsignedPost(FIRST), UnsignedPost(posted(SECOND, "彩带"), codename="", label="乙")], FOUR)
    assert ([hand.name for hand in bare.hands], bare.joint) == (["第 1 帖", "乙"], False)
    entries = [UnsignedPost(posted(FIRST, "彩带")), UnsignedPost(posted(BODIES["冷杉"], "彩带"))]
    assert [ranked(hand)[0] for hand in guess(entries, FOUR, shared=["彩带"]).hands] == ["梅子黄", "冷杉"]


@pytest.mark.slow
def test_those_who_are_out_are_read_in_any_spelling_and_may_have_written_earlier():
    entries = [UnsignedPost(FIRST, exclude=("冷杉",)), UnsignedPost(BODIES["惊堂木"], "春兰", earlier=True)]
    guesses = guess(entries, FOUR, out=["驚堂木fy"])
    assert guesses.players == ("冷杉", "梅子黄", "麦秸垛")
    assert set(ranked(guesses.hands[0])) == {"梅子黄", "麦秸垛"}
    assert ranked(guesses.hands[1])[0] == "惊堂木"


def test_a_post_pasted_into_the_discussion_does_not_frame_the_paster():
    known = {**FOUR, "冷杉": [*FOUR["冷杉"], f"大家看看这一帖。\n{BODIES['梅子黄']}"]}
    guesses = guess([UnsignedPost(BODIES["梅子黄"])], known)
    assert (ranked(guesses.hands[0])[0], codes(guesses)) == ("梅子黄", ["post_in_known"])
    assert guesses.hands[0].attribution.han > 800


def test_a_post_given_as_its_own_known_text_is_refused():
    with pytest.raises(TextkitError, match="帖子本身"):
        guess([UnsignedPost(FIRST)], {"梅子黄": [FIRST]})


@pytest.mark.slow
def test_more_codenames_than_players_is_pointed_out():
    entries = [UnsignedPost(BODIES[writer], writer[:2] + "号") for writer in ("梅子黄", "惊堂木", "冷杉")]
    assert "more_hands_than_players" in codes(guess(entries, FOUR, exclude=["冷杉", "麦秸垛"]))


def test_one_bad_post_does_not_stop_the_rest():
    guesses = guess([UnsignedPost("Nothing but English here.", label="英文"), UnsignedPost(FIRST)], FOUR)
    assert (guesses.skipped, [hand.name for hand in guesses.hands]) == (1, ["第 2 帖"])
    assert "英文" in guesses.notices[0].message


@pytest.mark.parametrize(
    ("entries", "settings", "code", "words"),
    [
        ([], {}, "no_posts", "至少一篇"),
        (FIRST, {"uses_left": 1}, "bad_request", "轮次"),
        (FIRST, {"one_hand": True, "shared": ["彩带"]}, "bad_usage", "代写"),
        ([3], {}, "bad_type", "文字"),
        ([UnsignedPost("【杀帖】代号：彩带　杀：冷杉FY")], {}, "empty", "正文"),
        ([UnsignedPost("Nothing but English here.")], {}, "not_chinese", "汉字"),
        ([UnsignedPost(FIRST)], {"exclude": ["麦桔垛"]}, "unknown_player", "是不是“麦秸垛”"),
        ([UnsignedPost(FIRST)], {"exclude": list(FOUR)}, "no_candidates", "排除"),
        ([UnsignedPost(FIRST, "彩带")], {"shared": ["彩代"]}, "unknown_codename", "彩带"),
    ],
)
def test_bad_input_names_its_cause(entries, settings, code, words):
    with pytest.raises(TextkitError, match=words) as caught:
        guess(entries, FOUR, **settings)
    assert caught.value.code == code


@pytest.mark.slow
def test_the_same_hand_is_judged_on_bodies_alone():
    bare = same_hand(FIRST, SECOND)
    assert same_hand(posted(FIRST, "彩带", target="冷杉"), posted(SECOND, "鲜花")) == bare
    assert bare.probability > max(0.5, same_hand(FIRST, BODIES["冷杉"]).probability)


@pytest.mark.slow
def test_texts_may_come_singly_and_in_threads_under_any_suffix():
    floors = "\n\n".join(f"{alias}JH 2026-03-10 20:00:00\n{texts[1]}" for alias, texts in FOUR.items())
    known = {f"{alias}JH": texts[0] for alias, texts in FOUR.items()}
    post = f"【杀帖】代号：彩带　杀：麦秸垛JH\n\n{FIRST}"
    guesses = guess(post, known, threads=[floors], exclude=["冷杉jh"], suffix="JH")
    plain = guess(posted(FIRST, "彩带", target="麦秸垛"), FOUR, exclude=["冷杉"])
    assert guesses.hands[0].attribution.ranking == plain.hands[0].attribution.ranking


def test_one_hand_pools_whatever_the_codenames():
    (hand,) = guess([posted(FIRST, "彩带"), posted(SECOND, "鲜花")], FOUR, one_hand=True).hands
    assert (hand.posts, ranked(hand)[0]) == (2, "梅子黄")


def test_posts_read_together_are_not_called_by_the_title_of_one():
    posts = [posted(f"《夜航》\n{FIRST}", "彩带"), posted(f"《早市》\n{SECOND}", "鲜花")]
    assert [hand.title for hand in guess(posts, FOUR).hands] == ["夜航", "早市"]
    assert guess(posts, FOUR, one_hand=True).hands[0].title is None


def test_threads_alone_are_known_text_enough():
    floors = [f"{alias}FY 2026-03-10 20:00:00\n{texts[0]}" for alias, texts in FOUR.items()]
    assert ranked(guess(FIRST, threads=["\n\n".join(floors)]).hands[0])[0] == "梅子黄"
    with pytest.raises(TextkitError) as raised:
        guess(FIRST)
    assert raised.value.code == "no_known_text"


@pytest.mark.slow
@pytest.mark.parametrize("nothing", ["", " \n", "本帖最后由 甲 于 2024-3-1 20:15 编辑"])
def test_a_known_text_with_nothing_in_it_changes_nothing(nothing):
    known = {alias: [*own, nothing] for alias, own in FOUR.items()}
    padded, plain = (guess([UnsignedPost(FIRST)], each).hands[0] for each in (known, FOUR))
    assert padded.attribution.ranking == plain.attribution.ranking
