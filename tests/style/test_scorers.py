import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.style.texts import CI, FREE_VERSE, KNOWN, POST
from textkit.style.features.choices import FORMS, WORDING
from textkit.style.features.genre import tracks_of
from textkit.style.features.sample import Sample
from textkit.style.features.streams import TextStreams
from textkit.style.features.views import Level, locate, visible
from textkit.style.scoring.contrast import Contrast
from textkit.style.scoring.models import load_model
from textkit.style.scoring.overlap import OverlapScorer
from textkit.style.scoring.sparse import (
    FAMILIES,
    HEAD_POWERS,
    HEAD_REGISTERS,
    HEADS,
    SparseKernel,
    families_of,
)
from textkit.text.genre import detect_genre
from textkit.text.han import HAN_RUN, han_count
from tools.build_style_dictionary import entries


@pytest.fixture(scope="module")
def players():
    return [
        Sample.of([*texts, f"来了来了，我是第{n}个吧？"], "prose") for n, texts in enumerate(KNOWN.values())
    ]


@pytest.mark.parametrize("level", Level)
def test_the_sparse_products_are_those_of_whole_vectors(players, level):
    model, post = load_model("prose").scorers.features, Sample.of([POST], "prose")
    keys = np.unique(np.concatenate([text.keys[: visible(text.keys, level)] for text in (*players, post)]))
    counts = np.zeros((2, len(players) + 1, len(keys)))
    for number, text in enumerate((*players, post)):
        found, columns = locate(text.keys, keys)
        counts[:, number, columns] = text.in_posts[found], text.in_chat[found]
    cells = model.cells(keys, counts[:, :-1].any(axis=0).sum(axis=0))
    weights = model.by_cell(len(players), sum(player.han for player in players))[:, cells]
    kernel, registers = SparseKernel(model, players, level), [counts.sum(axis=0), *counts]
    products, own = kernel.products(post)
    for head, (register, power) in enumerate(zip(HEAD_REGISTERS, HEAD_POWERS, strict=True)):
        known, asked = registers[register][:-1] ** power, registers[0][-1] ** power
        assert kernel.gram[head] == pytest.approx(known * weights[head] @ known.T, rel=1e-3)
        assert products[head] == pytest.approx(known * weights[head] @ asked, rel=1e-3)
        assert own[head] == pytest.approx(weights[head] @ asked**2, rel=1e-3)
    for family in range(FAMILIES):
        known, asked = np.split(registers[0] ** HEAD_POWERS[0] * (families_of(keys) == family), [-1])
        assert kernel.gram[HEADS + family] == pytest.approx(known * weights[0] @ known.T, rel=1e-3)
        assert products[HEADS + family] == pytest.approx(known * weights[0] @ asked[0], rel=1e-3)


def test_overlap_favours_the_one_who_shares_the_most_for_their_amount_of_text():
    model, (first, second, third, *_) = load_model("prose").scorers.features, map("".join, KNOWN.values())
    known = [[first[:150]], [second], [first[:150], second, third]]
    kernel = SparseKernel(model, [Sample.of(own, "prose") for own in known], Level.MARKS)
    scores = OverlapScorer(kernel.postings, kernel.rare).scores(Sample.of([first[:150]], "prose"))
    short, other, long = scores.sum(axis=0)
    assert short > max(long, 0) > other


def test_a_feature_is_rare_if_the_model_lacks_it(players):
    model = load_model("prose").scorers.features
    kernel = SparseKernel(model, players, Level.MARKS)
    assert np.array_equal(kernel.rare, ~np.isin(kernel.postings.keys, model.keys))


def test_what_two_players_share_counts_for_less_than_what_one_has_alone():
    known = np.array([[1, 1, 0, 0, 0, 0], [1, 0, 1, 0, 0, 0], [0, 0, 0, 1, 1, 0], [0, 0, 0, 0, 0, 1]], float)
    post = np.array([1, 0, 0, 1, 0, 0], float)
    ridge, *_, cosine = Contrast(known @ known.T, np.ones(4, bool), 0.1).scores(known @ post, post @ post)
    assert cosine[2] == pytest.approx(cosine[0])
    assert ridge[2] > ridge[0] > ridge[3]


def test_a_player_without_a_register_is_neither_near_nor_far_in_it():
    known = np.array([[2, 1.0], [0, 0], [1, 2]])
    scores = Contrast(known @ known.T, known.any(axis=1), 0.1).scores(known @ [1, 0], 1)
    assert scores[:, 1] == pytest.approx(0, abs=1e-6)


def test_short_prose_is_chat():
    sample = Sample.of([POST, "今天谁当裁判？"], "prose")
    assert (sample.chat_han, sample.han) == (6, han_count(POST) + 6)
    assert Sample.of([CI], "classical").chat_han == 0


def test_remarks_in_short_lines_are_prose_and_a_poem_is_not():
    remarks = (
        "感觉这一局其实不太好猜\n主要是报到帖都太短了\n而且好几个人基本没怎么发言\n"
        "我个人觉得可以先看投票\n不过也不一定准就是了\n反正明天再说吧"
    )
    assert detect_genre(remarks) == "free_verse"
    assert (tracks_of(remarks), tracks_of(FREE_VERSE)[0]) == (["prose"], "free_verse")


@given(st.text("他说的话，。…“ \n\u3000aZ9_-😀𠀀"))
def test_tokens_cover_the_text(text):
    assert TextStreams(text).lengths.sum() == len(text.strip())


def taken(habits, text):
    return [choice.options[n] for choice, n in (habits.options[each] for each in habits.occurrences(text)[0])]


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
    assert taken(FORMS, "好......") == ["省略号打成一长串点“......”"]


@pytest.mark.slow
def test_words_are_cut_as_jieba_cuts_them():
    tokenizer = pytest.importorskip("jieba").Tokenizer()
    listed = "\n".join(f"{word} {count}" for word, count, _ in entries())
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(io.BytesIO(listed.encode()))
    tokenizer.initialized = True
    clauses, streams = HAN_RUN.findall(POST + CI), TextStreams(POST + CI)
    expected = [len(word) for clause in clauses for word in tokenizer.cut(clause, HMM=False)]
    assert streams.lengths[streams.is_word].tolist() == expected


def test_no_word_reaches_across_a_mark():
    assert TextStreams("中华人民共和国，中华，人民").lengths.tolist() == [7, 1, 2, 1, 2]
