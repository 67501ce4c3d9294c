"""Saved mail (eml) and pages saved as one file (mht). Of the headers only the subject is read."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from email import errors, message_from_bytes
from email.header import decode_header
from email.message import Message

from textkit.errors import TextkitError
from textkit.ingest.assembly import Content
from textkit.ingest.cleaning.characters import clean_characters
from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.decoding import detect
from textkit.ingest.formats.containers import damaged, encrypted, refusing_damage
from textkit.ingest.formats.mail_text import own_words, without_marked_quotes, without_signature
from textkit.ingest.limits import MAX_MAIL_NESTING, too_deep
from textkit.text.han import han_count, han_only
from textkit.text.spans import Traced

_WHAT = "邮件"
_CUT_OFF = (
    errors.CloseBoundaryNotFoundDefect,
    errors.StartBoundaryNotFoundDefect,
    errors.InvalidBase64LengthDefect,
)
_WORD = r"=\?[\w*-]+\?[bBqQ]\?[!->@-~ ]*\?="
_ENCODED_WORDS = re.compile(rf"({_WORD}(?:\s*{_WORD})*)")
_LONGEST_SUBJECT = 5000
_NO_TEXT = ("image", "audio", "video")
_NO_POST = re.compile(r"vcard|signature|calendar|css|javascript")

ReadFile = Callable[[bytes, Ledger], Content]


def _parts(message: Message) -> list[Message]:
    payload = message.get_payload()
    return [part for part in payload if isinstance(part, Message)] if isinstance(payload, list) else []


def _payload(part: Message) -> bytes:
    payload = part.get_payload(decode=True)
    if any(isinstance(defect, _CUT_OFF) for defect in part.defects):
        raise damaged(_WHAT)
    return payload if isinstance(payload, bytes) else b""


def _subject(message: Message) -> str | None:
    """It may mix bare bytes with encoded words, which the library decodes only when they stand alone."""
    raw = next((str(value) for name, value in message.raw_items() if name.lower() == "subject"), "")
    try:
        text = ""
        for place, run in enumerate(_ENCODED_WORDS.split(raw[:_LONGEST_SUBJECT])):
            words = [word for word, _ in decode_header(run)] if place % 2 else [run]
            for word in words:
                text += detect(
                    word.encode("utf-8", "surrogateescape") if isinstance(word, str) else word
                ).text
    except (errors.HeaderParseError, TextkitError):
        return None
    return " ".join(clean_characters(Traced.of(text), Ledger()).text.split()) or None


def _is_body(part: Message) -> bool:
    attached = part.get_content_disposition() == "attachment" or part.get_filename()
    return part.get_content_type() in ("text/plain", "text/html") and not attached


def _body(part: Message, ledger: Ledger) -> Content:
    decoded = detect(_payload(part))
    text = decoded.text
    if part.get_content_subtype() == "html":
        from textkit.ingest.formats.webpage import read_page

        return replace(read_page(Traced.of(text), ledger), encoding=decoded.encoding)
    if str(part.get_param("format")).lower() == "flowed":
        kept = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?<!^--) \r?\n(?![>\r\n])", kept, text, flags=re.MULTILINE)
    return Content(clean_characters(Traced.of(text), ledger), encoding=decoded.encoding)


def _leaves(message: Message, depth: int = 0) -> Iterator[Message]:
    """Of several renderings of one text the first, unless that only says that there is another."""
    if depth > MAX_MAIL_NESTING:
        raise too_deep(_WHAT, MAX_MAIL_NESTING)
    if message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise encrypted()
    if not message.is_multipart():
        yield message
        return
    _payload(message)
    choices = [list(_leaves(part, depth + 1)) for part in _parts(message)]
    if message.get_content_subtype() == "alternative" and choices:
        sizes = [
            sum(han_count(_body(p, Ledger()).text.text) for p in leaves if _is_body(p)) for leaves in choices
        ]
        choices = [
            next(leaves for leaves, size in zip(choices, sizes, strict=True) if 2 * size >= max(sizes))
        ]
    elif message.get_content_subtype() == "related":
        choices = choices[:1]
    for leaves in choices:
        yield from leaves


def _attachment(part: Message, ledger: Ledger, read_file: ReadFile) -> Content | TextkitError:
    if part.get_content_maintype() in _NO_TEXT or _NO_POST.search(part.get_content_subtype()):
        ledger.add("media")
        return Content(Traced.of(""))
    try:
        return read_file(_payload(part), ledger)
    except TextkitError as error:
        return error


def _with_attachments(body: str, attached: list[Content | TextkitError], ledger: Ledger) -> str:
    texts = [item.text.text for item in attached if isinstance(item, Content) and item.text.text.strip()]
    for error in (item for item in attached if isinstance(item, TextkitError)):
        # Beside a long text it may be anything; beside a covering note it was the post.
        if error.code in ("too_large", "too_deep") or (not texts and han_count(body) < 40):
            raise TextkitError(error.code, f"邮件的附件读不了：{error.message}", error.hint)
        ledger.note(f"有附件没有读：{error.message}")
    whole = body
    for text in texts:
        # People paste the post and attach it too; it must count once.
        known, new = han_only(whole), han_only(text)
        if new and new in known:
            ledger.note("附件和邮件正文是同一篇，只算了一次。")
        else:
            ledger.note("附件里的文字接在邮件正文后面，一并算入；如果有不止一篇，请把附件另存出来分别检查。")
            whole = text if known and known in new else f"{whole.rstrip()}\n\n{text}"
    return whole


def read_mail(data: bytes, ledger: Ledger, read_file: ReadFile) -> Content:
    with refusing_damage(_WHAT):
        try:
            message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip())
        except RecursionError as error:
            raise too_deep(_WHAT, MAX_MAIL_NESTING) from error
        leaves, subject = list(_leaves(message)), _subject(message)
        bodies = [_body(part, ledger) for part in leaves if _is_body(part)]
        others = [part for part in leaves if not _is_body(part)]
    is_saved_page = "To" not in message and message.get_content_subtype() == "related"
    if len(bodies) == 1 and not others and (is_saved_page or bodies[0].thread):
        return replace(
            bodies[0], format="html" if is_saved_page else "eml", subject=None if is_saved_page else subject
        )
    ledger.add("mail_header")
    text, subject, quotes = own_words(Traced.joined((body.text for body in bodies), "\n"), subject, ledger)
    text, marked = without_marked_quotes(text, ledger)
    text = without_signature(text, ledger)
    whole = _with_attachments(text.text, [_attachment(part, ledger, read_file) for part in others], ledger)
    encoding = bodies[0].encoding if bodies else None
    return Content(Traced.of(whole), "eml", encoding, subject, quotes=(*quotes, *marked))
