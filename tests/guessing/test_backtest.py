import pytest

from tests.guessing.voices import BODIES, FOUR, codes, posted
from textkit import TextkitError
from textkit.guessing.backtest import evaluate
from textkit.style.backtest import rate

POSTS = {alias: [BODIES[alias]] for alias in FOUR}


def test_wilsons_interval():
    found = rate([True] * 8 + [False] * 2)
    assert (found.share, found.low, found.high) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)


@pytest.mark.slow
def test_posts_against_known_text():
    result = evaluate({**POSTS, "外人": [BODIES["糖炒栗子"]]}, FOUR)
    assert (result.players, result.chance, result.first.hits, result.first.trials) == (4, 0.25, 4, 4)
    assert codes(result) == ["posts_left_out", "few_trials"]


@pytest.mark.slow
def test_wrong_labels_show_as_misses_and_overconfidence():
    aliases = list(FOUR)
    result = evaluate({a: POSTS[b] for a, b in zip(aliases, aliases[1:] + aliases[:1], strict=True)}, FOUR)
    assert result.first.hits == 0
    assert result.calibration_error > 0.8 > 0.2 > result.calibration_noise


@pytest.mark.slow
def test_a_held_out_text_is_never_its_own_known_text():
    # Each player is given two voices, so a hit could only come from the text itself.
    aliases = list(FOUR)
    mixed = {a: [FOUR[a][0], BODIES[b], BODIES[b]] for a, b in zip(aliases, aliases[::-1], strict=True)}
    result = evaluate(mixed)
    assert result.first.trials == 8
    assert result.first.hits <= 4
    assert all(trial.han > 250 for trial in result.trials)


@pytest.mark.slow
def test_each_text_is_tried_once_and_a_lone_one_stays_known():
    result = evaluate({**FOUR, "冷杉": FOUR["冷杉"][:1], "麦秸垛": [*FOUR["麦秸垛"], "太短。"]})
    assert [(trial.writer, trial.number) for trial in result.trials] == [
        (alias, number) for alias in sorted(set(FOUR) - {"冷杉"}) for number in (1, 2)
    ]
    assert sum(band.right.trials for band in result.bands) == 6


@pytest.mark.slow
def test_a_tie_is_no_hit():
    twins = {"甲甲": FOUR["冷杉"], "乙乙": FOUR["冷杉"]}
    assert evaluate(dict.fromkeys(twins, POSTS["冷杉"]), twins).first.hits == 0


@pytest.mark.slow
def test_headers_do_not_count():
    headed = {f"{alias}FY": [posted(BODIES[alias], "彩带", target="某人")] for alias in FOUR}
    assert evaluate(headed, FOUR).trials == evaluate(POSTS, FOUR).trials


@pytest.mark.parametrize("labelled", [POSTS, {"冷杉": FOUR["冷杉"]}, {}])
def test_nothing_to_test_is_said_plainly(labelled):
    with pytest.raises(TextkitError) as caught:
        evaluate(labelled)
    assert caught.value.code == "nothing_to_test"
