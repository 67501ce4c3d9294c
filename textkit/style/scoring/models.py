"""The shipped models: one file for each genre, loaded once and when first needed."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textkit.style.features.stored import stored_arrays
from textkit.style.results import Track
from textkit.style.scoring.caution import Caution
from textkit.style.scoring.dense import Space
from textkit.style.scoring.fusion import Fusion, Network
from textkit.style.scoring.matching import Matching
from textkit.style.scoring.panel import Scorers
from textkit.style.scoring.registers import Registers
from textkit.style.scoring.sparse import FeatureWeights

_LOADING = threading.Lock()
# Axes are stored as whole numbers up to this, with a scale for each feature.
_FINEST = 31


@dataclass(frozen=True, eq=False)
class Model:
    """`cautions` has one for line-ups that write for print, or in verse, and one for those on a forum."""

    scorers: Scorers
    fusion: Fusion
    matching: Matching
    cautions: tuple[Caution, ...]

    def arrays(self) -> dict[str, NDArray[Any]]:
        scorers, features = self.scorers, self.scorers.features
        # Steps between keys, byte by byte, compress to a third of the keys.
        steps = np.diff(features.keys, prepend=0).astype("<u4")
        arrays = {
            "steps": steps.view(np.uint8).reshape(-1, 4).T.copy(),
            "classes": features.classes,
            "slopes": features.slopes.astype(np.float16),
            "usual_choices": scorers.usual_choices,
            "choice_weights": scorers.choice_weights,
            "register_keys": scorers.registers.keys,
            "register_weights": scorers.registers.weights,
            "spaces": np.array(len(scorers.spaces)),
            "cautions": np.array(self.cautions),
            **vars(self.matching),
        }
        for name, network in vars(self.fusion).items():
            arrays |= {f"{name}_inner": network.inner, f"{name}_outer": network.outer}
        for n, space in enumerate(scorers.spaces):
            scales = np.abs(space.axes).max(axis=1, keepdims=True) / _FINEST + np.float32(1e-12)
            arrays |= {f"keys{n}": space.keys, f"usual{n}": space.usual, f"centres{n}": space.centres}
            arrays |= {f"scales{n}": scales, f"axes{n}": np.round(space.axes / scales).astype(np.int8)}
        return arrays

    @classmethod
    def of(cls, track: Track, arrays: Mapping[str, NDArray[Any]]) -> "Model":
        keys = np.cumsum(arrays["steps"].T.copy().view("<u4").ravel(), dtype=np.int32)
        features = FeatureWeights(keys, arrays["classes"], arrays["slopes"].astype(np.float32))
        spaces = tuple(
            Space(
                keys=arrays[f"keys{n}"],
                usual=arrays[f"usual{n}"],
                centres=arrays[f"centres{n}"],
                axes=arrays[f"axes{n}"] * arrays[f"scales{n}"],
            )
            for n in range(int(arrays["spaces"]))
        )
        registers = Registers(arrays["register_keys"], arrays["register_weights"])
        return cls(
            Scorers(track, features, spaces, arrays["usual_choices"], arrays["choice_weights"], registers),
            Fusion(
                *(Network(arrays[f"{name}_inner"], arrays[f"{name}_outer"]) for name in ("gates", "link"))
            ),
            Matching(arrays["likeness"], arrays["pooling"]),
            tuple(Caution(*row) for row in arrays["cautions"].tolist()),
        )


def load_model(track: Track) -> Model:
    with _LOADING:
        return _model(track)


@cache
def _model(track: Track) -> Model:
    with stored_arrays(track) as arrays:
        return Model.of(track, arrays)
