"""The referee's word in place of a guess."""

from dataclasses import fields

import pytest

from textkit import TextkitError, judge, parse_post
from textkit.ingest.reader import read_text
from textkit.referee.post.overrides import OverrideArguments, Overrides


def test_the_keywords_are_the_fields():
    assert list(OverrideArguments.__annotations__) == [field.name for field in fields(Overrides)]


def test_overrides_are_tidied_and_pass_on_only_what_is_set():
    given = Overrides.of(kind="报道贴", genre="散文", title="", body_lines=[2, 3])
    assert given.arguments() == {"kind": "报到帖", "title": "", "genre": "prose", "body_lines": (2, 3)}


@pytest.mark.parametrize("wrong", [{"round": 0}, {"kind": "水帖"}, {"body_lines": (3, 2)}, {"title": 3}])
def test_a_wrong_override_is_refused_when_it_is_made(wrong):
    with pytest.raises(TextkitError):
        Overrides(**wrong)


@pytest.mark.parametrize("function", [judge, parse_post])
def test_an_unknown_keyword_is_a_type_error(function):
    with pytest.raises(TypeError, match="codname"):
        function("渡口", codname="彩带")


def test_a_paste_has_the_same_offsets_whether_or_not_it_was_read_first():
    pasted = "[b]【杀帖】代号：彩带[/b]\n[color=red]雨停了，船还没有来。[/color]"
    (span,) = parse_post(read_text(pasted)).body_spans
    assert (span,) == parse_post(pasted).body_spans
    assert sum(read_text(pasted)._traced.covered([span])) == len("雨停了，船还没有来。")
    assert span.of(pasted) == "雨停了，船还没有来。"
