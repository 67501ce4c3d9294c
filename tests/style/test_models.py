import json
import os
import random
import shutil
import subprocess
import sys

import numpy as np
import pytest

from tests.style.texts import KNOWN, POST
from textkit import TextkitError
from textkit.resources import MODELS
from textkit.style.features.views import Level, View
from textkit.style.scoring import models
from textkit.style.scoring.background import RECIPES, Background, Recipe, Selection
from tools import build_style
from tools.style.backgrounds import build_background, count_works
from tools.style.trials import Author


def test_the_models_are_small_and_hold_only_numbers():
    assert sum(path.stat().st_size for path in MODELS.rglob("*")) < 25_000_000
    assert {path.suffix for path in models.FOLDER.iterdir()} == {".json", ".npz"}
    for path in models.FOLDER.glob("*.npz"):
        with np.load(path, allow_pickle=False) as stored:
            assert all(stored[name].dtype.kind in "iuf" for name in stored)


@pytest.mark.parametrize("track", RECIPES)
def test_every_feature_is_used_by_three_authors(track):
    background = Background.load(models.FOLDER / f"{track}.npz")
    authors = np.eye(background.authors, dtype=np.float32)[background.block_author]
    assert np.count_nonzero(background.counts.toarray() @ authors, axis=1).min() >= 3


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A copy of one model, loaded past the caches."""
    for path in models.FOLDER.glob("classical.*"):
        shutil.copy(path, tmp_path)
    monkeypatch.setattr(models, "FOLDER", tmp_path)
    monkeypatch.setattr(models, "_model", models._model.__wrapped__)
    monkeypatch.setattr(models, "_background", models._background.__wrapped__)
    return tmp_path


def test_a_newer_format_is_refused(folder):
    (folder / "classical.json").write_text(json.dumps({"version": models.VERSION + 1}))
    with pytest.raises(TextkitError, match="版本"):
        models.load_model("classical", Level.MARKS)


@pytest.mark.parametrize("name", ["classical.json", "classical.npz"])
@pytest.mark.parametrize("kept", [0, 200])
def test_a_damaged_model_is_refused(folder, name, kept):
    (folder / name).write_bytes((folder / name).read_bytes()[:kept])
    with pytest.raises(TextkitError, match="损坏"):
        models.load_model("classical", Level.MARKS)


def test_a_background_survives_saving(tmp_path):
    counted = [count_works(texts, "prose") for texts in KNOWN.values()]
    built = build_background(counted, RECIPES["prose"], random.Random(0))
    built.save(tmp_path / "prose.npz")
    loaded = Background.load(tmp_path / "prose.npz")
    assert np.array_equal(loaded.counts.toarray(), np.minimum(built.counts.toarray(), 255))
    assert loaded.overlaps == pytest.approx(built.overlaps, abs=1e-3)


def test_a_seed_rebuilds_the_same_model(tmp_path, monkeypatch):
    monkeypatch.setitem(build_style.PLANS, "prose", (2, 1, 1))
    small = Recipe(RECIPES["prose"].view_weights, (Selection((View.CHARACTER,), 20),))
    monkeypatch.setitem(RECIPES, "prose", small)
    authors = [Author("chat", [*own, *(text[::-1] for text in own)]) for own in KNOWN.values()]

    def build(name):
        trials = build_style.play(authors, "prose", tmp_path / name, 7)
        build_style.calibrate(trials, "prose", tmp_path / name, 7)
        return [path.read_bytes() for path in sorted((tmp_path / name).iterdir())]

    first = build("first")
    assert first == build("second")
    assert json.loads(first[0])["levels"].keys() == {"words", "pauses", "marks"}


def test_jieba_prints_nothing_and_leaves_no_cache(tmp_path):
    script = f"from textkit.style.features.words import tokens; assert tokens({POST[:20]!a})"
    environment = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(tmp_path))
    run = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, check=True)
    assert (run.stdout, run.stderr, list(tmp_path.iterdir())) == (b"", b"", [])
