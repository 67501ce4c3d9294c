"""Finding each post in what was pasted as one: a night's posts one after another, or the whole thread."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from textkit.ingest.document import Document
from textkit.ingest.reader import as_document
from textkit.referee.post import margins
from textkit.referee.post.header import Header, Strength
from textkit.referee.post.header_line import header_prefix, read_header
from textkit.referee.post.known_names import KnownNames
from textkit.referee.post.lines import PostLine, lines_of
from textkit.referee.post.vocabulary import HINT
from textkit.text.han import han_count
from textkit.text.names import match_name

# In Han characters: a 五绝.
_SHORTEST_BODY = 20
# So much may follow a post's signature and still be only a word to the referee.
_LONGEST_TALK = 60


class Pasted(NamedTuple):
    """`other_floors` counts the long floors of a thread that were not taken for posts."""

    posts: list[Document | str]
    other_floors: int = 0


class _Fields(NamedTuple):
    kind: bool
    codename: bool
    target: bool

    @classmethod
    def of(cls, header: Header) -> "_Fields":
        return cls(bool(header.kinds), bool(header.codename), bool(header.targets or header.accused))


@dataclass
class _Block:
    """Header lines with no body between them, by their places among the lines, and the body after them."""

    headers: dict[int, Header] = field(default_factory=dict)
    han_after: int = 0


def posts_in(given: Document | str, names: KnownNames, roster: Sequence[str], suffix: str | None) -> Pasted:
    """What holds one post comes back as it was given."""
    document = as_document(given)
    if not document.floors:
        pieces = split_posts(document.text, names)
        return Pasted([*pieces] if len(pieces) > 1 else [given])
    # The referee puts the posts up, so a player's floor with a header is a quotation.
    floors = [floor for floor in document.floors if not match_name(floor.alias, roster, suffix)]
    headed = [floor for floor in floors or document.floors if _has_post(floor.text, names)]
    pieces = [piece for floor in headed for piece in split_posts(floor.text, names)]
    if len(pieces) < 2 and headed in ([], [document.floors[0]]):
        return Pasted([given])
    others = sum(floor not in headed and han_count(floor.text) > _LONGEST_TALK for floor in floors)
    return Pasted([*pieces], others)


def _has_post(text: str, names: KnownNames) -> bool:
    blocks = _blocks(lines_of(text), names)
    fields = [_Fields.of(header) for block in blocks for header in block.headers.values()]
    is_headed = any(f.codename for f in fields) or (
        any(f.kind for f in fields) and any(f.target for f in fields)
    )
    return is_headed and any(block.han_after >= _SHORTEST_BODY for block in blocks)


def split_posts(text: str, names: KnownNames) -> list[str]:
    """Posts pasted one after another, each as it was typed."""
    lines = lines_of(text)
    cuts = [lines[place].start for place in _first_lines(lines, names)]
    return [text[start:end].strip("\n") for start, end in pairwise([0, *cuts, len(text)])]


def _blocks(lines: list[PostLine], names: KnownNames) -> list[_Block]:
    """The first has no header if the text opens with a body."""
    blocks = [_Block()]
    for place, line in enumerate(lines):
        header, han = _header_in(line, names)
        if header:
            if blocks[-1].han_after >= _SHORTEST_BODY:
                blocks.append(_Block())
            blocks[-1].headers[place] = header
            blocks[-1].han_after = 0
        blocks[-1].han_after += han
    return blocks


def _header_in(line: PostLine, names: KnownNames) -> tuple[Header | None, int]:
    """The header that the line is or begins with, and how much of the line is body."""
    if not HINT.search(line.folded):
        return None, 0 if margins.talk_weight(line.folded) > 1 and line.han <= _LONGEST_TALK else line.han
    header, han = read_header(line.text, names), 0
    if not header.fits and 0 < (cut := header_prefix(line.text, names)) < len(line.text):
        header, han = read_header(line.text[:cut], names), han_count(line.text[cut:])
    is_header = header.fits and header.strength is Strength.STRONG and any(_Fields.of(header))
    return (header, han) if is_header and not header.corrects else (None, line.han)


def _first_lines(lines: list[PostLine], names: KnownNames) -> Iterator[int]:
    """Of each post but the first."""
    first, *rest = blocks = _blocks(lines, names)
    if not first.headers and rest and rest[-1].han_after < _SHORTEST_BODY:
        yield from (max(block.headers) + 1 for block in rest[:-1])  # Each is signed at its foot.
        return
    for before, block in pairwise(blocks):
        if block.han_after >= _SHORTEST_BODY and _opens_another(block, before):
            yield _opening_line(block, first, lines, names)


def _opens_another(block: _Block, before: _Block) -> bool:
    """A header may also come again above a post's second part, or sign it above a word of talk."""
    if not before.headers:
        return before.han_after > _LONGEST_TALK
    if _said(block) <= _said(before):
        return block.han_after > _LONGEST_TALK and not any(key == "target" for key, _ in _said(block))
    repeated = {key for key, _ in _said(block) - _said(before)} & {key for key, _ in _said(before)}
    return bool(repeated) or block.han_after > _LONGEST_TALK


def _said(block: _Block) -> set[tuple[str, object]]:
    return {
        (key, value)
        for header in block.headers.values()
        for key, values in (
            ("kind", header.kinds),
            ("round", [header.round]),
            ("codename", [header.codename]),
            ("target", [*header.targets, header.accused]),
        )
        for value in values
        if value
    }


def _opening_line(block: _Block, first: _Block, lines: list[PostLine], names: KnownNames) -> int:
    """A block may begin with the last post's signature, so a post opens at a line like the first post's."""
    if not first.headers:
        return min(block.headers)
    top = min(first.headers)
    alike = [n for n, header in block.headers.items() if _Fields.of(header) == _Fields.of(first.headers[top])]
    with_kind = [n for n, header in block.headers.items() if header.kinds]
    place = max(alike or with_kind, default=min(block.headers))
    # A title or a round on a line of its own may stand above the header.
    while place - 1 not in block.headers and (above := read_header(lines[place - 1].text, names)).fits:
        if not (above.only_title or above.round):
            break
        place -= 1
    return place
