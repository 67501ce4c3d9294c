"""The other ways in which Discuz and Dvbbs show a thread. The pages are model-written."""

from datetime import datetime

import pytest

from tests.ingest import pages
from tests.ingest.pages import SUBJECT, VOTES, each
from textkit.ingest.reader import read_text
from textkit.text.times import CHINA

SAID = [(alias, text) for alias, _, text in VOTES]
RECENT = [
    (alias, ago, text)
    for (alias, _, text), ago in zip(VOTES, ("昨天 21:03", "半小时前", "刚刚"), strict=True)
]
MOTTO = "半窗残月照孤舟，一枕松风到渡头"


def said(source):
    return [(floor.alias, floor.text) for floor in read_text(source).floors]


def with_reply(text):
    return [*VOTES[:2], ("007", VOTES[2][1], text)]


@pytest.mark.parametrize("writer", pages.VIEWS)
@pytest.mark.parametrize("floors", [VOTES, RECENT], ids=["old", "recent"])
def test_each_view_of_discuz_is_read_whole_however_it_words_its_times(writer, floors):
    document = read_text(writer(floors))
    assert [(floor.alias, floor.text) for floor in document.floors] == SAID
    assert (document.subject, document.unread) == (SUBJECT, ())


@pytest.mark.parametrize("writer", [pages.dvbbs_8, pages.dvbbs_8_page])
def test_dvbbs_8_has_links_for_the_size_of_the_text_beside_the_alias(writer):
    assert said(writer([*VOTES, ("小大", VOTES[2][1], "好")])) == [*SAID, ("小大", "好")]


def test_a_dvbbs_signature_holds_no_vote():
    page = pages.dvbbs_8(VOTES).replace("票：青禾FY\n\n", "先看看\n\n\n票：青禾FY\n版主评定：好评\n")
    assert said(page)[-1] == ("007", "先看看")


def test_the_foot_of_a_page_dates_yesterday_bounds_a_rough_time_and_gives_the_zone():
    first, second, _ = read_text(pages.staff_view(RECENT)).floors
    assert first.time == datetime(2026, 3, 9, 21, 3, tzinfo=CHINA)
    assert (second.time, [f"{end:%H:%M}" for end in second._shown.window]) == (None, ["20:30", "21:01"])
    in_tokyo = read_text(pages.staff_view(VOTES).replace("GMT+8", "GMT+9"))
    assert in_tokyo.floors[0].time == datetime(2026, 3, 10, 19, 0, 5, tzinfo=CHINA)


def test_a_tooltip_gives_the_time_in_a_saved_print_view():
    floor = '<hr><b>作者: </b>{alias}&nbsp; <b>时间: </b><span title="{time}">1&nbsp;小时前</span><br>{text}'
    document = read_text(
        f"<html><body>标题: 题 [打印本页]{each(floor)}<p>Powered by Discuz!</p></body></html>"
    )
    assert [f"{floor.time:%Y-%m-%d %H:%M:%S}" for floor in document.floors] == [time for _, time, _ in VOTES]


@pytest.mark.parametrize("writer", pages.VIEWS[:3])
def test_a_quote_of_a_recent_floor_is_neither_a_floor_nor_a_vote(writer):
    quote = "青禾FY 发表于 2026-3-10 20:11\n想了很久。\n\n票：老榆FY\n\n"
    assert said(writer([*RECENT[:2], ("007", "刚刚", f"{quote}票：青禾FY")])) == SAID


def test_floors_without_seconds_are_no_quotes():
    floors = [
        (alias, time[:-3], text)
        for alias, time, text in with_reply("青禾FY 发表于 2026-03-10 20:11\n想了很久。\n\n票：青禾FY")
    ]
    assert said(each("{alias} 发表于 {time}\n{text}\n\n", floors)) == SAID


@pytest.mark.parametrize(
    "page",
    [
        pages.discuz_page(with_reply("如题")).replace(
            '<table><tr><td class="t_f" id="postmessage_3"',
            '<h2>票：青禾FY</h2><table><tr><td class="t_f" id="postmessage_3"',
        ),
        pages.print_view(with_reply("标题: 票：青禾FY\n如题")),
        pages.dvbbs_8_page(with_reply("如题")).replace(
            "<b></b> Post By：2026-03-10 20:59", "<b>票：青禾FY</b> Post By：2026-03-10 20:59"
        ),
        pages.discuz(with_reply(f"RE: {SUBJECT}\n票：青禾FY\n如题")),
    ],
    ids=["discuz", "print", "dvbbs", "made from the subject"],
)
def test_a_replys_title_is_part_of_it(page):
    assert said(page)[-1] == ("007", "票：青禾FY\n如题")


