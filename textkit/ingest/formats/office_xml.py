"""Word's XML formats (docx, Word 2003 XML) and OpenDocument: the text as it reads with changes accepted."""

import posixpath
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from lxml import etree

from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.formats.containers import damaged, encrypted, refusing_damage, shown_by_code
from textkit.ingest.limits import MAX_NESTING, too_deep

if TYPE_CHECKING:
    from zipfile import ZipFile

Element = etree._Element

_WHAT = "文档"
_WORD_MARKS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Fallback repeats a text box for older programs, and rt is the pinyin above a character.
_WORD_UNSHOWN = {"pPr", "rPr", "sectPr", "Fallback", "rt", "binData", "sdtPr"}
_WORD_LEFT_OUT = {
    "del": "deleted",
    "moveFrom": "deleted",
    "footnoteReference": "aside",
    "endnoteReference": "aside",
    "commentReference": "aside",
    "footnote": "aside",
}
_OPEN_LEFT_OUT = {"tracked-changes": "deleted", "note": "aside", "annotation": "aside", "ruby-text": "aside"}
_OPEN_MARKS = {"tab": "\t", "line-break": "\n", "s": " "}
_OFF = ("0", "false", "off")


def _name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _attribute(element: Element | None, name: str) -> str | None:
    items = () if element is None else element.items()
    return next((str(value) for key, value in items if str(key).rpartition("}")[2] == name), None)


