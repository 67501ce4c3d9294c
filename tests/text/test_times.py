from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ingest.samples import refusal
from textkit.text.times import CHINA, checked_day, checked_time, find_time, parse_date, parse_time, stamp

EVENING = [
    "2026-03-15 20:30",
    " 2026/3/15 20:30:00 ",
    "2026.3.15 20:30",
    "２０２６－０３－１５　２０：３０",
    "2026年3月15日20时30分",
    "2026年3月15号（周日）晚上8点半",
    "二〇二六年三月十五日 晚八点三十分",
    "2026/3/15 星期日 下午 8:30:00",
    "2026-03-15T12:30:00.000Z",
    "2026-03-15 07:30:00 -05:00",
    "20260315 203000",
    "15/3/2026 20:30",
    "3/15/2026 8:30 PM",
    "Sun, 15 Mar 2026 20:30:00 +0800",
    "March 15th, 2026 8:30pm",
    "46096.854166667",
    "1773577800",
]


@pytest.mark.parametrize("text", EVENING)
def test_one_moment_however_it_is_written(text):
    assert parse_time(text).isoformat() == "2026-03-15T20:30:00+08:00"


@pytest.mark.parametrize(
    ("clock", "expected"),
    [
        ("24:00", "16 00"),
        ("晚上12点", "16 00"),
        ("中午12点", "15 12"),
        ("12:00 AM", "15 00"),
        ("凌晨1点", "15 01"),
        ("", "15 00"),
    ],
)
def test_noon_and_midnight(clock, expected):
    assert f"{parse_time(f'2026-3-15 {clock}'):%d %H}" == expected


@pytest.mark.parametrize("text", ["3/4/2026", "26-3-4", "3月4日 20:00", "20:00"])
def test_an_ambiguous_time_is_not_guessed(text):
    error = refusal(parse_time, text, where="第 3 行")
    assert (error.code, "第 3 行" in error.message, text in error.message) == ("ambiguous_time", True, True)


@pytest.mark.parametrize(
    "text", ["", "昨天", "2026-2-30", "2026-3-4 25:00", "2026-3-4 24:30", "2026-3-4 20:61", "0001-1-1 0:00+9"]
)
def test_an_impossible_time_is_refused(text):
    assert refusal(parse_time, text).code == "bad_time"


def test_a_date_may_be_just_a_year_or_month():
    assert [parse_date(text) for text in ("2019", "2019年3月", "2019-3-4 23:00")] == [
        date(2019, 1, 1),
        date(2019, 3, 1),
        date(2019, 3, 4),
    ]


@given(
    st.datetimes(datetime(1990, 1, 1), datetime(2100, 1, 1)),
    st.sampled_from(["%Y-%m-%d %H:%M:%S", "%Y/%m/%d %I:%M:%S %p"]),
)
def test_written_times_come_back(moment, form):
    expected = moment.replace(microsecond=0, tzinfo=CHINA)
    assert (
        parse_time(moment.strftime(form)) == find_time(f"发表于 {moment.strftime(form)} | 只看") == expected
    )


def test_a_field_that_is_called_a_time_is_not_called_one_twice():
    assert refusal(parse_time, "昨天", where="截止时间").message.startswith("截止时间“昨天”")


@pytest.mark.parametrize(
    ("written", "known"),
    [
        ("2008", "2008"),
        ("2008年3月", "2008-03"),
        ("2008/3/10", "2008-03-10"),
        ("2008-3-10 0:00", "2008-03-10 00:00"),
        ("2008年3月10日 晚上8点15分", "2008-03-10 20:15"),
        ("2008-3-10 20:15:00", "2008-03-10 20:15:00"),
        (" ", None),
    ],
)
def test_a_stamp_is_as_precise_as_what_was_written(written, known):
    assert stamp(written) == known


def test_24_00_is_the_next_midnight_wherever_it_is_written():
    written = "2026-03-10 24:00"
    assert parse_time(written) == find_time(written) == datetime(2026, 3, 11, tzinfo=CHINA)
    assert stamp(written) == "2026-03-11 00:00"
    assert refusal(stamp, "2026-03-10 24:01").code == "bad_time"


@pytest.mark.parametrize(
    ("when", "code"),
    [("明天", "bad_time"), ("2008-13", "bad_time"), (b"2008", "bad_type"), (2008, "bad_type")],
)
def test_a_date_that_is_none_is_refused(when, code):
    assert refusal(stamp, when).code == code


@pytest.mark.parametrize("year", [1, 1950, 2201, 9999])
def test_a_games_years_have_one_range(year):
    for check in (checked_time, checked_day):
        assert str(year) in refusal(check, datetime(year, 1, 1), "截止时间").message
