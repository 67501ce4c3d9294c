from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.guessing.voices import BODIES, DEMO, FOUR, halves
from textkit import Lineup
from textkit.style.evidence.explainer import Explainer
from textkit.style.evidence.labels import FAMILY_VIEWS
from textkit.style.evidence.sides import example
from textkit.style.examiner import Examiner
from textkit.style.features.views import View
from textkit.text.spans import Span, Traced


def clues_of(case):
    return (*case.supporting, *case.opposing)


@pytest.fixture(scope="module")
def examiner():
    return Examiner(DEMO.known)


@pytest.fixture(scope="module")
def cases(night):
    return [case for hand in night.hands for case in hand.attribution.evidence]


def margin(examiner, text, alias):
    ratios = examiner.examine([text]).log_ratios
    return ratios[alias] - fmean(ratios.values())


def words_deleted(case, clues):
    spans = [
        span for c in clues if c.kind not in ("rhythm", "punctuation", "mark_form") for span in c._places
    ]
    return Traced.of(case._post).without(spans).text


@pytest.mark.parametrize("place", range(5))
def test_deleting_the_quoted_habits_moves_the_score_as_they_say(examiner, night, place):
    case = night.hands[place].attribution.evidence[0]
    before = margin(examiner, case._post, case.author)
    assert case.weight == pytest.approx(before, rel=0.03)
    assert margin(examiner, words_deleted(case, case.supporting), case.author) < before - 0.1
    assert margin(examiner, words_deleted(case, case.opposing), case.author) > before


def test_every_feature_belongs_to_one_family():
    assert sorted(view for views in FAMILY_VIEWS.values() for view in views) == sorted(View)


def test_the_shares_add_up_and_the_clues_are_sorted(cases):
    for case in cases:
        assert sum(share.weight for share in case.shares) == pytest.approx(case.weight)
        for clues, sign in ((case.supporting, 1), (case.opposing, -1)):
            weights = [sign * clue.weight for clue in clues]
            assert weights == sorted(weights, reverse=True)
            assert all(weight > 0 for weight in weights)


def test_a_reader_can_check_every_count_and_example(cases):
    for case in cases:
        known = "\n".join(DEMO.known[case.author])
        for clue in clues_of(case):
            assert len(clue._places) == clue.post_count
            assert bool(clue.post_example) == bool(clue.post_count)
            assert bool(clue.known_example) == bool(clue.known_count or clue.instead_count)
            if clue.kind == "phrase":
                phrase = (clue.post_example or clue.known_example).habit
                assert (case._post.count(phrase), known.count(phrase)) == (clue.post_count, clue.known_count)
            if clue.pattern == "both_often":
                assert min(clue.post_rate, clue.known_rate) > clue.usual_rate
            if clue.pattern == "shared":
                assert min(clue.post_count, clue.known_count) > 0


def planted(habit, rival):
    """Two players with one voice, told apart only by the habit."""
    first, second = halves("冷杉")
    known = {**FOUR, "冷杉": [DEMO.known["冷杉"][0] + habit[0]], "水杉": [DEMO.known["冷杉"][1] + rival]}
    case = Examiner(known).examine([first + habit[1] + second])
    return {alias: Explainer(case, case.post).explain(alias) for alias in ("冷杉", "水杉")}


@pytest.mark.parametrize(
    ("habit", "rival", "kind", "shown"),
    [
        (("云好象羊。山很象馒头。", "他好象鱼。水真象玻璃。"), "云好像羊。山很像馒头。", "spelling", "象"),
        (("我慢慢的走。风轻轻的吹。", "他悄悄的游。水缓缓的流。"), "我慢慢地走。风轻轻地吹。", "de", "的"),
        (("天黑了。。。路很长。。。", "水凉了。。。人散了。。。"), "天黑了……路很长……", "mark_form", "。。。"),
        (("他说「走」。我说「好」。", "她问「冷」。他答「不」。"), "他说“走”。我说“好”。", "mark_form", "「"),
    ],
)
def test_a_way_of_writing_speaks_for_one_player_and_against_the_other(habit, rival, kind, shown):
    cases = planted(habit, rival)
    clue = next(c for c in cases["冷杉"].supporting if c.kind == kind and c.post_example.habit == shown)
    assert (clue.known_example.habit, clue.post_count, clue.known_count) == (shown, 2, 2)
    against = next(c for c in cases["水杉"].opposing if c.kind == kind and c.post_example.habit == shown)
    assert against.known_example.habit in against.instead
    assert against.known_count == 0 < against.instead_count


def test_a_pet_phrase_is_quoted_whole_and_once():
    habit = "说句良心话，天冷。说句良心话，路远。", "说句良心话，水深。说句良心话，人少。说句良心话，他行。"
    clues = planted(habit, "")["冷杉"].supporting
    (clue,) = (c for c in clues if c.kind in ("word", "phrase") and c.post_example.habit in "说句良心话")
    assert (clue.label, clue.post_count, clue.known_count, clue.others) == ("说法“说句良心话”", 3, 2, 0)


def test_rhythm_is_quoted_for_the_writer_of_short_sentences(night):
    rhythm = [clue for clue in night.hands[2].attribution.evidence[0].supporting if clue.kind == "rhythm"]
    assert any(clue.label == "4～6 字的句子" and 4 <= len(clue.post_example.habit) <= 6 for clue in rhythm)


def test_layout_is_reported_apart_and_never_scored():
    def indented(text):
        return text.replace("\n\n", "\n　　")

    lineup = Lineup({**FOUR, "梅子黄": [indented(text) for text in FOUR["梅子黄"]]})
    plain, laid_out = lineup.attribute(BODIES["梅子黄"]), lineup.attribute(indented(BODIES["梅子黄"]))
    assert laid_out.evidence[0].weight == pytest.approx(plain.evidence[0].weight)
    for found, pattern in ((laid_out, "shared"), (plain, "known_more")):
        clue = next(clue for clue in found.evidence[0].layout if "全角空格" in clue.label)
        assert (clue.pattern, clue.weight, clue.others) == (pattern, 0, 0)


@given(st.text("天地人，。！”\n a", min_size=1, max_size=120), st.data())
def test_an_example_is_the_text_around_the_habit(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    shown = example(text, [Span(start, start + 1)])
    assert text[:start].endswith(shown.before.removeprefix("…"))
    assert text[start + 1 :].startswith(shown.after.removesuffix("…"))
    assert "\n" not in shown.before + shown.habit + shown.after
