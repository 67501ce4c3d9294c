"""How long a text is: as a whole, and without what the rules leave out of a post."""

from dataclasses import dataclass

from textkit.ingest.document import Document, Removal
from textkit.ingest.limits import MAX_POST_CHARACTERS
from textkit.ingest.reader import as_document
from textkit.referee.post.parser import parse_post
from textkit.referee.rules.load import RulesLike
from textkit.text.counts import Counts, count


@dataclass(frozen=True)
class CountReport:
    """`han` and `word_style` are of the whole cleaned text. `body` is None unless the post's body is less."""

    han: int
    word_style: int
    body: Counts | None
    format: str
    encoding: str | None
    layout: str | None
    floors: int
    removed: tuple[Removal, ...]
    notes: tuple[str, ...]


def count_post(text: Document | str, *, rules: RulesLike = "standard") -> CountReport:
    document = as_document(text)
    whole = count(document.text)
    # A whole book may be counted, but is no post.
    is_post = len(document.text) <= MAX_POST_CHARACTERS
    body = count(parse_post(document, rules=rules).body) if is_post else whole
    return CountReport(
        whole.han,
        whole.word_style,
        None if body == whole else body,
        document.format,
        document.encoding,
        document.layout,
        len(document.floors),
        document.removed,
        document.notes,
    )
