"""The kinds of feature, and how much of a text's punctuation each one needs."""

from enum import IntEnum, auto
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Large tables of keys and counts are kept in 32 bits.
Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]

# A feature's key is its view in the top bits and a hash, or a small number as it is, below.
# It fits 31 bits, so that a key and a place can be sorted as one number.
VALUE_BITS = 26
VALUE_MASK = (1 << VALUE_BITS) - 1


class Level(IntEnum):
    """What a text lets us see: only its words, also where it pauses, or also which marks it pauses with."""

    WORDS = 0
    PAUSES = 1
    MARKS = 2


class View(IntEnum):
    """In order of level. The numbers are stored in the models."""

    CHARACTER = auto()
    CHARACTER_PAIR = auto()
    CHARACTER_TRIPLE = auto()
    CONTENT_WORD = auto()
    FUNCTION_WORD = auto()
    WORD_PAIR = auto()
    ROLE_PAIR = auto()
    ROLE_TRIPLE = auto()
    TAG_PAIR = auto()
    WORD_AND_ROLE = auto()
    DICTION = auto()
    TONES = auto()
    WORDING = auto()

    CHARACTERS_AT_PAUSE = auto()
    ROLES_AT_PAUSE = auto()
    FUNCTION_PAIR = auto()
    OPENING_WORD = auto()
    CLOSING_WORD = auto()
    CLAUSE_LENGTH = auto()
    CLAUSE_PATTERN = auto()
    CADENCE = auto()

    MARK = auto()
    MARK_RUN = auto()
    MARK_SEQUENCE = auto()
    MARK_AND_LENGTH = auto()
    MARK_AND_WORD = auto()
    SENTENCE_LENGTH = auto()
    PARAGRAPH_LENGTH = auto()
    NESTING = auto()
    FORM = auto()
    TYPING = auto()


def views_of(keys: Ints) -> Ints:
    return keys >> VALUE_BITS


def keys_of(view: View, values: Ints) -> Ints:
    return values & VALUE_MASK | view << VALUE_BITS


def visible(keys: Ints, level: Level) -> int:
    """How many of the sorted keys can be seen at a level."""
    first_hidden = (View.CHARACTERS_AT_PAUSE, View.MARK, len(View) + 1)[level]
    return int(np.searchsorted(keys, first_hidden << VALUE_BITS))


def locate(keys: Ints, among: Ints) -> tuple[Ints, Ints]:
    """Which of `keys` are in the sorted `among`, and where."""
    places = np.searchsorted(among, keys)
    inside = np.flatnonzero(places < len(among))
    found = inside[among[places[inside]] == keys[inside]]
    return found, places[found]
