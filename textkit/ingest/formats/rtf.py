"""RTF. striprtf is not enough: it keeps hidden and deleted text, which would be counted."""

import codecs
import re
from dataclasses import dataclass, replace

from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.decoding import detect
from textkit.ingest.formats.containers import damaged, shown_by_code
from textkit.ingest.limits import MAX_NESTING, MAX_XML_ELEMENTS, check_size, too_deep

_WHAT = "RTF 文档"
_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|\\'(?P<hex>[0-9a-fA-F]{2})|\\(?P<symbol>.)|"
    rb"(?P<brace>[{}])|[\r\n]+|(?P<plain>[^\\{}\r\n]+)",
    re.DOTALL,
)
_CHARACTERS = {
    **dict.fromkeys(("par", "line", "sect", "page", "row", "nestrow", "\n", "\r"), "\n"),
    **dict.fromkeys(("tab", "cell", "nestcell"), "\t"),
    **dict.fromkeys(("~", "emspace", "enspace", "qmspace"), " "),
    "emdash": "—",
    "endash": "–",
    "bullet": "•",
    "_": "-",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
}
_NOT_TEXT = re.compile(
    "colortbl|stylesheet|info|pict|objdata|list(?:override)?table|revtbl|listtext|pntext|pntxt[ab]|"
    "nonshppict|shprslt|sp|xe|tc|nonesttables"
)
_ASIDES = re.compile("(?:header|footer)[lrf]?|footnote|annotation")
# Destinations marked \* are skipped unless known. These hold text: a text box, a field's code.
_KNOWN_OPTIONAL = ("shpinst", "fldinst")
# \upr holds a text twice: with ? for what the code page lacks, then under \ud in Unicode.
_TWO_COPIES = {("upr", "text"): "lossy", ("ud", "lossy"): "text"}
_CODE_PAGE_OF_CHARSET = {128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 204: 1251, 238: 1250}
_EAST_ASIAN = ("gb18030", "cp950", "cp932", "cp949", "utf-8")


def _codec(code_page: int | None) -> str | None:
    try:
        return "gb18030" if code_page in (936, 54936) else codecs.lookup(f"cp{code_page}").name
    except LookupError:
        return None


@dataclass
class _Group:
    """What an RTF group inherits from the one around it."""

    destination: str = "text"
    font: int | None = None
    fallback_length: int = 1
    hidden: bool = False
    deleted: bool = False


