"""What counts as copied, and what does not. The texts and poems are model-written."""

import random
import re

import pytest

from tests.reuse.texts import (
    AFTER,
    BEFORE,
    CLOCK,
    CLOCK_SOURCE,
    COPIED,
    FERRY,
    FERRY_SOURCE,
    FRESH,
    HONEST,
    POEMS,
)
from textkit import Source, count
from textkit.reuse.index.collection import Shelf
from textkit.reuse.matching import chance
from textkit.reuse.matching.character_model import idiom_spans
from textkit.reuse.search import search

PROSE = [FERRY_SOURCE, CLOCK_SOURCE]
UNLISTED_SAYING = "灶台不扫招蟑螂，账本不对招饥荒。"


def han(text):
    return count(text).han


def swapped(pairs):
    text = COPIED
    for pair in pairs.split():
        text = text.replace(*pair.split("/"))
    return text


def every(nth, replacement):
    places = [match.start() for match in re.finditer(r"\w", COPIED)][2:-2:nth]
    return "".join(replacement(c) if place in places else c for place, c in enumerate(COPIED))


def noise(characters):
    """Bulk for a library, which shares nothing with any post."""
    rng = random.Random(0)
    return Source(text="".join(chr(rng.randrange(0x3400, 0x4DB0)) for _ in range(characters)))


DISGUISES = {
    "verbatim": COPIED,
    "no punctuation": re.sub("[，。]", "", COPIED),
    "broken into lines": re.sub("(.{7})", "\\1\n", re.sub("[，。]", "", COPIED)),
    "invisible characters": "\u200b".join(COPIED),
    "letters between": "x".join(COPIED),
    "traditional": swapped(
        "还/還 没/沒 陈/陳 雾/霧 芦/蘆 苇/葦 对/對 砖/磚 烟/煙 连/連 点/點 终/終 开/開 过/過"
    ),
    "homophones": swapped(
        "渡/杜 河/何 雾/物 漫/慢 岸/暗 窑/摇 蹲/吨 柴/豺 潮/朝 灰/辉 护/户 箱/香 爬/扒 邮/油"
    ),
    "renamed": swapped("陈守田/欧阳老爹 邮差/货郎"),
    "synonyms": swapped("忽然/猛地 始终/一直 慢慢/缓缓 早晨/清早 只剩下/仅余 客人/乘客 想起/记起"),
    "one in ten changed": every(10, lambda _: "某"),
    "one in five changed": every(5, lambda _: "某"),
    "one in eight dropped": every(8, lambda _: ""),
    "one in eight added": every(8, lambda character: character + "呀"),
    "reordered": "".join(FERRY[n] for n in (4, 1, 5, 0, 3, 2)),
}


@pytest.mark.parametrize("name", DISGUISES)
def test_a_disguised_passage_is_counted_and_nothing_around_it(name):
    disguised = DISGUISES[name]
    reuse = search(BEFORE + disguised + AFTER, sources=PROSE)
    assert 0.97 * han(disguised) <= reuse.others_han <= han(disguised)
    assert {match.source_id for match in reuse.matches} == {"ferry"}
    assert reuse.matches[0].start >= len(BEFORE)
    assert reuse.matches[-1].end <= len(BEFORE + disguised)


@pytest.mark.parametrize(("name", "verbatim"), [("traditional", True), ("homophones", False)])
def test_only_the_same_characters_are_verbatim(name, verbatim):
    (match,) = search(DISGUISES[name], sources=PROSE).matches
    assert (match.verbatim, match.similarity == 1) == (verbatim, verbatim)


def test_scraps_of_several_texts_are_each_traced():
    scraps = [FERRY[1], CLOCK[2], FERRY[4], CLOCK[0]]
    reuse = search("".join(map(str.__add__, FRESH, scraps)), sources=PROSE)
    assert [match.text + "。" for match in reuse.matches] == scraps
    assert [match.source_id for match in reuse.matches] == ["ferry", "clock"] * 2


def test_the_writers_own_clauses_between_quotations_are_not_counted():
    asides = [
        "这话我是不信的，",
        "说来也怪，",
        "我奶奶讲到这里总要停一停，",
        "你猜怎么着，",
        "反正闲着也是闲着，",
        "",
    ]
    assert search("".join(map(str.__add__, FERRY, asides)), sources=PROSE).others_han == han(COPIED)


def test_a_character_counts_once_however_many_texts_have_it():
    overlapping = [Source(author="甲", text="".join(FERRY[:4])), Source(author="乙", text="".join(FERRY[2:]))]
    assert search(COPIED, sources=[*overlapping, FERRY_SOURCE]).others_han == han(COPIED)
    assert search(COPIED, sources=overlapping).others == 1


def test_a_passage_pasted_twice_counts_twice():
    assert search(COPIED + HONEST + COPIED, sources=PROSE).others_han == 2 * han(COPIED)


