"""Word 97-2003 files, which WPS also writes as .wps. Names follow Microsoft's [MS-DOC]."""

import io
import re
import struct
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

import olefile

from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.formats.containers import damaged, encrypted, refusing_damage, shown_by_code, unsupported
from textkit.ingest.limits import MAX_NESTING, MAX_TEXT_CHARACTERS, check_size, too_deep

_WHAT = "Word 文档"
# Offsets in the FIB, the header of the WordDocument stream.
_FLAGS, _STORY_LENGTHS, _CHARACTER_FORMATS, _PIECE_TABLE = 0x0A, 0x4C, 0xFA, 0x1A2
_ENCRYPTED, _SECOND_TABLE = 0x0100, 0x0200
_WORD_97 = 0xC0
_ONE_BYTE_TEXT = 0x40000000
_PAGE = 512
_LEFT_OUT_BY_SPRM = {0x0800: "deleted", 0x083C: "hidden"}
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, None, 3)
_FIELD_MARK = re.compile("([\x13\x14\x15])")
_MARKS = str.maketrans("\r\x07\x0e\x1e", "\n\t\n-", "\x00\x01\x02\x03\x04\x05\x08\x1f")

Run = tuple[int, int, str]


def _streams(data: bytes) -> tuple[bytes, bytes]:
    with olefile.OleFileIO(io.BytesIO(data)) as container:

        def stream(name: str) -> bytes:
            if container.get_size(name) > len(data):
                raise damaged(_WHAT)
            content: bytes = container.openstream(name).read()
            if len(content) < container.get_size(name):
                raise damaged(_WHAT)
            return content

        if container.exists("EncryptedPackage"):
            raise encrypted()
        if not container.exists("WordDocument"):
            raise (
                unsupported("表格、幻灯片、Outlook 邮件或很旧的 WPS 文件")
                if container.listdir()
                else damaged(_WHAT)
            )
        document = stream("WordDocument")
        (version,), (flags,) = (
            struct.unpack_from("<H", document, 2),
            struct.unpack_from("<H", document, _FLAGS),
        )
        if flags & _ENCRYPTED:
            raise encrypted()
        if version < _WORD_97:
            raise unsupported("Word 95 或更早的文档")
        return document, stream("1Table" if flags & _SECOND_TABLE else "0Table")


def _structure(document: bytes, table: bytes, entry: int) -> bytes:
    start, length = struct.unpack_from("<II", document, entry)
    return table[start : start + length]


def _pieces(clx: bytes) -> Iterator[tuple[int, int, int, int]]:
    """Of each piece: its first and last position, where its bytes start, and the bytes to a character."""
    at = 0
    while clx[at] == 1:
        at += 3 + struct.unpack_from("<H", clx, at + 1)[0]
    count = (struct.unpack_from("<I", clx, at + 1)[0] - 4) // 12
    positions = struct.unpack_from(f"<{count + 1}I", clx, at + 5)
    for index, (first, last) in enumerate(pairwise(positions)):
        (offset,) = struct.unpack_from("<I", clx, at + 5 + 4 * (count + 1) + 8 * index + 2)
        if last < first:
            raise damaged(_WHAT)
        yield (
            (first, last, (offset - _ONE_BYTE_TEXT) // 2, 1)
            if offset & _ONE_BYTE_TEXT
            else (first, last, offset, 2)
        )


def _left_out_by(properties: bytes) -> str | None:
    at = 0
    while at + 2 < len(properties):
        (sprm,) = struct.unpack_from("<H", properties, at)
        if sprm in _LEFT_OUT_BY_SPRM and properties[at + 2] & 1:
            return _LEFT_OUT_BY_SPRM[sprm]
        at += 2 + (_OPERAND_SIZES[sprm >> 13] or 1 + properties[at + 2])
    return None


def _left_out_runs(document: bytes, index: bytes) -> list[Run]:
    """The byte ranges that are formatted as hidden or deleted."""
    count = max(0, len(index) - 4) // 8
    runs = []
    for number in set(struct.unpack_from(f"<{count}I", index, 4 * (count + 1)) if count else ()):
        page = document[(number & 0x3FFFFF) * _PAGE :][:_PAGE]
        bounds = struct.unpack_from(f"<{page[-1] + 1}I", page)
        for run, (start, end) in enumerate(pairwise(bounds)):
            at = 2 * page[4 * len(bounds) + run]
            if at and (kind := _left_out_by(page[at + 1 : at + 1 + page[at]])):
                runs.append((start, end, kind))
    return sorted(runs)


def _story(document: bytes, clx: bytes, runs: list[Run], first: int, last: int, ledger: Ledger) -> str:
    units = []
    for piece_first, piece_last, offset, width in _pieces(clx):
        start = offset + width * (max(first, piece_first) - piece_first)
        end = offset + width * (min(last, piece_last) - piece_first)
        if start >= end:
            continue
        if end > len(document):
            raise damaged(_WHAT)
        kept = []
        for run_start, run_end, kind in runs[
            max(0, bisect_left(runs, (start,)) - 1) : bisect_left(runs, (end,))
        ]:
            if run_end > start:
                kept.append(document[start:run_start])
                start = run_end
                ledger.add(kind)
        raw = b"".join([*kept, document[start:end]])
        units.append(raw if width == 2 else raw.decode("cp1252", "replace").encode("utf-16-le"))
    # Joined before decoding, as a piece may end between the halves of 𠮷.
    return b"".join(units).decode("utf-16-le", "replace")


def _without_field_codes(text: str) -> str:
    shown: list[str] = []
    codes: list[list[str] | None] = []  # Of each open field; None once its result has begun.
    for piece in _FIELD_MARK.split(text):
        if piece == "\x13":
            codes.append([])
            if len(codes) > MAX_NESTING:
                raise too_deep(_WHAT)
            continue
        if piece in ("\x14", "\x15"):
            code = codes.pop() if codes else None
            codes += [None] * (piece == "\x14")
            piece = shown_by_code("".join(code or ()))
        next((code for code in reversed(codes) if code is not None), shown).append(piece)
    return "".join(shown)


def doc_text(data: bytes, ledger: Ledger) -> str:
    """The main text, then that of the text boxes."""
    with refusing_damage(_WHAT):
        document, table = _streams(data)
        main, notes, margins, _, comments, endnotes, boxes = struct.unpack_from(
            "<7I", document, _STORY_LENGTHS
        )
        clx = _structure(document, table, _PIECE_TABLE)
        boxes_start = main + notes + margins + comments + endnotes
        if max(last for _, last, _, _ in _pieces(clx)) < main:
            raise damaged(_WHAT)
        check_size(main + boxes, MAX_TEXT_CHARACTERS, "文字")
        runs = _left_out_runs(document, _structure(document, table, _CHARACTER_FORMATS))
        text = _story(document, clx, runs, 0, main, ledger)
        text += _story(document, clx, runs, boxes_start, boxes_start + boxes, ledger)
        asides = _story(document, clx, [], main, min(boxes_start, main + MAX_TEXT_CHARACTERS), ledger)
    ledger.add("aside", bool(asides.translate(_MARKS).strip()))
    return _without_field_codes(text).replace("\x07\x07", "\n").translate(_MARKS)
