"""The shipped models, loaded once and when first needed."""

import json
import threading
import zipfile
from functools import cache

import numpy as np

from textkit.errors import TextkitError
from textkit.resources import MODELS
from textkit.style.background import Background
from textkit.style.fusion import Fusion
from textkit.style.panel import Scorers
from textkit.style.results import Track
from textkit.style.views import Level

FOLDER = MODELS / "style"
VERSION = 1
# The marks of 诗词 follow from the form or from an editor.
TOP_LEVEL: dict[Track, Level] = {"prose": Level.MARKS, "free_verse": Level.MARKS, "classical": Level.PAUSES}
_LOADING = threading.Lock()
_REINSTALL = "请重新安装 fengyun-textkit。"


def load_model(track: Track, level: Level) -> tuple[Scorers, Fusion]:
    with _LOADING:
        try:
            return _model(track, level)
        except (OSError, ValueError, KeyError, zipfile.BadZipFile) as error:
            raise TextkitError("bad_model", "文风模型缺失或已损坏。", _REINSTALL) from error


@cache
def _model(track: Track, level: Level) -> tuple[Scorers, Fusion]:
    stored = json.loads((FOLDER / f"{track}.json").read_text(encoding="utf-8"))
    if stored["version"] != VERSION:
        raise TextkitError("bad_model", "文风模型与程序的版本不一致。", _REINSTALL)
    weights = stored["levels"][level.name.lower()]
    fusion = Fusion(np.array(weights["ranking"], np.float32), np.array(weights["presence"], np.float32))
    return Scorers(_background(track), level), fusion


@cache
def _background(track: Track) -> Background:
    return Background.load(FOLDER / f"{track}.npz")
