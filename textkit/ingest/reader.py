"""A file or a paste to a Document."""

from textkit.errors import TextkitError
from textkit.ingest.characters import clean_characters, trimmed
from textkit.ingest.decoding import detect
from textkit.ingest.document import Document
from textkit.ingest.files import PathOrBytes, content_of
from textkit.ingest.ledger import Ledger
from textkit.ingest.markup import strip_ubb
from textkit.text.spans import Traced


def read(path_or_bytes: PathOrBytes) -> Document:
    return Document(read_text(detect(content_of(path_or_bytes)).text).text)


def read_text(text: str) -> Document:
    ledger = Ledger()
    traced = trimmed(strip_ubb(clean_characters(Traced.of(text), ledger), ledger))
    if not traced.text:
        raise TextkitError("empty", "里面没有文字。")
    return Document(traced.text, removed=ledger.removals(), _traced=traced)


def as_document(value: Document | str) -> Document:
    return value if isinstance(value, Document) else read_text(value)
