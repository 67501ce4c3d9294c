"""From extracted text to a Document: each post loses its markup, quotes, edit mark and signature."""

import re
from dataclasses import dataclass, replace

from textkit.errors import TextkitError
from textkit.ingest.cleaning import signatures
from textkit.ingest.cleaning.characters import clean_characters, trimmed
from textkit.ingest.cleaning.concealed import take_concealed
from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.cleaning.markup import (
    is_markdown,
    mend_stray_html,
    strip_chat_faces,
    strip_markdown,
    strip_ubb,
)
from textkit.ingest.cleaning.quotes import Sources, take_copied, take_tagged
from textkit.ingest.document import Aside, AsShown, Document, Floor
from textkit.ingest.threads.audit import audited, listed
from textkit.ingest.threads.layouts import looks_like_thread
from textkit.ingest.threads.lines import Reply, Thread
from textkit.text.fold import fold
from textkit.text.spans import Span, Traced
from textkit.text.times import STAMP_PATTERN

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
# Discuz lets a writer add to a floor later, under this heading, and leaves no edit mark.
ADDITION = re.compile(rf"[补補]充[内內]容 ?[(（](?P<stamp>{STAMP_PATTERN})[^()（）\n]{{0,8}}[)）][:：]?")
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
    asides: list[Aside]


def _cleaned(text: Traced, sources: Sources, ledger: Ledger, *, opens_thread: bool) -> _CleanedPost:
    text, asides = take_concealed(mend_stray_html(text, ledger), ledger)
    text, tagged = take_tagged(text, ledger, may_frame=opens_thread)
    plain = strip_ubb(text, ledger)
    text, copied = take_copied(plain, sources, ledger)
    may_be_edited = re.search("[编編][辑輯]|edited", text.text)
    marks = [Span(*mark.span()) for mark in _EDIT_MARK.finditer(fold(text.text))] if may_be_edited else []
    closes = marks and text.text[marks[-1].start] != "本"
    closed_at = marks[-1].end - sum(mark.end - mark.start for mark in marks) if closes else None
    return _CleanedPost(
        ledger.cut("edit_mark", marks, text), [*tagged, *copied], bool(marks), closed_at, plain.text, asides
    )


def cleaned_floor(floor: Floor, ledger: Ledger, *, opens_thread: bool) -> Floor:
    """For one that came by itself, whose text may still hold UBB tags, quotes and an edit mark."""
    text = clean_characters(Traced.of(floor.text), ledger)
    post = _cleaned(text, Sources(), ledger, opens_thread=opens_thread)
    return replace(
        floor,
        text=trimmed(post.text).text,
        quotes=(*floor.quotes, *post.quotes),
        edited=bool(floor.edited) or post.edited,
        _shown=replace(floor._shown, asides=(*floor._shown.asides, *post.asides)),
    )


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
        guessed = signatures.under_short_replies(texts) | guessed
        certain = {index: at for index, at in certain.items() if signatures.could_sign(texts[index][at:])}
    certain = signatures.known_from(aliases, texts, certain) | certain
    settled = guessed | certain
    # Dvbbs sets a signature apart by blank lines, which a copy may lose on its way.
    is_unmarked = thread.layout != "dvbbs" or not any(re.search(r"\n\s*\n", text) for text in texts)
    if guessed.keys() - certain.keys():
        ledger.note("复制来的文字里签名档没有标记，是按位置和重复推测着去掉的；请核对正文的结尾。")
    elif is_unmarked and any(
        signatures.may_end_in_one(text) for index, text in enumerate(texts) if index not in settled
    ):
        ledger.note("复制来的文字里签名档没有标记，有的末行可能是签名，仍算在正文里；另存的网页分得清。")
    starts = {index: start for index, start in settled.items() if texts[index][start:].strip()}
    ledger.add("signature", len(starts))
    return starts


def _with_title(reply: Reply, subject: str | None) -> Traced:
    """A reply's own title is part of what it says, unless the forum made it out of the subject."""
    text = Traced.joined([reply.title.strip(), trimmed(reply.text)], "\n") if reply.title else reply.text
    made = subject and re.match(rf"\s*(?:RE|Re|回复)[:：] ?{re.escape(subject)} *\n", text.text)
    return text.cut(made.end(), len(text.text)) if made else text


