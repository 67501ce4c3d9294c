"""The files in models/style/: arrays of numbers, with a format version."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textkit.errors import TextkitError
from textkit.resources import MODELS

FOLDER = MODELS / "style"
VERSION = 3
_REINSTALL = "请重新安装 fengyun-textkit。"


def store_arrays(folder: Path, name: str, arrays: Mapping[str, NDArray[Any]]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(folder / f"{name}.npz", allow_pickle=False, version=VERSION, **arrays)


@contextmanager
def stored_arrays(name: str) -> Iterator[Mapping[str, NDArray[Any]]]:
    try:
        with (FOLDER / f"{name}.npz").open("rb") as file, np.load(file) as arrays:
            if arrays["version"] != VERSION:
                raise TextkitError("bad_model", "文风模型与程序的版本不一致。", _REINSTALL)
            yield arrays
    except TextkitError:
        raise
    except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile, zlib.error) as error:
        raise TextkitError("bad_model", "文风模型缺失或已损坏。", _REINSTALL) from error
