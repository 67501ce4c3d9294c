import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ingest.samples import POST, mail, refusal, removed
from textkit.ingest.document import Document
from textkit.ingest.reader import as_document, read, read_text

PROSE = [
    "[其一]天黑了。[注1]选[A]还是[B]？a[i]是下标，[music]是舞台提示，他[微笑]着。",
    "<渡口>是书名，3<5，用<b>加粗。",
    "选项有 A, B, C, D, E, F 和 a b c d e f g。",
    "她写下 I am a b c d fool，又写 1 a, 2 b, 3 c, 4 d, 5 e。",
    "他骂道：“他**的，真**倒霉。”\n***\n- 你好\n> 一个箭头\n#话题#",
    "AT&T 和 R&D; 还有 &notes; 都照旧。",
    "回复\n举报\n支持\n楼主说得对。",
    "发表于 2019-4-12 21:03\n这篇旧文如今再读。",
    "作者：无名　时间：2019-04-12 21:03:00\n------\n正文在此。",
    "2019年4月12日 21:03 晴\n今天无事。\n2019年4月13日 08:00 雨\n也无事。",
    "凌晨 3:15\n他醒了。\n凌晨 4:20\n他还醒着。",
    "时间：2019-04-12 21:03:00\n地点：渡口",
    "旧信\n小满 2019/4/12 21:03:00\n在吗\n小满 2019/4/12 21:04:00\n算了",
    "在1998年的日记里，他写道：\n> 水退了。",
    "主题：告别\n时间：黄昏\n日期：不详\n他走了。",
    "To: you\nDate: never\n\nA letter.",
    "@老榆 2019-04-12 21:03 见。\n别迟到。",
]


@pytest.mark.parametrize("text", PROSE)
def test_prose_that_resembles_markup_or_furniture_is_left_whole(text):
    document = read_text(text)
    assert (document.text, document.removed, document.floors) == (text, (), ())


@given(st.text("渡口晚风楼主回复发表于引用票，。！？“”：（）…—\n 0123456789ab", min_size=1))
def test_no_character_of_ordinary_text_is_lost(text):
    assert read_text(f"起{text}止").text == f"起{text}止"


def junk(generator):
    triples = range(generator.randint(5, 15))
    return "".join(f"{chr(generator.randint(32, 59))} {chr(generator.randint(63, 126))}" for _ in triples)


@pytest.mark.parametrize("place", ["灯亮着。{}\n天黑了。", "灯亮着。\n{}天黑了。", "票：老榆FY{}\n1998{}"])
def test_anti_copy_junk_goes_wherever_it_stands(place):
    generator = random.Random(1)
    for _ in range(300):
        assert read_text(place.format(junk(generator), junk(generator))).text == place.format("", "")


@pytest.mark.parametrize(
    ("pasted", "text", "kinds"),
    [
        ("[B]渡[/b][url=http://a.invalid/渡]口[/url][em01]{:3_41:}", "渡口", {"ubb", "media"}),
        ("[list][*]甲[*]乙[/list][hr][hide]丙[/hide]", "甲\n乙\n丙", {"ubb"}),
        ("[upload=jpg,月.jpg]a/月.jpg[/upload][color=red]甲", "甲", {"ubb", "media"}),
        ("⼀⼈过⼭，⻛⻓", "一人过山，风长", {"radical"}),
        ("葛\U000e0100家\u3164渡\u2800\xad", "葛家渡", {"invisible"}),
        ("&#134071;叔&nbsp;来<br>了&#8203;", "𠮷叔 来\n了", {"html", "invisible"}),
        (
            "甲。\n[此贴子已经被作者于2026/3/10 21:02:00编辑过]\n\n竹窗晒网",
            "甲。",
            {"edit_mark", "signature"},
        ),
        ("[quote]别人的话[/quote]我的话", "我的话", {"quote"}),
        (
            "甲。\n本帖最后由 青禾 于 2026-3-10 21:02 编辑\n回复\n\n使用道具 举报\n",
            "甲。",
            {"edit_mark", "furniture"},
        ),
        (
            "---\nauthor: 真身甲\n---\n# 渡口\n\n> 题记\n\n**灯**还[亮](http://a.invalid)着![月](月.png)",
            "渡口\n\n题记\n\n灯还亮着",
            {"markdown", "media"},
        ),
    ],
)
def test_what_is_removed_is_reported(pasted, text, kinds):
    document = read_text(pasted)
    assert (document.text, removed(document).keys()) == (text, kinds)


def test_a_lone_posts_quote_is_taken_out_and_kept():
    quote = "以下是引用青禾在2026-3-9 21:05:21的发言：\n第一行\n第二行"
    document = read_text(f"指认\n\n{quote}\n\n{POST}")
    assert (document.text.split(), document.quotes) == (["指认", *POST.split()], (quote,))


def test_a_quote_with_no_visible_end_loses_one_line_and_says_so():
    document = read_text("青禾 发表于 2026-3-9 21:05\n一\n二\n三")
    assert document.text == "二\n三"
    assert "看不出在哪里结束" in document.notes[0]


def test_a_post_framed_in_a_quote_box_is_kept():
    document = read_text(f"代号青灯\n[quote]{POST * 10}[/quote]")
    assert document.text == f"代号青灯\n{POST * 10}"
    assert "引用框" in document.notes[0]


def test_garbled_text_is_noted():
    assert "乱码" in read_text("灯还亮\ufffd着").notes[0]


NOISE = [
    "[b]",
    "[/b]",
    "\u200b",
    "\r\n",
    "' k2 W& p+ x0 ]\n",
    "[quote]引[/quote]",
    "[img]图[/img]",
    "&nbsp;",
    "<br>",
]


@given(st.lists(st.sampled_from([*NOISE, *"江上𠮷风。"])))
def test_offsets_lead_back_to_the_paste(pieces):
    pasted = "".join([*pieces, "月"])
    traced = read_text(pasted)._traced
    kept = [(c, pasted[at]) for c, at in zip(traced.text, traced.origins, strict=True) if c in "江上𠮷风。月"]
    assert kept == [(c, c) for c in pasted if c in "江上𠮷风。月"]


def test_a_mails_source_may_be_pasted():
    source = mail(POST, cte="8bit").decode()
    document = read_text(source)
    assert document.text == POST
    assert document._traced.original(2, 5).of(source) == "𠮷婆婆"


def test_a_files_offsets_are_into_its_clean_text():
    assert list(read("[b]渡口[/b]".encode())._traced.origins) == [0, 1]


def test_a_document_passes_through():
    document = Document("渡口")
    assert as_document(document) is document


@pytest.mark.parametrize(
    ("value", "code"),
    [(None, "bad_type"), (b"a", "bad_type"), ("甲\ud842", "bad_text"), ("", "empty")],
    ids=ascii,
)
def test_what_is_not_text_is_refused(value, code):
    assert refusal(as_document, value).code == code
