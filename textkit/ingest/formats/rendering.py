"""An HTML page as the text that a browser would show, with each element's place in it."""

import re
from array import array
from collections.abc import Iterator
from functools import cached_property

from textkit.ingest.formats.html_tree import BLOCKS, Element, Tree
from textkit.ingest.limits import MAX_TEXT_CHARACTERS, check_size
from textkit.ingest.threads.lines import RELATIVE_TIME
from textkit.text.fold import fold
from textkit.text.han import HAN_CLASS
from textkit.text.spans import Span, Traced
from textkit.text.times import STAMP_PATTERN

_NOT_SHOWN = frozenset(
    re.findall(
        r"\w+", "script style title noscript template svg select button textarea iframe object rp rt xml"
    )
)
# QQ Mail has a tag for a signature, and Discuz one around an attachment's link.
_LEFT_OUT_TAGS = {
    **dict.fromkeys(("nav", "footer", "aside"), "furniture"),
    "sign": "signature",
    "ignore_js_op": "media",
}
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
_KIND_OF_CLASS = {name: kind for kind, names in _LEFT_OUT_CLASSES.items() for name in names}
_LEFT_OUT_NAMES = frozenset(_KIND_OF_CLASS)
_DISCUZ_LABELS = {"em": "blockcode", "h4": "showhide"}
_QUOTE_CLASSES = {"quote", "gmail_quote"}
_EDGED = BLOCKS | {"td", "th", "br", "img"}
_HIDING = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all|"
    r"(?:font-size|opacity)\s*:\s*0(?:\.0+)?(?:p[xt]|r?em|%)?\s*(?:[;!]|$)",
    re.IGNORECASE,
)
_MARGINS = re.compile(r"mso-element: ?(?:header|footer|(?:footnote|endnote|comment)-list)|mso-list: ?Ignore")
_KEEPS_LINES = re.compile(r"white-space\s*:\s*(?:pre|break-spaces)")
_FLOATS = re.compile(r"float\s*:\s*left")
_MEDIA_RULE = re.compile(r"@media[^{}@]*+\{(?:[^{}]*+\{[^{}]*+\})*")
_SPACES = re.compile(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")
# Word and others break the source's long lines anywhere, which is no space in Chinese.
_SOURCE_WRAP = re.compile(rf"(?<=[{HAN_CLASS}，。！？；：、])\r?\n[ \t]*+(?=[{HAN_CLASS}，。！？；：、])")
_STAMP, _ROUGH_TIME = re.compile(STAMP_PATTERN), re.compile(RELATIVE_TIME)
# Dvbbs marks the top and bottom of a floor with pictures.
_LANDMARK = re.compile(r"回到顶部|(?:帅哥|美女).{1,4}[在离]线.{0,12}")


def _hidden_classes(tree: Tree) -> set[str]:
    """Those that the page's own style sheet hides with a plain rule, and no later rule shows."""
    hidden, shown = set(), set()
    for sheet in (element for element in tree.elements if element.tag == "style"):
        for rule in _MEDIA_RULE.sub("", tree.plain_text(sheet)).split("}"):
            selectors, _, body = rule.rpartition("{")
            if re.search(r"display\s*:\s*none", body):
                plain = (re.fullmatch(r"\s*\.([\w-]+)\s*", selector) for selector in selectors.split(","))
                hidden |= {name[1] for name in plain if name}
            elif "display" in body:
                shown |= set(re.findall(r"\.([\w-]+)", selectors))
    return hidden - shown


class Page:
    """Quotes come out in UBB tags, to be dealt with like any others.

    `left_out` has each element that was passed over, with its place in the text and the reason.
    """

    def __init__(self, source: Traced, *, keep_lines: bool = False) -> None:
        self.tree = Tree(source)
        self.root = self.tree.root
        self.left_out: list[tuple[int, str, Element]] = []
        self._spans: dict[Element, tuple[int, int]] = {}
        self._hidden_classes = _hidden_classes(self.tree)
        self._texts: list[str] = []
        self._origins = array("l")
        self._last = "\n"
        self._render(keep_lines)
        self.text = Traced("".join(self._texts), self._origins)

    def span(self, element: Element) -> Span:
        return Span(*self._spans.get(element, (0, 0)))

    def text_of(self, element: Element) -> Traced:
        return self.text.cut(*self._spans.get(element, (0, 0)))

    def shown(self, within: Element | None = None) -> list[Element]:
        return [element for element in self.tree.within(within or self.root) if element in self._spans]

    def _mark(self, text: str, unless_after: str = "") -> None:
        """Text that the source does not spell out, such as the line end after a paragraph."""
        if self._last not in unless_after:
            self._texts.append(text)
            self._origins.extend([self._origins[-1] if self._origins else 0] * len(text))
            self._last = text[-1]

    def _write(self, piece: range, keep_lines: bool) -> None:
        check_size(len(self._origins) + piece.stop - piece.start, MAX_TEXT_CHARACTERS, "文字")
        text = self.tree.text(piece)
        if not keep_lines:
            if _SPACES.search(text.text):
                text = text.sub(_SOURCE_WRAP, "").sub(_SPACES, " ")
            if text.text.startswith(" ") and self._last in " \t\n":
                text = text.cut(1, len(text.text))
        if text.text:
            self._texts.append(text.text)
            self._origins.fromlist(list(text.origins))
            self._last = text.text[-1]

    def _reason_to_skip(self, element: Element) -> str | None:
        tag = element.tag
        if tag in _LEFT_OUT_TAGS:
            return _LEFT_OUT_TAGS[tag]
        if tag in _DISCUZ_LABELS and element.parent and _DISCUZ_LABELS[tag] in element.parent.classes:
            return "furniture"
        if element in self._under_sigline:
            return "signature"
        if not element.attributes:
            return None
        names, style = element.classes, element.get("style")
        if not names.isdisjoint(_LEFT_OUT_NAMES):
            return _KIND_OF_CLASS[min(names & _LEFT_OUT_NAMES)]
        if style and (hiding := _HIDING.search(style)):
            # Layouts set a size of 0 on a box and a real one on what is inside.
            inner = (child for child in element.children if isinstance(child, Element))
            resized = "font-size" in hiding[0] and any("font-size" in e.get("style") for e in inner)
            return None if resized else "hidden"
        if "hidden" in element.attributes or (names & self._hidden_classes and "display" not in style):
            return "hidden"
        if tag == "del" and element.get("datetime"):
            return "deleted"
        if (style and _MARGINS.search(style)) or (
            tag == "div" and element.get("title") in ("header", "footer")
        ):
            return "aside"
        return None

    @cached_property
    def _under_sigline(self) -> set[Element]:
        """The boxes that open with the picture of a rule, which Dvbbs draws above a signature."""
        boxes = set()
        for rule in self.tree.elements:
            if rule.tag == "img" and "sigline" in rule.get("src") and (box := rule.parent):
                first = box.children[0]
                opens = not isinstance(first, range) or not self.tree.text(first).text.strip()
                if opens and rule.index == box.index + 1 and box is not self.root:
                    boxes.add(box)
        return boxes

    def _is_rough_time(self, element: Element) -> bool:
        """Discuz shows "1 小时前" and keeps the time itself in a tooltip."""
        if element.stop > element.index + 1 or not _STAMP.fullmatch(element.get("title")):
            return False
        return bool(_ROUGH_TIME.fullmatch(" ".join(fold(self.tree.plain_text(element)).split())))

    def _skips(self, element: Element) -> bool:
        if element.tag in _NOT_SHOWN:
            return True
        if element.tag == "span" and self._is_rough_time(element):
            self._mark(element.get("title"))
            return True
        if reason := self._reason_to_skip(element):
            self.left_out.append((len(self._origins), reason, element))
        return bool(reason)

    def _edge(self, element: Element, *, closing: bool) -> None:
        tag = element.tag
        if element.classes & _QUOTE_CLASSES or (tag == "blockquote" and element.get("type") == "cite"):
            self._mark("[/quote]" if closing else "[quote]")
        if tag in BLOCKS:
            floats = closing and tag == "div" and _FLOATS.search(element.get("style"))
            self._mark(" " if floats else "\n", unless_after=" \n" if floats else "\n")
        elif not closing:
            if tag in ("td", "th") and element.parent and element.index > element.parent.index + 1:
                self._mark("\t", unless_after="\n")
        elif tag == "br":
            self._mark("\n")
        elif tag == "img" and _LANDMARK.fullmatch(alt := element.get("alt")):
            self._mark(f"{alt}\n")

    def _render(self, keep_lines: bool) -> None:
        # For each open element: what is left of it, where its text starts, and whether it keeps lines.
        stack: list[tuple[Element, Iterator[Element | range], int, bool]] = [
            (self.root, iter(self.root.children), 0, keep_lines)
        ]
        source = self.tree.source.text
        while stack:
            element, rest, start, keeps = stack[-1]
            for child in rest:
                if isinstance(child, range):
                    if keeps or source[child.start : child.stop].strip(" \t\r\n\f"):
                        self._write(child, keeps)
                    elif self._last not in " \t\n":
                        self._mark(" ")
                elif not self._skips(child):
                    style = child.attributes.get("style")
                    inner = keeps or child.tag == "pre" or bool(style and _KEEPS_LINES.search(style))
                    stack.append((child, iter(child.children), len(self._origins), inner))
                    if child.tag in _EDGED or child.classes:
                        self._edge(child, closing=False)
                    break
            else:
                stack.pop()
                if element.tag in _EDGED or element.classes:
                    self._edge(element, closing=True)
                self._spans[element] = start, len(self._origins)