def _numbers(replies: list[Reply]) -> list[int]:
    """A floor that shows no number follows the one above it, unless that place is taken."""
    taken = {reply.number for reply in replies}
    numbers, number, spare = [], 0, max(filter(None, taken), default=0)
    for reply in replies:
        number = number + 1 if reply.number is None else reply.number
        if reply.number is None and number in taken:
            number = spare = spare + 1
        numbers.append(number)
        taken.add(number)
    return numbers


def _note_asides(floors: list[Floor], ledger: Ledger) -> None:
    kinds = [(floor.number, aside.kind) for floor in floors for aside in floor._shown.asides]
    if commented := [number for number, kind in kinds if kind == "comment"]:
        ledger.add("comment", len(commented))
        ledger.note(f"{listed(commented)} 楼下面的点评不是回复，没有算入。")
    if banned := [number for number, kind in kinds if kind == "banned"]:
        ledger.note(f"{listed(banned)} 楼已被屏蔽，只有管理人员看得到，这里照常读入。")
    if added := [floor.number for floor in floors if ADDITION.search(floor.text)]:
        ledger.note(f"{listed(added)} 楼有发帖以后才加上的“补充内容”。")
    if not any(floor._shown.stamp for floor in floors):
        ledger.note("这份记录里没有时间。")
    elif undated := sum(floor.time is None for floor in floors):
        ledger.note(f"有 {undated} 条没有完整的日期（如只写“1 小时前”、没有年份或只有钟点）。")


def _floors(thread: Thread, ledger: Ledger) -> tuple[Traced, tuple[Floor, ...]]:
    # Discuz repeats a popular reply under the opening post, without its number.
    numbered = {(r.alias, r.stamp, r.text.text) for r in thread.replies if r.number is not None}
    replies = [
        r for r in thread.replies if r.number is not None or (r.alias, r.stamp, r.text.text) not in numbered
    ]
    thread = replace(thread, replies=replies)
    sources = Sources()
    posts: list[_CleanedPost] = []
    times = [thread.clock.time(reply.stamp) for reply in replies]
    for reply, time in zip(replies, times, strict=True):
        text = (
            strip_chat_faces(reply.text, ledger)
            if thread.layout == "qq"
            else _with_title(reply, thread.subject)
        )
        posts.append(post := _cleaned(text, sources, ledger, opens_thread=not posts))
        sources.add(reply.alias, time and time + thread.clock.ahead, post.text.text, post.with_quotes)
        ledger.add("quote", len(reply.quotes))
        ledger.add("signature", sum(aside.kind == "signature" for aside in reply.asides))
    signed = _signature_starts(thread, posts, ledger)
    floors, texts, end = [], [], 0
    for index, (reply, post, time, number) in enumerate(
        zip(replies, posts, times, _numbers(replies), strict=True)
    ):
        texts.append(text := trimmed(post.text.cut(0, signed.get(index, len(post.text.text)))))
        start = end + len(_FLOOR_GAP) if end and text.text else end
        end, quotes = start + len(text.text), (*reply.quotes, *post.quotes)
        exact = _TO_THE_SECOND.search(reply.stamp) is not None
        signature = [Aside("signature", post.text.text[signed[index] :].strip())] if index in signed else []
        asides = (*reply.asides, *post.asides, *signature)
        shown = AsShown(reply.stamp, thread.clock.window(reply.stamp), reply.number is not None, asides)
        floors.append(
            Floor(number, reply.alias, time, post.edited, text.text, quotes, start, end, exact, _shown=shown)
        )
    _note_asides(floors, ledger)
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
    if any(aside.kind == "withheld" for aside in post.asides):
        ledger.note("帖里有内容被屏蔽或隐藏，没有复制到；请用有权限的账号打开再复制。")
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
            _extents=(
                replace(thread.extent, subject=thread.subject, last_floor=max(f.number for f in floors)),
            ),
        )
    else:
        document = _lone_post(content, ledger)
    if not document.text:
        left_out = "、".join(removal.label for removal in ledger.removals())
        message = f"去掉{left_out}之后，没有剩下文字。" if left_out else "里面没有文字。"
        raise TextkitError("empty", message, "请确认选对了文件且已经保存；图片里的字读不出来。")
    return audited(
        replace(document, encoding=content.encoding, removed=ledger.removals(), notes=tuple(ledger.notes))
    )
