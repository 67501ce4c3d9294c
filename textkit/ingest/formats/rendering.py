"""An HTML page as the text that a browser would show, with each element's place in it."""

import re
from collections.abc import Iterator

from lxml import etree

from textkit.ingest.cleaning.markup import unescape
from textkit.ingest.formats.containers import damaged
from textkit.ingest.formats.locator import Locator
from textkit.ingest.limits import MAX_NESTING, MAX_TEXT_CHARACTERS, check_size, too_deep
from textkit.text.han import HAN_CLASS
from textkit.text.spans import Span, Traced

Element = etree._Element

_BLOCK = re.compile(
    "address|article|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|form|"
    "h[1-6r]|header|legend|li|main|[ou]l|p|pre|section|summary|table|tr"
)
_NOT_SHOWN = re.compile("title|noscript|template|svg|select|button|textarea|iframe|object|r[pt]|xml")
_CHROME = frozenset(("nav", "footer", "aside"))
_LEFT_OUT_CLASSES = {
    "junk": {"jammer"},
    "signature": {"sign", "signature", "signatures", "gmail_signature", "moz-signature"},
    "media": {"attach_nopermission", "attach_tips", "aimg_tip", "pattl", "tattl", "attnm"},
    "aside": {
        "sdfootnote",
        "sdfootnoteanc",
        "MsoFootnoteText",
        "MsoFootnoteReference",
        "MsoCommentReference",
    },
    "deleted": {"msoDel"},
    "furniture": {"a_pr", "a_pt", "a_pb", "locked"},
}
_DISCUZ_LABELS = {"em": "blockcode", "h4": "showhide"}
_QUOTE_CLASSES = {"quote", "gmail_quote"}
_HIDING = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all|"
    r"(?:font-size|opacity)\s*:\s*0(?:\.0+)?(?:p[xt]|r?em|%)?\s*(?:[;!]|$)",
    re.IGNORECASE,
)
_MARGINS = re.compile(r"mso-element: ?(?:header|footer|(?:footnote|endnote|comment)-list)|mso-list: ?Ignore")
_KEEPS_LINES = re.compile(r"white-space\s*:\s*(?:pre|break-spaces)")
_FLOATS = re.compile(r"float\s*:\s*left")
_MEDIA_RULE = re.compile(r"@media[^{}@]*+\{(?:[^{}]*+\{[^{}]*+\})*")
_NOT_TEXT = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1[^<>]*>|\Z)|<[A-Za-z/!?][^<>]*+>",
    re.DOTALL | re.IGNORECASE,
)
_SPACES = re.compile(r"[ \t\r\n\f]+")
# Word and others break the source's long lines anywhere, which is no space in Chinese.
_SOURCE_WRAP = re.compile(rf"(?<=[{HAN_CLASS}，。！？；：、])\r?\n[ \t]*+(?=[{HAN_CLASS}，。！？；：、])")
# Dvbbs marks the top and bottom of a floor with pictures.
_LANDMARK = re.compile(r"回到顶部|(?:帅哥|美女).{1,4}[在离]线.{0,12}")


