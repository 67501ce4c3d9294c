"""Nobody is absent, and no count passes, on a page that was not read whole."""

from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ingest import pages
from tests.ingest.samples import refusal
from textkit import tally
from textkit.ingest.corrections import Correction, corrected, floor_key
from textkit.ingest.reader import read_text
from textkit.referee.votes.pages import join_pages

CLOSES = datetime(2026, 3, 10, 21)
ALIVE = ("青禾", "老榆", "石榴", "白鹭")
FLOORS = [
    ("守夜人", "2026-03-10 20:00:05", "开始投票。"),
    ("青禾FY", "2026-03-10 20:11:30", "票：老榆FY"),
    ("老榆FY", "2026-03-10 20:12:30", "票：青禾FY"),
    ("石榴FY", "2026-03-10 20:13:30", "票：老榆FY"),
    ("白鹭FY", "2026-03-10 20:14:30", "票：老榆FY"),
]
NUMBERED = [
    pages.staff_view,
    pages.phone,
    pages.phone_page,
    pages.discuz_page,
    pages.dvbbs_8,
    pages.dvbbs_8_page,
]


def count(*sources, alive=ALIVE):
    return tally(join_pages(sources), alive=alive, closes=CLOSES)


def with_last(text):
    return [*FLOORS[:-1], (*FLOORS[-1][:2], text)]


@pytest.mark.parametrize("writer", [*NUMBERED, pages.archive, pages.print_view])
def test_on_a_whole_page_a_silent_player_is_absent(writer):
    result = count(writer(FLOORS), alive=[*ALIVE, "灯花"])
    assert (result.status, result.out, result.absent, result.unseen) == ("pass", ("老榆",), ("灯花",), ())
    assert sum("一分钟" in note for note in result.notes) == ("dvbbs" not in writer.__name__)


@pytest.mark.slow
@given(st.sampled_from([*NUMBERED, pages.archive, pages.print_view]), st.data())
def test_a_page_cut_before_its_last_vote_ends_is_not_whole(writer, data):
    page = writer(FLOORS)
    cut = data.draw(st.integers(page.index("票：青禾FY"), page.rindex("票：老榆FY")))
    result = count(page[:cut])
    assert (result.status, result.absent) == ("review", ())
    assert "白鹭" in result.unseen


@pytest.mark.parametrize("writer", NUMBERED)
@pytest.mark.parametrize("floor", FLOORS[1:], ids=["2", "3", "4", "last"])
def test_a_header_that_is_not_recognised_is_missed(writer, floor):
    result = count(writer(FLOORS).replace(floor[1], "某时").replace("昨天", "某天"))
    assert (result.status, result.absent) == ("review", ())


def paged(floors, first, more):
    page = pages.staff_view(floors, replies=4 if first == 1 else None)
    for place in range(len(floors), 0, -1):
        page = page.replace(f"\n{place}#", f"\n{first + place - 1}楼")
    return page.replace("返回列表发新帖\n高级", "下一页 »\n返回列表发新帖\n高级") if more else page


def test_pages_are_whole_only_together_in_any_order_or_one_paste():
    first, second = paged(FLOORS[:3], 1, more=True), paged(FLOORS[3:], 4, more=False)
    assert "4 条回复" in count(first).doubts[0]
    assert "2-3 楼" in count(second).doubts[0]
    assert "下一页" in count(first, paged(FLOORS[3:], 4, more=True)).doubts[0]
    for sources in ((first, second), (second, first, first), (first + second,)):
        result = count(*sources)
        assert (result.status, result.votes["老榆"]) == ("pass", 3)
        assert not any("回复" in note for note in result.notes)


def test_the_archive_tells_its_pages():
    first = pages.archive(FLOORS[:3]).replace("页: [1]", "页: [1] 2")
    second = pages.archive(FLOORS[3:]).replace("页: [1]", "页: 1 [2]")
    assert "第 2 页" in count(first).doubts[0]
    assert count(second, first).status == "pass"


def test_the_print_view_stops_at_a_hundred_floors():
    assert "100 楼" in read_text(pages.print_view(FLOORS * 20)).unread[0]


@pytest.mark.parametrize(
    ("other", "sign"),
    [
        (pages.staff_view(FLOORS).replace("第一轮", "第二轮"), "标题不同"),
        (pages.staff_view(FLOORS).replace("2026-03-10", "2026-03-09"), "别的楼"),
        (pages.staff_view(with_last("票：青禾FY")), "改过"),
    ],
    ids=["subject", "times", "text"],
)
def test_pages_that_do_not_belong_together(other, sign):
    assert sign in count(pages.staff_view(FLOORS), other).doubts[0]


def test_a_floor_forged_inside_a_reply_is_noticed():
    forged = "票：老榆FY\n回复举报\n青禾FY\n积分3\n4#\n发表于 2026-03-10 20:14:40 | 只看该作者\n改票：石榴FY"
    assert "仿写" in count(pages.staff_view(with_last(forged))).doubts[0]


