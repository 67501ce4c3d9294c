"""HTML source as a tree of bounded size, whose texts remember where they stood."""

import html
import re
from collections.abc import Set
from functools import lru_cache
from html.parser import HTMLParser

from textkit.ingest.limits import MAX_NESTING, MAX_PAGE_ELEMENTS, check_size, too_deep
from textkit.text.spans import Traced

_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "wbr"}
BLOCKS = frozenset(
    re.findall(
        r"\w+",
        "address article blockquote caption center dd details div dl dt fieldset figcaption figure form "
        "h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table tr ul",
    )
)
_TABLE_PARTS = {"table", "tbody", "thead", "tfoot", "tr", "td", "th"}
# Tags whose end may be left out: which open ones each ends, and which it does not look past.
_IMPLIED_ENDS: dict[str, tuple[Set[str], Set[str]]] = {
    **dict.fromkeys(BLOCKS, ({"p"}, BLOCKS | _TABLE_PARTS)),
    **dict.fromkeys(("td", "th"), ({"td", "th"}, {"tr", "table"})),
    **dict.fromkeys(("dd", "dt"), ({"dd", "dt"}, {"dl", "table"})),
    **dict.fromkeys(("rt", "rp"), ({"rt", "rp"}, {"ruby"})),
    "tr": ({"tr"}, {"table"}),
    "li": ({"li"}, {"ul", "ol", "table"}),
    "option": ({"option"}, {"select"}),
    "a": ({"a"}, BLOCKS),
}
# A browser looks further, but pages that leave so many tags open are few, and the work must be bounded.
_SEARCH_DEPTH = 40
_REFERENCE = re.compile(r"&(?:#\d{1,8}|#[xX][0-9a-fA-F]{1,7}|[a-zA-Z]{2,32}\d{0,2});?")
_CROWDED_TAG = re.compile(r"<[a-zA-Z](?:[^<>\s\"'/]*+(?:\"[^\"<]*+\"|'[^'<]*+'|[\s\"'/]++)){2000}")
_NO_CLASSES: frozenset[str] = frozenset()


@lru_cache(maxsize=512)
def _classes(names: str) -> frozenset[str]:
    return frozenset(names.split())


class Element:
    """It and all that it holds are `Tree.elements[index:stop]`.

    A text is a range of the source: unlike a slice, a range gives the garbage collector no work.
    """

    __slots__ = ("attributes", "children", "classes", "id", "index", "parent", "stop", "tag")

    def __init__(self, tag: str, attributes: dict[str, str | None], parent: "Element | None", index: int):
        self.tag, self.attributes, self.parent = tag, attributes, parent
        self.index, self.stop = index, index + 1
        self.id = attributes.get("id") or ""
        names = attributes.get("class")
        self.classes = _classes(names) if names else _NO_CLASSES
        self.children: list[Element | range] = []

    def get(self, name: str) -> str:
        return self.attributes.get(name) or ""

    def holds(self, other: "Element") -> bool:
        return self.index <= other.index < self.stop

    def ancestors(self) -> list["Element"]:
        """The nearest first."""
        found, above = [], self.parent
        while above:
            found.append(above)
            above = above.parent
        return found


