"""Build models/style/dictionary.npz: jieba's words with their counts and parts of speech, as a trie.

Reading jieba's own file took a third of a cold guess, and a new release must not shift a fitted model.
"""

import re
from collections import Counter
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textkit.style.features.dictionary import DICTIONARY
from textkit.style.features.stored import FOLDER, store_arrays
from textkit.text.han import HAN_RUN

# Two thirds of the words were counted less often, and would only slow the start.
_FEWEST = 5
# Pronouns, adverbs, prepositions, conjunctions, particles, interjections and words of place.
_FUNCTION_TAGS = frozenset("rdpcuyef")
_COMMON = 300
_FUNCTION_WORD = re.compile(
    "[是有没说道要会能来去到着过得地像象让使叫个些一时般如无多好]|一[个些种点下样]|[起出下]来|好[像象]"
    "|没有|可以|时候|觉得|知道|应该|可能|开始|这样|似的|现在"
)
_NO_WORD = (0, "x")


def entries() -> list[tuple[str, int, str]]:
    """Each word, its count and its part of speech."""
    source = Path(str(distribution("jieba").locate_file("jieba/dict.txt")))
    rows = map(str.split, source.read_text(encoding="utf-8").splitlines())
    return [(word, int(count), tag) for word, count, tag in rows if int(count) >= _FEWEST]


def _is_function(word: str, count: int, tag: str) -> bool:
    return (tag[0] in _FUNCTION_TAGS and count >= _COMMON) or bool(_FUNCTION_WORD.fullmatch(word))


def main() -> None:
    listed = entries()
    words = {word: (count, tag) for word, count, tag in listed if HAN_RUN.fullmatch(word)}
    nodes = sorted({word[:end] for word in words for end in range(len(word) + 1)}, key=lambda n: (len(n), n))
    facts, children = [words.get(node, _NO_WORD) for node in nodes], Counter(n[:-1] for n in nodes[1:])
    names, tags = np.unique([tag for _, tag in facts], return_inverse=True)
    arrays: dict[str, NDArray[Any]] = {
        "children": np.array([children[node] for node in nodes], np.uint16),
        "codes": np.array([ord(node[-1]) for node in nodes[1:]], np.uint16),
        "counts": np.array([count for count, _ in facts], np.uint32),
        "tags": tags.astype(np.uint8),
        "is_function": np.array([_is_function(n, *own) for n, own in zip(nodes, facts, strict=True)], "u1"),
        "tag_names": np.frombuffer(" ".join(names).encode("ascii"), np.uint8),
        "total": np.array(sum(count for _, count, _ in listed), np.float64),
    }
    store_arrays(FOLDER, DICTIONARY, arrays)


if __name__ == "__main__":
    main()
