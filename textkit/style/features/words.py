"""A text as tokens: jieba's words with their dictionary facts, runs of marks, and foreign words."""

import re
import threading
import warnings
import zlib
from functools import cache, lru_cache
from math import inf, log, log2
from typing import NamedTuple

from textkit.text.han import HAN_CLASS

CONTENT, FUNCTION, FOREIGN, MARK = range(4)
PAUSE = 1
# Of a run of marks, in place of a word's rarity.
ENDS_CLAUSE, ENDS_SENTENCE, ENDS_PARAGRAPH = range(3)

# Pronouns, adverbs, prepositions, conjunctions, particles, interjections and words of place.
_FUNCTION_TAGS = frozenset("rdpcuyef")
_COMMON = 300
_FUNCTION_WORD = re.compile(
    "[是有没说道要会能来去到着过得地像象让使叫个些一时般如无多好]|一[个些种点下样]|[起出下]来|好[像象]"
    "|没有|可以|时候|觉得|知道|应该|可能|开始|这样|似的|现在"
)
_LETTER = rf"[^\W_{HAN_CLASS}]"
_PIECE = re.compile(rf"([{HAN_CLASS}]+)|( ?{_LETTER}+(?:[ .·'’-]{_LETTER}+)* ?)|([\W_]+)")
_LONGEST_RUN = 200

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
_LOADING = threading.Lock()


class StyleToken(NamedTuple):
    """`role` is a function word itself, a content word's part of speech, or PAUSE for any marks."""

    length: int
    kind: int
    key: int
    role: int
    tag: int
    rarity: int


class _Dictionary:
    def __init__(self) -> None:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            import jieba

        # jieba's own loader logs to stderr, trusts a cache in the temp folder and drops the tags.
        self.tokenizer = jieba.Tokenizer()
        with self.tokenizer.get_dict_file() as file:
            fields = file.read().decode("utf-8").split()
        words, counts = fields[::3], list(map(int, fields[1::3]))
        self.tags: dict[str, str] = dict(zip(words, fields[2::3], strict=True))
        prefixes = [word[:end] for word in words if len(word) > 2 for end in range(2, len(word))]
        self.counts: dict[str, int] = dict.fromkeys([*{word[0] for word in words}, *prefixes], 0)
        self.counts.update(zip(words, counts, strict=True))
        self.tokenizer.FREQ, self.log_total = self.counts, log(sum(counts))
        self.tokenizer.initialized = True


_dictionary = cache(_Dictionary)


def key_of(text: str) -> int:
    """The same in every run, unlike `hash`."""
    return zlib.crc32(text.encode("utf-8", "replace")) + (len(text) << 32)


_tag_key = cache(key_of)


def uniform_marks(run: str) -> str:
    """A run of marks without what depends on the keyboard: widths, forms, indents and blank lines."""
    run = run.translate(_UNIFORM)
    for pattern, uniform in _MARK_RULES:
        run = pattern.sub(uniform, run)
    return run or " "


def tokens(text: str) -> list[StyleToken]:
    """They cover the text, in order."""
    with _LOADING:
        _dictionary()
    found: list[StyleToken] = []
    for han, foreign, marks in _PIECE.findall(text):
        if marks:
            found.append(_marks(marks))
        elif foreign:
            key = key_of("0" if foreign.strip()[0].isdigit() else "a")
            found.append(StyleToken(len(foreign), FOREIGN, key, key, key, 0))
        else:
            for start in range(0, len(han), _LONGEST_RUN):
                found += _words(han[start : start + _LONGEST_RUN])
    return found


@lru_cache(maxsize=1 << 10)
def _marks(run: str) -> StyleToken:
    marks = uniform_marks(run)
    ends = (
        ENDS_PARAGRAPH if "\n" in marks else ENDS_SENTENCE if re.search("[。！？…]", marks) else ENDS_CLAUSE
    )
    return StyleToken(len(run), MARK, key_of(marks), PAUSE, PAUSE, ends)


@lru_cache(maxsize=1 << 17)
def _words(clause: str) -> tuple[StyleToken, ...]:
    """The likeliest path through jieba's graph of words, as `Tokenizer.calc` finds it, only sooner."""
    dictionary = _dictionary()
    counts, log_total, size = dictionary.counts, dictionary.log_total, len(clause)
    graph = dictionary.tokenizer.get_DAG(clause)
    scores, ends = [0.0] * (size + 1), [0] * size
    for start in range(size - 1, -1, -1):
        best = -inf
        for last in graph[start]:
            score = log(counts.get(clause[start : last + 1]) or 1) - log_total + scores[last + 1]
            if score >= best:
                best, ends[start] = score, last + 1
        scores[start] = best
    words, start = [], 0
    while start < size:
        words.append(_word(clause[start : ends[start]]))
        start = ends[start]
    return tuple(words)


@lru_cache(maxsize=1 << 16)
def _word(word: str) -> StyleToken:
    dictionary = _dictionary()
    tag, count, key = dictionary.tags.get(word, "x"), dictionary.counts.get(word, 0), key_of(word)
    rarity = int(log2(count + 1) / 1.5)
    if (tag[0] in _FUNCTION_TAGS and count >= _COMMON) or _FUNCTION_WORD.fullmatch(word):
        return StyleToken(len(word), FUNCTION, key, key, _tag_key(tag), rarity)
    return StyleToken(len(word), CONTENT, key, _tag_key(tag[0]), _tag_key(tag), rarity)
