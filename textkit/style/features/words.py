"""A text as tokens: words with their dictionary facts, runs of marks, and foreign words."""

import re
import zlib
from functools import cache, lru_cache
from itertools import chain

import numpy as np

from textkit.style.features.dictionary import dictionary
from textkit.style.features.views import Ints, Mask
from textkit.text.han import HAN_CLASS

CONTENT, FUNCTION, FOREIGN, MARK = range(4)
PAUSE = 1
_SUM_BITS = 32
# Of a run of marks, in place of a word's rarity.
ENDS_CLAUSE, ENDS_SENTENCE, ENDS_PARAGRAPH = range(3)

_LETTER = rf"[^\W_{HAN_CLASS}]"
_NOT_HAN = re.compile(rf"( ?{_LETTER}+(?:[ .·'’-]{_LETTER}+)* ?|(?:[^\w{HAN_CLASS}]|_)+)")
_HAS_LETTER = re.compile(_LETTER)

_UNIFORM = str.maketrans(",.．?!:;()~“”「」＂‘’『』", '，。。？！：；（）～"""""\'\'\'\'')
_MARK_RULES = tuple(
    (re.compile(pattern), uniform)
    for pattern, uniform in (
        (r"\s*\n\s*", "\n"),
        (r"[^\S\n]+", ""),
        ("[…⋯]+。?|[。·、]{2,}", "…"),
        ("[—―─－-]+", "—"),
        ("[^，。？！：；（）～\"'…—、《》·\n]+", "*"),
        (r"(.)\1\1+", r"\1\1"),
    )
)
_SHAPE_RULES = tuple(
    (re.compile(pattern), shape)
    for pattern, shape in (
        (r"\s*\n\s*", "\n"),
        ("[a-z]+", "a"),
        ("[A-Z]+", "A"),
        ("[0-9]+", "0"),
        ("[０-９]+", "０"),
        (r"[^\W_aA0０]+", "x"),
        (r"(.)\1{6,}", r"\1" * 7),
    )
)


def key_of(text: str) -> int:
    """The same in every run, unlike `hash`."""
    return zlib.crc32(text.encode("utf-8", "replace")) + (len(text) << _SUM_BITS)


@lru_cache(maxsize=1 << 12)
def uniform_marks(run: str) -> str:
    """A run of marks without what depends on the keyboard: widths, forms, indents and blank lines."""
    run = run.translate(_UNIFORM)
    for pattern, uniform in _MARK_RULES:
        run = pattern.sub(uniform, run)
    return run or " "


@lru_cache(maxsize=1 << 12)
def typing(token: str) -> tuple[int, int]:
    """The keys of a run of marks or a foreign word: as it is, and with only the shape of its letters."""
    shape = token
    for pattern, replacement in _SHAPE_RULES:
        shape = pattern.sub(replacement, shape)
    return key_of(token.strip()), key_of(shape[:8])


def tokens(text: str, codes: Ints) -> Ints:
    """A column for each token, and together they cover the text, whose code points are `codes`.

    The rows are length, kind, key, role, tag and rarity. A role is a function word itself, a content word's
    part of speech, or PAUSE for any marks.
    """
    pieces = _NOT_HAN.split(text)
    sizes = np.fromiter(map(len, pieces), np.intp, len(pieces))
    starts, words = _words(text, codes, np.repeat(np.arange(len(pieces)) % 2 == 0, sizes))
    others = np.fromiter(chain.from_iterable(map(_not_han, pieces[1::2])), np.int64).reshape(-1, 6).T
    order = np.argsort(np.concatenate([starts, np.cumsum(sizes)[:-1:2]]), kind="stable")
    return np.concatenate([words, others], axis=1)[:, order]


@lru_cache(maxsize=1 << 12)
def _not_han(run: str) -> tuple[int, ...]:
    if _HAS_LETTER.search(run):
        key = key_of("0" if run.strip()[0].isdigit() else "a")
        return len(run), FOREIGN, key, key, key, 0
    marks = uniform_marks(run)
    ends = (
        ENDS_PARAGRAPH if "\n" in marks else ENDS_SENTENCE if re.search("[。！？…]", marks) else ENDS_CLAUSE
    )
    return len(run), MARK, key_of(marks), PAUSE, PAUSE, ends


@cache
def _tag_keys() -> Ints:
    """Two rows: of each part of speech, and of its first letter."""
    return np.array([[key_of(tag), key_of(tag[0])] for tag in dictionary().tag_names], np.int64).T


def _words(text: str, codes: Ints, is_han: Mask) -> tuple[Ints, Ints]:
    """Where each word starts, and its column."""
    known = dictionary()
    starts, lengths, nodes = known.cut(codes, is_han)
    spans = zip(starts.tolist(), (starts + lengths).tolist(), strict=True)
    sums = np.array([zlib.crc32(text[start:end].encode()) for start, end in spans], np.int64)
    keys, is_function = sums + (lengths.astype(np.int64) << _SUM_BITS), known.is_function[nodes]
    tags, broad_tags = _tag_keys()[:, known.tags[nodes]]
    kinds, roles = np.where(is_function, FUNCTION, CONTENT), np.where(is_function, keys, broad_tags)
    rarities = (np.log2(known.counts[nodes] + 1) / 1.5).astype(np.int64)
    return starts, np.stack([lengths, kinds, keys, roles, tags, rarities])