def test_a_passage_reposted_by_hundreds_hides_neither_itself_nor_another():
    reposts = [Source(author=f"转帖{n}", text=f"{COPIED}第{n}楼") for n in range(300)]
    reuse = search(COPIED + HONEST + CLOCK[2], sources=[*reposts, CLOCK_SOURCE])
    assert reuse.others_han == han(COPIED + CLOCK[2])


def test_an_honest_post_has_no_share_and_gets_sentences_to_search_for():
    reuse = search(HONEST, sources=PROSE)
    assert (reuse.others, reuse.own, reuse.matches, reuse.searched) == (0, 0, (), 2)
    assert len(reuse.search_hints) == 3
    assert all(hint in HONEST for hint in reuse.search_hints)


def test_a_copied_sentence_is_not_offered_for_the_web():
    (hint,) = search(COPIED + FRESH[0], sources=PROSE).search_hints
    assert hint in FRESH[0]


@pytest.mark.parametrize(
    "saying",
    ["画虎画皮难画骨，知人知面不知心。", "留得青山在，不怕沒柴燒。", "静得连一根针掉在地上都能听见。"],
)
def test_a_listed_saying_is_not_copying(saying):
    assert not search(BEFORE + saying + AFTER, sources=[Source(text=FERRY[0] + saying + FERRY[1])]).matches


def test_a_saying_inside_a_copied_passage_is_counted_with_it():
    passage = FERRY[0] + "留得青山在，不怕没柴烧。" + FERRY[1]
    assert search(BEFORE + passage + AFTER, sources=[Source(text=passage)]).others_han == han(passage)


class TestASayingInNoList:
    post = BEFORE + UNLISTED_SAYING + AFTER + "".join(reversed(HONEST))
    first = Source(author="甲", text="".join([*FERRY[:3], UNLISTED_SAYING, *FERRY[3:]]))

    def test_it_is_in_no_list(self):
        assert not list(idiom_spans(re.sub("[，。]", "", UNLISTED_SAYING)))

    def test_is_stock_when_unrelated_writers_use_it(self):
        second = Source(author="乙", text="".join([*CLOCK[:2], UNLISTED_SAYING, *CLOCK[2:]]))
        reuse = search(self.post, sources=[self.first, second])
        assert (reuse.matches, reuse.stock_phrases) == ((), (UNLISTED_SAYING[:-1],))

    def test_is_not_made_stock_by_a_repost(self):
        repost = Source(author="乙", text=self.first.text + "转自旧版")
        assert search(self.post, sources=[self.first, repost]).others_han == han(UNLISTED_SAYING)

    def test_gets_the_benefit_of_the_doubt_in_an_archive(self):
        reuse = search(self.post, sources=[self.first, noise(100_000)])
        assert (reuse.matches, reuse.stock_phrases) == ((), (UNLISTED_SAYING[:-1],))


class TestVerse:
    @pytest.fixture(autouse=True)
    def as_strict_as_against_all_the_classics(self, monkeypatch):
        needed = chance.bits_needed(18_000_000)
        monkeypatch.setattr("textkit.reuse.matching.measure.bits_needed", lambda _: needed)

    @pytest.mark.parametrize(
        ("poem", "copied"),
        [
            ("芦荻萧萧雁叫天，篷窗烛短照孤眠。潮生乌桕滩头驿，夜半盐商唤客船。", 28),
            ("加班归去路灯偏，篷窗烛短照孤眠。外卖凉时猫未睡，楼头犹自响秋千。", 7),
            ("加班归去路灯偏，篷窗梦短照孤眠。外卖凉时猫未睡，楼头犹自响秋千。", 7),
            ("加班灯未灭，外卖冷如秋。明月阶前堕，寒泉枕底流。", 10),
            ("断岸微风起，竹气晚生秋。残碑前代字，稚子买菱舟。", 20),
            ("加班灯未灭，竹气晚生秋。外卖催人急，明朝又打油。", 0),
            ("明月照空楼，青山入客舟。微风吹细雨，落日大江秋。", 0),
        ],
        ids=[
            "stolen",
            "a line",
            "a line retouched",
            "a couplet after the same rhyme",
            "a cento",
            "one short line",
            "honest",
        ],
    )
    def test_lines_are_counted_and_poets_common_words_are_not(self, poem, copied):
        assert search(poem, sources=POEMS).others_han == copied


@pytest.mark.parametrize("unit", ["啊", "哈哈，", "砖瓦梁檩"])
def test_endless_repetition_on_either_side_is_answered(unit):
    drone = unit * (3000 // len(unit))
    shelf = Shelf([Source(text=drone * 5), FERRY_SOURCE])
    assert search(HONEST, sources=shelf).others == 0
    assert search(drone + FERRY[1], sources=shelf).matches[-1].text + "。" == FERRY[1]


@pytest.mark.slow
def test_a_passage_is_found_wherever_it_lies_in_a_long_post():
    filler = noise(5000).text
    for start in (0, 1990, 2040, 4090, 5000):
        (match,) = search(f"{filler[:start]}。{FERRY[3]}{filler[start:]}", sources=PROSE).matches
        assert (match.start, match.text + "。") == (start + 1, FERRY[3])
