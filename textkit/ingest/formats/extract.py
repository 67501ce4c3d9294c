"""Choosing a reader by a file's content. Each reader's libraries load only when it is chosen."""

import re
from dataclasses import replace
from functools import partial
from itertools import islice

from textkit.ingest.assembly import Content
from textkit.ingest.cleaning.characters import clean_characters
from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.decoding import detect
from textkit.ingest.formats.containers import OLE_MARK, ZIP_MARK, open_zip, unsupported
from textkit.ingest.limits import MAX_MAIL_NESTING, MAX_TEXT_CHARACTERS, check_size, too_deep
from textkit.text.spans import Traced

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|II\*\0|MM\0\*|....ftyp(?:hei|avif)",
    re.DOTALL,
)
_ARCHIVE = re.compile(rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b\x08|PK\x05\x06")
_PDF = re.compile(rb"\s*%PDF-")
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf")
_WORD_XML = re.compile(rb"(?:\xef\xbb\xbf)?\s*<\?xml.{0,1000}?<(?:w:wordDocument|pkg:package)\b", re.DOTALL)
_DOCX_PART = re.compile(r"word/document\d*\.xml")
_HEADER_BLOCK = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+(?:From .*\n)?((?:[A-Za-z][\w-]*+:.*\n(?:[ \t]+\S.*\n)*)+)"
)
_MAIL_FIELD = re.compile(
    rb"^(?:mime-version|content-type|received|message-id):|^from:.*@|^subject:.*=\?",
    re.IGNORECASE | re.MULTILINE,
)
_TAGS = "p|div|span|font|table|tr|td|b|i|u|a|strong|em|h[1-6]|ul|li|center|pre|blockquote|article|section"
_PAGE_START = re.compile(
    r"[\s\ufeff]*+(?><\?xml[^<>]*>\s*|<!--.{0,2000}?-->\s*){0,5}"
    r"<(?:!doctype html|html|head|body|meta|title|style|script)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_OPENING_TAG = re.compile(rf"[\s\ufeff]*+<(?:{_TAGS})[\s>]", re.IGNORECASE)
_CLOSING_TAG = re.compile(rf"</(?:{_TAGS})>", re.IGNORECASE)
_FORUM_SOURCE = re.compile(
    r"<(?:font|td) class=\"?(?:jammer|t_f)|<span style=\"display: ?none|</(?:body|html)>"
)
_UNPACK_HINT = "请先解压，再选里面的文件或整个文件夹。"


def _is_html(text: str) -> bool:
    """A story may mention a tag or two and is still plain text."""
    if _PAGE_START.match(text) or _FORUM_SOURCE.search(text):
        return True
    closed = len(list(islice(_CLOSING_TAG.finditer(text), 3)))
    return closed >= 3 or bool(_OPENING_TAG.match(text) and (closed or text.lower().count("<p>") > 1))


def is_mail(data: bytes) -> bool:
    block = _HEADER_BLOCK.match(data)
    return bool(block and _MAIL_FIELD.search(block[1]))


def _plain(text: str, kind: str, ledger: Ledger) -> Content:
    check_size(len(text), MAX_TEXT_CHARACTERS, "文字")
    return Content(clean_characters(Traced.of(text), ledger), kind)


def from_text(text: str, ledger: Ledger) -> Content:
    if not _is_html(text):
        return _plain(text, "text", ledger)
    from textkit.ingest.formats.webpage import read_page

    return read_page(Traced.of(text), ledger)


def _from_zip(data: bytes, ledger: Ledger, depth: int) -> Content:
    from textkit.ingest.formats.office_xml import docx_text, odt_text

    archive = open_zip(data)
    names = archive.namelist()
    if part := next(filter(_DOCX_PART.fullmatch, names), None):
        text = docx_text(archive, part, ledger, lambda inner: from_bytes(inner, ledger, depth + 1).text.text)
        return _plain(text, "docx", ledger)
    if b"opendocument.text" in data[:200]:
        return _plain(odt_text(archive, ledger), "odt", ledger)
    if "[Content_Types].xml" in names or "mimetype" in names:
        raise unsupported("表格、幻灯片或电子书")
    raise unsupported("压缩包", _UNPACK_HINT)


def _refuse_unreadable(data: bytes) -> None:
    if _PDF.match(data):
        raise unsupported(" PDF 文件", "请在 PDF 里全选、复制，再把文字粘贴进来。")
    if _PICTURE.match(data):
        raise unsupported("图片", "请向对方要文字稿，或先用识字工具把图片转成文字。")
    if _ARCHIVE.match(data):
        raise unsupported("压缩包", _UNPACK_HINT)


def from_bytes(data: bytes, ledger: Ledger, depth: int = 0) -> Content:
    """`depth` counts the files that this one is attached to or embedded in."""
    if depth > MAX_MAIL_NESTING:
        raise too_deep("附件", MAX_MAIL_NESTING)
    _refuse_unreadable(data)
    if data.startswith(ZIP_MARK):
        return _from_zip(data, ledger, depth)
    if data.startswith(OLE_MARK):
        from textkit.ingest.formats.word_binary import doc_text

        return _plain(doc_text(data, ledger), "doc", ledger)
    if _RTF.match(data):
        from textkit.ingest.formats.rtf import rtf_text

        return _plain(rtf_text(data, ledger), "rtf", ledger)
    if _WORD_XML.match(data):
        from textkit.ingest.formats.office_xml import word_xml_text

        return _plain(word_xml_text(data, ledger), "docx", ledger)
    if is_mail(data):
        from textkit.ingest.formats.mail import read_mail

        content = read_mail(data, ledger, partial(from_bytes, depth=depth + 1))
        check_size(len(content.text.text), MAX_TEXT_CHARACTERS, "文字")
        return content
    decoded = detect(data)
    if decoded.encoding.startswith("utf-16") and is_mail(recoded := decoded.text.encode()):
        return from_bytes(recoded, ledger, depth + 1)
    return replace(from_text(decoded.text, ledger), encoding=decoded.encoding)
