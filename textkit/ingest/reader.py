"""A file or a paste to a Document."""

import os
import re
from array import array
from dataclasses import replace

from textkit.errors import TextkitError
from textkit.ingest.assembly import Content, assemble
from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.document import Document
from textkit.ingest.files import PathOrBytes, content_of
from textkit.ingest.formats.extract import from_bytes, from_text, is_mail
from textkit.ingest.formats.mail_text import own_words
from textkit.ingest.limits import MAX_FILE_BYTES, MAX_TEXT_CHARACTERS, check_size, within_memory
from textkit.ingest.threads.layouts import split_thread
from textkit.text.checked import require_text
from textkit.text.spans import Traced

_PROSE = re.compile(r"\n|[，。！？；][^./\\]*$")
_LONGEST_PATH = 1000
_MOST_MISSES = 50


def _document(content: Content, ledger: Ledger) -> Document:
    if content.thread is None:
        content = replace(content, thread=split_thread(content.text))
    if content.thread is None and content.format != "eml":
        text, subject, quotes = own_words(content.text, None, ledger)
        content = replace(content, text=text, subject=subject, quotes=tuple(quotes))
    return assemble(content, ledger)


@within_memory()
def read(path_or_bytes: PathOrBytes) -> Document:
    """Read a post, thread or chat log from a file or its bytes, whatever its format and encoding."""
    source = path_or_bytes
    is_prose = isinstance(source, str) and (len(source) > _LONGEST_PATH or _PROSE.search(source))
    if is_prose and not os.path.exists(str(source)):  # noqa: PTH110 (Path.exists raises on a long name)
        hint = "要读一段文字，请传 text.encode()；parse_post、judge 和 tally 可以直接收文字。"
        raise TextkitError("not_a_path", "read 把字符串当作文件路径，收到的却像是一段正文。", hint)
    ledger = Ledger()
    document = _document(from_bytes(content_of(source), ledger), ledger)
    return replace(document, _traced=Traced.of(document.text))


def _located(text: str, source: str) -> Traced:
    """For a parser that keeps no offsets. A word that is not found is traced to the place reached."""
    origins, reached, misses = array("l"), 0, 0
    for piece in re.findall(r"\S+|\s+", text):
        # Each miss costs a search to the end.
        start = -1 if piece.isspace() or misses >= _MOST_MISSES else source.find(piece, reached)
        if start < 0:
            misses += not piece.isspace()
            origins.extend([max(reached - 1, 0)] * len(piece))
        else:
            reached = start + len(piece)
            origins.extend(range(start, reached))
    return Traced(text, origins)


@within_memory()
def read_text(text: str) -> Document:
    """Read pasted text. The Document's `_traced` leads back to `text`."""
    check_size(len(require_text(text)), MAX_FILE_BYTES, "文字")
    ledger = Ledger()
    if is_mail(text[:MAX_TEXT_CHARACTERS].encode()):
        document = _document(from_bytes(text.encode(), ledger), ledger)
        return replace(document, encoding=None, _traced=_located(document.text, text))
    return _document(from_text(text, ledger), ledger)


def as_document(value: Document | str) -> Document:
    return value if isinstance(value, Document) else read_text(value)