def test_a_phone_keeps_its_numbers_and_a_pinned_reply():
    pinned = (
        pages.phone([VOTES[0], VOTES[2], VOTES[1]])
        .replace("\n2#", "\n置顶回复 来自 3#")
        .replace("\n3#", "\n沙发")
    )
    document = read_text(pinned)
    assert ([floor.number for floor in document.floors], document.unread) == ([1, 3, 2], ())
    later = pages.phone_page(VOTES).replace('"y">', '"y">1')
    assert [floor.number for floor in read_text(later).floors] == [11, 12, 13]


def test_the_longer_order_of_seats():
    labels = ("楼主", "沙发", "藤椅", "板凳", "报纸", "地板", "7#")
    page = "".join(f"{label}玩家{n}\n2026-3-10 20:0{n}:00\n好\n" for n, label in enumerate(labels))
    assert [floor.number for floor in read_text(page).floors] == [1, 2, 3, 4, 5, 6, 7]


def test_a_guests_tip_is_no_part_of_the_post_whatever_its_slogan():
    tip = "来都来了，坐坐吧\n您需要 登录 才可以下载或查看，没有账号？注册\n\n×\n"
    assert said(pages.discuz([(VOTES[0][0], VOTES[0][1], tip + VOTES[0][2]), *VOTES[1:]])) == SAID


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"票：青禾FY\n{MOTTO}", "票：青禾FY"),
        (f"说得是。\n{MOTTO}", "说得是。"),
        ("票：青禾FY\n理由明天再说给大家听。", None),
        (f"夜雨敲篷人未睡，寒灯隔水客先愁。\n{MOTTO}", None),
    ],
)
def test_a_last_line_that_may_be_a_signature_is_never_passed_in_silence(text, kept):
    document = read_text(pages.discuz(with_reply(text)))
    assert document.floors[-1].text == (kept or text)
    assert "签名" in document.notes[0]


@pytest.mark.parametrize(
    ("writer", "unseen"),
    [
        (pages.discuz_page, '<font color="White">凑字</font>'),
        (pages.discuz_page, '<span style="color: rgb(250, 250, 250)">凑字</span>'),
        (pages.discuz_page, '<font style="background-color:Black"><font color="#000">凑字</font></font>'),
        (pages.discuz_page, '<font style="font-size:0px">凑字</font>'),
        (pages.discuz_page, '<font style="font-size:1px">凑字</font>'),
        (pages.discuz_page, '<span style="display:none">凑字</span>'),
        (pages.dvbbs_8_page, '<font color="#ffffff">凑字</font>'),
        (
            lambda floors: f"<html><body>{pages.print_view(floors)}".replace("\n", "<br>"),
            "<font color=white>凑字</font>",
        ),
        (pages.dvbbs_text, "[color=#FFFFFF]凑字[/color]"),
    ],
)
def test_what_a_reader_cannot_see_is_left_out_and_noted(writer, unseen):
    document = read_text(writer(with_reply(f"票：青禾FY{unseen}")))
    assert document.floors[-1].text == "票：青禾FY"
    assert "2 个字" in document.notes[0]


@pytest.mark.parametrize(
    "shown",
    [
        '<font style="background-color:Navy"><font color="white">白字</font></font>',
        '<font color="white"><font color="red">白字</font></font>',
    ],
)
def test_white_that_shows_is_kept(shown):
    document = read_text(pages.discuz_page(with_reply(f"有{shown}")))
    assert (document.floors[-1].text, document.notes) == ("有白字", ())


@pytest.mark.parametrize("writer", [*pages.VIEWS, pages.dvbbs_8, pages.dvbbs_8_page])
@pytest.mark.parametrize("alias", ["吃了吗？FY", "我，你FY", "版主"])
def test_an_alias_may_look_like_a_sentence_or_a_rank(writer, alias):
    assert said(writer([*VOTES, (alias, VOTES[2][1], "好")])) == [*SAID, (alias, "好")]


def test_the_print_view_keeps_a_title_line_that_the_writer_typed():
    assert said(pages.print_view(with_reply("标题：渡口\n雾散了。")))[-1][1] == "标题：渡口\n雾散了。"


def test_a_dvbbs_copy_that_lost_its_blank_lines_may_hold_a_signature():
    page = pages.dvbbs_8(with_reply(f"雾散了。\n{MOTTO}"))
    assert read_text(page).notes == ()
    assert "签名" in read_text(page.replace("\n\n", "\n")).notes[0]
