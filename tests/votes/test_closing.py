"""When a vote closes, if the referee gives no time, and floors whose own time is incomplete."""

from datetime import datetime, time

import pytest

from tests.ingest import pages
from textkit import tally
from textkit.operations.votes import votes
from textkit.referee.votes.announced import announced_in
from textkit.text.times import CHINA

# A Tuesday.
POSTED = datetime(2026, 3, 10, 20, 10, tzinfo=CHINA)
CLOSES = datetime(2026, 3, 10, 21)
ALIVE = ("青禾", "老榆", "石榴")


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("今晚21:00截止。", "10 21:00"),
        ("第一轮投票开始，二十一点截止。", "10 21:00"),
        ("九点截止", "10 21:00"),
        ("今晚九点半准时截票", "10 21:30"),
        ("明晚２１：００整截止", "11 21:00"),
        ("明天上午十点前投票", "11 10:00"),
        ("明早8点结束", "11 08:00"),
        ("截止时间：3月12日晚上8点", "12 20:00"),
        ("截止时间：2026-03-11 20:30", "11 20:30"),
        ("3月11日（周三）21:00截止", "11 21:00"),
        ("周五晚九点截止", "13 21:00"),
        ("11号21点截止", "11 21:00"),
        ("投票时间：20:10-21:15", "10 21:15"),
        ("投票时间从现在到明晚20点", "11 20:00"),
        ("今晚12点截止", "11 00:00"),
        ("今晚24:00截止", "11 00:00"),
        ("20:00截止", "11 20:00"),
        ("托票20:50截止，投票21:00截止，杀帖明晚20点截止", "10 21:00"),
        ("本轮票2出3 今晚21:00截止", "10 21:00"),
        ("投票開始，今晚九點截止", "10 21:00"),
        ("【截止时间】今晚21:00", "10 21:00"),
        ("截止时间：\n今晚21:00", "10 21:00"),
        ("今晚21:00（北京时间）截止", "10 21:00"),
        ("DDL：今晚十点一刻", "10 22:15"),
        ("今晚零点锁楼", "11 00:00"),
        ("今晚1点截止", "11 01:00"),
        ("21:00以后的票一律无效", "10 21:00"),
        ("25点截止", ""),
        ("我21点有事，先投了", ""),
    ],
)
def test_the_words_of_a_closing_time(words, meant):
    assert " / ".join(f"{t:%d %H:%M}" for t in announced_in(words, POSTED, time(21))) == meant


def count(opening, *later, last="21:03:00", **settings):
    floors = [
        ("守夜人", "2026-03-10 20:10:00", opening),
        ("青禾FY", "2026-03-10 20:30:00", "票：老榆FY"),
        ("老榆FY", "2026-03-10 20:31:00", "票：青禾FY"),
        ("石榴FY", "2026-03-10 20:32:00", "票：老榆FY"),
        *later,
        ("青禾FY", f"2026-03-10 {last}", "改票：石榴FY"),
    ]
    return tally(pages.discuz(floors), alive=ALIVE, **settings)


def test_the_opening_post_sets_the_time_unless_one_is_given():
    result = count("今晚21:00截止。")
    assert (result.status, result.out, result.floors[-1].status) == ("pass", ("老榆",), "late")
    assert count("今晚21:00截止。", closes=datetime(2026, 3, 10, 22)).floors[-1].status == "counted"


@pytest.mark.parametrize("rules", ["standard", "grand54"])
def test_a_last_second_that_is_named_counts(rules):
    assert f"{count('20:59:59截止', rules=rules).last_valid_second:%H:%M:%S}" == "20:59:59"


def test_a_presumed_time_is_doubted_only_if_it_decides():
    assert "推定" in count("开始投票。").doubts[-1]
    assert not any("推定" in doubt for doubt in count("开始投票。", last="20:40:00").doubts)


@pytest.mark.parametrize("words", ["过了八点半就不候了。", "限时二十分钟。", "半小时后见分晓。"])
def test_a_time_in_other_words_puts_the_presumed_one_in_doubt(words):
    assert "推定" in count(words, last="20:50:00").doubts[-1]
    assert not any("推定" in doubt for doubt in count(words + "21点截止", last="20:50:00").doubts)


def test_the_subject_may_give_the_time():
    floors = [
        ("守夜人", "2026-03-10 19:00:00", "开始投票。"),
        ("青禾FY", "2026-03-10 20:40:00", "票：老榆FY"),
    ]
    page = pages.staff_view(floors).replace(pages.SUBJECT, "第一轮票楼（今晚20:30截止）")
    assert votes(page, alive=ALIVE).floors[-1].status == "late"


def test_only_the_referee_can_put_the_time_in_doubt():
    assert "不止一个" in count("21点截止", ("守夜人", "2026-03-10 20:40:00", "延长到21:30")).doubts[0]
    assert count("21点截止", ("石榴FY", "2026-03-10 20:40:00", "延长到21:30")).status == "pass"


@pytest.mark.parametrize(
    ("day", "closes", "status"),
    [("03-10 ", CLOSES, "pass"), ("12-31 ", datetime(2025, 12, 31, 21), "pass"), ("", CLOSES, "review")],
)
def test_a_chat_takes_its_year_or_day_from_the_closing_time(day, closes, status):
    chat = f"青禾FY: {day}20:01:33\n票：老榆FY\n\n老榆FY: {day}21:00:30\n票：青禾FY\n"
    result = tally(chat, alive=ALIVE[:2], closes=closes)
    assert ([floor.status for floor in result.floors], result.status) == (["counted", "late"], status)


def test_rough_times_are_placed_by_the_foot_of_the_page():
    # The page was copied at 21:30.
    floors = [
        ("守夜人", "3 小时前", "今晚九点截止"),
        ("青禾FY", "1 小时前", "票：老榆FY"),
        ("老榆FY", "半小时前", "票：青禾FY"),
        ("石榴FY", "10 分钟前", "票：青禾FY"),
    ]
    rulings = tally(pages.staff_view(floors), alive=ALIVE).floors[1:]
    assert [(r.status, r.flagged) for r in rulings] == [
        ("counted", False),
        ("counted", True),
        ("late", False),
    ]
