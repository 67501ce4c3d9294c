from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ingest import pages
from tests.ingest.pages import SUBJECT, THREADS, VOTES
from tests.ingest.samples import removed
from textkit.errors import TextkitError
from textkit.ingest.floors import join_messages, require_thread
from textkit.ingest.reader import read, read_text
from textkit.text.times import CHINA

WRITERS = [pages.discuz, pages.dvbbs, pages.dvbbs_text, pages.tianya, pages.discuz_page, pages.dvbbs_page]


def seen(document):
    return [(f.alias, f.time and f"{f.time:%Y-%m-%d %H:%M:%S}", f.text) for f in document.floors]


def reply(writer, text, earlier=VOTES):
    return read_text(writer([*earlier, ("老榆FY", "2026-03-10 21:00:00", text)])).floors[-1]


@pytest.mark.parametrize("name", THREADS)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("gb18030", "\r\n")])
def test_every_layout_gives_the_same_floors(name, encoding, line_end):
    layout, text = THREADS[name]
    document = read(text.replace("\r\n", "\n").replace("\n", line_end).encode(encoding))
    assert seen(document) == VOTES
    assert (document.layout, document.subject) == (layout, None if layout == "qq" else SUBJECT)
    assert document.text == "\n\n".join(text for *_, text in VOTES)
    assert ["点评" in note for note in document.notes] == [True] * (name == "discuz x")


@pytest.mark.parametrize("name", THREADS)
def test_a_pasted_thread_is_traced_to_the_paste(name):
    pasted = THREADS[name][1]
    traced = read_text(pasted)._traced
    assert all(pasted[at] == c for c, at in zip(traced.text, traced.origins, strict=True) if c.strip())
    assert list(traced.origins) == sorted(traced.origins)


paragraphs = st.lists(st.text("渡口晚风与桥边灯火，。！“”", min_size=3, max_size=20), min_size=1, max_size=3)
aliases = st.text("青禾老榆aB7_", min_size=1, max_size=6).map("{}FY".format)


@pytest.mark.slow
@given(st.sampled_from(WRITERS), st.lists(st.tuples(aliases, paragraphs), min_size=2, max_size=5))
def test_any_replies_come_back_as_written(writer, replies):
    floors = [
        (alias, f"2026-03-10 20:0{n}:07", "\n".join(lines) + "一二三四五"[n])
        for n, (alias, lines) in enumerate(replies)
    ]
    document = read_text(writer(floors))
    assert seen(document) == floors
    assert all(document.text[floor.start : floor.end] == floor.text for floor in document.floors)


def test_times_are_china_time_and_say_whether_they_have_seconds():
    first, second = read_text(pages.discuz([VOTES[0], ("青禾FY", "2026-3-10 21:00", "好")])).floors
    assert (first.time, first.has_seconds) == (datetime(2026, 3, 10, 20, 0, 5, tzinfo=CHINA), True)
    assert (second.time, second.has_seconds) == (datetime(2026, 3, 10, 21, 0, tzinfo=CHINA), False)


@pytest.mark.parametrize("stamp", ["昨天 20:11", "3 天前", "半小时前"])
def test_a_relative_time_is_unknown_and_noted(stamp):
    document = read_text(pages.discuz([VOTES[0], ("青禾FY", stamp, "好")]))
    assert seen(document)[1] == ("青禾FY", None, "好")
    assert "没有完整的日期" in document.notes[0]


def test_floors_keep_the_numbers_of_a_later_page():
    text = pages.discuz(VOTES).replace("\n1#", "\n11#").replace("\n2#", "\n12#").replace("\n3#", "\n14#")
    assert [floor.number for floor in read_text(text).floors] == [11, 12, 14]


def test_a_forum_in_traditional_script():
    text = pages.discuz(VOTES)
    for simple, traditional in zip("发于该题复举报制链", "發於該題復舉報製鏈", strict=True):
        text = text.replace(simple, traditional)
    assert seen(read_text(text.replace("復製", "複製"))) == VOTES


