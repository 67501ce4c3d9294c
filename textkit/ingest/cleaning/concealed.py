"""Text that a reader of the forum cannot see: in the colour of its ground, too small, or kept back."""

import re
from collections.abc import Sequence

from textkit.ingest.cleaning.ledger import Ledger
from textkit.ingest.cleaning.markup import strip_ubb
from textkit.ingest.document import Aside
from textkit.text.fold import fold
from textkit.text.han import HAN, han_count
from textkit.text.spans import Span, Traced, merged

Colour = tuple[int, ...]
WHITE: Colour = (255, 255, 255)
# The pale ones, and those that an editor's palette offers as a ground.
_NAMED = {
    "white": "ffffff",
    "snow": "fffafa",
    "ivory": "fffff0",
    "ghostwhite": "f8f8ff",
    "azure": "f0ffff",
    "whitesmoke": "f5f5f5",
    "floralwhite": "fffaf0",
    "mintcream": "f5fffa",
    "aliceblue": "f0f8ff",
    "black": "000000",
    "red": "ff0000",
    "blue": "0000ff",
    "green": "008000",
    "yellow": "ffff00",
    "gray": "808080",
    "silver": "c0c0c0",
}
_HEX = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})")
_RGB = re.compile(r"rgba?\( *(\d{1,3})[, ]+(\d{1,3})[, ]+(\d{1,3}) *(?:[,/] *[\d.]+ *)?\)")
_CLEAR = re.compile(r"transparent|rgba\(.*[,/] *0(?:\.0+)? *\)")
_FAINTEST_DIFFERENCE = 20
_TINY = re.compile(r"(?:[0-2](?:\.\d+)?p[xt]|0)")
_STYLING = re.compile(r"\[(/?)(color|backcolor|size)(?:=([^\[\]\n]{1,30}))?\]", re.IGNORECASE)

_BANNED = r"(?:提示[:：] ?)?(?:作者被禁止或删除[ ,，]?内容自动屏蔽|该帖被管理员或版主屏蔽)"
_NOTICE = re.compile(
    rf"^ {{0,3}}(?:(?P<shown>{_BANNED}[,，] ?只有管理员.{{0,20}}可见)|{_BANNED}|此帖仅作者可见|"
    r"本帖为密码帖.{0,20}|审核未通过|该用户发言已被.{0,6}屏蔽.{0,10}|此内容需要回复.{0,10}|"
    r"(?:.{1,30}[,，])?(?:如果[您你]要查看本帖隐藏内容请 ?回复|本帖隐藏的内容需要积分高于.{1,40})|"
    r"本主题需向作者支付.{1,30}才能浏览.{0,10}) {0,3}(?=$|\[/quote\])",
    re.MULTILINE,
)
_NOTICE_SIGN = re.compile("屏蔽|[隐隱]藏|作者|密[码碼]|[审審]核|需要回")


def colour_of(written: str) -> Colour | None:
    written = written.strip(" \"'").lower()
    if code := _HEX.fullmatch(_NAMED.get(written, written)):
        return tuple(bytes.fromhex(code[1] if len(code[1]) == 6 else "".join(2 * c for c in code[1])))
    parts = _RGB.fullmatch(written)
    return tuple(map(int, parts.groups())) if parts and not is_clear(written) else None


def is_clear(written: str) -> bool:
    return bool(_CLEAR.fullmatch(written.strip().lower()))


def blends(written: str, ground: str) -> bool:
    """`ground` is empty where nothing sets it."""
    ink, paper = colour_of(written), colour_of(ground) if ground else WHITE
    if ink and paper:
        return max(abs(a - b) for a, b in zip(ink, paper, strict=True)) <= _FAINTEST_DIFFERENCE
    return is_clear(written) or written.strip().lower() == ground.strip().lower() != ""


def is_tiny(size: str) -> bool:
    return bool(_TINY.fullmatch(size.strip().lower()))


def _faint_in_ubb(text: str) -> list[Span]:
    opened: dict[str, list[str]] = {"color": [], "backcolor": [], "size": []}
    spans, start = [], None
    for tag in _STYLING.finditer(text):
        if start is not None:
            spans.append(Span(start, tag.start()))
        values = opened[tag[2].lower()]
        values[:] = values[:-1] if tag[1] else [*values[-20:], tag[3] or ""]
        ink, ground, size = (values[-1] if values else "" for values in opened.values())
        start = tag.end() if (ink and blends(ink, ground)) or is_tiny(size) else None
    return spans


def take_faint(text: Traced, spans: Sequence[Span], ledger: Ledger) -> tuple[Traced, list[Aside]]:
    """A text that is faint throughout stays: its forum may have a dark skin."""
    spans = [span for span in merged(spans) if HAN.search(span.of(text.text))]
    if not spans:
        return text, []
    words = strip_ubb(Traced.of("\n".join(span.of(text.text) for span in spans)), Ledger()).text
    if not HAN.search(text.without(spans).text):
        ledger.note("有一篇的字全是白色或极小的，页面上可能看不见；已照算，请核对。")
        return text, [Aside("hidden", words)]
    ledger.note(f"有 {han_count(words)} 个字是白色、与底色相同或极小的，页面上看不见，没有算入。")
    return ledger.cut("hidden", spans, text), [Aside("hidden", words)]


def notice_kind(text: str) -> Aside | None:
    """For the words of a box that a forum puts in place of a post, or above it."""
    notice = _NOTICE.search(fold(" ".join(text.split())))
    return notice and Aside("banned" if notice["shown"] else "withheld")


def take_concealed(text: Traced, ledger: Ledger) -> tuple[Traced, list[Aside]]:
    """Of a post as typed or copied."""
    text, asides = take_faint(text, _faint_in_ubb(text.text), ledger)
    notices = list(_NOTICE.finditer(fold(text.text))) if _NOTICE_SIGN.search(text.text) else []
    asides += [Aside("banned" if notice["shown"] else "withheld") for notice in notices]
    return ledger.cut("furniture", [Span(*notice.span()) for notice in notices], text), asides
