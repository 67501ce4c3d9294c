"""Build models/habits/: the habits that evidence may quote, and how writers at large use each.

    python -m tools.build_habits DATA

DATA is the folder of the style models' training files. The words are those of style/habit_words.txt.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textkit.style.evidence.habits import MARKS, UNUSUAL_OPTIONS, Form, Habit, Writing
from textkit.style.evidence.norms import Norm, table_of
from textkit.style.results import Track

WORDS = Path(__file__).parent / "style" / "habit_words.txt"
FEWEST_WRITERS = {"prose": 12, "free_verse": 8, "classical": 6}
CHAT_MESSAGES = 25
# The rarest habits lean on these: so many pairs of texts at a usual lift, so many texts at a usual burst.
PRIOR_PAIRS, USUAL_LIFT = 0.5, 2.0
PRIOR_TEXTS, USUAL_BURST = 10, 1.3
# Writers differ too little in a habit more even than this for it to be quoted.
MOST_EVEN = 12.0

Doubles = NDArray[np.float64]


class Text(NamedTuple):
    """`setting` is the site and register: a habit is what sets a writer apart within one."""

    writer: str
    setting: str
    text: str


def works(path: Path) -> Iterator[Text]:
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        yield Text(row["author"], row["genre"], row.get("raw") or row["text"])


def forum(path: Path) -> Iterator[Text]:
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        yield from (Text(row["author"], row["community"], piece["text"]) for piece in row["pieces"])
        for start in range(0, min(len(row["chat"]), 2 * CHAT_MESSAGES), CHAT_MESSAGES):
            yield Text(row["author"], "chat", "\n".join(row["chat"][start : start + CHAT_MESSAGES]))


def listed_words(track: Track) -> list[str]:
    modern, _, classical = WORDS.read_text(encoding="utf-8").partition("# Classical verse only")
    lines = [*modern.splitlines(), *(classical.splitlines()[1:] if track == "classical" else ())]
    return sorted({word for line in lines if not line.startswith("#") for word in line.split()})


class Corpus:
    def __init__(self, texts: Sequence[Text]) -> None:
        self._writing = Writing([each.text for each in texts])
        self._sizes = np.array(self._writing.sizes) / 1000
        self._writers = np.unique([each.writer for each in texts], return_inverse=True)[1]
        self._settings = np.unique([each.setting for each in texts], return_inverse=True)[1]

    def norm(self, habit: Habit, fewest_writers: int) -> Norm | None:
        counts = np.zeros(len(self._sizes))
        by_text = self._writing.by_text(habit)
        counts[list(by_text)] = list(by_text.values())
        own = np.bincount(self._writers, counts)
        rates = self._rates(counts)
        # A word that only one site uses is its jargon or its subject.
        is_local = habit.form != "choice" and (rates > 0).sum() < (len(rates) + 1) // 2
        if (own > 0).sum() < fewest_writers or is_local:
            return None
        if (spread := self._lift(counts) - 1) < 1 / MOST_EVEN:
            return None
        # Each setting counts alike, or the largest site would decide what is usual.
        return Norm(float(rates.mean()), 1 / spread, self._burst(counts))

    def _rates(self, counts: Doubles) -> Doubles:
        return np.asarray(np.bincount(self._settings, counts) / np.bincount(self._settings, self._sizes))

    def _expected(self, counts: Doubles) -> Doubles:
        return np.asarray(self._rates(counts)[self._settings] * self._sizes + 1e-9)

    def _lift(self, counts: Doubles) -> float:
        """How much more often than by chance two different texts of one writer both have it."""
        capped = np.minimum(counts, np.quantile(counts[counts > 0], 0.95))
        together, by_chance = self._pairs(capped), self._pairs(self._expected(capped))
        return (together + PRIOR_PAIRS * USUAL_LIFT) / (by_chance + PRIOR_PAIRS)

    def _pairs(self, values: Doubles) -> float:
        """A writer of many texts counts by their texts, not by the square of that."""
        products = np.bincount(self._writers, values) ** 2 - np.bincount(self._writers, values**2)
        return float((products / np.maximum(np.bincount(self._writers) - 1, 1)).sum())

    def _burst(self, counts: Doubles) -> float:
        """Pearson's dispersion of a writer's counts among their texts. One use alone can show none."""
        expected = self._expected(counts)
        own, due = np.bincount(self._writers, counts), np.bincount(self._writers, expected)
        fitted = expected * (own / due)[self._writers]
        telling = (own > 1)[self._writers]
        freedom = telling.sum() - (own > 1).sum()
        scatter = ((counts - fitted)[telling] ** 2 / np.maximum(fitted[telling], 0.05)).sum()
        return max(float((scatter + PRIOR_TEXTS * USUAL_BURST) / (freedom + PRIOR_TEXTS)), 1.0)


def table(texts: Sequence[Text], track: Track) -> dict[Habit, Norm]:
    corpus, found = Corpus(texts), dict[Habit, Norm]()
    forms: tuple[Form, ...] = ("word", "opener", "closer")
    habits = [
        *(Habit("mark", name) for name in MARKS),
        *(Habit("choice", label) for label in UNUSUAL_OPTIONS),
        *(Habit(form, word) for word in listed_words(track) for form in forms),
    ]
    for habit in habits:
        if norm := corpus.norm(habit, 5 if habit.form == "choice" else FEWEST_WRITERS[track]):
            found[habit] = norm
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    sources: dict[Track, list[Text]] = {
        "prose": [*works(data / "prose.train.jsonl"), *forum(data / "forum.train.jsonl")],
        "free_verse": list(works(data / "verse.train.jsonl")),
        "classical": list(works(data / "classical.train.jsonl")),
    }
    for track, texts in sources.items():
        lines = [
            "# form, text, uses in 1,000 Han characters, evenness, burst. Built by tools/build_habits.py."
        ]
        for habit, norm in table(texts, track).items():
            lines.append("\t".join([*habit, *(f"{figure:.3g}" for figure in norm)]))
        table_of(track).parent.mkdir(exist_ok=True)
        table_of(track).write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
        print(f"{track}: {len(lines) - 1} habits")


if __name__ == "__main__":
    main()
