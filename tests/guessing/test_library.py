"""What a library lends a guess, and what a back-test keeps in it."""

import pytest

from tests.guessing.voices import BODIES, DEMO, FOUR, chance, codes, halves
from textkit import Library, Source, TextkitError, forum_text
from textkit.guessing.backtest import RevealedGame, evaluate
from textkit.guessing.guess import guess
from textkit.guessing.regulars import keep_recalibration, kept_recalibration, lent_by
from textkit.report.json import dumps
from textkit.report.style import page
from textkit.style.evidence.quotations import OMITTED
from textkit.style.recalibration import Recalibration

FIRST, SECOND = halves("麦秸垛")
# Each is known by a check-in post alone, and wrote the other text in an earlier game under a real name.
CHECK_INS = {alias: texts[:1] for alias, texts in FOUR.items()}
REAL_NAMES = dict(zip(FOUR, ("赵真身", "钱真身", "孙真身", "李真身"), strict=True))


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path / "文库") as opened:
        opened.add(Source(author=REAL_NAMES[alias], text=texts[1]) for alias, texts in FOUR.items())
        opened.add(Source(author="李真身", text=SECOND, title="往届的杀帖"))
        yield opened


@pytest.mark.slow
def test_no_output_names_a_regular_or_quotes_the_archive(library):
    guesses = guess(FIRST, CHECK_INS, library=library, hunches={"麦秸垛FY": "李真身"})
    assert {"regulars", "hunches"} <= set(codes(guesses))
    archived = [
        clause for text in (SECOND, FOUR["麦秸垛"][1]) for clause in text.split("，") if len(clause) > 7
    ]
    for output in (dumps(guesses), forum_text(guesses), page.html(guesses)):
        assert not any(secret in output for secret in (*REAL_NAMES.values(), "往届的杀帖", *archived))
    assert "对麦秸垛" not in forum_text(guesses)


@pytest.mark.slow
def test_a_regular_whom_a_player_calls_by_name_is_not_quoted_by_it(library):
    known = {
        **CHECK_INS,
        "麦秸垛": ["俺说李真身啊，俺等了你一宿，俺的脚都麻了，李真身你倒是吱一声，俺走了。"],
    }
    guesses = guess(FIRST.replace("俺", "俺李真身"), known, library=library)
    assert OMITTED in dumps(guesses)
    assert "李真身" not in dumps(guesses) + page.html(guesses)


@pytest.mark.slow
def test_a_hunch_lets_old_texts_speak_for_a_player_who_has_written_nothing(library):
    known = {**CHECK_INS, "麦秸垛": [], "潜水员": []}
    (blind,) = guess(FIRST, known, library=library).hands
    (told,) = guess(FIRST, known, library=library, hunches={"麦秸垛": "李真身"}).hands
    assert chance(blind, "麦秸垛") == pytest.approx(chance(blind, "潜水员"))
    assert chance(told, "麦秸垛") > 2 * chance(told, "潜水员")


def test_this_games_own_texts_are_not_lent_back(library):
    library.add([Source(author="孙真身", text=FIRST), Source(author="周真身", text=CHECK_INS["冷杉"][0])])
    lent = lent_by(library, {}, CHECK_INS, [FIRST], None)
    assert sorted(map(len, lent.regulars.values())) == [1, 1, 1, 2]


def test_chat_is_lent_message_by_message_and_linked_names_are_one_regular(library):
    library.add(Source(author="老李", text="俺来了。\n\n俺先走了。", kind="chat"))
    library.link_aliases(["李真身", "老李"])
    lent = lent_by(library, {"麦秸垛": "老李"}, CHECK_INS, [FIRST], None)
    assert {SECOND, "俺来了。", "俺先走了。"} <= set(lent.regulars[lent.hunches["麦秸垛"]])


@pytest.mark.parametrize(
    ("hunches", "code"),
    [
        ({"麦秸垛": "李真人"}, "unknown_regular"),
        ({"麦桔垛": "李真身"}, "unknown_player"),
        ({"麦秸垛": "李真身", "冷杉": "李真身"}, "bad_value"),
    ],
)
def test_a_bad_hunch_is_refused_without_naming_anyone(library, hunches, code):
    with pytest.raises(TextkitError) as caught:
        guess(FIRST, CHECK_INS, library=library, hunches=hunches)
    assert (caught.value.code, "真身" in caught.value.message + caught.value.hint) == (code, False)


def test_a_hunch_needs_a_library():
    with pytest.raises(TextkitError, match="文库"):
        guess(FIRST, CHECK_INS, hunches={"麦秸垛": "李真身"})


def games(shift):
    """Three games, whose posts are labelled `shift` seats away from their writers."""
    aliases = list(BODIES)[:5]
    writers = aliases[shift:] + aliases[:shift]
    known = {alias: DEMO.known[alias] for alias in aliases}
    labelled = {alias: list(halves(writer)) for alias, writer in zip(aliases, writers, strict=True)}
    return [RevealedGame(labelled, known)] * 3


@pytest.mark.slow
def test_a_forum_that_fools_the_model_gets_humbler_odds_until_later_games_say_otherwise(library):
    before = chance(guess(FIRST, FOUR, library=library).hands[0], "麦秸垛")
    fooled = evaluate(games=games(1), library=library).correction
    assert kept_recalibration(library) == fooled.recalibration
    after = guess(FIRST, FOUR, library=library)
    assert ("recalibrated" in codes(after), chance(after.hands[0], "麦秸垛") < before - 0.2) == (True, True)
    evaluate(games=games(0), library=library)
    assert kept_recalibration(library) is None or kept_recalibration(library).power >= 1


@pytest.mark.slow
def test_too_few_games_leave_the_correction_as_it_is(library):
    keep_recalibration(library, kept := Recalibration(0.5, -1.0))
    result = evaluate({"冷杉": [BODIES["冷杉"]]}, FOUR, library=library)
    assert ("至少要 2 局" in result.correction.summary, kept_recalibration(library)) == (True, kept)


def test_a_damaged_correction_says_how_to_mend_it(library):
    library.keep_note("style.recalibration", "{")
    with pytest.raises(TextkitError, match="读不出来"):
        guess(FIRST, FOUR, library=library)
