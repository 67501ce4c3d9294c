import pytest

from tests.style.texts import KNOWN, POST, RIVAL, SHI, WRITER, codes
from textkit import TextkitError
from textkit.style.same_hand import same_hand

OWN, THEIRS = "\n".join(KNOWN[WRITER]), "\n".join(KNOWN[RIVAL])


@pytest.mark.slow
def test_one_hand_is_likelier_than_two():
    assert same_hand(OWN, POST).probability > max(0.5, same_hand(THEIRS, POST).probability)


@pytest.mark.slow
def test_the_order_does_not_matter():
    there, back = same_hand(OWN, POST), same_hand(POST, OWN)
    assert there.probability == pytest.approx(back.probability)
    assert there.han == back.han[::-1]


def test_a_copy_is_not_taken_for_the_same_hand():
    result = same_hand(POST, POST)
    assert (result.verdict, result.probability) == ("unsure", 0.5)
    assert "shared_passage" in codes(result)


def test_two_sentences_settle_nothing():
    result = same_hand(
        "今天天气很好，我们一起去公园玩吧，你说好不好呢？我觉得很好。",
        "风起了，他站在桥头，望着远处的灯火，久久不语，我觉得他老了。",
    )
    assert 0.2 < result.probability < 0.8
    assert "short_post" in codes(result)


def test_two_genres_settle_nothing():
    result = same_hand(SHI, POST)
    assert result.verdict == "unsure"
    assert "other_genre" in codes(result)


@pytest.mark.parametrize(
    "posts", [("", POST), (POST, "太短。"), (POST, "No Chinese here at all.")], ids=range(3)
)
def test_too_little_text_is_refused(posts):
    with pytest.raises(TextkitError) as caught:
        same_hand(*posts)
    assert caught.value.code == "too_short"
