"""Storing, listing and removing texts."""

from dataclasses import replace

import numpy as np
import pytest

from tests.reuse.texts import CLOCK, CLOCK_SOURCE, COPIED, FERRY, FERRY_SOURCE, FRESH, HONEST, THIEVING
from textkit import Library, Source, TextkitError, count
from textkit.reuse.index import segment
from textkit.reuse.search import search


def test_a_text_comes_back_as_it_went_in(library):
    odd = Source("a'; --", 'O"Neil', "𠮷\r\n\0 山 [b]", "%_", "2008")
    library.add(odd)
    reopened = Library(library.path, create=False)
    assert [reopened.get(source.id) for source in (FERRY_SOURCE, odd)] == [FERRY_SOURCE, odd]


def test_adding_a_text_again_changes_nothing_but_missing_details(library):
    again = Source("other", None, "\r\n".join(CLOCK), "别名", "2010")
    result = library.add([FERRY_SOURCE, again])
    assert (result.added, result.duplicates, result.total) == (0, 2, 2)
    assert library.get("clock") == replace(CLOCK_SOURCE, date="2010")


@pytest.mark.parametrize("change", [{"author": "转帖的"}, {"date": "2012"}])
def test_the_same_text_by_another_or_of_another_time_is_kept(library, change):
    assert library.add(replace(FERRY_SOURCE, **change)).added == 1


def test_two_texts_with_one_id_are_both_kept(library):
    (renamed,) = library.add(Source("ferry", text=HONEST)).renamed
    assert (library.get("ferry").text, library.get(renamed.id).text) == (COPIED, HONEST)


def test_a_text_without_han_is_reported(empty):
    result = empty.add([Source("en", text="hello"), FERRY_SOURCE])
    assert (result.added, [(item.name, item.code) for item in result.skipped]) == (1, [("en", "no_han")])


def test_a_removed_text_is_no_longer_found(library):
    assert library.remove("ferry").total == 1
    reuse = library.find_reuse(THIEVING + CLOCK[2])
    assert ([match.source_id for match in reuse.matches], reuse.searched) == (["clock"], 1)
    library.remove("clock")
    assert library.find_reuse(THIEVING).searched == 0
    library.add(FERRY_SOURCE)
    assert library.find_reuse(COPIED).others == 1


def test_one_wrong_id_removes_nothing_and_suggests_the_right_one(library):
    with pytest.raises(TextkitError, match="是不是：clock"):
        library.remove(["ferry", "修表铺"])
    assert len(library) == 2


@pytest.mark.parametrize(
    ("asked", "ids"),
    [
        ({}, ["clock", "ferry"]),
        ({"offset": 1}, ["ferry"]),
        ({"limit": 1}, ["clock"]),
        ({"query": "蘆葦"}, ["ferry"]),
        ({"query": "CLO"}, ["clock"]),
        ({"query": ".*"}, []),
        ({"author": "南窗客"}, ["clock"]),
    ],
)
def test_listing(library, asked, ids):
    assert [entry.id for entry in library.entries(**asked).entries] == ids


def test_stats(library):
    stats = library.stats()
    assert (stats.texts, stats.authors, stats.without_date, stats.first_date) == (2, 2, 1, "2008-03-10")
    assert stats.han == count(COPIED + CLOCK_SOURCE.text).han


def test_the_answer_does_not_depend_on_how_the_index_is_cut(empty, monkeypatch):
    sources = [Source(str(n), text=text) for n, text in enumerate([*FERRY, *CLOCK])]
    post = "".join(map(str.__add__, FRESH, [*FERRY[::2], *CLOCK[1:]]))
    expected = search(post, sources=sources, classics=False)
    monkeypatch.setattr(segment, "SEGMENT_CHARACTERS", 60)
    empty.add(sources[:5])
    for source in sources[5:]:
        empty.add(source)
    assert len(list(empty.path.glob("index/*"))) > 2
    assert len(expected.matches) == 6
    assert empty.find_reuse(post) == expected


@pytest.mark.slow
def test_adding_one_at_a_time_leaves_few_index_files(empty):
    for number in range(40):
        empty.add(Source(text=f"{number}{FRESH[0]}"))
    assert len(list(empty.path.glob("index/*"))) <= 5


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda library: library.add("一段文字"), "bad_type"),
        (lambda library: library.add([{"text": COPIED}]), "bad_type"),
        (lambda library: library.add(Source(text="山\ud800")), "bad_text"),
        (lambda library: library.find_reuse(b"bytes"), "bad_type"),
        (lambda library: library.find_reuse("山" * 100_001), "too_large"),
        (lambda library: library.find_reuse(COPIED, author=7), "bad_type"),
        (lambda library: library.entries(offset=-1), "bad_page"),
        (lambda library: Library(""), "bad_type"),
        (lambda library: Library(library.path / "nowhere", create=False), "no_library"),
        (lambda library: Library(library.path / "library.sqlite3"), "cannot_open_library"),
    ],
)
def test_bad_input_is_named(library, call, code):
    with pytest.raises(TextkitError) as caught:
        call(library)
    assert caught.value.code == code


def test_a_writers_texts_come_latest_first_under_any_linked_name(empty):
    empty.add(
        [
            Source("undated", "阿青", CLOCK[0]),
            Source("late", "青衫FY", CLOCK[1], date="2020"),
            Source("chat", "阿青", CLOCK[2], date="2010", kind="chat"),
            Source("other", "某人", HONEST),
        ]
    )
    empty.link_aliases(["阿青", "青衫"])

    def ids(**wanted):
        return [source.id for source in empty.texts("青衫", **wanted)]

    assert (ids(), ids(kind="chat"), ids(most_han=1)) == (["late", "chat", "undated"], ["chat"], ["late"])
    first, second = empty.people()
    assert (first.names, first.texts, first.chats, first.last_date) == (
        ("阿青", "青衫FY", "青衫"),
        3,
        1,
        "2020",
    )
    assert (second.names, empty.get("chat").kind) == (("某人",), "chat")


def test_a_note_is_kept_replaced_and_deleted(empty):
    for text in ("1", "2", None):
        empty.keep_note("odds", text)
        assert (empty.note("odds"), empty.note("other")) == (text, None)


def test_the_index_is_the_same_where_numpy_counts_in_32_bits(monkeypatch):
    """As it does in a browser."""
    texts, arange = list(enumerate(CLOCK)), np.arange
    expected = segment.build_segment(texts)
    monkeypatch.setattr(np, "arange", lambda *bounds, dtype=np.int32: arange(*bounds, dtype=dtype))
    assert segment.build_segment(texts).tolist() == expected.tolist()