@pytest.mark.parametrize(
    ("writer", "text"),
    [
        (pages.discuz, "本帖最后由 老榆FY 于 2026-3-10 21:02 编辑\n\n票：007"),
        (pages.discuz, "票：007\n\n[ 本帖最后由 老榆FY 于 2026-3-10 21:02 编辑 ]"),
        (pages.discuz_page, '<i class="pstatus"> 本帖最后由 老榆FY 于 2026-3-10 21:02 编辑 </i>\n票：007'),
        (pages.dvbbs_text, "票：007[此贴子已经被作者于2026/3/10 21:02:00编辑过]"),
        (pages.dvbbs_text, "票：007\n[此帖子已被 老榆FY 在 2026-3-10 21:02:00 编辑过]"),
        (pages.dvbbs, "票：007\n[此贴子已经被作者于2026/3/10 21:02:00编辑过]\n\n签名里也写 票：青禾FY"),
    ],
)
def test_edit_marks(writer, text):
    floor = reply(writer, text)
    assert (floor.text, floor.edited) == ("票：007", True)


@pytest.mark.parametrize(
    ("writer", "quote"),
    [
        (pages.discuz, "青禾FY 发表于 2026-3-10 20:11\n想了很久。\n\n票：老榆FY\n\n"),
        (pages.discuz, "青禾FY 发表于 2026-3-10 20:11\n想了很久。\n\n票：老榆FY\n"),
        (pages.discuz, "青禾FY 发表于 2026-3-10 20:11\n想了很久。\n票：老 ...\n"),
        (pages.discuz, "引用:\n原帖由 007 于 2026-3-10 20:59 发表\n票：青禾FY\n"),
        (pages.discuz, "别页的人 发表于 2026-3-9 08:00\n票：甲FY\n票：乙FY\n\n"),
        (pages.dvbbs_text, "以下是引用青禾FY在2026-3-10 20:11:30的发言：\n想了很久。\n\n票：老榆FY\n\n"),
        (pages.dvbbs, "以下是引用007在2026/3/10 20:59:59的发言：\n票：青禾FY\n"),
        (
            pages.dvbbs_text,
            "[quote][b]以下是引用[i]007[/i]的发言：[/b][quote]更早的[/quote]票：青禾FY[/quote]",
        ),
        (pages.tianya, "@青禾FY 1楼 2026-03-10 20:11:30\n想了很久。\n票：老榆FY\n-----------\n"),
        (pages.tianya, "作者：青禾FY　回复日期：2026-03-10 20:11:30\n票：老榆FY\n=======\n"),
        (pages.tianya, "作者：007 时间：2026-03-10 20:59:59\n票：青禾FY\n"),
        (
            pages.discuz_page,
            '<div class="quote"><blockquote>007 发表于 2026-3-10 20:59\n票：甲</blockquote></div>',
        ),
    ],
)
def test_a_quote_is_not_the_floors_own_text(writer, quote):
    floor = reply(writer, quote + "票：青禾FY\n\n就这样。")
    assert (floor.alias, floor.text, len(floor.quotes)) == ("老榆FY", "票：青禾FY\n\n就这样。", 1)


def test_quoting_an_edited_floor_is_no_edit():
    edited = "票：007\n[此贴子已经被作者于2026/3/10 20:12:00编辑过]"
    earlier = [VOTES[0], ("青禾FY", "2026-03-10 20:11:30", edited)]
    floor = reply(
        pages.dvbbs_text, f"以下是引用青禾FY在2026-3-10 20:11:30的发言：\n{edited}\n改不得", earlier
    )
    assert (floor.text, floor.edited) == ("改不得", False)


def test_a_floor_that_only_quotes_is_kept_empty():
    floor = reply(pages.discuz, "007 发表于 2026-3-10 20:59\n票：青禾FY")
    assert (floor.alias, floor.text, floor.start) == ("老榆FY", "", floor.end)


