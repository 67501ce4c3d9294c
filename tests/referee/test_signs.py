"""Signs of foreign, figures and forbidden-genre posts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.referee import off_topic
from tests.referee.post.samples import FREE_VERSE, PROSE, SHI
from textkit.referee.signs.language import figure_signs, foreign_signs
from textkit.referee.signs.manner import argument_signs, chatter_signs, exposition_signs

SAMPLES = {
    foreign_signs: off_topic.FOREIGN,
    figure_signs: off_topic.FIGURES,
    argument_signs: off_topic.ARGUMENT,
    exposition_signs: off_topic.EXPOSITION,
    chatter_signs: off_topic.CHATTER,
}
LITERATURE = [
    PROSE,
    FREE_VERSE,
    SHI,
    f"{PROSE}墙上贴着 For Rent，旁边是一家叫奈奈の茶的小店。",
    f"1998年7月3日，他19岁，坐6点20分的车离开。2008年7月3日21:05，他回来了。{PROSE}",
    f"“哈哈哈，反正我也不知道啥呀！”她说，“然后呢？随便吧。”{PROSE}",
]


@pytest.mark.parametrize(("measure", "text"), [(m, text) for m, texts in SAMPLES.items() for text in texts])
def test_each_kind_is_noticed_with_evidence(measure, text):
    reading = measure(text)
    assert reading.score > 0.6
    assert reading.signs
    assert all(sign.spans for sign in reading.signs)


@pytest.mark.parametrize("measure", SAMPLES)
@pytest.mark.parametrize("text", LITERATURE)
def test_literature_shows_next_to_nothing(measure, text):
    assert measure(text).score < 0.1


def test_foreign_share_is_by_words():
    text = "春天睡过头啊 spring sleeps past dawn"
    reading = foreign_signs(text)
    assert reading.score == 0.5
    assert [span.of(text) for span in reading.signs[0].spans] == ["spring", "sleeps", "past", "dawn"]


def test_repetition_points_at_the_second_time():
    (sign,) = chatter_signs(f"{PROSE}\n{PROSE}").signs
    assert (sign.label, sign.spans[-1].start) == ("50% 的字是前文的重复", len(PROSE) + 1)


@given(st.text("哈啊因此同比是一种のか한aé12.%，。“”\n\t𠮷İ", max_size=120))
def test_scores_and_spans_stay_in_range(text):
    for measure in SAMPLES:
        reading = measure(text)
        assert 0 <= reading.score <= 1
        assert all(0 <= span.start < span.end <= len(text) for sign in reading.signs for span in sign.spans)