class _RtfReader:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._groups = [_Group()]
        self._code_page: str | None = None
        self._default_font: int | None = None
        self._font_pages: dict[int | None, str | None] = {}
        self._pieces: list[str] = []
        self._field_code: list[str] = []
        self._bytes = bytearray()
        self._to_skip = 0
        self._optional = False
        self._last_left_out: str | None = None

    def _emit(self, text: str) -> None:
        group = self._groups[-1]
        if group.destination == "fldinst":
            self._field_code.append(text)
        elif group.destination in ("text", "aside") and text:
            kind = "deleted" if group.deleted else "hidden" if group.hidden else None
            kind = "aside" if group.destination == "aside" else kind
            if not kind:
                self._pieces.append(text)
                self._last_left_out = None
            elif kind != self._last_left_out and text.strip():
                self._ledger.add(kind)
                self._last_left_out = kind

    def _flush(self) -> None:
        if not self._bytes:
            return
        data, group = bytes(self._bytes), self._groups[-1]
        self._bytes.clear()
        if group.destination not in ("text", "fldinst") or data.isascii():
            self._emit(data.decode("latin-1"))
            return
        of_font = self._font_pages.get(self._default_font if group.font is None else group.font)
        if of_font or self._code_page in _EAST_ASIAN:
            text = data.decode(of_font or self._code_page or "", "replace")
            # One byte alone in a Western font is a curly quote or a dash.
            self._emit(data.decode("cp1252", "replace") if "\ufffd" in text and not of_font else text)
        elif re.search(rb"[\xa1-\xff]{4}", data):
            self._emit(detect(data).text)  # Chinese that is labelled Western, or not at all.
        else:
            self._emit(data.decode(self._code_page or "cp1252", "replace"))

    def _destination(self, word: str) -> None:
        group = self._groups[-1]
        optional, self._optional = self._optional, False
        if group.destination == "skipped":
            return
        if word in ("fonttbl", "fldinst"):
            group.destination = word if group.destination == "text" else "skipped"
        elif (word, group.destination) in _TWO_COPIES:
            group.destination = _TWO_COPIES[word, group.destination]
        elif _ASIDES.fullmatch(word):
            group.destination = "aside"
        elif _NOT_TEXT.fullmatch(word) or (optional and word not in _KNOWN_OPTIONAL):
            group.destination = "skipped"

    def _control(self, word: str, number: int | None) -> None:
        self._destination(word)
        group = self._groups[-1]
        if word == "u" and number is not None:
            self._emit(chr(number % 0x10000 if number <= 0xFFFF else min(number, 0x10FFFF)))
            self._to_skip = group.fallback_length
        elif word in _CHARACTERS:
            self._emit(_CHARACTERS[word])
        elif word == "uc":
            group.fallback_length = max(0, number or 0)
        elif word == "f":
            group.font = number
        elif word == "deff":
            self._default_font = number
        elif word == "fcharset" and number in _CODE_PAGE_OF_CHARSET:
            self._font_pages.setdefault(group.font, _codec(_CODE_PAGE_OF_CHARSET[number]))
        elif word == "cpg" and (codec := _codec(number)):
            self._font_pages[group.font] = codec
        elif word == "ansicpg":
            self._code_page = _codec(number)
        elif word == "v":
            group.hidden = number != 0
        elif word == "deleted":
            group.deleted = number != 0
        elif word == "plain":
            group.hidden, group.deleted, group.font = False, False, None

    def _brace(self, opening: bool) -> None:
        if opening:
            self._groups.append(replace(self._groups[-1]))
            if len(self._groups) > MAX_NESTING:
                raise too_deep(_WHAT)
        elif self._groups.pop().destination == "fldinst" != self._groups[-1].destination:
            code, self._field_code = "".join(self._field_code), []
            self._emit(shown_by_code(code))

    def _text(self, data: bytes) -> None:
        """Less the stand-in that follows a Unicode character."""
        if self._groups[-1].destination != "skipped":
            self._bytes += data[self._to_skip :]
        self._to_skip = max(0, self._to_skip - len(data))

    def read(self, data: bytes) -> str:
        at = data.index(b"{")
        while token := _TOKEN.match(data, at):
            at = token.end()
            if token["plain"] or token["hex"]:
                self._text(token["plain"] or bytes([int(token["hex"], 16)]))
            elif token["symbol"] in (b"\\", b"{", b"}"):
                self._text(token["symbol"])
            elif token["symbol"] == b"*":
                self._optional = True
            elif token.lastgroup:
                self._flush()
                self._to_skip = 0
                number = int(token["number"]) if token["number"] else None
                if token["word"] == b"bin":
                    at += max(0, number or 0)
                elif token["brace"]:
                    self._brace(token["brace"] == b"{")
                else:
                    self._control((token["word"] or token["symbol"]).decode("latin-1"), number)
                if len(self._groups) == 1:
                    # 𠮷 arrives as two halves.
                    return (
                        "".join(self._pieces)
                        .encode("utf-16-le", "surrogatepass")
                        .decode("utf-16-le", "replace")
                    )
        raise damaged(_WHAT)


def rtf_text(data: bytes, ledger: Ledger) -> str:
    # Escaped characters are text, which has its own limit. A control word costs half of what a group does.
    words = data.count(b"\\") - data.count(b"\\'") - data.count(b"\\u")
    check_size(data.count(b"{") + words // 2, MAX_XML_ELEMENTS, _WHAT, "个元素")
    return _RtfReader(ledger).read(data).replace("\t\n", "\n")
