"""Padding earns nothing, and an honest refrain costs nothing."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.referee.posts import HEADER, OTHER_QILU, WULU, characters, finding, free_verse, prose
from textkit import count, judge
from textkit.referee.rules.load import parse_rules
from textkit.referee.signs.padding import besides_han, find_padding

SENTENCE = "那天夜里雨下得很大，我一个人站在渡口等船。"
STANZA = "我在渡口等你\n等一条不来的船\n风把灯吹灭了\n雨把夜拉得很长\n你说过会回来"
QIJUE = "一夜西风过小城，千家灯火映窗明。\n人间多少悲欢事，都付长空雁几声。"


def length(body, **more):
    return finding(judge(HEADER + body, **more), "length")


def shuffled(text, pattern, seed):
    pieces = re.findall(pattern, text)
    return "".join(random.Random(seed).sample(pieces, len(pieces)))


def altered(text, every, seed):
    new = iter(characters(len(text), seed))
    return "".join(
        next(new) if at % every == seed % every and c.isalpha() else c for at, c in enumerate(text)
    )


PADDED = {
    "one character": "杀" * 800,
    "two characters with commas": "杀啊，" * 450,
    "a few characters at random": "".join(random.Random(1).choices("杀死你我他的了啊呀吧天地人鬼神", k=900)),
    "one sentence": SENTENCE * 45,
    "a numbered sentence": "".join(f"第{n}遍，{SENTENCE}" for n in range(45)),
    "a sentence with a slot": "".join(f"我站在渡口想起了{characters(2, n)}，心里很难过。" for n in range(60)),
    "one paragraph": "\n".join([prose(210)] * 4),
    "one paragraph, altered": "\n".join(altered(prose(150), 5, seed) for seed in range(6)),
    "one paragraph in both scripts": "\n".join([SENTENCE, "那天夜裡雨下得很大，我一個人站在渡口等船。"] * 23),
    "its clauses shuffled": "\n".join(shuffled(prose(150), r"\w+\W", seed) for seed in range(6)),
    "its words shuffled": "\n".join(shuffled(prose(150), r"\w{1,4}\W?", seed) for seed in range(8)),
    "forwards and backwards": (prose(210) + prose(210)[::-1]) * 2,
    "every character tripled": re.sub(r"(\w)", r"\1\1\1", prose(280)),
    "the code chart": "".join(map(chr, range(0x8800, 0x8800 + 810))),
    "full stops": "雨停了，船还没有来" + "。" * 800,
    "mixed marks": "雨停了，船还没有来" + "。！？，…" * 200,
    "spaced marks": "雨停了，船还没有来" + "。 " * 800,
    "a mark after every character": "，".join(characters(420, 1)),
    "dots after every word": "……".join(re.findall("..", characters(420, 1))),
    "one figure": prose(300) + " 1" * 600,
}


@pytest.mark.parametrize("name", PADDED)
def test_a_post_that_is_mostly_padding_fails(name):
    assert count(PADDED[name]).word_style >= 800
    assert length(PADDED[name]).status == "fail"


@pytest.mark.parametrize("tail", [prose(600)[:260], SENTENCE * 12, "啊" * 210])
def test_a_short_post_made_up_by_repeats_is_for_the_referee(tail):
    text = f"{HEADER}{prose(600)}\n{tail}"
    found = finding(judge(text), "length")
    assert found.status == "review"
    assert 600 <= found.measured < 640
    assert all(span.start >= len(HEADER + prose(600)) for span in found.spans)


@pytest.mark.parametrize(
    ("body", "left"),
    [
        (re.sub(r"(\w)", r"\1\1", prose(420)), 420),
        (prose(770) + "杀" * 31, 773),
        (prose(690).replace("，", "啊啊啊，"), 740),
        (prose(500) + "".join(f"{characters(2, n)}来了，" for n in range(80)), 740),
    ],
    ids=["doubled", "a key held down", "a filler in every clause", "a roll call"],
)
def test_filler_is_no_refrain(body, left):
    found = length(body)
    assert (found.status, found.measured) == ("review", pytest.approx(left, rel=0.05))


def test_laughter_and_doubled_words_count():
    assert length(f"{prose(390)}哈哈哈，高高兴兴，慢慢走吧。\n{prose(399, seed=2)}").status == "pass"


def test_repeats_do_no_harm_to_a_post_that_is_long_enough_without_them():
    assert length(f"{prose(800)}\n{SENTENCE * 40}").status == "pass"


def test_repeats_do_not_count_word_style_either():
    rules = parse_rules('extends = "standard"\ncount_basis = "word_style"')
    assert length(SENTENCE * 40, rules=rules).status == "fail"
    assert length(prose(500) + "。" * 400, rules=rules).status == "fail"


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("\n\n".join([STANZA] * 10), "fail"),
        (f"《七绝》\n{QIJUE}\n\n《七绝》\n{QIJUE.replace('西风', '东风')}", "review"),
        (
            f"其一\n{QIJUE}\n其二\n" + QIJUE.translate(str.maketrans("西灯长", "东烟晴")),
            "review",
        ),
        (f"其一\n{QIJUE}\n其二\n" + "\n".join(reversed(QIJUE.split("\n"))), "review"),
        (f"{WULU}\n\n{WULU.replace('寒江', '秋江')}", "review"),
    ],
)
def test_a_poem_counts_once(body, status):
    assert length(body, rules="poetry").status == status


def test_a_refrain_counts():
    verses = free_verse(210).split("\n\n")
    song = f"\n\n{STANZA}\n\n".join(
        ["\n".join(verses[:2]), "\n".join(verses[2:4]), "\n".join(verses[4:]), ""]
    )
    found = length(song, rules="poetry")
    assert (found.status, found.measured) == ("pass", 306)
    speech = "\n".join(f"{prose(141, seed)}{SENTENCE}" for seed in range(5))
    assert (length(speech).status, length(speech).measured) == ("pass", 800)


def test_two_poems_may_share_a_line():
    second = "\n".join(OTHER_QILU.split("\n")[1:3]).replace("浮云出岫随心远", "一夜西风过小城")
    assert length(f"其一\n{QIJUE}\n\n其二\n{second}", rules="poetry").status == "pass"


def test_ordinary_marks_count_as_word_counts_them():
    text = "他说：“你来了……”我没有回答——船已经开了，灯也灭了，只剩下岸上的人。“走吧。”那是 1998 年。"
    counts = count(text)
    assert counts.han + besides_han(text, counts.han) == counts.word_style


@given(st.text("杀我你山水，。\n a1", max_size=120))
def test_the_repeats_lie_in_the_text_and_leave_the_fresh_part(text):
    padding = find_padding(text)
    repeated = sum(count(span.of(text)).han for span in padding.spans)
    assert padding.counted(800) <= padding.han == count(text).han
    assert padding.fresh <= padding.han - repeated
    assert padding.han + besides_han(text, padding.han) <= count(text).word_style
