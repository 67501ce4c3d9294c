import shutil
import subprocess
import sys

import numpy as np
import pytest

from tests.style.texts import KNOWN, POST
from textkit import TextkitError
from textkit.resources import MODELS
from textkit.style.features import stored
from textkit.style.features.sample import Sample
from textkit.style.features.views import Level
from textkit.style.scoring import models
from textkit.style.scoring.panel import Panel
from tools.style.corpus import FEWEST_WRITERS, Stretch, Work, Writer, count

WRITERS = [Writer("blog", [Work.of([text], "prose") for text in own]) for own in KNOWN.values()]


def test_the_models_are_small_and_hold_only_numbers():
    assert sum(path.stat().st_size for path in MODELS.rglob("*")) < 25_000_000
    for path in stored.FOLDER.glob("*.npz"):
        with np.load(path, allow_pickle=False) as arrays:
            assert all(arrays[name].dtype.kind in "iuf" for name in arrays)


@pytest.mark.slow
def test_a_feature_is_kept_only_if_five_writers_use_it():
    from tools.style.recurrence import Usage, traits_of  # It loads scikit-learn.

    kept = traits_of([Usage.of(writer, "prose") for writer in WRITERS], FEWEST_WRITERS).keys
    used = [np.concatenate([work.keys for work in writer.works]) for writer in WRITERS]
    assert sum(np.isin(kept, own).astype(int) for own in used).min() == 5


@pytest.mark.slow
@pytest.mark.parametrize("track", ["prose", "free_verse", "classical"])
def test_the_spaces_hold_no_feature_beyond_those(track):
    scorers = models.load_model(track).scorers
    assert all(np.isin(space.keys, scorers.features.keys).all() for space in scorers.spaces)


def test_training_counts_a_text_as_a_line_up_does():
    work = Work.of([POST], "prose")
    trained, played = count([Stretch(work, 0, work.han)], "prose"), Sample.of([POST], "prose")
    assert np.array_equal(trained.keys, played.keys)
    assert trained.in_posts == pytest.approx(played.in_posts)


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """Of one model, loaded past the cache."""
    shutil.copy(stored.FOLDER / "classical.npz", tmp_path)
    monkeypatch.setattr(stored, "FOLDER", tmp_path)
    monkeypatch.setattr(models, "_model", models._model.__wrapped__)
    return tmp_path / "classical.npz"


def test_another_format_is_refused(copy):
    np.savez(copy, version=stored.VERSION + 1)
    with pytest.raises(TextkitError, match="版本"):
        models.load_model("classical")


@pytest.mark.parametrize("kept", [0, 200, -200])
def test_a_damaged_model_is_refused(copy, kept):
    copy.write_bytes(copy.read_bytes()[:kept])
    with pytest.raises(TextkitError, match="损坏"):
        models.load_model("classical")


@pytest.mark.slow
def test_a_model_survives_storing():
    model, players = models.load_model("prose"), [Sample.of(own, "prose") for own in KNOWN.values()]
    before, after = (
        each.fusion.log_ratios(Panel(each.scorers, players, Level.MARKS).read(Sample.of([POST], "prose")))
        for each in (model, models.Model.of("prose", model.arrays()))
    )
    assert after == pytest.approx(before, abs=1e-3)


@pytest.mark.slow
def test_a_guess_needs_only_numpy_and_the_model_of_its_genre():
    script = f"""
import sys, textkit
opened = []
sys.addaudithook(lambda event, arguments: event == "open" and opened.append(str(arguments[0])))
textkit.Lineup({{"甲": [{POST[:300]!a}]}}, regulars={{"乙": [{POST[300:400]!a}]}}).attribute({POST[400:]!a})
assert not {{"scipy", "sklearn", "pandas", "torch", "jieba"}} & set(sys.modules)
assert [name for name in ("prose", "free_verse", "classical") if f"{{name}}.npz" in str(opened)] == ["prose"]
"""
    subprocess.run([sys.executable, "-c", script.encode("ascii", "backslashreplace").decode()], check=True)


@pytest.mark.slow
def test_a_seed_rebuilds_the_same_model():
    pytest.importorskip("torch", reason="needs the models extra")
    from tools.build_style import build
    from tools.style.pipeline import Plan

    texts = ["".join(own)[::step] for own in KNOWN.values() for step in (1, -1)]
    writers = [Writer("blog", [Work.of([text[n::4] * 4], "prose") for n in range(4)]) for text in texts]
    plan = Plan(1, 3, (40, 4), (40, 4), 3, (40, 4), (40, 4), 4, 3)
    first, second = (build(writers, "prose", plan, 7).arrays() for _ in "12")
    assert all(np.array_equal(first[name], second[name]) for name in first)
