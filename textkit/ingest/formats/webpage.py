"""A saved page or pasted HTML source: the floors of a forum that we know, or else the page's main text."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace

from textkit.ingest.assembly import Content
from textkit.ingest.cleaning.concealed import notice_kind, take_faint
from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.document import Aside
from textkit.ingest.formats.html_tree import Element
from textkit.ingest.formats.page_parts import faint_spans, hidden_words, outermost, post_in, text_in
from textkit.ingest.formats.rendering import Page
from textkit.ingest.threads import saved_discuz
from textkit.ingest.threads.layouts import split_thread
from textkit.ingest.threads.lines import CUT_SHORT, Reply, Thread, left_over
from textkit.text.spans import Span, Traced

# Otherwise it is a text with some tags in it, whose own line ends count.
_LAYS_OUT_LINES = re.compile(
    r"<br\b|\A(?=[\s\ufeff]*+<).*?<(?:p|div|html|body|li)\b", re.DOTALL | re.IGNORECASE
)
_ARTICLE_NAMES = {"js_content", "articalContent", "article-content", "entry-content", "post-content"}


def _is_forum_text(element: Element) -> bool:
    return "bbs-content" in element.classes or element.id.startswith("textstyle_")


def _is_article(element: Element) -> bool:
    return element.tag in ("article", "main") or bool({element.id, *element.classes} & _ARTICLE_NAMES)


def _with_faults(thread: Thread, faults: tuple[str, ...]) -> Thread:
    return replace(thread, extent=replace(thread.extent, faults=(*thread.extent.faults, *faults)))


def _as_seen(page: Page, replies: list[Reply], ledger: Ledger) -> list[Reply]:
    """Where no element holds just one post, what cannot be seen is matched to a floor by its place."""
    places = [index for index, reply in enumerate(replies) if reply.text.text]
    starts = [replies[index].text.origins[0] for index in places]
    faint: dict[int, list[Span]] = {}
    asides: dict[int, list[Aside]] = {}

    def floor_at(origin: int) -> int:
        return places[max(bisect_right(starts, origin) - 1, 0)]

    for span in faint_spans(page, page.root) if places else ():
        source = page.text.original(span.start, span.end)
        origins = replies[index := floor_at(source.end - 1)].text.origins
        faint.setdefault(index, []).append(
            Span(*(bisect_left(origins, at) for at in (source.start, source.end)))
        )
    for at, kind, element in page.left_out if places else ():
        if (origin := page.text.original(at, at).start) < starts[0]:
            continue
        if "locked" in element.classes and (notice := notice_kind(page.tree.plain_text(element))):
            asides.setdefault(floor_at(origin), []).append(notice)
        elif kind == "hidden" and element.tag == "font":
            asides.setdefault(floor_at(origin), []).extend(hidden_words(page, element, ledger))
    seen = []
    for index, reply in enumerate(replies):
        text, hidden = take_faint(reply.text, faint.get(index, []), ledger)
        seen.append(replace(reply, text=text, asides=(*reply.asides, *hidden, *asides.get(index, ()))))
    return seen


def _floor_marks(page: Page) -> int:
    """The Archiver gives each floor a heading, if only an empty one, and the print view a grey rule."""
    if any(element.tag == "p" and "author" in element.classes for element in page.shown()):
        return sum(element.tag == "h3" for element in page.shown())
    return sum(element.tag == "hr" and element.get("color") == "#808080" for element in page.shown())


def _thread_in_text(page: Page, bodies: list[Element], ledger: Ledger) -> Thread | None:
    """The page's text gives names and times; `bodies`, if they tally, say exactly where each post ends."""
    if not (thread := split_thread(text_in(page, page.root, whole := Ledger()))):
        return None
    if len(bodies) == len(thread.replies):
        posts = (post_in(page, body, body, ledger) for body in bodies)
        pairs = zip(thread.replies, posts, strict=True)
        replies = [replace(reply, text=text, asides=tuple(asides)) for reply, (text, asides) in pairs]
        return replace(thread, replies=replies, signatures_inline=False)
    ledger.merge(whole)
    marks = len(bodies) or (_floor_marks(page) if thread.layout == "discuz" else 0)
    thread = replace(thread, replies=_as_seen(page, thread.replies, ledger))
    return _with_faults(thread, left_over(marks - len(thread.replies)))


def read_page(source: Traced, ledger: Ledger) -> Content:
    page = Page(source, keep_lines=not _LAYS_OUT_LINES.search(source.text))
    ledger.add("html")
    thread = saved_discuz.read(page, ledger)
    bodies = [] if thread else outermost(page, _is_forum_text)
    if thread := thread or _thread_in_text(page, bodies, ledger):
        return Content(page.text, "html", thread=_with_faults(thread, (CUT_SHORT,) * page.tree.cut_short))
    main = [e for e in bodies or outermost(page, _is_article) if page.text_of(e).text.strip()]
    text = Traced.joined((post_in(page, e, e, ledger)[0] for e in main or [page.root]), "\n")
    ledger.add("furniture", bool(main))
    return Content(text, "html")
