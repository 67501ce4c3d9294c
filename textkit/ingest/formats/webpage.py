"""A saved page or pasted HTML source: the floors of a forum that we know, or else the page's main text."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from operator import itemgetter

from textkit.ingest.assembly import Content
from textkit.ingest.cleaning.characters import clean_characters
from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.formats.html_tree import Element
from textkit.ingest.formats.rendering import Page
from textkit.ingest.threads.layouts import split_thread
from textkit.ingest.threads.lines import FLOOR_LABEL, Reply, Thread, check_floors, floor_number
from textkit.text.spans import Traced
from textkit.text.times import STAMP_PATTERN

# Otherwise it is a text with some tags in it, whose own line ends count.
_LAYS_OUT_LINES = re.compile(
    r"<br\b|\A(?=[\s\ufeff]*+<).*?<(?:p|div|html|body|li)\b", re.DOTALL | re.IGNORECASE
)
_ARTICLE_NAMES = {"js_content", "articalContent", "article-content", "entry-content", "post-content"}
_SENDER_BOXES = {"authi", "postauthor", "postinfo", "posterinfo", "author"}
_PROFILE_LINK = re.compile(r"space-uid|space-username|mod=space|space\.php")
_NOT_A_NAME = re.compile(rf"只看.*|显示全部.*|倒序.*|阅读模式|{FLOOR_LABEL}")


def _id_starts(element: Element, *prefixes: str) -> bool:
    return element.id.startswith(prefixes)


def _is_discuz_text(element: Element) -> bool:
    if element.classes & {"t_f", "t_msgfont"} or _id_starts(element, "postmessage_"):
        return True
    return "message" in element.classes and any(_id_starts(e, "pid") for e in element.ancestors())


def _is_other_forum_text(element: Element) -> bool:
    return "bbs-content" in element.classes or _id_starts(element, "textstyle_")


def _is_article(element: Element) -> bool:
    return element.tag in ("article", "main") or bool({element.id, *element.classes} & _ARTICLE_NAMES)


def _outermost(page: Page, wanted: Callable[[Element], bool]) -> list[Element]:
    found: list[Element] = []
    for element in filter(wanted, page.shown()):
        if not found or not found[-1].holds(element):
            found.append(element)
    return found


def _taken(page: Page, element: Element, ledger: Ledger) -> Traced:
    """An element's text. Only what is left out of this goes on the account: every page hides its menus."""
    span = page.span(element)
    first, last = (bisect_left(page.left_out, at, key=itemgetter(0)) for at in (span.start, span.end + 1))
    for _, kind, inner in page.left_out[first:last]:
        ledger.add(kind, bool(page.tree.plain_text(inner).strip()))
    return clean_characters(page.text_of(element), ledger)


def _label(page: Page, element: Element) -> str:
    return " ".join(clean_characters(page.text_of(element), Ledger()).text.split())


def _first_label(page: Page, elements: Iterable[Element]) -> str:
    return next(filter(None, (_label(page, element) for element in elements)), "")


def _discuz_reply(page: Page, box: Element, body: Element, ledger: Ledger) -> Reply:
    """`box` holds this floor and no other."""
    top = page.span(body).start
    above = [element for element in page.shown(box) if page.span(element).end <= top]
    links = dict.fromkeys(e for e in above if e.tag == "a" and not _NOT_A_NAME.fullmatch(_label(page, e)))
    boxes = [e for e in above if e.classes & _SENDER_BOXES]
    alias = (
        _first_label(page, (a for e in boxes for a in page.shown(e) if a in links))
        or _first_label(page, (a for a in links if "xw1" in a.classes or _PROFILE_LINK.search(a.get("href"))))
        or _first_label(page, (e for e in boxes if not re.search("[发發]表[于於]", _label(page, e))))
    )
    # A recent floor shows "昨天 21:03" and keeps the full time in a tooltip.
    posted = [e for e in above if _id_starts(e, "authorposton")] or [*boxes[::-1], box]
    tips = [e.get("title") for e in page.shown(posted[0]) if e.tag in ("span", "em")]
    heading = page.text.text[page.span(box).start : top].replace("\xa0", " ")
    places = (*tips, _label(page, posted[0])[:200], heading.rpartition("发表于")[2])
    stamp = next((found[0] for place in places if (found := re.search(STAMP_PATTERN, place))), "")
    number = floor_number(_first_label(page, (e for e in above if _id_starts(e, "postnum"))))
    return Reply(alias, stamp, _taken(page, body, ledger), number)


def _discuz_thread(page: Page, bodies: list[Element], ledger: Ledger) -> Thread:
    check_floors(len(bodies))
    floors_in = Counter(ancestor for body in bodies for ancestor in body.ancestors())
    replies = []
    for body in bodies:
        own = [body, *(ancestor for ancestor in body.ancestors() if floors_in[ancestor] == 1)]
        box = next((e for e in reversed(own) if re.fullmatch(r"(?:post_|pid)\d+", e.id)), own[-1])
        replies.append(_discuz_reply(page, box, body, ledger))
    titles = [e for e in page.shown() if e.id == "thread_subject" or e.tag == "h1"]
    headings = [e for e in titles if any(inner.id == "thread_subject" for inner in page.shown(e))]
    subject = _first_label(page, headings or titles).replace("[复制链接]", "").strip()
    return Thread("discuz", subject or None, replies)


def _page_thread(page: Page, bodies: list[Element], ledger: Ledger) -> Thread | None:
    """The page's text gives names and times; `bodies`, if they tally, say exactly where each post ends."""
    thread = split_thread(_taken(page, page.root, whole := Ledger()))
    if thread and len(bodies) == len(thread.replies):
        pairs = zip(thread.replies, bodies, strict=True)
        replies = [replace(reply, text=_taken(page, body, ledger)) for reply, body in pairs]
        return Thread(thread.layout, thread.subject, replies)
    if thread:
        ledger.merge(whole)
    return thread


def read_page(source: Traced, ledger: Ledger) -> Content:
    page = Page(source, keep_lines=not _LAYS_OUT_LINES.search(source.text))
    ledger.add("html")
    if bodies := _outermost(page, _is_discuz_text):
        return Content(page.text, "html", thread=_discuz_thread(page, bodies, ledger))
    bodies = _outermost(page, _is_other_forum_text)
    if thread := _page_thread(page, bodies, ledger):
        return Content(page.text, "html", thread=thread)
    main = [e for e in bodies or _outermost(page, _is_article) if page.text_of(e).text.strip()]
    text = Traced.joined((_taken(page, element, ledger) for element in main or [page.root]), "\n")
    ledger.add("furniture", bool(main))
    return Content(text, "html")
