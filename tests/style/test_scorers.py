import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.style.texts import CI, KNOWN, POETS, POST
from textkit.style.features import words
from textkit.style.features.choices import FORMS, WORDING
from textkit.style.features.sample import Sample
from textkit.style.features.views import Level, View, views_of
from textkit.style.scoring.models import load_model
from textkit.style.scoring.scorers import PlayerScorers
from textkit.text.han import HAN_RUN


@pytest.mark.parametrize(
    ("track", "known", "text"), [("prose", KNOWN, POST), ("classical", POETS, CI)], ids=range(2)
)
def test_the_parts_of_the_features_add_up_to_the_scores(track, known, text):
    panel = PlayerScorers(
        load_model(track, Level.MARKS)[0], [Sample.of(texts, track) for texts in known.values()]
    )
    post = Sample.of([text], track)
    scores = panel.scores(post)
    weights = np.random.default_rng(0).normal(size=scores.shape).astype(np.float32)
    assert panel.parts(post, weights)[1].sum() == pytest.approx((scores * weights)[:, :-1].sum(), abs=0.01)


@given(st.text("他说的话，。…“ \n\u3000aZ9_-😀𠀀"))
def test_tokens_cover_the_text(text):
    assert sum(token.length for token in words.tokens(text)) == len(text)


def test_places_point_into_the_text_as_typed():
    sample = Sample.of(["\u3000\u3000他忽然笑了。"], "prose")
    assert "忽然" in sample.surfaces(np.flatnonzero(views_of(sample.keys) == View.FUNCTION_WORD))


def taken(habits, text):
    counts = habits.counts(text)
    return [choice.options[n] for (choice, n), count in zip(habits.options, counts, strict=True) if count]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("他象一棵树", "“好像、像是”的“像”写作“象”"),
        ("好象下雨", "“好像、像是”的“像”写作“象”"),
        ("做出决定", "“当作、叫作”的“作”写作“做”"),
        ("我记的你", "“觉得、记得”的“得”写作“的”"),
        ("轻轻的走", "状语后面写“的”（如“慢慢地走”）"),
    ],
)
def test_a_spelling_is_counted(text, label):
    assert taken(WORDING, text) == [label]


@pytest.mark.parametrize(
    "text",
    ["十一点十分", "睡觉的地方", "价值的高低", "好好的，", "认真的人", "人来就算了", "信不过", "骑在马上"],
)
def test_a_look_alike_is_not_a_choice(text):
    assert taken(WORDING, text) == []


def test_a_run_of_marks_is_one_form():
    assert FORMS.counts("好......").sum() == 1


def test_words_are_cut_as_jieba_cuts_them():
    tokenizer = words._dictionary().tokenizer
    tokenizer.total = sum(tokenizer.FREQ.values())
    for clause in HAN_RUN.findall(POST):
        expected = [len(word) for word in tokenizer.cut(clause, HMM=False)]
        assert [token.length for token in words.tokens(clause)] == expected
