"""The shipped models, loaded once and when first needed."""

import json
import threading
import zipfile
import zlib
from functools import cache

import numpy as np

from textkit.errors import TextkitError
from textkit.resources import MODELS
from textkit.style.features.views import Level
from textkit.style.results import Track
from textkit.style.scoring.background import RECIPES, Background
from textkit.style.scoring.calibration import Fusion
from textkit.style.scoring.scorers import Scorers

FOLDER = MODELS / "style"
VERSION = 1
_LOADING = threading.Lock()
_REINSTALL = "请重新安装 fengyun-textkit。"


def load_model(track: Track, level: Level) -> tuple[Scorers, Fusion]:
    with _LOADING:
        try:
            return _model(track, level)
        except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile, zlib.error) as error:
            raise TextkitError("bad_model", "文风模型缺失或已损坏。", _REINSTALL) from error


@cache
def _model(track: Track, level: Level) -> tuple[Scorers, Fusion]:
    stored = json.loads((FOLDER / f"{track}.json").read_text(encoding="utf-8"))
    if stored["version"] != VERSION:
        raise TextkitError("bad_model", "文风模型与程序的版本不一致。", _REINSTALL)
    weights = stored["levels"][level.name.lower()]
    fusion = Fusion(*(np.array(weights[part], np.float32) for part in ("ranking", "lone", "presence")))
    return Scorers(_background(track), RECIPES[track], level), fusion


@cache
def _background(track: Track) -> Background:
    return Background.load(FOLDER / f"{track}.npz")