def classes(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def _parse(source: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    # libxml2 drops whatever follows the end of the page, which a browser shows.
    source = re.sub(r"(?i)</(?:body|html)\s*>", "", source.replace("\x00", ""))
    try:
        root = etree.fromstring(source.encode("utf-8", "replace"), parser)
    except etree.LxmlError as error:
        raise damaged("网页") from error
    return etree.Element("html") if root is None else root


def _hidden_classes(root: Element) -> set[str]:
    """Those that the page's own style sheet hides with a plain rule, and no later rule shows."""
    hidden, shown = set(), set()
    for sheet in root.iter("style"):
        for rule in _MEDIA_RULE.sub("", sheet.text or "").split("}"):
            selectors, _, body = rule.rpartition("{")
            if re.search(r"display\s*:\s*none", body):
                plain = (re.fullmatch(r"\s*\.([\w-]+)\s*", selector) for selector in selectors.split(","))
                hidden |= {name[1] for name in plain if name}
            elif "display" in body:
                shown |= set(re.findall(r"\.([\w-]+)", selectors))
    return hidden - shown


def _discuz_addition(element: Element) -> str | None:
    """What Discuz writes into a post: an attachment's link, and the labels of its boxes."""
    parent = element.getparent()
    if element.tag == "ignore_js_op":
        return "media"
    boxes = set() if parent is None else classes(parent)
    return "furniture" if _DISCUZ_LABELS.get(element.tag) in boxes else None


class Page:
    """Quotes come out in UBB tags, to be dealt with like any others. `left_out` says where, and why."""

    def __init__(self, source: Traced, *, keep_lines: bool = False) -> None:
        untagged = source.sub(_NOT_TEXT, "")
        check_size(len(untagged.text), MAX_TEXT_CHARACTERS, "文字")
        self.root = _parse(source.text)
        self.spans: dict[Element, Span] = {}
        self.left_out: list[tuple[int, str]] = []
        self._locator = Locator(unescape(untagged))
        self._hidden_classes = _hidden_classes(self.root)
        self._pieces: list[Traced] = []
        self._length = 0
        self._last = "\n"
        self._render(keep_lines)
        self.text = Traced.joined(self._pieces)

    def text_of(self, element: Element) -> Traced:
        span = self.spans.get(element, Span(0, 0))
        return self.text.cut(span.start, span.end)

    def shown(self, within: Element | None = None) -> Iterator[Element]:
        return (
            element for element in (self.root if within is None else within).iter() if element in self.spans
        )

    def _add(self, piece: Traced) -> None:
        if piece.text:
            self._pieces.append(piece)
            self._length += len(piece.text)
            self._last = piece.text[-1]

    def _mark(self, text: str, unless_after: str = "") -> None:
        if self._last not in unless_after:
            self._add(self._locator.here(text))

    def _write(self, text: str | None, keep_lines: bool) -> None:
        if text and not keep_lines:
            text = _SPACES.sub(" ", _SOURCE_WRAP.sub("", text))
            text = text.lstrip(" ") if self._last in " \t\n" else text
        if text:
            self._add(self._locator.find(text))

    def _reason_to_skip(self, element: Element) -> str | None:
        names, style = classes(element), element.get("style", "")
        for kind, left_out in _LEFT_OUT_CLASSES.items():
            if names & left_out:
                return kind
        if element.tag == "sign":  # QQ Mail
            return "signature"
        if addition := _discuz_addition(element):
            return addition
        opening = element[0] if len(element) and not (element.text or "").strip() else None
        if opening is not None and "sigline" in opening.get("src", ""):
            return "signature"
        if hiding := _HIDING.search(style):
            # Layouts set a size of 0 on a box and a real one on what is inside.
            resized = "font-size" in hiding[0] and any("font-size" in e.get("style", "") for e in element)
            return None if resized or element.tag in ("html", "body") else "hidden"
        if element.get("hidden") is not None or (names & self._hidden_classes and "display" not in style):
            return "hidden"
        if element.tag == "del" and element.get("datetime"):
            return "deleted"
        if _MARGINS.search(style) or (element.tag == "div" and element.get("title") in ("header", "footer")):
            return "aside"
        return "furniture" if element.tag in _CHROME else None

    def _skip(self, element: Element) -> bool:
        if element.tag in ("script", "style"):
            return True
        reason = self._reason_to_skip(element)
        if reason is None and not _NOT_SHOWN.fullmatch(element.tag):
            return False
        etree.strip_elements(element, "script", "style", with_tail=False)
        inside = [self._locator.find(str(text)).text for text in element.itertext()]
        if reason and "".join(inside).strip():
            self.left_out.append((self._length, reason))
        return True

    def _edge(self, element: Element, *, closing: bool) -> None:
        tag = element.tag
        if classes(element) & _QUOTE_CLASSES or (tag == "blockquote" and element.get("type") == "cite"):
            self._mark("[/quote]" if closing else "[quote]")
        if tag == "div" and closing and _FLOATS.search(element.get("style", "")):
            self._mark(" ", unless_after=" \n")
        elif _BLOCK.fullmatch(tag):
            self._mark("\n", unless_after="\n")
        elif tag in ("td", "th") and not closing and element.getprevious() is not None:
            self._mark("\t", unless_after="\n")
        elif tag == "br" and closing:
            self._mark("\n")
        elif tag == "img" and closing and _LANDMARK.fullmatch(alt := element.get("alt", "")):
            self._mark(f"{alt}\n")

    def _render(self, keep_lines: bool) -> None:
        # For each open element: where its text starts (None if it is left out), and whether it keeps lines.
        stack: list[tuple[int | None, bool]] = [(0, keep_lines)]
        walker = etree.iterwalk(self.root, events=("start", "end"))
        for event, element in walker:
            if event == "end":
                start, _ = stack.pop()
                if start is not None:
                    self._edge(element, closing=True)
                    self.spans[element] = Span(start, self._length)
                self._write(element.tail, stack[-1][1])
            elif len(stack) > MAX_NESTING:
                raise too_deep("网页")
            elif self._skip(element):
                walker.skip_subtree()
                stack.append((None, False))
            else:
                keeps = (
                    stack[-1][1]
                    or element.tag == "pre"
                    or bool(_KEEPS_LINES.search(element.get("style", "")))
                )
                stack.append((self._length, keeps))
                self._edge(element, closing=False)
                self._write(element.text, keeps)
