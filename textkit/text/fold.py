"""Folding traditional and variant characters to simplified ones, one for one, so that offsets hold."""

from functools import cache

from textkit.resources import CORPORA

_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20}


@cache
def fold_table() -> dict[int, int]:
    lines = (CORPORA / "fold.tsv").read_text(encoding="utf-8").splitlines()
    return {ord(line[0]): ord(line[2]) for line in lines if not line.startswith("#")}


@cache
def _by_code(*, narrow: bool) -> list[int]:
    """A list, since `translate` raises and catches an error for each character that a dict lacks."""
    changes = _HALF_WIDTH if narrow else fold_table()
    codes = _by_code(narrow=False).copy() if narrow else list(range(max(*changes, *_HALF_WIDTH) + 1))
    for code, folded in changes.items():
        codes[code] = folded
    return codes


def fold(text: str) -> str:
    """For comparing only. It merges 雲 with 云, so never look up a rhyme on the result."""
    return text.translate(_by_code(narrow=False))


def fold_name(text: str) -> str:
    """`fold`, and blind to letter case and width as well: for aliases and keywords. Keeps the length."""
    narrow = text.translate(_by_code(narrow=True))
    lowered = narrow.lower()
    return lowered if len(lowered) == len(narrow) else "".join(c.lower()[0] for c in narrow)
