"""Copies from QQ and WeChat whose times are short, missing, or inside a message."""

import pytest

from tests.ingest.pages import VOTES, each
from textkit.ingest.floors import require_thread
from textkit.ingest.reader import read_text

SAID = [(alias, text) for alias, _, text in VOTES]


def said(document):
    return [(floor.alias, floor.text) for floor in document.floors]


@pytest.mark.parametrize("header", ["{alias}: {time}", "{time} {alias}", "{alias}\n{time}"])
@pytest.mark.parametrize("day", ["03-10 ", "3/10 ", "3月10日 "])
def test_a_time_without_its_year(header, day):
    floors = [(alias, day + time[11:], text) for alias, time, text in VOTES]
    document = read_text(each(header + "\n{text}\n\n", floors))
    assert said(document) == SAID
    assert [floor.time for floor in document.floors] == [None] * 3


@pytest.mark.parametrize("account", ["(1234{n})", ""])
@pytest.mark.parametrize(
    "text",
    [
        "2026-03-10 21:00:00 截止，我先投了\n票：老榆FY",
        "2026-03-09 08:00:00 那条不算\n票：老榆FY",
        "记一下\n2026-03-11 09:00:00 开会\n票：老榆FY",
    ],
)
def test_a_time_in_a_message_opens_no_other(account, text):
    floors = [VOTES[0], ("青禾FY", VOTES[1][1], text), VOTES[2]]
    document = read_text(each("{time} {alias}" + account + "\n{text}\n\n", floors))
    assert said(document) == [(alias, words) for alias, _, words in floors]


@pytest.mark.parametrize("message", ["{alias}:\n{text}\n\n", "{alias}：{text}\n"])
def test_messages_without_times_are_split_when_said_to_be_a_thread(message):
    floors = [*VOTES[:2], ("石榴FY", "", "票：青禾FY")]
    assert said(require_thread(each(message, floors))) == [(alias, text) for alias, _, text in floors]


def test_otherwise_they_keep_their_names_like_a_play_and_are_noted():
    text = "船夫：\n开船了。\n\n客人：\n再等等。"
    document = read_text(text)
    assert (document.text, document.floors) == (text, ())
    assert "聊天记录" in document.notes[0]
