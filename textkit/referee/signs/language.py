"""How much of a body is not Chinese."""

import re

from textkit.referee.signs.reading import Reading, Sign, spans_of
from textkit.text.han import HAN_CLASS, han_count
from textkit.text.sentences import sentences
from textkit.text.spans import Span

_KANA_CLASS = "\u3041-\u3096\u30a1-\u30fa\uff66-\uff9d"
_HANGUL_CLASS = "\u1100-\u11ff\u3131-\u318e\uac00-\ud7af"
_UNSPACED_CLASS = "\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Tibetan, Burmese, Khmer
_KANA = re.compile(f"[{_KANA_CLASS}]")
_HANGUL = re.compile(f"[{_HANGUL_CLASS}]+")
_UNSPACED = re.compile(f"[{_UNSPACED_CLASS}]+")
_LETTER = rf"[^\W\d_①-⓿{HAN_CLASS}{_KANA_CLASS}{_HANGUL_CLASS}{_UNSPACED_CLASS}]"
_WORD = re.compile(rf"{_LETTER}(?:{_LETTER}|[\u0300-\u036f\u0900-\u0dff]|['’](?={_LETTER}))*")
_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+")
# A Chinese word is about one and a half characters long; the other scripts are counted to match.
_HAN_A_WORD = 1.5
_UNSPACED_A_WORD = 4
# Japanese is at least a quarter kana, while Chinese may borrow a の.
_KANA_SHARE = 0.2


def foreign_signs(body: str) -> Reading:
    """The score is the share of words that are not Chinese. The kanji of a Japanese sentence are foreign."""
    text = _ADDRESS.sub(lambda address: " " * len(address[0]), body)
    japanese = tuple(span for span in sentences(text) if _is_japanese(span.of(text)))
    kanji = sum(han_count(span.of(text)) for span in japanese)
    kana = sum(len(_KANA.findall(span.of(text))) for span in japanese)
    words, hangul, unspaced = (spans_of(script.finditer(text)) for script in (_WORD, _HANGUL, _UNSPACED))
    scripts = (
        ("letters", "英文等字母文字", len(words) + _size(unspaced) / _UNSPACED_A_WORD, words + unspaced),
        ("japanese", "日文", (kanji + kana / 2) / _HAN_A_WORD, japanese),
        ("korean", "韩文", _size(hangul) / 2, hangul),
    )
    foreign = sum(amount for _, _, amount, _ in scripts)
    total = foreign + (han_count(text) - kanji) / _HAN_A_WORD
    signs = tuple(
        Sign(kind, f"{name}约占 {amount / total:.0%}（按词计）", tuple(sorted(spans)))
        for kind, name, amount, spans in scripts
        if amount
    )
    return Reading(foreign / total if total else 0.0, signs)


def _is_japanese(sentence: str) -> bool:
    kana = len(_KANA.findall(sentence))
    return kana >= 2 and kana >= _KANA_SHARE * (kana + han_count(sentence))


def _size(spans: tuple[Span, ...]) -> int:
    return sum(span.end - span.start for span in spans)