def test_one_alias_on_every_floor_or_nobody_from_the_roster():
    same = count(pages.discuz([("青禾FY", time, text) for _, time, text in FLOORS]))
    strangers = count(pages.discuz(FLOORS), alive=["东篱", "南浦"])
    assert [(result.status, result.absent) for result in (same, strangers)] == [("review", ())] * 2


def test_a_vote_by_a_stranger_beside_an_absence_may_be_a_misread_name():
    assert "同一个人" in count(pages.discuz(FLOORS).replace("白鹭FY", "摆渡的人")).doubts[0]


@pytest.mark.parametrize(
    "page",
    [
        pages.discuz(with_last("提示: 该帖被管理员或版主屏蔽")),
        pages.discuz(with_last("游客，如果您要查看本帖隐藏内容请回复")),
        pages.phone_page(with_last('<div class="grey quote">此帖仅作者可见</div>')),
        pages.discuz_page(with_last("")).replace(
            '<td class="t_f" id="postmessage_5">',
            '<td><div class="locked">提示: <em>作者被禁止或删除 内容自动屏蔽</em></div>',
        ),
    ],
    ids=["banned", "hidden", "phone", "saved"],
)
def test_a_floor_that_the_forum_keeps_back_may_hold_a_vote(page):
    result = count(page)
    assert (result.absent, result.unseen) == ((), ("白鹭",))
    assert "5 楼有内容被屏蔽" in result.doubts[0]


@pytest.mark.parametrize(
    ("writer", "text", "flagged"),
    [
        (pages.discuz, "票：老榆FY\n\n补充内容 (2026-3-10 21:20):\n改票：青禾FY", False),
        (pages.discuz, "票：老榆FY\n\n补充内容 (2026-3-10 20:20):\n改票：青禾FY", True),
        (pages.discuz, "票：老榆FY\n\n补充内容 (2026-3-10 20:20):\n就这样。", False),
        (pages.discuz, "票：老榆FY\n点评\n石榴FY\n改票：青禾FY  发表于 2026-3-10 20:30 删除", True),
        (pages.phone, "票：老榆FY\n点评\n\n石榴FY\n删除发表于 2026-3-10 20:30\n改票：青禾FY", True),
        (pages.discuz_page, '票：老榆FY\n<font color="white">改票：青禾FY</font>', True),
    ],
)
def test_a_vote_added_commented_or_hidden_does_not_count(writer, text, flagged):
    result = count(writer(with_last(text)))
    assert (result.votes["老榆"], result.floors[-1].flagged) == (3, flagged)


def test_corrections_settle_only_what_they_touch():
    thread = join_pages([paged(FLOORS[:3], 1, more=True)])
    renamed = Correction(floor_key(thread.floors[2]), alias="石榴FY")
    changed = corrected(thread, [renamed])
    assert (changed.floors[2].alias, changed.whole) == ("石榴FY", False)
    assert "3 楼是手工改正" in tally(changed, alive=ALIVE, closes=CLOSES).notes[0]
    added = [
        Correction(None, n, alias, datetime.fromisoformat(time), text)
        for n, (alias, time, text) in enumerate(FLOORS, 1)
    ]
    assert tally(corrected(thread, added[:2:-1]), alive=ALIVE, closes=CLOSES).status == "pass"
    assert tally(corrected(thread, [], checked=True), alive=ALIVE, closes=CLOSES).absent == ("石榴", "白鹭")
    assert refusal(corrected, changed, [renamed]).code == "bad_request"


def test_a_vote_in_a_box_that_quotes_nobody_is_flagged():
    page = pages.discuz_page(with_last('<div class="quote"><blockquote>票：老榆FY</blockquote></div>'))
    assert count(page).floors[-1].flagged


def test_one_thread_in_two_views_is_counted_once():
    assert (
        count(pages.archive(FLOORS), pages.staff_view(FLOORS)).floors == count(pages.archive(FLOORS)).floors
    )


@pytest.mark.parametrize("writer", [pages.archive, pages.print_view])
@pytest.mark.parametrize("lost", [1, 3, 4])
def test_a_vote_that_lost_its_header_shows_on_a_page_without_numbers(writer, lost):
    page = "\n".join(line for line in writer(FLOORS).split("\n") if FLOORS[lost][1] not in line)
    result = tally(page, alive=ALIVE, closes=CLOSES)
    assert (result.status, result.absent, result.unseen) == ("review", (), (ALIVE[lost - 1],))
    assert tally(corrected(read_text(page), [], checked=True), alive=ALIVE, closes=CLOSES).unseen == ()


def test_an_absence_says_when_no_floor_numbers_bear_it_out():
    for writer, warned in ((pages.archive, True), (pages.staff_view, False)):
        result = tally(writer(FLOORS[:-1]), alive=ALIVE, closes=CLOSES)
        assert (result.absent, any("没有楼号" in note for note in result.notes)) == (("白鹭",), warned)