def parse(data: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.LxmlError as error:
        raise (too_deep(_WHAT) if "depth" in str(error) else damaged(_WHAT)) from error
    if root.getroottree().docinfo.doctype:  # type: ignore[union-attr]
        raise damaged(_WHAT)  # No word processor writes one, and its entities would go unread.
    return root


def _member(archive: "ZipFile", name: str) -> bytes:
    with refusing_damage(_WHAT):
        return archive.read(name)


def _walk(root: Element, skip: Callable[[Element], bool]) -> Iterator[tuple[str, Element]]:
    """Events "start" and "end", or "skip" alone. Without recursion, as documents may nest deeply."""
    walker = etree.iterwalk(root, events=("start", "end"))
    depth, skipped = 0, None
    for event, element in walker:
        depth += 1 if event == "start" else -1
        if depth > MAX_NESTING:
            raise too_deep(_WHAT)
        if event == "start" and skip(element):
            walker.skip_subtree()
            skipped = element
        else:
            yield "skip" if element is skipped else event, element


def _end_cell(pieces: list[str], separator: str) -> None:
    """A table's row becomes one line."""
    if pieces and pieces[-1] in ("\n", "\t"):
        pieces[-1] = separator
    else:
        pieces.append(separator)


def _vanishes(properties: Element | None) -> bool | None:
    """None where these run properties do not say."""
    vanish = None if properties is None else properties.find("{*}vanish")
    return None if vanish is None else _attribute(vanish, "val") not in _OFF


def _is_faint(run: Element) -> bool:
    colour, half_points = (_attribute(run.find(f"{{*}}rPr/{{*}}{name}"), "val") for name in ("color", "sz"))
    is_faint = (colour or "").upper() == "FFFFFF" or half_points in ("1", "2", "3", "4")
    return is_faint and bool(run.findtext("{*}t", "").strip())


class _WordText:
    def __init__(self, styles: Element, ledger: Ledger, embedded: Callable[[str], str]) -> None:
        self._ledger, self._embedded = ledger, embedded
        hiding = (style for style in styles.iter("{*}style") if _vanishes(style.find("{*}rPr")))
        self._hidden_styles = {_attribute(style, "styleId") for style in hiding}

    def _is_hidden(self, run: Element) -> bool:
        stated = _vanishes(run.find("{*}rPr"))
        if stated is not None or not self._hidden_styles:
            return bool(stated)
        paragraph = next(run.iterancestors("{*}p"), run)
        styles = (run.find("{*}rPr/{*}rStyle"), paragraph[0].find("{*}pStyle") if len(paragraph) else None)
        return any(_attribute(style, "val") in self._hidden_styles for style in styles if style is not None)

    def _skips(self, element: Element) -> bool:
        name = _name(element)
        kind = "hidden" if name == "r" and self._is_hidden(element) else _WORD_LEFT_OUT.get(name)
        if name == "annotation" and _attribute(element, "type") in ("Word.Deletion", "Word.Comment"):
            kind = "deleted"
        if name == "sdt" and element.find("{*}sdtPr/{*}showingPlcHdr") is not None:
            kind = "furniture"  # A template's "click here to type".
        if kind:
            self._ledger.add(kind)
        elif name == "r" and _is_faint(element):
            self._ledger.note("文档里有白色或极小的字，照常算入了；请打开文档看看是不是凑字。")
        return bool(kind) or name in _WORD_UNSHOWN

    def of(self, body: Element) -> str:
        pieces: list[str] = []
        code: list[str] = []
        for event, element in _walk(body, self._skips):
            name = _name(element) if event == "end" else ""
            if name == "t":
                pieces.append(element.text or "")
            elif name in _WORD_MARKS:
                pieces.append(_WORD_MARKS[name])
            elif name == "p" and element.find("{*}pPr/{*}rPr/{*}del") is None:
                pieces.append("\n")
            elif name in ("tc", "tr"):
                _end_cell(pieces, "\t" if name == "tc" else "\n")
            elif name == "instrText":
                code.append(element.text or "")
            elif name == "fldChar":
                pieces.append(shown_by_code("".join(code)))
                code.clear()
            elif name == "altChunk":
                pieces += [self._embedded(_attribute(element, "id") or ""), "\n"]
        return "".join(pieces)


def _body(root: Element) -> Element:
    body = next(root.iter("{*}body"), None)
    if body is None:
        raise damaged(_WHAT)
    return body


def word_xml_text(data: bytes, ledger: Ledger) -> str:
    root = parse(data)
    return _WordText(root, ledger, lambda _: "").of(_body(root))


def docx_text(archive: "ZipFile", part: str, ledger: Ledger, read_embedded: Callable[[bytes], str]) -> str:
    """Web editors export a docx that only wraps a page; `read_embedded` reads that."""
    names = archive.namelist()

    def embedded(relation: str) -> str:
        relations = parse(_member(archive, f"word/_rels/{posixpath.basename(part)}.rels"))
        target = next((r.get("Target", "") for r in relations if r.get("Id") == relation), "")
        return read_embedded(_member(archive, posixpath.normpath(posixpath.join("/word", target))[1:]))

    root = parse(_member(archive, part))
    styles = parse(_member(archive, "word/styles.xml")) if "word/styles.xml" in names else root
    margins = (name for name in names if name.startswith(("word/header", "word/footer")))
    ledger.add("aside", sum(b"</w:t>" in _member(archive, name) for name in margins))
    return _WordText(styles, ledger, embedded).of(_body(root))


def odt_text(archive: "ZipFile", ledger: Ledger) -> str:
    if b"encryption-data" in _member(archive, "META-INF/manifest.xml"):
        raise encrypted()
    root = parse(_member(archive, "content.xml"))
    hiding = (e for e in root.iter("{*}text-properties") if _attribute(e, "display") == "none")
    hidden_styles = {_attribute(properties.getparent(), "name") for properties in hiding} - {None}

    def skips(element: Element) -> bool:
        hidden = _attribute(element, "style-name") in hidden_styles
        if kind := "hidden" if hidden else _OPEN_LEFT_OUT.get(_name(element)):
            ledger.add(kind, any(str(text).strip() for text in element.itertext()))
        return bool(kind)

    pieces: list[str] = []
    open_paragraphs = 0
    for event, element in _walk(_body(root), skips):
        name = _name(element)
        if name in ("p", "h") and event != "skip":
            open_paragraphs += 1 if event == "start" else -1
            pieces += ["\n"] * (event == "end")
        elif name in ("table-cell", "table-row") and event == "end":
            _end_cell(pieces, "\t" if name == "table-cell" else "\n")
        text = _OPEN_MARKS.get(name, element.text) if event == "start" else element.tail
        if text and open_paragraphs:
            pieces.append(text)
    return "".join(pieces)
