"""Whose a passage is, and which texts may be held against a post."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from tests.reuse.texts import CLOCK, COPIED, FERRY_SOURCE, HONEST, THIEVING
from textkit import Source, TextkitError, count, judge
from textkit.referee.comparing import compare_post

COPIED_HAN = count(COPIED).han


def shares(reuse):
    return reuse.others_han, reuse.own_han


def left_out(reuse):
    return [(item.source_id, item.reason) for item in reuse.left_out]


@pytest.mark.parametrize(
    ("author", "own"),
    [("阿青", True), (" 阿青\u200b", True), (["某", "阿青"], True), ("某", False), (None, False)],
)
def test_the_writers_text_is_own_and_never_also_others(library, author, own):
    assert shares(library.find_reuse(THIEVING, author)) == ((0, COPIED_HAN) if own else (COPIED_HAN, 0))


def test_a_name_is_the_same_in_any_script_case_or_width(empty):
    empty.add(Source(author="風雲Ｆｙ", text=COPIED))
    assert empty.find_reuse(THIEVING, "风云FY").own_han == COPIED_HAN


def test_a_text_without_an_author_is_not_an_unnamed_writers_own(empty):
    empty.add(Source(text=COPIED))
    assert shares(empty.find_reuse(THIEVING)) == (COPIED_HAN, 0)


def test_aliases_join_through_each_other_and_can_be_undone(library):
    library.link_aliases(["阿青", "青衫"])
    assert library.link_aliases(["小青", "青衫"]).groups == (("阿青", "青衫", "小青"),)
    assert shares(library.find_reuse(THIEVING, "小青")) == (0, COPIED_HAN)
    assert [entry.id for entry in library.entries(author="小青").entries] == ["ferry"]
    assert library.unlink_aliases("阿青").groups == (("青衫", "小青"),)
    assert shares(library.find_reuse(THIEVING, "小青")) == (COPIED_HAN, 0)


def test_aliases_reach_sources_outside_the_library(empty):
    empty.link_aliases(["阿青", "青衫"])
    assert empty.find_reuse(THIEVING, "青衫", sources=[FERRY_SOURCE]).own_han == COPIED_HAN


def test_aliases_need_two_names_and_unlinking_a_known_one(library):
    with pytest.raises(TextkitError, match="两个不同的名字"):
        library.link_aliases(["風雲", "风云"])
    with pytest.raises(TextkitError, match="没有登记过"):
        library.unlink_aliases("阿青")


@pytest.mark.parametrize("when", [None, "2009", "2008-03-10"])
def test_reposts_under_other_names_do_not_turn_an_old_post_into_theft(empty, when):
    empty.add(Source(author=f"转帖{n}", text=COPIED, date=when) for n in range(30))
    empty.add(FERRY_SOURCE)
    assert shares(empty.find_reuse(THIEVING, "阿青")) == (0, COPIED_HAN)


def test_having_stolen_it_before_does_not_make_it_ones_own(library):
    library.add(Source("first", "原作者", COPIED, date="2005"))
    (match,) = library.find_reuse(THIEVING, "阿青").matches
    assert (match.source_id, match.own) == ("first", False)


@pytest.mark.parametrize(
    ("when", "counted"),
    [
        ("2008-03-09 23:59", False),
        ("2007", False),
        (date(2008, 3, 9), False),
        (datetime(2008, 3, 9, 15, 59, tzinfo=UTC), False),
        (datetime(2008, 3, 9, 16, 1, tzinfo=UTC), True),
        ("2008-03-10 08:00", True),
        ("2008-03", True),
        (None, True),
    ],
)
def test_only_a_text_certainly_later_than_the_post_is_left_out(library, when, counted):
    reuse = library.find_reuse(THIEVING, date=when)
    assert (reuse.others_han, left_out(reuse)) == ((COPIED_HAN, []) if counted else (0, [("ferry", "later")]))


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("2008", "2008"),
        ("2008年3月", "2008-03"),
        ("２００８／３／１０", "2008-03-10"),
        ("20080310", "2008-03-10"),
        ("2008-3-10 8:05", "2008-03-10 08:05"),
        ("2008-03-10T12:15:00Z", "2008-03-10 20:15:00"),
        ("39517", "2008-03-10"),
        ("1205010100", "2008-03-09 05:01:40"),
        (" ", None),
    ],
)
def test_a_date_is_kept_as_precisely_as_it_was_written(written, kept):
    assert Source(text=COPIED, date=written).date == kept


@pytest.mark.parametrize("written", ["昨天", "2008-13-01", "03/04/2008", "0000", 2008])
def test_a_doubtful_date_is_refused(written):
    with pytest.raises(TextkitError, match=str(written)):
        Source(text=COPIED, date=written)


class TestOwnEntry:
    entry = Source("tonight", "冷杉", f"【第一轮杀帖】春兰杀某某\n{THIEVING}", date="2026-03-09 20:15")

    @pytest.mark.parametrize(
        ("told", "reason"),
        [
            ({"date": "2026-03-09"}, "own_entry"),
            ({"stored": True}, "own_entry"),
            ({"stored": True, "date": "2026-03-09 20:40"}, "own_entry"),
            ({"exclude": "tonight"}, "excluded"),
        ],
    )
    def test_is_left_out_and_hides_no_theft(self, library, told, reason):
        library.add(self.entry)
        reuse = library.find_reuse(THIEVING, "冷杉", **told)
        assert (shares(reuse), left_out(reuse)) == ((COPIED_HAN, 0), [("tonight", reason)])

    @pytest.mark.parametrize("when", [None, "2026-03-10", "2026"])
    def test_is_an_old_post_sent_again_unless_something_says_otherwise(self, empty, when):
        empty.add(self.entry)
        assert empty.find_reuse(THIEVING, "冷杉", date=when).own == 1

    def test_is_only_the_latest_copy(self, empty):
        empty.add([replace(self.entry, id="old", date="2019"), self.entry])
        reuse = empty.find_reuse(THIEVING, "冷杉", stored=True)
        assert (reuse.own, left_out(reuse)) == (1, [("tonight", "own_entry")])

    def test_is_never_somebody_elses_text(self, empty):
        empty.add(self.entry)
        assert empty.find_reuse(THIEVING, "别人", date="2026-03-09", stored=True).others == 1


def test_striking_a_passage_gives_the_new_share_and_keeps_it_in_view(library):
    reuse = library.find_reuse(COPIED + HONEST + CLOCK[2])
    struck = reuse.strike([1])
    assert [match.struck for match in struck.matches] == [True, False]
    assert struck.others == count(CLOCK[2]).han / reuse.han
    assert reuse.others_han == COPIED_HAN + struck.others_han
    assert struck.strike([2]).others == 0
    with pytest.raises(TextkitError, match="段号从 1 到 2"):
        reuse.strike([3])


SPELLINGS = ["青禾", "青禾FY", "青禾 ｆｙ", "青禾_FY"]


@pytest.mark.parametrize("filed_as", SPELLINGS)
@pytest.mark.parametrize("asked_as", SPELLINGS[:2])
class TestTheSuffixMakesNoSecondPerson:
    def test_in_a_check_or_a_comparison(self, filed_as, asked_as):
        sources = [Source(author=filed_as, text=COPIED)]
        assert compare_post(COPIED, sources, author=asked_as, whole=True).own == 1
        assert judge(THIEVING, against=sources, author=asked_as).reuse.own_han == COPIED_HAN

    def test_in_a_search_or_a_listing(self, empty, filed_as, asked_as):
        empty.add(Source("old", filed_as, COPIED))
        assert empty.find_reuse(THIEVING, asked_as).own_han == COPIED_HAN
        assert (empty.entries(author=asked_as).total, empty.entries(query=asked_as).total) == (1, 1)
        assert [source.id for source in empty.texts(asked_as)] == ["old"]

    def test_in_adding_or_counting(self, empty, filed_as, asked_as):
        added = empty.add([Source(None, filed_as, COPIED), Source(None, asked_as, COPIED)])
        empty.add(Source(None, asked_as, HONEST))
        assert (added.duplicates, empty.stats().authors, empty.stats().top_authors[0].texts) == (1, 1, 2)

    def test_in_linked_aliases(self, library, filed_as, asked_as):
        library.link_aliases([filed_as, "阿青FY"])
        assert len(library.link_aliases([asked_as, "青衫"]).groups) == 1
        assert library.find_reuse(THIEVING, "青衫").own_han == COPIED_HAN
        assert library.unlink_aliases(asked_as).groups == (("阿青FY", "青衫"),)


def test_a_games_own_suffix_is_dropped_as_well_as_the_usual_one(empty):
    empty.add([Source(None, "青禾FY", COPIED), Source(None, "青禾江湖", CLOCK[2])])
    post = COPIED + HONEST + CLOCK[2]
    assert empty.find_reuse(post, "青禾江湖", suffix="江湖").others_han == 0
    assert empty.find_reuse(post, "青禾").others_han == count(CLOCK[2]).han


def test_groups_stored_under_two_spellings_of_one_name_are_one_person(library):
    """The first release took them for two people, and so may have stored them apart."""
    rows = [("阿青", 0), ("小青", 0), ("小青FY", 1), ("青衫", 1)]
    with closing(sqlite3.connect(library.path / "library.sqlite3")) as connection, connection:
        connection.executemany("INSERT INTO aliases VALUES (?, ?)", rows)
    assert library.aliases().groups == (("阿青", "小青", "小青FY", "青衫"),)
    assert library.find_reuse(THIEVING, "青衫").own_han == COPIED_HAN


def test_plain_strings_serve_as_sources():
    assert [match.source_id for match in compare_post(THIEVING, [CLOCK[2], COPIED]).matches] == ["来源 2"]
    assert compare_post(THIEVING, COPIED).others_han == COPIED_HAN
