"""Discuz from its markup, for a desktop or a phone: a saved page, or the HTML on the clipboard."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.formats.html_tree import Element
from textkit.ingest.formats.page_parts import label_of, outermost, post_in
from textkit.ingest.formats.rendering import Page
from textkit.ingest.threads.discuz_common import LABEL, WHEN, comments_in, floor_numbers, stated_extent
from textkit.ingest.threads.lines import Reply, Thread, check_floors, left_over
from textkit.ingest.threads.stamps import PageClock
from textkit.text.fold import fold
from textkit.text.times import STAMP_PATTERN

_BOX = re.compile(r"(?:post_|pid)\d+")
_SENDER_BOXES = {"authi", "postauthor", "postinfo", "posterinfo", "author"}
_PROFILE_LINK = re.compile(r"space-uid|space-username|mod=space(?!cp)|space\.php")
_LABEL = re.compile(LABEL)
_NOT_A_NAME = re.compile(rf"只看.*|显示全部.*|[倒正]序.*|阅读模式|管理|收藏|编辑|发消息|{LABEL}")
_HEADER_WORDS = re.compile(rf"发表于|只看该作者|{WHEN}|^{LABEL} ")
_STAMPS = (re.compile(STAMP_PATTERN), re.compile(WHEN))
# In elements. A sender's panel full of medals has a few hundred.
_LARGEST_HEADER = 1000
_THREAD_ID = re.compile(r"tid[=-](\d+)")


def _is_text(element: Element) -> bool:
    if element.classes & {"t_f", "t_msgfont"} or element.id.startswith("postmessage_"):
        return True
    return "message" in element.classes and any(e.id.startswith("pid") for e in element.ancestors())


def _first_label(page: Page, elements: Iterable[Element]) -> str:
    return next(filter(None, (label_of(page, element) for element in elements)), "")


def _is_name(words: str) -> bool:
    key = fold(words)
    return bool(re.search(r"\w", key)) and not (_NOT_A_NAME.fullmatch(key) or _HEADER_WORDS.search(key))


def _alias(page: Page, above: list[Element]) -> str:
    boxes = [e for e in above if e.classes & _SENDER_BOXES]
    links = [e for e in above if e.tag == "a"]
    places = chain(
        (a for box in boxes for a in links if box.holds(a)),
        (a for a in links if "xw1" in a.classes),
        boxes,
        # The sender's statistics link to the profile too.
        (a for a in links if _PROFILE_LINK.search(a.get("href")) and "do=" not in a.get("href")),
    )
    return next(filter(_is_name, (label_of(page, element) for element in places)), "")


def _stamp(page: Page, above: list[Element], heading: str) -> str:
    posted = [e for e in above if e.id.startswith("authorposton") or "mtime" in e.classes]
    posted = posted or [e for e in reversed(above) if e.classes & _SENDER_BOXES]
    # Before 发表于 stands the sender's panel, with the day on which they joined.
    _, said, after = heading.rpartition("发表于")
    places = [fold(label_of(page, e))[:200] for e in posted[:1]] + (
        [after] if said else heading.split("\n")[-3:]
    )
    found = (pattern.search(place) for pattern in _STAMPS for place in places)
    return next((stamp[0] for stamp in found if stamp), "")


def _label(page: Page, above: list[Element]) -> str:
    marked = (e for e in above if e.id.startswith("postnum"))
    others = (e for e in above if e.tag in ("span", "strong", "em", "a"))
    return _first_label(page, marked) or _first_label(
        page, (e for e in others if _LABEL.fullmatch(fold(label_of(page, e))))
    )


def _reply(page: Page, box: Element, body: Element | None, ledger: Ledger) -> tuple[Reply, str]:
    """`box` holds this floor and no other. With the reply comes its label."""
    inside = page.shown(box)
    top = page.span(body).start if body else page.span(box).end
    above = [e for e in inside if not body or e.stop <= body.index][:_LARGEST_HEADER]
    heading = fold(page.text.text[page.span(box).start : top]).replace("\xa0", " ")
    text, asides = post_in(page, body, box, ledger)
    title = next((post_in(page, e, e, ledger)[0] for e in above if e.tag == "h2"), None)
    for comments in (e for e in inside if e.id.startswith("comment_")):
        asides += comments_in(page.text_of(comments).text.replace("\xa0", " "))
    reply = Reply(_alias(page, above), _stamp(page, above, heading), text, title=title, asides=tuple(asides))
    return reply, _label(page, above)


def _floors(page: Page, bodies: list[Element]) -> list[tuple[Element, Element | None]]:
    """Each floor's box and text. A floor that the forum keeps back has a box alone."""
    floors_in = Counter(ancestor for body in bodies for ancestor in body.ancestors())
    floors: list[tuple[Element, Element | None]] = []
    for body in bodies:
        own = [body, *(ancestor for ancestor in body.ancestors() if floors_in[ancestor] == 1)]
        floors.append((next((e for e in reversed(own) if _BOX.fullmatch(e.id)), own[-1]), body))
    boxes = outermost(page, lambda e: bool(e.id and e not in floors_in and _BOX.fullmatch(e.id)))
    floors += [(box, None) for box in boxes if not _is_text(box) and not any(map(_is_text, box.ancestors()))]
    return sorted(floors, key=lambda floor: floor[0].index)


def _subject(page: Page, first: Element) -> str | None:
    top = [e for e in page.shown() if e.index < first.stop]
    titles = [e for e in top if e.id == "thread_subject" or e.tag == "h1" or "view_tit" in e.classes]
    headings = [e for e in titles if any(inner.id == "thread_subject" for inner in page.shown(e))]
    on_phone = [e for e in top if e.tag == "h2" and e.parent and "postlist" in e.parent.classes]
    subject = _first_label(page, headings or titles[::-1] or on_phone)
    return re.sub(r"\[复制链接\]|只看楼主$", "", subject).strip() or None


def read(page: Page, ledger: Ledger) -> Thread | None:
    if not (bodies := outermost(page, _is_text)):
        return None
    floors = _floors(page, bodies)
    check_floors(len(floors))
    read = [_reply(page, box, body, ledger) for box, body in floors]
    numbers = floor_numbers([label for _, label in read])
    replies = [replace(reply, number=number) for (reply, _), number in zip(read, numbers, strict=True)]
    edges = [0, *(edge for body in bodies for edge in (page.span(body).start, page.span(body).end)), None]
    around = "\n".join(page.text.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    below = page.text.text[page.span(floors[-1][0]).end :]
    ids = Counter(_THREAD_ID.findall(page.tree.source.text)).most_common(1)
    # A floor whose box was not known for one still shows its header.
    headers = sum(e.id.startswith("authorposton") for e in page.shown())
    lost = sum(not body and not reply.asides for (_, body), reply in zip(floors, replies, strict=True))
    extent = replace(
        stated_extent(around.replace("\xa0", " "), below.replace("\xa0", " ")),
        thread_id=ids[0][0] if ids else "",
        faults=left_over(lost + max(headers - len(floors), 0)),
    )
    return Thread("discuz", _subject(page, floors[0][0]), replies, extent, clock=PageClock.at_foot(below))
