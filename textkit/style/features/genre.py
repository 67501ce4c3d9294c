"""Which model suits a text: its genre, and how much of its punctuation can be believed."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from textkit.style.features.counts import runs
from textkit.style.features.stored import stored_arrays
from textkit.style.features.views import Floats, Ints, Level
from textkit.style.features.words import uniform_marks
from textkit.style.results import Track
from textkit.text.fold import fold
from textkit.text.genre import Genre, weigh_genre
from textkit.text.han import HAN_CLASS, han_count

_TRACKS: dict[Genre, Track] = {
    "prose": "prose",
    "free_verse": "free_verse",
    "shi": "classical",
    "ci": "classical",
}
_INNER_MARKS = re.compile(rf"(?<=\w)[\W_]+(?=[{HAN_CLASS}])")
_LONGEST_MEAN_CLAUSE: dict[Track, int] = {"prose": 45, "free_verse": 45, "classical": 16}
_FEWEST_PAUSES = 14
_ONE_MARK_SHARE = 0.96
_BARE_SHARE = 0.2
PROSE_OR_VERSE, CODES = "prose_or_verse", 1 << 16
# In log-odds of prose against free verse.
_SURELY_PROSE, _MAYBE_PROSE = 1.5, -0.5


def tracks_of(text: str) -> list[Track]:
    """The likeliest first, and a second where the call is close."""
    call = weigh_genre(text)
    tracks = [_TRACKS[genre] for genre in (call.genre or "prose", call.rival) if genre]
    if "free_verse" not in tracks:
        return tracks
    # Many forum members write prose in short lines without stops, which has the shape of free verse.
    (codes, values), (weights, bias) = wording_of(text), _prose_weights()
    odds = weights[codes] @ values + bias
    if odds > _SURELY_PROSE:
        return list(dict.fromkeys("prose" if track == "free_verse" else track for track in tracks))
    return list(dict.fromkeys([*tracks, "prose"])) if odds > _MAYBE_PROSE else tracks


def wording_of(text: str) -> tuple[Ints, Floats]:
    """The code points of a text with a value for each; code 0 stands for the length of its lines."""
    lines = [line for line in map(str.strip, fold(text).splitlines()) if line]
    joined = "\n".join(lines)
    codes = np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32).clip(1, CODES - 1)
    distinct, counts = runs(np.sort(codes).astype(np.int64))
    values = np.append(np.log(len(joined) / len(lines) / 15), np.sqrt(counts) / len(joined) ** 0.3)
    return np.append(0, distinct), values.astype(np.float32)


@cache
def _prose_weights() -> tuple[Floats, float]:
    with stored_arrays(PROSE_OR_VERSE) as arrays:
        return arrays["weights"], float(arrays["bias"])


def level_of(texts: Sequence[str], track: Track) -> Level:
    pauses: Counter[str] = Counter()
    for run, count in Counter(run for text in texts for run in _INNER_MARKS.findall(text)).items():
        pauses[uniform_marks(run)] += count
    if sum(map(han_count, texts)) > _LONGEST_MEAN_CLAUSE[track] * (pauses.total() + len(texts)):
        return Level.WORDS
    if track == "classical":
        return _classical_level(pauses)
    if track == "prose":
        # Paragraphs may be kept while the marks are hidden; in verse, bare line ends are a style.
        pauses = Counter({marks: count for marks, count in pauses.items() if "\n" not in marks}) or pauses
    if pauses.total() < _FEWEST_PAUSES:
        return Level.MARKS
    ((commonest, count),) = pauses.most_common(1)
    lines_only = track == "free_verse" and "\n" in commonest
    return Level.PAUSES if count >= _ONE_MARK_SHARE * pauses.total() and not lines_only else Level.MARKS


def _classical_level(pauses: Counter[str]) -> Level:
    """A punctuated poem has both commas and stops, and few lines that end bare."""
    bare = sum(count for marks, count in pauses.items() if not marks.strip())
    kinds = {marks.strip() for marks in pauses} - {""}
    return Level.MARKS if len(kinds) > 1 and bare <= _BARE_SHARE * pauses.total() else Level.PAUSES