class Tree(HTMLParser):
    """`cut_short` is set for a whole page, as opposed to a fragment, whose end is missing."""

    def __init__(self, source: Traced) -> None:
        super().__init__()
        self.source = source
        self.root = Element("", {}, None, 0)
        self.elements = [self.root]
        self._open = [self.root]
        self._at = 0
        self._work = 0
        self._body_open = False
        self._parsed: dict[str, tuple[str, dict[str, str | None]]] = {}
        text = source.text
        check_size((text.count("<") + text.count("&") // 2) // 2, MAX_PAGE_ELEMENTS, "网页", "个元素")
        if _CROWDED_TAG.search(text):
            raise too_deep("网页")
        # Never closed: the parser would retry an unfinished tag at every "<" after it. A browser drops it.
        self.feed(f"{text}<!>")
        self.cut_short = self._body_open and any(element.tag in BLOCKS for element in self._open)
        self._close_from(0)

    def within(self, element: Element) -> list[Element]:
        return self.elements[element.index : element.stop]

    def text(self, piece: range) -> Traced:
        text = self.source.cut(piece.start, piece.stop)
        return text.sub(_REFERENCE, lambda code: html.unescape(code[0])) if "&" in text.text else text

    def plain_text(self, element: Element) -> str:
        """All of it, shown or not, except scripts."""
        inside = (e for e in self.within(element) if e is element or e.tag not in ("script", "style"))
        pieces = sorted((c.start, c.stop) for e in inside for c in e.children if isinstance(c, range))
        return "".join(self.text(range(*piece)).text for piece in pieces)

    def updatepos(self, i: int, j: int) -> int:
        """The parser's own count is of lines and columns, which is slower and of no use here."""
        self._at = j
        return j

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Word's <![if ...]>. Some Pythons raise on one that they do not know."""
        return self.parse_bogus_comment(i)

    def parse_starttag(self, i: int) -> int:
        """A forum repeats most tags on every floor; parsing each once saves a third of the time."""
        end = self.rawdata.find(">", i) + 1
        source = self.rawdata[i:end]
        if known := self._parsed.get(source):
            self._start(*known)
            return end
        count, stop = len(self.elements), super().parse_starttag(i)
        element = self.elements[-1]
        is_plain = not self.cdata_elem and (element.tag in _VOID or element is self._open[-1])
        if stop == end and element.index == count and is_plain:
            self._parsed[source] = element.tag, element.attributes
        return stop

    def parse_endtag(self, i: int) -> int:
        """Nearly every one plainly ends the element opened last."""
        if self.cdata_elem or len(self._open) == 1:
            return super().parse_endtag(i)
        if not self.rawdata.startswith(plain := f"</{self._open[-1].tag}>", i):
            return super().parse_endtag(i)
        self._open.pop().stop = len(self.elements)
        return i + len(plain)

    def handle_data(self, data: str) -> None:
        start, text = self._at, self.source.text
        end = start + len(data) if data.startswith("<") or self.cdata_elem else text.find("<", start)
        self._open[-1].children.append(range(start, len(text) if end < 0 else end))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("html", "head", "body"):
            self._body_open |= tag == "body"
            self.root.attributes.update(attrs)
        else:
            self._start(tag, dict(attrs))

    def _start(self, tag: str, attributes: dict[str, str | None]) -> None:
        parent = self._open[-1]
        if (implied := _IMPLIED_ENDS.get(tag)) and (parent.tag in implied[0] or parent.tag not in implied[1]):
            self._end(*implied)
            parent = self._open[-1]
        element = Element(tag, attributes, parent, len(self.elements))
        self._work += 1 + len(attributes) // 4
        if self._work > MAX_PAGE_ELEMENTS:
            check_size(self._work, MAX_PAGE_ELEMENTS, "网页", "个元素")
        self.elements.append(element)
        parent.children.append(element)
        if tag not in _VOID:
            self._open.append(element)
            if len(self._open) > MAX_NESTING:
                raise too_deep("网页")

    def handle_endtag(self, tag: str) -> None:
        if self._open[-1].tag == tag:
            self._open.pop().stop = len(self.elements)
        elif tag in ("body", "html"):
            self._body_open = False
        elif tag == "br":
            self.handle_starttag(tag, [])
        elif tag in _TABLE_PARTS:
            self._end({tag}, {"table"})
        elif tag not in _VOID:
            # A stray end tag in a post ends neither the post's box nor its cell.
            self._end({tag}, _TABLE_PARTS if tag in BLOCKS else _TABLE_PARTS | {"div"})

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if self._open[-1].tag == tag:
            self.handle_endtag(tag)

    def _end(self, tags: Set[str], fences: Set[str]) -> None:
        for place in range(len(self._open) - 1, max(len(self._open) - _SEARCH_DEPTH, 0), -1):
            tag = self._open[place].tag
            if tag in tags:
                self._close_from(place)
                return
            if tag in fences:
                return

    def _close_from(self, place: int) -> None:
        for element in self._open[place:]:
            element.stop = len(self.elements)
        del self._open[place:]
