import re

import pytest

from tests.style.texts import KNOWN, POST, RIVAL, WRITER, chance, codes, leader, traditional
from textkit import Lineup
from textkit.style.borrowing import KnownPassages
from textkit.style.examiner import Examiner
from textkit.text.han import han_count

STOLEN = KNOWN[RIVAL][1][40:170]


def retouched(text):
    return "".join("某" if place % 12 == 11 else character for place, character in enumerate(text))


@pytest.mark.parametrize(
    "disguise",
    [str, traditional, retouched, lambda text: re.sub(r"\W+", "，", text)],
    ids=["as it is", "traditional", "retouched", "repunctuated"],
)
def test_a_passage_of_a_rival_does_not_frame_them(lineup, plain, disguise):
    result = lineup.attribute(f"{POST}\n{disguise(STOLEN)}")
    assert leader(result) == WRITER
    assert "shared_passage" in codes(result)
    assert result.han - plain.han < 0.15 * han_count(STOLEN)


def test_a_common_phrase_is_not_a_shared_passage():
    passages = KnownPassages({"甲": ["他说无论如何也要去一趟。"]})
    assert passages.remove("我无论如何也睡不着。", 8) == ("我无论如何也睡不着。", {})


def test_a_post_that_is_all_known_text_accuses_nobody(lineup):
    result = lineup.attribute(KNOWN[RIVAL][1])
    assert "nothing_left" in codes(result)
    assert len({suspect.probability for suspect in result.ranking}) == 1


@pytest.mark.parametrize("quote", ["> {}\n", "[quote]{}[/quote]\n"])
def test_quoted_replies_are_left_out(lineup, plain, quote):
    result = lineup.attribute(quote.format("哈哈哈，楼上说得太对啦，我也这么觉得呢！") + POST)
    assert "quotes_removed" in codes(result)
    assert result.han == plain.han


@pytest.mark.slow
def test_aliases_and_codenames_are_left_out(plain):
    result = Lineup(KNOWN, ignore=["玄武堂"]).attribute(f"@{RIVAL}FY{traditional(RIVAL)}玄武堂{POST}")
    assert "names_removed" in codes(result)
    assert result.ranking == plain.ranking


@pytest.mark.parametrize("filler", ["，", " ", ""])
def test_hidden_punctuation_is_noticed(lineup, plain, filler):
    assert "punctuation_hidden" in codes(lineup.attribute(re.sub(r"\W+", filler, POST)))
    assert "punctuation_hidden" not in codes(plain)


def test_the_mark_that_hides_the_others_weighs_nothing(lineup):
    commas, stops = (lineup.attribute(re.sub(r"\W+", mark, POST)) for mark in "，。")
    assert commas.ranking == stops.ranking


def test_a_switch_of_script_is_noticed_and_does_not_mislead(lineup):
    result = lineup.attribute(traditional(POST))
    assert leader(result) == WRITER
    assert "script_differs" in codes(result)


@pytest.mark.slow
def test_sharing_a_script_with_a_rival_does_not_frame_them():
    result = Lineup({**KNOWN, RIVAL: map(traditional, KNOWN[RIVAL])}).attribute(traditional(POST))
    assert chance(result, RIVAL) < 0.1


@pytest.mark.slow
def test_indents_and_blank_lines_weigh_nothing():
    examiner = Examiner(KNOWN)
    indented = "".join(f"\u3000\u3000{line.strip()}\n\n" for line in POST.splitlines())
    assert examiner.examine([indented]).log_ratios == pytest.approx(examiner.examine([POST]).log_ratios)


@pytest.mark.slow
def test_a_message_that_reads_as_a_button_stops_nothing():
    known = {**KNOWN, WRITER: [*KNOWN[WRITER], "[quote]别人说的话[/quote]", "回复", "举报"]}
    assert leader(Lineup(known).attribute(POST)) == WRITER
