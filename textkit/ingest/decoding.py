"""Bytes to characters."""

from dataclasses import dataclass

from textkit.errors import TextkitError

_UTF_8 = ("ascii", "utf-8", "utf-8-sig")
_ENCODINGS = (*_UTF_8, "gb18030", "cp950", "utf-16", "utf-32")


@dataclass(frozen=True)
class Decoded:
    """A last character that was cut in half stands in `text` as U+FFFD."""

    text: str
    encoding: str


def detect(data: bytes) -> Decoded:
    import chardet

    guess = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
        compat_names=False,
    )
    if (encoding := guess["encoding"]) is None:
        hint = "请提供 txt、Word、RTF、网页或邮件文件；txt 可以用记事本打开，另存为 UTF-8。"
        if guess["confidence"]:
            raise TextkitError("binary", "这不是文字文件，或者已经损坏。", hint)
        raise TextkitError("unknown_encoding", "认不出这个文件的文字编码。", hint)
    return Decoded(data.decode(encoding, "replace"), "utf-8" if encoding in _UTF_8 else encoding)


def decode(data: bytes) -> str:
    """A settings file or table as text, without a BOM and with "\\n" line ends. Nothing is guessed at."""
    text = detect(data).text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x00\x1a")
    if "\ufffd" in text and "\ufffd".encode() not in data:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        hint = "请用记事本打开，改好这一行，另存为 UTF-8。"
        raise TextkitError("unknown_encoding", f"第 {line} 行有无法识别的字符。", hint)
    return text
