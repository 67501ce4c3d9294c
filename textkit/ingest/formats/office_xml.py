"""Word's XML formats (docx, Word 2003 XML) and OpenDocument: the text as it reads with changes accepted."""

import posixpath
from collections.abc import Callable
from itertools import accumulate
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from textkit.ingest.cleaning.concealed import blends, take_faint
from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.formats.containers import damaged, encrypted, refusing_damage, shown_by_code
from textkit.ingest.formats.xml_tree import parse, walk
from textkit.text.han import HAN
from textkit.text.spans import Span, Traced

if TYPE_CHECKING:
    from zipfile import ZipFile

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
_NO_FILL = (None, "auto", "FFFFFF", "ffffff")
_OFF = ("0", "false", "off")


def _attribute(element: Element | None, name: str) -> str | None:
    return None if element is None else element.get(name)


def _below(element: Element, *path: str) -> Element | None:
    """Like `find` with a path, which is many times slower."""
    for tag in path:
        if (found := element.find(tag)) is None:
            return None
        element = found
    return element


def _member(archive: "ZipFile", name: str) -> bytes:
    with refusing_damage(_WHAT):
        return archive.read(name)


def _end_cell(pieces: list[str], separator: str) -> None:
    """A table's row becomes one line."""
    if pieces and pieces[-1] in ("\n", "\t"):
        pieces[-1] = separator
    else:
        pieces.append(separator)


def _vanishes(properties: Element | None) -> bool | None:
    """None where these run properties do not say."""
    vanish = None if properties is None else properties.find("vanish")
    return None if vanish is None else _attribute(vanish, "val") not in _OFF


def _is_faint(run: Element) -> bool:
    properties = run.find("rPr")
    if properties is None:
        return False
    colour, half_points = (_attribute(properties.find(name), "val") for name in ("color", "sz"))
    is_faint = blends(colour or "", "") or half_points in ("1", "2", "3", "4")
    return is_faint and bool(run.findtext("t", "").strip())


class _WordText:
    def __init__(self, styles: Element, ledger: Ledger, embedded: Callable[[str], str]) -> None:
        self._ledger, self._embedded = ledger, embedded
        hiding = (style for style in styles.iter("style") if _vanishes(style.find("rPr")))
        self._hidden_styles = {_attribute(style, "styleId") for style in hiding}
        self._paragraph_style: Element | None = None

    def _is_hidden(self, run: Element) -> bool:
        stated = _vanishes(run.find("rPr"))
        if stated is not None or not self._hidden_styles:
            return bool(stated)
        styles = (_below(run, "rPr", "rStyle"), self._paragraph_style)
        return any(_attribute(style, "val") in self._hidden_styles for style in styles if style is not None)

    def _skips(self, element: Element) -> bool:
        name = element.tag
        if name == "p":
            self._paragraph_style = _below(element, "pPr", "pStyle")
        kind = "hidden" if name == "r" and self._is_hidden(element) else _WORD_LEFT_OUT.get(name)
        if name == "annotation" and _attribute(element, "type") in ("Word.Deletion", "Word.Comment"):
            kind = "deleted"
        if name == "sdt" and _below(element, "sdtPr", "showingPlcHdr") is not None:
            kind = "furniture"  # A template's "click here to type".
        if kind:
            self._ledger.add(kind)
        if kind == "hidden" and HAN.search("".join(element.itertext())):
            self._ledger.note("文档里有隐藏文字，没有算入。")
        return bool(kind) or name in _WORD_UNSHOWN

    def of(self, body: Element) -> str:
        pieces: list[str] = []
        code: list[str] = []
        faint: list[int] = []
        in_faint_run = False
        for event, element in walk(body, self._skips):
            name = element.tag if event == "end" else ""
            if element.tag == "r" and event == "start":
                in_faint_run = _is_faint(element)
            elif name == "t":
                faint += [len(pieces)] * in_faint_run
                pieces.append(element.text or "")
            elif name in _WORD_MARKS:
                pieces.append(_WORD_MARKS[name])
            elif name == "p" and _below(element, "pPr", "rPr", "del") is None:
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
        return self._visible(pieces, faint, body)

    def _visible(self, pieces: list[str], faint: list[int], body: Element) -> str:
        text = "".join(pieces)
        if not faint:
            return text
        if any(
            e.tag == "highlight" or (e.tag == "shd" and e.get("fill") not in _NO_FILL) for e in body.iter()
        ):
            self._ledger.note("文档里有白色或极小的字，也有底色，照常算入了；请打开文档看看是不是凑字。")
            return text
        starts = [0, *accumulate(map(len, pieces))]
        spans = [Span(starts[place], starts[place + 1]) for place in faint]
        return take_faint(Traced.of(text), spans, self._ledger)[0].text


def _body(root: Element) -> Element:
    body = next(root.iter("body"), None)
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
    hiding = (e for e in root.iter("style") if _attribute(e.find("text-properties"), "display") == "none")
    hidden_styles = {style.get("name") for style in hiding} - {None}

    def skips(element: Element) -> bool:
        hidden = _attribute(element, "style-name") in hidden_styles
        if kind := "hidden" if hidden else _OPEN_LEFT_OUT.get(element.tag):
            ledger.add(kind, any(text.strip() for text in element.itertext()))
        return bool(kind)

    pieces: list[str] = []
    open_paragraphs = 0
    for event, element in walk(_body(root), skips):
        name = element.tag
        if name in ("p", "h") and event != "skip":
            open_paragraphs += 1 if event == "start" else -1
            pieces += ["\n"] * (event == "end")
        elif name in ("table-cell", "table-row") and event == "end":
            _end_cell(pieces, "\t" if name == "table-cell" else "\n")
        text = _OPEN_MARKS.get(name, element.text) if event == "start" else element.tail
        if text and open_paragraphs:
            pieces.append(text)
    return "".join(pieces)
