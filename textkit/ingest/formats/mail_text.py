"""What a mail program adds to the text: copied headers, the earlier correspondence, a signature."""

import re

from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.threads.lines import Lines
from textkit.text.han import han_count
from textkit.text.spans import Span, Traced

_FIELD = re.compile(
    r"[>| ]*(?:(?P<sender>[发寄]件[人者]|from)|(?P<title>主 *[题旨]|subject)|收件[人者]|抄 *送|"
    r"(?:发送)?(?:时 *间|日 *期)|附 *件|to|cc|date|sent) *[:：|] *(?P<value>.*?)(?: \|)?",
    re.IGNORECASE,
)
_HISTORY = re.compile(
    r"[-—_ ]{3,}+(?:(?P<forward>转发的?原?邮件(?:信息|内容)?|forwarded message)|原始邮件|回复的原邮件|"
    r"original(?: message)?)[-—_ ]{3,}|"
    r"(?=.*(?:\d:\d\d|@))(?=.*\d{4})(?:[^。！？]*写道[:：]|(?:On|At) .* wrote:)",
    re.IGNORECASE,
)
_ABOVE_HEADER = re.compile(r"_{20,}|[\w.+-]{1,64}@[\w.-]{1,64}", re.ASCII)
_SIGN = re.compile("件[人者]|[邮郵]件|[写寫]道|From|[Mm]essage|Original|wrote")
_FORWARDED = re.compile(r"\s*(?:fwd?|转发|轉寄)[:：]", re.IGNORECASE)
_MARKED = re.compile(r"(?:^>.*\n?)+", re.MULTILINE)
_MARK = re.compile(r"^>+ ?", re.MULTILINE)
_SIGNATURE = re.compile(
    r"^(?:-- \n(?:.{0,80}\n){0,8}.{0,80}|"
    r"(?:发自|来自|Sent from )(?:我的|my |网易|QQ).{0,20}|从我的.{1,12}发送)\s{0,20}\Z",
    re.MULTILINE,
)


def _header_block(lines: Lines, start: int) -> tuple[int, str | None] | None:
    """Where a copied header that opens at `start` ends, and its subject."""
    fields = {}
    for number in lines.filled(start, min(len(lines), start + 16)):
        if not (field := _FIELD.fullmatch(lines.keys[number])):
            break
        fields[number] = field
    senders = [field[0] for field in fields.values() if field["sender"]]
    if not senders or len(fields) < (2 if re.search("@|From", senders[0]) else 3):
        return None
    subjects = (lines.group(number, field, "value") for number, field in fields.items() if field["title"])
    return max(fields) + 1, next(subjects, None)


def _without_header(text: Traced, ledger: Ledger) -> tuple[Traced, str | None]:
    """For a mail copied from the screen. Returns the rest and the subject."""
    if not _SIGN.search(text.text[:500]):
        return text, None
    lines = Lines(text)
    # Web mail shows the subject above the header, without a label.
    for start in lines.filled(0, min(len(lines), 6))[:2]:
        if lines.fits(start, _HISTORY):
            break
        if block := _header_block(lines, start):
            ledger.add("mail_header")
            end, subject = block
            return Traced.joined([lines.cut(0, start), lines.cut(end, len(lines))]), subject
    return text, None


def _opens_bare_history(lines: Lines, at: int) -> bool:
    """Outlook puts only a rule above the earlier mail's header, and Foxmail the writer's address."""
    return lines.fits(at, _ABOVE_HEADER) and _header_block(lines, at + 1) is not None


def _without_history(text: Traced, subject: str | None, ledger: Ledger) -> tuple[Traced, list[str]]:
    """A reply loses the mail that it answers. A forward keeps it, less its header, as that is the post."""
    if not _SIGN.search(text.text):
        return text, []
    lines = Lines(text)
    at = next(
        (n for n in range(len(lines)) if lines.fits(n, _HISTORY) or _opens_bare_history(lines, n)), None
    )
    if at is None:
        return text, []
    marker = _HISTORY.fullmatch(lines.keys[at])
    block = _header_block(lines, at + 1)
    own, earlier = lines.cut(0, at), lines.cut(block[0] if block else at + 1, len(lines))
    if not block and earlier.text.lstrip().startswith((">", "[quote]")):
        # The quote marks its own end, and the answer may stand under it.
        rest, quotes = without_marked_quotes(earlier, ledger)
        return Traced.joined([own, rest]), quotes
    if not block and "@" not in lines.keys[at]:
        return text, []  # "1998 年那天 3:15，他写道：" is prose.
    if (marker and marker["forward"]) or _FORWARDED.match(subject or "") or not own.text.strip():
        ledger.add("mail_header")
        return Traced.joined([own, earlier.sub(_MARK, "")]), []
    if han_count(earlier.text) > max(200, han_count(own.text)):
        ledger.note("邮件下面引用的旧邮件比正文还长，没有算入；如果帖子在那里面，请把它复制出来。")
    ledger.add("quote")
    return own, [earlier.text.strip()]


def own_words(text: Traced, subject: str | None, ledger: Ledger) -> tuple[Traced, str | None, list[str]]:
    """The text without a copied header or the earlier correspondence; its subject; and what it quoted."""
    text, copied_subject = _without_header(text, ledger)
    text, quotes = _without_history(text, subject or copied_subject, ledger)
    return text, subject or copied_subject, quotes


def without_marked_quotes(text: Traced, ledger: Ledger) -> tuple[Traced, list[str]]:
    spans = [Span(*match.span()) for match in _MARKED.finditer(text.text)]
    return ledger.cut("quote", spans, text), [_MARK.sub("", span.of(text.text)).strip() for span in spans]


def without_signature(text: Traced, ledger: Ledger) -> Traced:
    return ledger.drop("signature", _SIGNATURE, text)
