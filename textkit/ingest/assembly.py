"""From extracted text to a Document: each post loses its markup, quotes, edit mark and signature."""

import re
from dataclasses import dataclass, replace

from textkit.errors import TextkitError
from textkit.ingest.cleaning import signatures
from textkit.ingest.cleaning.characters import clean_characters, trimmed
from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.cleaning.markup import (
    is_markdown,
    mend_stray_html,
    strip_chat_faces,
    strip_markdown,
    strip_ubb,
)
from textkit.ingest.cleaning.quotes import Sources, take_copied, take_tagged
from textkit.ingest.document import Document, Floor
from textkit.ingest.threads.layouts import looks_like_thread
from textkit.ingest.threads.lines import Thread
from textkit.text.fold import fold
from textkit.text.spans import Span, Traced
from textkit.text.times import find_time

_EDIT_MARK = re.compile(
    r"(?:\[ ?)?本[帖贴]最后由 ?[^\n]{1,40}? ?于 ?[\d昨前半][^\n]{2,24}? ?编辑(?: ?\])?|"
    r"[\[［【] ?此[帖贴]子?已经?被[^\n]{1,40}?[于在] ?\d[^\n]{2,24}?(?:重新)?编辑过? ?[\]］】]|"
    r"\[ ?Last edited by [^\n]{1,70}?\]"
)
_BUTTONS = re.compile(
    r"^\s{0,9}(?:(?:回复\s{1,9})?使用道具\s{1,9}举报|支持\(\d+\) ?中立\(\d+\) ?反对\(\d+\).{0,30})\s{0,9}\Z",
    re.MULTILINE,
)
_TO_THE_SECOND = re.compile(r"\d[:：]\d\d[:：]\d\d")
_FLOOR_GAP = "\n\n"


@dataclass(frozen=True)
class Content:
    """What a file's reader hands on: its text with clean characters, and its floors if it knows them."""

    text: Traced
    format: str = "text"
    encoding: str | None = None
    subject: str | None = None
    thread: Thread | None = None
    quotes: tuple[str, ...] = ()


@dataclass(frozen=True)
class _CleanedPost:
    """`closed_at` is where in `text` an edit mark stood, if of the bracketed kind that ends a post."""

    text: Traced
    quotes: list[str]
    edited: bool
    closed_at: int | None
    with_quotes: str


def _cleaned(text: Traced, sources: Sources, ledger: Ledger, *, opens_thread: bool) -> _CleanedPost:
    text, tagged = take_tagged(mend_stray_html(text, ledger), ledger, may_frame=opens_thread)
    plain = strip_ubb(text, ledger)
    text, copied = take_copied(plain, sources, ledger)
    may_be_edited = re.search("[编編][辑輯]|edited", text.text)
    marks = [Span(*mark.span()) for mark in _EDIT_MARK.finditer(fold(text.text))] if may_be_edited else []
    closes = marks and text.text[marks[-1].start] != "本"
    closed_at = marks[-1].end - sum(mark.end - mark.start for mark in marks) if closes else None
    return _CleanedPost(
        ledger.cut("edit_mark", marks, text), [*tagged, *copied], bool(marks), closed_at, plain.text
    )


def cleaned_text(text: Traced, ledger: Ledger, *, opens_thread: bool) -> tuple[str, tuple[str, ...], bool]:
    """Of a floor that came by itself: its words, its quotes, and whether it bore an edit mark."""
    post = _cleaned(clean_characters(text, ledger), Sources(), ledger, opens_thread=opens_thread)
    return trimmed(post.text).text, tuple(post.quotes), post.edited


