"""The built-in classics. The lines here that are meant to be found are the old poets' own."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.referee.posts import QILU, WULU, finding, prose
from tests.reuse.texts import AFTER, BEFORE
from textkit import Source, compare, forum_text, judge
from textkit.reuse.classics import fingerprints
from textkit.reuse.classics.fingerprints import FILTER_FILE, FOLDER
from textkit.reuse.search import search
from textkit.text.han import han_count, han_only

AUTUMN = (
    "玉露凋伤枫树林，巫山巫峡气萧森。\n江间波浪兼天涌，塞上风云接地阴。\n"
    "丛菊两开他日泪，孤舟一系故园心。\n寒衣处处催刀尺，白帝城高急暮砧。"
)
NIGHT = "细草微风岸，危樯独夜舟。星垂平野阔，月涌大江流。"
DISGUISES = {
    "as it is": AUTUMN,
    "traditional": AUTUMN.translate(
        str.maketrans("伤枫树峡气萧间风云阴丛两开泪园处", "傷楓樹峽氣蕭間風雲陰叢兩開淚園處")
    ),
    "no punctuation": han_only(AUTUMN),
    "two characters changed": AUTUMN.replace("玉露", "白露").replace("孤舟", "扁舟"),
    "a character more and one less": AUTUMN.replace("江间波浪", "江间的波浪").replace("处处催", "处催"),
    "homophones": AUTUMN.replace("巫山巫峡", "乌山乌峡").replace("丛菊", "从局"),
    "lines in another order": "\n".join(reversed(AUTUMN.splitlines())),
    "invisible characters": "\u200b".join(AUTUMN),
    "a character of every line": "细柳微风岸，高樯独夜舟。星悬平野阔，月照大江流。",
}


def plagiarism(body, **more):
    return finding(judge(body, rules="poetry", kind="杀帖", **more), "plagiarism")


@pytest.mark.parametrize("disguise", DISGUISES)
def test_a_poem_is_known_however_it_is_disguised(disguise):
    reuse = search(DISGUISES[disguise])
    assert (reuse.others, {match.author for match in reuse.matches}) == (1, {"杜甫"})


@pytest.mark.parametrize(
    ("lines", "author", "title"),
    [
        ("蒹葭苍苍，白露为霜。所谓伊人，在水一方。", "佚名", "蒹葭"),
        ("袅袅兮秋风，洞庭波兮木叶下。", "屈原", "湘夫人"),
        ("楚天千里清秋，水随天去秋无际。遥岑远目，献愁供恨。", "辛弃疾", "水龙吟"),
        ("谁念西风独自凉，萧萧黄叶闭疏窗。", "纳兰性德", "浣溪沙"),
        ("小楼一夜听春雨，深巷明朝卖杏花。", "陆游", "临安春雨初霁"),
        ("清风徐来，水波不兴。举酒属客，诵明月之诗。", "苏轼", "赤壁赋"),
    ],
)
def test_each_kind_of_classic_is_there(lines, author, title):
    (match,) = search(lines).matches
    assert (match.author, title in match.title, match.han) == (author, True, han_count(lines))


def test_it_fails_with_no_library_and_no_sender_and_the_forum_is_told_whose_it_is():
    ruling = judge(AUTUMN, rules="poetry", kind="杀帖")
    assert (finding(ruling, "plagiarism").status, finding(ruling, "plagiarism").penalty) == ("fail", "out")
    assert "杜甫《秋兴" in forum_text(ruling)


def test_a_cento_is_caught():
    cento = "大漠孤烟直，江清月近人。海日生残夜，春风柳上归。"
    assert [match.author for match in search(cento).matches] == ["王维", "孟浩然", "王湾", "李白"]


@pytest.mark.parametrize(
    ("poem", "own", "borrowed"),
    [(QILU, "孤舟一叶系清秋", "孤舟一系故园心"), (WULU, "沙平月影浮", "月涌大江流")],
)
def test_a_new_poem_is_not_charged_for_one_line(poem, own, borrowed):
    assert (plagiarism(poem).status, search(poem).echoes) == ("pass", ())
    reuse = search(poem.replace(own, borrowed))
    assert (reuse.matches, [(echo.text, echo.author) for echo in reuse.echoes]) == ((), [(borrowed, "杜甫")])


def test_a_borrowed_couplet_is_for_the_referee():
    found = plagiarism(WULU.replace("岸远钟声细，沙平月影浮", "星垂平野阔，月涌大江流"))
    assert (found.status, found.measured) == ("review", 0.25)


@pytest.mark.parametrize(
    ("sentence", "quoted"),
    [
        ("他念了一句“月涌大江流”，就不再说话。", "月涌大江流"),
        ("我忽然想起孤舟一系故园心这句诗来。", "孤舟一系故园心"),
        ("真是星垂平野阔，月涌大江流啊。", "星垂平野阔，月涌大江流"),
        ("古人说，无边落叶萧萧下，正是这个意思。", "无边落叶萧萧下"),
        ("他战战兢兢，如履薄冰，只盼业绩更上一层楼才好。", None),
    ],
)
def test_a_line_in_prose_is_a_quotation_and_an_idiom_is_none(sentence, quoted):
    matches = search(BEFORE + sentence + AFTER).matches
    assert [match.text for match in matches] == ([quoted] if quoted else [])


def test_prose_gets_no_tick_from_the_classics_alone_but_can_fail_by_them():
    assert plagiarism(f"{prose(700)}{NIGHT}").status == "not_checked"
    assert plagiarism(f"{prose(600)}{NIGHT}{han_only(AUTUMN)}。").status == "fail"


@pytest.mark.parametrize("poster", ["松风", "青衫FY", None])
def test_a_classic_stays_its_poets_whoever_has_posted_it_since(poster):
    (match,) = compare(AUTUMN, [Source("old", poster, AUTUMN, "旧帖")], author="松风").matches
    assert (match.classic, match.own, match.unsure, match.author) == (True, False, False, "杜甫")
    assert match.source_text == match.text


def test_classics_and_other_passages_are_numbered_together_and_counted_once():
    reuse = search(f"{NIGHT}\n{BEFORE}{AUTUMN}{AFTER}", sources=[Source(text=BEFORE + AUTUMN + AFTER)])
    assert [(match.number, match.classic) for match in reuse.matches] == [(1, True), (2, False)]
    assert (reuse.others, reuse.strike([2]).others_han) == (1, 20)


@settings(max_examples=40, deadline=None)
@given(
    st.lists(st.sampled_from([NIGHT, NIGHT[:9], NIGHT[3:], AUTUMN[:20], "𠮷", "山水", "“", "\n", "\u200b"]))
)
def test_offsets_hold_and_passages_never_overlap(parts):
    text = "".join(parts)
    matches = search(text).matches
    edges = [edge for match in matches for edge in (match.start, match.end)]
    assert edges == sorted(edges)
    assert all(text[m.start : m.end] == m.text and han_count(m.text) == m.han for m in matches)


def test_the_files_stay_small_enough_for_a_browser():
    sizes = {file.name: file.stat().st_size for file in FOLDER.iterdir()}
    assert sum(sizes.values()) < 10_000_000
    assert sizes.pop(FILTER_FILE) < 1_400_000
    assert max(sizes.values()) < 300_000


def test_a_stolen_poem_opens_few_files():
    fingerprints._keys.cache_clear()
    assert search(AUTUMN).others == 1
    assert fingerprints._keys.cache_info().currsize <= 3


@pytest.mark.slow
def test_a_check_against_the_classics_alone_loads_no_numpy():
    code = f"import sys, textkit; textkit.judge({BEFORE + NIGHT!a}); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
