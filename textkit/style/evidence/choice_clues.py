"""Clues from choices between ways of writing one thing: 的 or 地, 象 or 像, the form of an ellipsis."""

import re
from collections.abc import Iterator
from dataclasses import replace
from os.path import commonprefix

import numpy as np

from textkit.style.evidence.sides import Sides
from textkit.style.features.choices import Choice, Habits
from textkit.style.features.sample import Sample
from textkit.style.features.views import Floats
from textkit.style.results import Clue
from textkit.text.spans import Span

LEAST_WEIGHT = 0.005
_HEAVIEST = 8
_FEW_DISSENTING = 0.25


def choice_clues(sides: Sides, habits: Habits, weights: Floats, counts: Floats) -> Iterator[Clue]:
    """`weights` has one for each option. `counts` has a row for each player, and last the post's."""
    for column in np.argsort(-np.abs(weights), kind="stable")[:_HEAVIEST].tolist():
        weight, (choice, option) = float(weights[column]), habits.options[column]
        if abs(weight) < LEAST_WEIGHT:
            return
        options = counts[:-1, column - option : column - option + len(choice.options)]
        theirs, others = options[sides.who], np.delete(options, sides.who, axis=0)
        *in_known, ours = counts[:, column].astype(int).tolist()
        usual, count = int(theirs.argmax()), sides.count(ours, in_known)
        name = choice.kind, choice.options[option]
        if weight > 0 and count.known and not _goes_without_saying(choice, option, others):
            yield sides.clue(
                name,
                weight,
                "shared",
                count,
                (_places(choice, option, sides.post), _places(choice, option, sides.suspect)),
            )
        elif weight < 0 and theirs[usual] > theirs[option]:
            places = _places(choice, option, sides.post), _places(choice, usual, sides.suspect)
            clue = sides.clue(name, weight, "post_more", count, places)
            yield replace(clue, instead=_short_name(choice, usual), instead_count=int(theirs[usual]))


def _goes_without_saying(choice: Choice, option: int, others: Floats) -> bool:
    """A choice that nearly everyone makes alike, such as the full-width comma, tells a reader nothing."""
    preferred = others[others.any(axis=1)].argmax(axis=1)
    is_standard = option == 0 and choice.kind != "wording"
    return is_standard and int((preferred != option).sum()) <= _FEW_DISSENTING * len(preferred)


def _places(choice: Choice, option: int, sample: Sample) -> list[Span]:
    matches = choice.pattern.finditer(sample.folded)
    return [Span(*match.span()) for match in matches if match.lastindex == option + 1]


def _short_name(choice: Choice, option: int) -> str:
    """The part of an option's label that sets it apart from the others."""
    shared = commonprefix(choice.options).removesuffix("“")  # noqa: RUF071 (these are not paths)
    return re.sub("（如.*", "", choice.options[option].removeprefix(shared))
