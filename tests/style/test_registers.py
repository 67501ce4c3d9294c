import random

import numpy as np
import pytest

from tests.style.texts import CI, KNOWN, POST
from textkit.style.features.sample import Sample
from textkit.style.features.views import Level, View, keys_of
from textkit.style.scoring.models import load_model
from textkit.style.scoring.panel import kinship
from textkit.style.scoring.rates import RateScorer
from tools.style.corpus import Stretch, Work
from tools.style.retelling import Reteller

STORY = "他推开门，看见她站在窗边。她转过身来，轻声说道：“你终于回来了。”他点了点头，慢慢地走了过去。"
REVIEW = "这部作品的剧情在设定上有问题，角色的塑造以及系统的设计也比较一般，但是整体的演出还是值得肯定的。"
CHAT = "我觉得这个就是没啥意思吧，你要是不信就自己去看看啊，反正我是不会买的，也就那样了。"


def prose(*texts):
    return Sample.of(texts, "prose")


def test_a_story_a_review_and_chat_lie_apart():
    story, review, chat = (
        load_model("prose").scorers.registers.place(prose(text * 5)) for text in (STORY, REVIEW, CHAT)
    )
    assert story[0] > 0.5 > max(review[0], chat[0])
    assert chat[1] > max(review[1], story[1])


def test_a_player_is_placed_by_their_posts_and_not_their_chat():
    registers = load_model("prose").scorers.registers
    assert registers.place(prose(POST, CHAT)) == pytest.approx(registers.place(prose(POST)), abs=0.03)


def test_verse_has_one_register():
    assert not load_model("classical").scorers.registers.place(Sample.of([CI], "classical")).any()


def test_players_on_one_subject_are_kin():
    apart = [prose(*own) for own in KNOWN.values()]
    assert kinship([prose(*own, REVIEW) for own in KNOWN.values()]) > kinship(apart) + 0.1
    assert kinship(apart[:1]) == pytest.approx(0)


def test_rates_favour_the_player_who_has_them():
    scorers, players = load_model("prose").scorers, [prose(text * 5) for text in (STORY, REVIEW, CHAT)]
    scores = RateScorer(scorers.spaces[1], scorers.features, players, Level.MARKS, 400).scores(prose(REVIEW))
    assert set(scores.argmax(axis=1)) == {1}


def test_a_retold_review_has_the_rates_of_a_story():
    review, story = (Work.of([text * 40], "prose") for text in (REVIEW, STORY))
    retell = Reteller([review], [story, story], random.Random(0))
    works = review, story, retell(Stretch(review, 0, review.han), 0).work
    keys = keys_of(View.CHARACTER, np.array([ord(each) for each in "她剧的"]))
    before, wanted, after = ((work.keys == keys[:, None]).sum(axis=1) / work.han for work in works)
    assert np.all(np.abs(after - wanted) < 0.3 * np.abs(before - wanted))
