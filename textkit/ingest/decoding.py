"""Bytes to characters. Several encodings often decode without error, so the likeliest text wins."""

import codecs
import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

from textkit.errors import TextkitError
from textkit.resources import CORPORA
from textkit.text.fold import fold
from textkit.text.han import HAN, is_han

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    ("\ufeff".encode("gb18030"), "gb18030"),
)
_CANDIDATES = ("utf-8", "gb18030", "cp950", "big5hkscs", "utf-16-le", "utf-16-be", "cp1252")
# Labels name the small character set while the text uses the large one.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "iso8859-1": "cp1252"}
_SEVEN_BIT = ("hz", "iso2022_jp", "utf-7")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_PUNCTUATION = frozenset("，。、；：？！“”‘’（）《》〈〉【】「」『』…—·～\u3000\xa0–€〇")
_ALPHABETS = re.compile("[\xc0-\u017f\u0391-\u045f\u3041-\u30ff\uff01-\uff5e]")
_SAMPLE_BYTES = 16_384
_MOST_DAMAGE = 0.02
_LEAST_FAMILIAR = 0.4
# Costs are rough negative log probabilities of a character.
_UNFAMILIAR_COST = 14.0
_DAMAGE_COST = 25.0
_LABEL_BONUS = 8.0


@dataclass(frozen=True)
class Decoded:
    """Bytes that could not be read stand in `text` as U+FFFD."""

    text: str
    encoding: str


def _mend(error: UnicodeError) -> tuple[str, int]:
    """Windows writes € in GBK as the byte 0x80, which Python refuses."""
    assert isinstance(error, UnicodeDecodeError)
    if error.encoding == "gb18030" and error.object[error.start] == 0x80:
        return "€", error.start + 1
    return "\ufffd", error.end


codecs.register_error("textkit.mend", _mend)


def decode_as(data: bytes, encoding: str) -> str:
    return data.decode(encoding, "textkit.mend")


def codec_of(label: str | None) -> str | None:
    """Python's name for the encoding that a mail, page or code page number declares."""
    try:
        name = codecs.lookup((label or "").removeprefix("x-")).name
        b"a".decode(name, "replace")
    except (LookupError, ValueError):
        return None
    return None if "escape" in name or name == "punycode" else _SUPERSETS.get(name, name)


@cache
def _han_costs() -> dict[str, float]:
    lines = (CORPORA / "common_characters.txt").read_text(encoding="utf-8").splitlines()
    ranked = "".join(line for line in lines if not line.startswith("#"))
    return {character: 3.0 + 0.4 * math.log(rank) ** 1.5 for rank, character in enumerate(ranked, 1)}


def _cost(character: str) -> float:
    if character == "\ufffd" or _CONTROL.match(character):
        return _DAMAGE_COST
    if character.isascii():
        return 3.5
    if character in _PUNCTUATION:
        return 5.0
    if is_han(character):
        return _han_costs().get(character, _UNFAMILIAR_COST + 1)
    return 11.0 if _ALPHABETS.match(character) else _UNFAMILIAR_COST + 3


def _is_sound(text: str) -> bool:
    """Whether this is text with a flaw at most, such as a last character cut in half."""
    body = text.rstrip("\x00").removesuffix("\ufffd")
    damage = body.count("\ufffd") + _CONTROL.subn("", body)[1]
    return bool(body) and damage <= _MOST_DAMAGE * len(body)


def _total_cost(sample: bytes, encoding: str) -> float:
    """Infinite where the sample is no text in this encoding."""
    text = decode_as(sample, encoding)
    if not _is_sound(text):
        return math.inf
    costs = [(character, _cost(character), n) for character, n in Counter(fold(text)).items()]
    # Any bytes decode as UTF-16 and most as cp1252, so there the ASCII must speak for them.
    wide = encoding.startswith("utf-16")
    judged = [(cost, n) for character, cost, n in costs if wide or not character.isascii()]
    size = sum(n for _, n in judged)
    familiar = sum(cost < _UNFAMILIAR_COST for cost, _ in judged) / len(judged) if judged else 1.0
    if encoding == "cp1252":
        believable = size <= 0.25 * len(text)
    elif wide:
        believable = familiar >= 1.5 * _LEAST_FAMILIAR
    else:
        believable = encoding == "utf-8" or size < 20 or familiar >= _LEAST_FAMILIAR
    return sum(cost * n for _, cost, n in costs) if believable else math.inf


def _plain_utf8(data: bytes) -> str | None:
    """A few GBK or UTF-16 characters can pass for UTF-8 by chance, but not for UTF-8 Chinese."""
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError:
        return None
    sure = text.isascii() or len(data) > 40 or HAN.search(text)
    return text if sure and not _CONTROL.search(text) else None


def _sample(data: bytes) -> bytes:
    """From the first byte outside ASCII, as a page may open with a long script; even, for UTF-16."""
    first = re.search(rb"[\x80-\xff]", data)
    start = max(0, first.start() - 1024) // 2 * 2 if first else 0
    return data[start : start + _SAMPLE_BYTES]


def detect(data: bytes, label: str | None = None) -> Decoded:
    """`label` is what the file says of itself, which is often wrong and so only tips the scale."""
    declared = codec_of(label)
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            text = decode_as(data[len(mark) :], encoding)
            if not text or _is_sound(text):
                return Decoded(text, encoding)
    # A program may put the mark before text of any encoding.
    data = data.removeprefix(codecs.BOM_UTF8)
    if declared in _SEVEN_BIT and data.isascii():
        return Decoded(decode_as(data, declared), declared)
    if (plain := _plain_utf8(data)) is not None:
        return Decoded(plain, "utf-8")
    sample = _sample(data)
    costs = {encoding: _total_cost(sample, encoding) for encoding in _CANDIDATES}
    if declared:
        costs[declared] = _total_cost(sample, declared) - _LABEL_BONUS
    best = min(costs, key=costs.__getitem__)
    if costs[best] < math.inf and _is_sound(text := decode_as(data, best)):
        return Decoded(text, best)
    if _CONTROL.search(sample.decode("latin-1")):
        raise TextkitError(
            "binary", "这不是文字文件，或者已经损坏。", "请提供 txt、Word、RTF、网页或邮件文件。"
        )
    hint = "文件可能已损坏，或混用了几种编码。请用记事本打开，另存为 UTF-8。"
    raise TextkitError("unknown_encoding", "认不出这个文件的文字编码。", hint)


def decode(data: bytes) -> str:
    """A settings file or table as text, without a BOM and with "\\n" line ends. Nothing is guessed at."""
    text = detect(data).text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x00\x1a")
    if "\ufffd" in text and "\ufffd".encode() not in data:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        hint = "请用记事本打开，改好这一行，另存为 UTF-8。"
        raise TextkitError("unknown_encoding", f"第 {line} 行有无法识别的字符。", hint)
    return text