def test_a_repeated_ending_is_a_signature_but_a_repeated_vote_is_not():
    def texts(ending):
        floors = [("青禾FY", f"2026-03-10 20:0{n}:00", f"第{n}句。\n{ending}") for n in (1, 2)]
        return [floor.text for floor in read_text(pages.discuz(floors)).floors]

    assert texts("竹窗晒网") == ["第1句。", "第2句。"]
    assert texts("票：老榆FY") == ["第1句。\n票：老榆FY", "第2句。\n票：老榆FY"]


def test_a_dvbbs_signature_touches_the_buttons():
    text = pages.dvbbs([*VOTES[:2], ("007", VOTES[2][1], "票：青禾FY\n\n竹窗晒网")]).replace(
        "晒网\n\n", "晒网\n"
    )
    document = read_text(text)
    assert seen(document) == VOTES
    assert "签名档" in document.notes[0]


def test_a_signature_seen_under_an_edit_mark_is_known_elsewhere():
    edited = ("老榆FY", VOTES[1][1], "票：007\n[此贴子已经被作者于2026/3/10 20:12:00编辑过]\n票：签名FY")
    assert reply(pages.dvbbs, "改票：青禾FY\n票：签名FY", [edited]).text == "改票：青禾FY"


def test_a_vote_in_a_replys_title_is_kept():
    text = pages.dvbbs_text(VOTES).replace("--  \n票：青禾FY", "--  票：青禾FY\n如题")
    assert read_text(text).floors[2].text == "票：青禾FY\n如题"


def test_chat_notices_faces_and_replies():
    document = read_text(
        "2026-03-10\n青禾 下午 8:11:30\n交帖[微笑]\n今晚 21:00\n青禾撤回了一条消息\n"
        "系统消息(10000) 20:12:00\n老榆加入本群。\n"
        "守夜人 20:13:00\n青禾 20:11:30\n交帖\n@青禾 收到\n"
    )
    assert seen(document) == [
        ("青禾", "2026-03-10 20:11:30", "交帖\n今晚 21:00"),
        ("守夜人", "2026-03-10 20:13:00", "@青禾 收到"),
    ]
    assert document.floors[1].quotes == ("交帖",)


def test_a_nickname_may_be_a_sentence_but_a_time_in_a_message_is_no_header():
    floors = [VOTES[0], ("风起，云未动。", VOTES[1][1], "最后一秒 20:59:59\n别忘了"), VOTES[2]]
    assert seen(read_text(pages.each("{alias} {time}\n{text}\n", floors))) == floors


def test_a_pages_hidden_menus_are_not_reported_as_a_posts_hidden_text():
    menu = '<body><div style="display:none">菜单</div>'
    page = pages.discuz_page([("青禾FY", VOTES[0][1], '甲<span style="display:none">乙</span>')])
    assert removed(read_text(page.replace("<body>", menu)))["hidden"] == 1


def test_messages_of_one_sender_are_joined():
    document = read_text(
        "甲 20:00:01\n上半\n甲 20:00:09\n[图片]\n甲 20:00:30\n下半\n乙 20:01:00\n收到\n甲 20:02:00\n谢"
    )
    joined = join_messages(document)
    assert [(floor.alias, floor.text) for floor in joined] == [
        ("甲", "上半\n\n下半"),
        ("乙", "收到"),
        ("甲", "谢"),
    ]
    assert all(document.text[floor.start : floor.end] == floor.text for floor in joined)


def test_a_text_that_only_resembles_a_thread_is_noted_and_split_on_request():
    text = "抄在下面：\n" + THREADS["qq window"][1]
    document = read_text(text)
    assert (document.floors, document.text) == ((), text.strip())
    assert "没有认出版式" in document.notes[0]
    assert seen(require_thread(document))[1:] == VOTES


def test_an_unknown_layout_is_said_to_be_one():
    with pytest.raises(TextkitError) as refusal:
        require_thread("青禾说票老榆，老榆说票青禾。")
    assert refusal.value.code == "layout_not_recognised"
