"""What each genre's scorers look at. Chosen by cross-validation over the training authors."""

from collections.abc import Mapping
from dataclasses import dataclass

from textkit.style.results import Track
from textkit.style.views import View


@dataclass(frozen=True)
class Selection:
    """The `size` most frequent features of some views, modelled together or each on its own."""

    views: tuple[View, ...]
    size: int
    correlated: bool = True


@dataclass(frozen=True)
class Recipe:
    """`view_weights` are the cosine's, and each selection has a Gaussian.

    诗词 is scored on its themes and on its verse forms as well.
    """

    view_weights: Mapping[View, float]
    selections: tuple[Selection, ...]
    classical: bool = False


_LENGTHS = (View.CLAUSE_LENGTH, View.SENTENCE_LENGTH, View.PARAGRAPH_LENGTH, View.NESTING)
_SHAPE = (
    *(View.DICTION, View.TONES, View.CLAUSE_PATTERN, View.CADENCE, *_LENGTHS),
    *(View.MARK, View.MARK_RUN, View.MARK_SEQUENCE, View.MARK_AND_LENGTH),
)
_FREQUENT = (
    *(View.CHARACTER, View.FUNCTION_WORD, View.ROLE_PAIR, View.TAG_PAIR, View.DICTION, *_LENGTHS),
    *(View.OPENING_WORD, View.CLOSING_WORD, View.MARK, View.MARK_RUN, View.MARK_AND_WORD),
)
_SELECTIONS = (Selection(_SHAPE, 450), Selection(_FREQUENT, 800))

_MODERN = Recipe(
    view_weights=dict.fromkeys(View, 1.0)
    | dict.fromkeys(_LENGTHS, 1.5)
    | {
        View.CHARACTER: 1.4,
        View.CHARACTER_PAIR: 1.5,
        View.CONTENT_WORD: 1.5,
        View.FUNCTION_WORD: 2.2,
        View.ROLE_PAIR: 0.8,
        View.ROLE_TRIPLE: 0.75,
        View.TAG_PAIR: 0.8,
        View.DICTION: 1.3,
        View.TONES: 0.3,
        View.CHARACTERS_AT_PAUSE: 0.9,
        View.ROLES_AT_PAUSE: 0.8,
        View.FUNCTION_PAIR: 0.8,
        View.CADENCE: 0.7,
        View.MARK: 2.0,
        View.MARK_RUN: 1.6,
        View.MARK_SEQUENCE: 1.3,
    },
    selections=(*_SELECTIONS, Selection(tuple(View), 3000, correlated=False)),
)
# jieba's parts of speech are for modern Chinese, and only add noise to the cosine of a short poem.
_CLASSICAL = Recipe(
    view_weights={
        View.CHARACTER: 1.4,
        View.CHARACTER_PAIR: 1.95,
        View.CHARACTER_TRIPLE: 1.0,
        View.CONTENT_WORD: 0.75,
        View.CHARACTERS_AT_PAUSE: 0.9,
        View.OPENING_WORD: 0.7,
        View.CLOSING_WORD: 0.7,
    },
    selections=_SELECTIONS,
    classical=True,
)
RECIPES: dict[Track, Recipe] = {"prose": _MODERN, "free_verse": _MODERN, "classical": _CLASSICAL}
