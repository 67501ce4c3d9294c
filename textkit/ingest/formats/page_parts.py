"""Taking a name or a post out of a rendered page."""

import re
from bisect import bisect_left
from collections.abc import Callable
from operator import itemgetter

from textkit.ingest.cleaning.characters import clean_characters
from textkit.ingest.cleaning.concealed import blends, is_clear, is_tiny, notice_kind, take_faint
from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.document import Aside
from textkit.ingest.formats.html_tree import Element
from textkit.ingest.formats.rendering import Page
from textkit.text.han import HAN, han_count
from textkit.text.spans import Span, Traced

_INK = re.compile(r"(?<![\w-])color\s*:\s*([^;!]{1,40})", re.IGNORECASE)
_GROUND = re.compile(r"background(?:-color)?\s*:\s*(rgba?\([^()]{1,40}\)|[^;!\s]{1,40})", re.IGNORECASE)
_SIZE = re.compile(r"font-size\s*:\s*([^;!]{1,20})", re.IGNORECASE)
# What a writer can style. A skin's own boxes may be white on a picture, or hidden until pointed at.
_WRITERS_TAGS = ("font", "span", "p")
_LONGEST_LABEL = 500
_NO_GROUND = ("", "none", "initial", "inherit", "unset")


def outermost(page: Page, wanted: Callable[[Element], bool]) -> list[Element]:
    found: list[Element] = []
    for element in filter(wanted, page.shown()):
        if not found or not found[-1].holds(element):
            found.append(element)
    return found


def label_of(page: Page, element: Element) -> str:
    span = page.span(element)
    words = page.text.text[span.start : min(span.end, span.start + _LONGEST_LABEL)]
    return " ".join(clean_characters(Traced.of(words), Ledger()).text.split())


def _styled(element: Element, pattern: re.Pattern[str], attribute: str = "") -> str:
    found = pattern.search(element.get("style"))
    return found[1] if found else element.get(attribute)


def faint_spans(page: Page, within: Element) -> list[Span]:
    """Of the page's text. Inside faint text, a stretch with a colour of its own shows again."""
    looks: dict[Element | None, tuple[str, str, str]] = {}
    changes: list[tuple[int, int, bool]] = []
    for element in [*reversed(within.ancestors()), *page.shown(within)]:
        ink, ground, size = outer = looks.get(element.parent, ("", "", ""))
        if element.attributes:
            own = _styled(element, _GROUND, "bgcolor")
            ground = ground if own.lower() in _NO_GROUND or is_clear(own) else own
            if element.tag in _WRITERS_TAGS and within.holds(element):
                ink, size = _styled(element, _INK, "color") or ink, _styled(element, _SIZE) or size
        looks[element] = ink, ground, size
        if looks[element] != outer and (ink or size):
            span = page.span(element)
            changes.append((span.start, span.end, bool(ink and blends(ink, ground)) or is_tiny(size)))
    if not any(faint for _, _, faint in changes):
        return []
    whole = page.span(within)
    marks = bytearray(whole.end - whole.start)
    for start, end, faint in changes:
        marks[start - whole.start : end - whole.start] = bytes([faint]) * (end - start)
    return [Span(whole.start + run.start(), whole.start + run.end()) for run in re.finditer(b"\1+", marks)]


def left_out_of(page: Page, element: Element) -> list[tuple[int, str, Element]]:
    span = page.span(element)
    first, last = (bisect_left(page.left_out, at, key=itemgetter(0)) for at in (span.start, span.end + 1))
    return [entry for entry in page.left_out[first:last] if element.holds(entry[2])]


def text_in(page: Page, element: Element, ledger: Ledger) -> Traced:
    """Only what is left out of this goes on the account: every page hides its menus."""
    for _, kind, inner in left_out_of(page, element):
        ledger.add(kind, bool(page.tree.plain_text(inner).strip()))
    return clean_characters(page.text_of(element), ledger)


def hidden_words(page: Page, element: Element, ledger: Ledger) -> list[Aside]:
    """Discuz hides its anti-copy junk too, which holds no Chinese."""
    if not HAN.search(words := page.tree.plain_text(element).strip()):
        return []
    ledger.note(f"有 {han_count(words)} 个字被隐藏或字号为零，页面上看不见，没有算入。")
    return [Aside("hidden", words)]


def post_in(page: Page, body: Element | None, box: Element, ledger: Ledger) -> tuple[Traced, list[Aside]]:
    """What a reader sees of a post, and what they do not. The forum's notices may be anywhere in `box`."""
    notices = (
        notice_kind(page.tree.plain_text(e)) for _, _, e in left_out_of(page, box) if "locked" in e.classes
    )
    asides = list(filter(None, notices))
    if body is None:
        return Traced.of(""), asides
    for _, kind, inner in left_out_of(page, body):
        ledger.add(kind, bool(page.tree.plain_text(inner).strip()))
        if kind == "hidden" and inner.tag in (*_WRITERS_TAGS, "div") and not inner.id.endswith("_menu"):
            asides += hidden_words(page, inner, ledger)
    start = page.span(body).start
    spans = [Span(span.start - start, span.end - start) for span in faint_spans(page, body)]
    text, faint = take_faint(page.text_of(body), spans, ledger)
    return clean_characters(text, ledger), asides + faint
