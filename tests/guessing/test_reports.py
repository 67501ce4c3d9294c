import csv
import io
import re
from dataclasses import replace

import pytest

from tests import markup
from tests.guessing.voices import BODIES, FOUR, chance, posted
from textkit.guessing.confidence import confidence_in
from textkit.guessing.guess import UnsignedPost, guess
from textkit.report.style import words as style_words
from textkit.report.style.forum import forum_text
from textkit.report.style.page import fragment, html
from textkit.report.style.table import csv as csv_of
from textkit.style.results import Suspect

HOSTILE = "=1+1<i>[b]"


def with_odds(hand, found):
    return replace(hand, attribution=found, confidence=confidence_in(found))


@pytest.fixture(scope="module")
def hostile():
    known = {(HOSTILE if alias == "梅子黄" else alias): texts for alias, texts in FOUR.items()} | {"空白": []}
    entries = [
        UnsignedPost(BODIES["梅子黄"].replace("蛮", "<u>[u]蛮"), label="@发帖人的真名"),
        UnsignedPost(posted(BODIES["冷杉"], "鲜花", target="惊堂木")),
        UnsignedPost("Only English.", label="@另一个真名"),
    ]
    return guess(entries, known, round=2)


def test_the_page_is_self_contained_and_keeps_text_as_text(hostile):
    page = markup.parse(html(hostile))
    assert not {element.tag for element in page.iter()} & {"script", "link", "img", "i", "u"}
    assert not markup.values_of(page, "style")
    assert all(
        link.startswith("#") and link[1:] in markup.values_of(page, "id")
        for link in markup.values_of(page, "href")
    )
    assert HOSTILE in markup.text_of(page)
    assert "url(" not in html(hostile)


def test_the_heat_map_has_a_cell_for_each_post_and_player(hostile):
    rows = markup.with_class(markup.parse(fragment(hostile)), "who-heat")[0].findall(".//tbody/tr")
    table = {row[0].text: [cell.text for cell in row[1:]] for row in rows}
    assert set(table) == {*hostile.players, "都不是"}
    assert table["惊堂木"][1] == "／"
    assert int(table[HOSTILE][0].strip("+")) == pytest.approx(100 * chance(hostile.hands[0], HOSTILE), abs=1)


def test_a_long_heat_map_folds_the_unlikely(night):
    def crowded(hand):
        crowd = tuple(Suspect(f"路人{number}", 0.001, 300) for number in range(40))
        return replace(hand, attribution=replace(hand.attribution, ranking=hand.attribution.ranking + crowd))

    page = markup.parse(fragment(replace(night, hands=tuple(map(crowded, night.hands)))))
    names = [cell.text for cell in markup.with_class(page, "who-heat")[0].findall(".//tbody/tr/th")]
    assert (len(names), names[-2]) == (16, "其余 34 人")


def test_the_marked_post_is_the_post(night):
    case = night.hands[4].attribution.evidence[0]
    shown = markup.parse(fragment(night)).find(".//section[@id='hand-5']//p[@class='prose']")
    assert markup.text_of(shown) == case._post
    marked = "".join(mark.text for mark in shown.findall("mark[@class='who-for']"))
    assert (
        marked.count("俺") >= next(clue.post_count for clue in case.supporting if "“俺”" in clue.label) > 20
    )


@pytest.mark.slow
def test_the_table_opens_in_excel_with_formulas_as_text(hostile):
    data = csv_of(hostile)
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert (rows[0]["帖子"], rows[0]["玩家"], rows[0]["名次"]) == ("'@发帖人的真名", f"'{HOSTILE}", "1")
    assert sum(float(row["概率"]) for row in rows if row["代号"] == "鲜花") == pytest.approx(1, abs=1e-3)
    assert "不等于清白" in next(row["提醒"] for row in rows if row["玩家"] == "空白")


@pytest.mark.slow
def test_a_post_with_no_codename_is_told_by_its_victim():
    published = forum_text(guess(f"【杀帖】杀：惊堂木FY\n\n{BODIES['冷杉']}", FOUR))
    assert published.startswith("【文风】第 1 帖（被帖者惊堂木）")


def test_forum_text_gives_away_no_role_or_file_name_and_no_markup(hostile):
    plain, ubb = forum_text(hostile), forum_text(hostile, "ubb")
    assert not re.search(r"孤侠|指认|真名|[\[\]<>]", plain)
    assert re.sub(r"\[/?(b|color)(=gray)?\]", "", ubb) == plain != ubb
    assert "【蛮】" in plain


@pytest.mark.parametrize(
    ("chances", "none", "words"),
    [
        ((0.999, 0.0005), 0.0005, "很可能是甲（＞99%）"),
        ((0.6, 0.2), 0.2, "较像甲"),
        ((0.5, 0.48), 0.02, "甲（50%）和乙（48%）难分"),
        ((0.33, 0.32, 0.32), 0.03, "看不出是谁"),
        ((0.3, 0.25, 0.1, 0.1, 0.1, 0.1), 0.05, "拿不准"),
        ((0.2, 0.1), 0.7, "不像名单里的任何人"),
        ((0.9,), 0.1, "候选的只有甲"),
    ],
)
def test_the_verdict_claims_no_more_than_the_odds(night, chances, none, words):
    ranking = tuple(
        Suspect(alias, chance, 300) for alias, chance in zip("甲乙丙丁戊己", chances, strict=False)
    )
    found = replace(night.hands[0].attribution, ranking=ranking, none_of_these=none)
    assert words in style_words.verdict(with_odds(night.hands[0], found))


@pytest.mark.parametrize(("each", "none"), [(0.12, 0.04), (0.05, 0.6)])
def test_nobody_is_accused_where_the_odds_single_nobody_out(night, each, none):
    hand = night.hands[4]
    ranking = tuple(replace(one, probability=each) for one in hand.attribution.ranking)
    found = replace(hand.attribution, ranking=ranking, none_of_these=none, notices=())
    unsure = replace(night, hands=(with_odds(hand, found),) * 2)
    published, page = forum_text(unsure), fragment(unsure)
    assert ("的证据" in page, "who-leads" in page) == (False, False)
    assert found.evidence[0].supporting
    assert not any(alias in published for alias in night.players)