def _signature_starts(thread: Thread, posts: list[_CleanedPost], ledger: Ledger) -> dict[int, int]:
    if not thread.signatures_inline:
        return {}
    texts = [post.text.text for post in posts]
    aliases = [reply.alias for reply in thread.replies]
    guessed = signatures.repeated(aliases, texts)
    certain = {index: post.closed_at for index, post in enumerate(posts) if post.closed_at}
    if thread.layout == "dvbbs":
        guessed = signatures.set_apart(texts) | guessed
    else:
        certain = {index: at for index, at in certain.items() if signatures.could_sign(texts[index][at:])}
    certain = signatures.known_from(aliases, texts, certain) | certain
    if guessed.keys() - certain.keys():
        ledger.note("复制来的文字里签名档没有标记，是按位置和重复推测着去掉的；请核对正文的结尾。")
    starts = {index: start for index, start in (guessed | certain).items() if texts[index][start:].strip()}
    ledger.add("signature", len(starts))
    return starts


def _floors(thread: Thread, ledger: Ledger) -> tuple[Traced, tuple[Floor, ...]]:
    sources = Sources()
    posts: list[_CleanedPost] = []
    times = [find_time(reply.stamp) for reply in thread.replies]
    for reply, time in zip(thread.replies, times, strict=True):
        text = strip_chat_faces(reply.text, ledger) if thread.layout == "qq" else reply.text
        posts.append(post := _cleaned(text, sources, ledger, opens_thread=not posts))
        sources.add(reply.alias, time, post.text.text, post.with_quotes)
        ledger.add("quote", len(reply.quotes))
    signed = _signature_starts(thread, posts, ledger)
    floors, texts, end, number = [], [], 0, 0
    for index, (reply, post, time) in enumerate(zip(thread.replies, posts, times, strict=True)):
        texts.append(text := trimmed(post.text.cut(0, signed.get(index, len(post.text.text)))))
        start = end + len(_FLOOR_GAP) if end and text.text else end
        end, number = start + len(text.text), number + 1 if reply.number is None else reply.number
        edited, quotes = post.edited, (*reply.quotes, *post.quotes)
        exact = _TO_THE_SECOND.search(reply.stamp) is not None
        floors.append(Floor(number, reply.alias, time, edited, text.text, quotes, start, end, exact))
    if undated := times.count(None):
        ledger.note(f"有 {undated} 条没有完整的日期（如只写“昨天”或只有钟点），时间按未知处理。")
    ledger.add("furniture", len(floors))
    return Traced.joined(texts, _FLOOR_GAP), tuple(floors)


def _lone_post(content: Content, ledger: Ledger) -> Document:
    post = _cleaned(content.text, Sources(), ledger, opens_thread=True)
    text, kind = ledger.drop("furniture", _BUTTONS, post.text), content.format
    if post.closed_at and signatures.could_sign(text.text[post.closed_at :]):
        text = ledger.cut("signature", [Span(post.closed_at, len(text.text))], text)
    if kind == "text" and is_markdown(text.text):
        text, kind = strip_markdown(text, ledger), "markdown"
    text = trimmed(text)
    if looks_like_thread(text):
        ledger.note("这段文字像是论坛页面或聊天记录，但没有认出版式，没有分楼；名字和时间也留在了文字里。")
    quotes = (*content.quotes, *post.quotes)
    return Document(text.text, kind, subject=content.subject, quotes=quotes, _traced=text)


def assemble(content: Content, ledger: Ledger) -> Document:
    if thread := content.thread:
        text, floors = _floors(thread, ledger)
        quotes = (*content.quotes, *(quote for floor in floors for quote in floor.quotes))
        document = Document(
            text.text,
            content.format,
            layout=thread.layout,
            subject=thread.subject or content.subject,
            floors=floors,
            quotes=quotes,
            _traced=text,
        )
    else:
        document = _lone_post(content, ledger)
    if not document.text:
        left_out = "、".join(removal.label for removal in ledger.removals())
        message = f"去掉{left_out}之后，没有剩下文字。" if left_out else "里面没有文字。"
        raise TextkitError("empty", message, "请确认选对了文件且已经保存；图片里的字读不出来。")
    return replace(document, encoding=content.encoding, removed=ledger.removals(), notes=tuple(ledger.notes))
